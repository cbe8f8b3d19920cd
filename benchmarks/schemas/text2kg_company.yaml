entities:
  Company: {description: A business with a name.}
  Place: {description: 'A town, region or country.'}
  Product: {description: Something that a company makes.}
  Industry: {description: A line of business.}
  CompanyType: {description: A form of ownership.}
relations:
  LOCATED_IN:
    source: [Company]
    target: [Place]
    templates: ['{source} is located in {target}.']
    phrases: [(located|based|headquartered) (in|at), location]
  FOUNDED_IN:
    source: [Company]
    target: [Place]
    templates: ['{source} was founded in {target}.']
    phrases: [(founded|established|started) (in|at)]
  MAKES_PRODUCT:
    source: [Company]
    target: [Product]
    templates: ['{source} makes {target}.']
    phrases: [(makes|produces|manufactures|sells), (maker|manufacturer|producer) of, "{source}'s products include {target}"]
  IN_INDUSTRY:
    source: [Company]
    target: [Industry]
    templates: ['{source} is in the {target} industry.']
    phrases: ['[operates] in the {target} (industry|sector)']
  COMPANY_TYPE:
    source: [Company]
    target: [CompanyType]
    templates: ['{source} is a {target}.']
    phrases: [(incorporated|registered|organized) as]
