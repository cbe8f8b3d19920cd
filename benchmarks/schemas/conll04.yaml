entities:
  Person: {description: Somebody who is named.}
  Organization: {description: 'A company, agency, party or other body.'}
  Location: {description: 'A place of any size, from a building to a country.'}
relations:
  WORKS_FOR:
    description: The person has a job or post in the organization.
    source: [Person]
    target: [Organization]
    templates: ['{source} works for {target}.']
    phrases:
      - (works|worked) (for|at)
      - (teaches|taught|serves|served) (at|in)
      - (employed|hired) by
      - (heads|leads|runs|chairs|joined|founded)
      - '{role} (of|for|at|with|in)'
      - member of
      - (of|at|with)
      - "{target}'s {source}"
  KILLED:
    description: One person killed the other.
    source: [Person]
    target: [Person]
    templates: ['{source} killed {target}.']
    phrases:
      - (killed|murdered|assassinated|shot|shoots|kills|stabbed|poisoned)
      - '{target} (shot|stabbed|beaten|gunned) (to death|dead|down) * by {source}'
      - '{target} (shot|killed|murdered|assassinated|slain) * by {source}'
      - (convicted of|guilty of|guilty to|sentenced for|hanged for|executed for|confessed to) (killing|murdering|assassinating|shooting)
      - (convicted|guilty|sentence|sentenced|hanged|executed|prison) * (killing|murder|assassination|slaying|shooting) of
      - "{source} (convicted|guilty) of {target}'s (killing|murder|assassination)"
      - fired the (shot|shots) that killed
      - (assassin|killer|murderer) of
      - (assassination|murder|killing) of {target} by {source}
  BASED_IN:
    description: The organization has its seat in the place.
    source: [Organization]
    target: [Location]
    templates: ['{source} is based in {target}.']
    phrases:
      - (based|headquartered|located) in
      - '[has its] (headquarters|offices|office|plant|laboratory) in'
      - of
      - '{target}-based * {source}'
      - '{target} (firm|company|agency)'
      # Datelines and source lines of news agencies.
      - '{target} ({source})'
      - '{target}[,] (January|February|March|April|May|June|July|August|September|October|November|December|Jan.|Feb.|Aug.|Sept.|Oct.|Nov.|Dec.) * ({source})'
      - '{target} {source} in (English|Spanish|French|German|Russian|Arabic|Chinese|Portuguese|Japanese|Korean|Turkish|Italian)'
  LIVES_IN:
    description: The person lives in the place or comes from it.
    source: [Person]
    target: [Location]
    templates: ['{source} is from {target}.']
    phrases:
      - (lives|lived|resides|settled|grew up|raised) in
      - (comes|hails) from
      - (native|resident|citizen) of
      - (of|from)
      - '{target}-born {source}'
      - (Gov.|mayor|premier) of
      - "{source}'s native {target}"
      - "{source}'s {target} (home|house|apartment|ranch|farm)"
      - "{source}'s (home|hometown|home town|home state|house|ranch|farm) (in|of) {target}"
  LOCATED_IN:
    description: One place lies within the other.
    source: [Location]
    target: [Location]
    templates: ['{source} is located in {target}.']
    phrases:
      - (located|situated|lies) in
      - (capital|city|town|village|suburb|part|province|region) of
      - (city|town|village|suburb|island|area|region) in
      - in the * part of
      - in
      - '{source}, {target}'
      - "{target}'s {source}"
