entities:
  Person: {description: Somebody who is named.}
  Organization: {description: 'A company, band, school or other body.'}
  Location: {description: A place of any size.}
  Misc: {description: 'A work, or anything else with a name.'}
relations:
  LOCATED_IN:
    source: [Location, Organization]
    target: [Location]
    phrases:
      - (located|situated|lies|based|headquartered) in
      - (city|town|village|municipality|district|county|community|river|school|station) in
      - (capital|part|suburb|district|province|municipality) of
      - in
      - '{source}, {target}'
  COUNTRY:
    # Any place would fit the target, so the phrases have to say that it is a country.
    source: [Location, Organization, Misc]
    target: [Location]
    phrases: [in the country of, (state|province|region|territory|capital) of]
  CITIZEN_OF:
    source: [Person]
    target: [Location]
    phrases: [(citizen|national|president|king|queen|emperor|prime minister) of]
  BORN_IN:
    source: [Person]
    target: [Location]
    phrases: [born (in|at), native of]
  EDUCATED_AT:
    source: [Person]
    target: [Organization]
    phrases: [(studied|educated|enrolled) * at, graduated from, attended, (graduate|alumnus|alumna) of, (received|earned) * from]
  MEMBER_OF:
    source: [Person, Organization, Location]
    target: [Organization]
    phrases: [(member|fellow|singer|guitarist|drummer|bassist|vocalist) of, joined]
  SPOUSE:
    source: [Person]
    target: [Person]
    phrases: ['married [to]', '{target} married [to] {source}', (wife|husband) of, '{target} (wife|husband) of {source}']
  HAS_CHILD:
    source: [Person]
    target: [Person]
    phrases: [(father|mother) of, '{target} (son|daughter|child) of {source}', '{target} born to {source}']
  PERFORMER:
    source: [Misc]
    target: [Person, Organization]
    phrases: [(performed|recorded|sung) by, (song|single|album) by]
  CAST_MEMBER:
    source: [Misc]
    target: [Person]
    phrases: [stars, '{target} (starred|appeared|acted) in {source}']
  RECORD_LABEL:
    source: [Misc, Person, Organization]
    target: [Organization]
    phrases: [released (on|by|through), signed (to|with)]
  AUTHOR:
    source: [Misc]
    target: [Person]
    phrases: [written by, (novel|book|story|play|poem) by, author]
