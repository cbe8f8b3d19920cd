description: People, the organisations that they work for, and how those own and fund each other.
entities:
  Person: {description: A named person.}
  Organisation: {description: 'A company, fund, institute or public body.'}
  Place: {description: 'A city, region or country.'}
relations:
  WORKS_FOR:
    description: The person has a job or post there now.
    source: [Person]
    target: [Organisation]
    properties:
      role: {description: The job title.}
    phrases: [works (for|at), joined, (leads|heads|chairs), '{role} (of|at)', '+ as [a|an|its] {role}']
    templates: ['{source} works for {target}.']
  FOUNDED:
    description: The person started the organisation.
    source: [Person]
    target: [Organisation]
    phrases: [(founded|established), founder of]
    templates: ['{source} founded {target}.']
  BASED_IN:
    description: The organisation has its headquarters there.
    source: [Organisation]
    target: [Place]
    cardinality: one
    phrases: [(based|headquartered) in, has its headquarters in]
    templates: ['{source} is based in {target}.']
  ACQUIRED:
    description: One organisation bought the other.
    source: [Organisation]
    target: [Organisation]
    phrases: [(acquired|bought), took over]
    templates: ['{source} acquired {target}.']
  SUBSIDIARY_OF:
    description: One organisation belongs to the other.
    source: [Organisation]
    target: [Organisation]
    phrases: [(subsidiary|division|unit) of, owned by]
    templates: ['{source} is a subsidiary of {target}.']
  INVESTED_IN:
    description: The investor put money into the organisation.
    source: [Organisation, Person]
    target: [Organisation]
    identity: [round]
    properties:
      round: {description: 'The funding round, such as Seed or Series A.'}
      amount: {type: integer}
    phrases: ['invested [{amount}] in', '+ {round}']
    templates: ['{source} invested in {target}.']
