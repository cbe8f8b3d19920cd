entities:
  Person: {description: Somebody who is named.}
  Organization: {description: 'A company, band, school or other body.'}
  Location: {description: A place of any size.}
  Misc: {description: 'A work, or anything else with a name.'}
relations:
  LOCATED_IN:
    source: [Location, Organization]
    target: [Location]
    templates: ['{source} is located in {target}.']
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
    templates: ['{source} is in the country of {target}.']
    phrases: [in the country of, (state|province|region|territory|capital) of]
  CITIZEN_OF:
    source: [Person]
    target: [Location]
    templates: ['{source} is a citizen of {target}.']
    phrases: [(citizen|national|president|king|queen|emperor|prime minister) of]
  BORN_IN:
    source: [Person]
    target: [Location]
    templates: ['{source} was born in {target}.']
    phrases: [born (in|at), native of]
  EDUCATED_AT:
    source: [Person]
    target: [Organization]
    templates: ['{source} studied at {target}.']
    phrases: [(studied|educated|enrolled) * at, graduated from, attended, (graduate|alumnus|alumna) of, (received|earned) * from]
  MEMBER_OF:
    source: [Person, Organization, Location]
    target: [Organization]
    templates: ['{source} is a member of {target}.']
    phrases: [(member|fellow|singer|guitarist|drummer|bassist|vocalist) of, joined]
  SPOUSE:
    source: [Person]
    target: [Person]
    templates: ['{source} is married to {target}.']
    phrases: ['married [to]', '{target} married [to] {source}', (wife|husband) of, '{target} (wife|husband) of {source}']
  HAS_CHILD:
    source: [Person]
    target: [Person]
    templates: ['{target} is a child of {source}.']
    phrases: [(father|mother) of, '{target} (son|daughter|child) of {source}', '{target} born to {source}']
  PERFORMER:
    source: [Misc]
    target: [Person, Organization]
    templates: ['{source} is performed by {target}.']
    phrases: [(performed|recorded|sung) by, (song|single|album) by]
  CAST_MEMBER:
    source: [Misc]
    target: [Person]
    templates: ['{target} acts in {source}.']
    phrases: [stars, '{target} (starred|appeared|acted) in {source}']
  RECORD_LABEL:
    source: [Misc, Person, Organization]
    target: [Organization]
    templates: ['{source} is on the record label {target}.']
    phrases: [released (on|by|through), signed (to|with)]
  AUTHOR:
    source: [Misc]
    target: [Person]
    templates: ['{source} was written by {target}.']
    phrases: [written by, (novel|book|story|play|poem) by, author]
