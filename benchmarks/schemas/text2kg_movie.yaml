entities:
  Film: {description: A work for the screen.}
  Person: {description: Somebody who is named.}
  Company: {description: A maker of films.}
  Award: {description: A prize or one of its categories.}
  Place: {description: 'A town, region or country.'}
  Genre: {description: A kind of film.}
relations:
  DIRECTOR:
    source: [Film]
    target: [Person]
    templates: ['{source} was directed by {target}.']
    phrases: [directed by, director, film by]
  SCREENWRITER:
    source: [Film]
    target: [Person]
    templates: ['{source} was written by {target}.']
    phrases: [(written|scripted) by, (screenplay|script) by, screenwriter]
  CAST_MEMBER:
    source: [Film]
    target: [Person]
    templates: ['{target} acts in {source}.']
    phrases: [(stars|starred|features), '{target} (starred|stars|appeared|acted) in {source}']
  GENRE:
    source: [Film]
    target: [Genre]
    templates: ['{source} is a {target} film.']
    phrases: [belongs to the genre]
  PRODUCTION_COMPANY:
    source: [Film]
    target: [Company]
    templates: ['{source} was produced by {target}.']
    phrases: [(produced|made|animated) by]
  AWARD_RECEIVED:
    source: [Film]
    target: [Award]
    templates: ['{source} won the {target}.']
    phrases: [(won|received|awarded)]
  NOMINATED_FOR:
    source: [Film]
    target: [Award]
    templates: ['{source} was nominated for the {target}.']
    phrases: [nominated for]
  FILMED_IN:
    source: [Film]
    target: [Place]
    templates: ['{source} was filmed in {target}.']
    phrases: ['(filmed|shot) [on location] in']
  SET_IN:
    source: [Film]
    target: [Place]
    templates: ['{source} is set in {target}.']
    phrases: [set in, takes place in]
