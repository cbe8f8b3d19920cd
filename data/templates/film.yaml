description: Films and books, and the people and companies that made them.
entities:
  Person: {description: A named person.}
  Film: {description: A film or television series.}
  Book: {description: A novel or other book.}
  Company: {description: A studio or publisher.}
relations:
  DIRECTED:
    description: The person directed the film.
    source: [Person]
    target: [Film]
    phrases: [directed, director of]
    templates: ['{target} was directed by {source}.']
  ACTED_IN:
    description: The person plays a part in the film.
    source: [Person]
    target: [Film]
    phrases: [(stars|starred|acted|appeared) in, '{target} (stars|starring|starred) {source}']
    templates: ['{source} acts in {target}.']
  WROTE:
    description: The person wrote the book or the screenplay.
    source: [Person]
    target: [Book, Film]
    phrases: [wrote, author of]
    templates: ['{source} wrote {target}.']
  BASED_ON:
    description: The film is an adaptation of the book.
    source: [Film]
    target: [Book]
    phrases: [based on, adapted from, adaptation of]
    templates: ['{source} is based on {target}.']
  RELEASED:
    description: The company brought out the film or book.
    source: [Company]
    target: [Film, Book]
    phrases: [(released|distributed|published)]
    templates: ['{source} released {target}.']
