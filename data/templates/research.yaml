description: Researchers, where they studied and work, and who funds their institutions.
entities:
  Person: {description: A named researcher or student.}
  Institution: {description: 'A university, laboratory, foundation or company.'}
  Place: {description: 'A city, region or country.'}
relations:
  AFFILIATED_WITH:
    description: The person works or teaches there now.
    source: [Person]
    target: [Institution]
    phrases: [(works|teaches|lectures) at, affiliated with, (professor|researcher|lecturer|fellow|scientist) at]
    templates: ['{source} works at {target}.']
  STUDIED_AT:
    description: The person was a student there.
    source: [Person]
    target: [Institution]
    phrases: [studied at, graduated from, (received|earned) * (degree|doctorate|PhD) (from|at)]
    templates: ['{source} studied at {target}.']
  SUPERVISED:
    description: One person guided the research of the other.
    source: [Person]
    target: [Person]
    phrases: [(supervised|supervises|mentored), '{target} studied under {source}']
    templates: ['{source} supervised {target}.']
  FUNDS:
    description: One institution pays for work at the other.
    source: [Institution]
    target: [Institution]
    phrases: [(funds|funded|sponsors), '{target} received a grant from {source}']
    templates: ['{source} funds {target}.']
  LOCATED_IN:
    description: The institution is in the place.
    source: [Institution]
    target: [Place]
    phrases: [(located|based|situated) in]
    templates: ['{source} is located in {target}.']
