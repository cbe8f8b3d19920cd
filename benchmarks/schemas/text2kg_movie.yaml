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
    phrases: [directed by, director, film by]
  SCREENWRITER:
    source: [Film]
    target: [Person]
    phrases: [(written|scripted) by, (screenplay|script) by, screenwriter]
  CAST_MEMBER:
    source: [Film]
    target: [Person]
    phrases: [(stars|starred|features), '{target} (starred|stars|appeared|acted) in {source}']
  GENRE:
    source: [Film]
    target: [Genre]
    phrases: [belongs to the genre]
  PRODUCTION_COMPANY:
    source: [Film]
    target: [Company]
    phrases: [(produced|made|animated) by]
  AWARD_RECEIVED:
    source: [Film]
    target: [Award]
    phrases: [(won|received|awarded)]
  NOMINATED_FOR:
    source: [Film]
    target: [Award]
    phrases: [nominated for]
  FILMED_IN:
    source: [Film]
    target: [Place]
    phrases: ['(filmed|shot) [on location] in']
  SET_IN:
    source: [Film]
    target: [Place]
    phrases: [set in, takes place in]
