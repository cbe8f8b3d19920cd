entities:
  Person: {}
  Organization: {}
  Location: {}
relations:
  WORKS_FOR:
    source: [Person]
    target: [Organization]
  KILLED:
    source: [Person]
    target: [Person]
  BASED_IN:
    source: [Organization]
    target: [Location]
  LIVES_IN:
    source: [Person]
    target: [Location]
  LOCATED_IN:
    source: [Location]
    target: [Location]
