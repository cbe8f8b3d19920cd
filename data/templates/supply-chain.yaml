description: Companies, who supplies and contracts with whom, and where they produce.
entities:
  Company: {description: 'A manufacturer, supplier, carrier or customer.'}
  Place: {description: 'A city, region or country.'}
relations:
  SUPPLIES:
    description: One company sells goods or services to the other.
    source: [Company]
    target: [Company]
    phrases:
      - supplies
      - (supplies|sells|delivers|provides) * to
      - supplier (of|to)
      - '{target} (buys|sources|purchases) * from {source}'
    templates: ['{source} is a supplier of {target}.']
  CONTRACTED_WITH:
    description: One company signed an agreement with the other.
    source: [Company]
    target: [Company]
    phrases: [(signed|entered into|renewed) * (contract|agreement) with]
    templates: ['{source} signed a contract with {target}.']
  PRODUCES_IN:
    description: The company has a factory or warehouse there.
    source: [Company]
    target: [Place]
    phrases: [(has|operates|runs|opened) * (factory|plant|warehouse|mill) in, manufactures in]
    templates: ['{source} has a factory in {target}.']
  SUBSIDIARY_OF:
    description: One company belongs to the other.
    source: [Company]
    target: [Company]
    cardinality: one
    phrases: [(subsidiary|division) of, owned by]
    templates: ['{source} is a subsidiary of {target}.']
