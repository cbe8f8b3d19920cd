entities:
  University: {description: A place of higher education.}
  Organization: {description: Any other body.}
  City: {description: A town of any size.}
  State: {description: A part of a country.}
  Country: {description: A sovereign country.}
  Person: {description: Somebody who is named.}
  Sport: {description: A game that is played in contests.}
relations:
  IN_CITY:
    source: [University]
    target: [City]
    templates: ['{source} is located in {target}.']
    phrases: [(located|based|situated|established|founded) (in|at), in]
  IN_STATE:
    source: [University]
    target: [State]
    templates: ['{source} is located in {target}.']
    phrases: [(located|based|situated|established|founded) (in|at), in]
  IN_COUNTRY:
    source: [University]
    target: [Country]
    templates: ['{source} is located in {target}.']
    phrases: [(located|based|situated|established|founded) (in|at), in]
  AFFILIATED_WITH:
    source: [University]
    target: [University]
    templates: ['{source} is affiliated with {target}.']
    phrases: [(affiliated|associated) (with|to), affiliation]
  GIVEN_TECHNICAL_CAMPUS_STATUS_BY:
    source: [University]
    target: [Organization]
    templates: ['{source} was given its status by {target}.']
    phrases: [(given|granted|awarded) * status * by, '{target} (gave|granted|awarded) {source} * status']
  LOCATED_IN:
    source: [Organization]
    target: [City]
    templates: ['{source} is located in {target}.']
    phrases: [(located|based|situated|headquartered) in, in]
  DIRECTOR:
    source: [University]
    target: [Person]
    templates: ['{target} is the director of {source}.']
    phrases: [director, directed by]
  OFFERS_SPORT:
    source: [University]
    target: [Sport]
    templates: ['{source} offers {target}.']
    phrases: [offers]
