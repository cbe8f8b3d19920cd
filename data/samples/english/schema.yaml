description: People, companies and money in an invented tidal-energy industry.
entities:
  Person: {description: A named person.}
  Company: {description: 'A company, fund or institute.'}
  City: {description: A city or town.}
relations:
  WORKS_FOR:
    description: The person has a job at the company now.
    source: [Person]
    target: [Company]
    properties:
      role: {description: The job title.}
    phrases: [works (for|at), joined, '{role} (of|at)', '+ as {role}']
  FOUNDED:
    description: The person started the company.
    source: [Person]
    target: [Company]
    properties:
      year: {type: integer}
    phrases: [founded, set up, founder of, '+ in {year}']
  BASED_IN:
    description: The company has its head office in the city.
    source: [Company]
    target: [City]
    # One head office at a time, so two sources that name different cities are a conflict.
    cardinality: one
    phrases: [(based|headquartered) in, has its head office in]
  INVESTED_IN:
    description: One company put money into another in a funding round.
    source: [Company]
    target: [Company]
    # Two rounds between the same companies are two edges.
    identity: [round]
    properties:
      round: {required: true, description: 'Such as seed or Series A.'}
      amount: {type: integer, description: In pounds.}
    phrases: ['invested [{amount}] in', '+ {round} round']
  SUPPLIES:
    description: One company sells goods or services to another.
    source: [Company]
    target: [Company]
    phrases: [supplies, (supplies|sells|delivers) * to, supplier (of|to)]
  ACQUIRED:
    description: One company bought another.
    source: [Company]
    target: [Company]
    phrases: [acquired, bought]
