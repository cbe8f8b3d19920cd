description: 一个虚构的农业机器人行业里的人物、公司与融资。
entities:
  人物: {description: 有名有姓的人。}
  公司: {description: 公司、基金或研究机构。}
  城市: {description: 城市。}
relations:
  任职于:
    description: 此人目前在该公司工作。
    source: [人物]
    target: [公司]
    properties:
      职位: {description: 担任的职务。}
    phrases: [任职于, 就职于, 加入, '(担任|现任|出任|是){target}[的]{职位}', '{target}{职位}{source}']
  创办:
    description: 此人创办了该公司。
    source: [人物]
    target: [公司]
    properties:
      年份: {type: integer}
    phrases: [创办, 创立, '+ {年份}']
  总部位于:
    description: 公司总部所在的城市。
    source: [公司]
    target: [城市]
    # 总部只有一个，两份资料说法不一即为冲突。
    cardinality: one
    phrases: [总部位于, 总部设在]
  投资:
    description: 一家公司在某一轮融资中向另一家出资。
    source: [公司]
    target: [公司]
    # 同样两家公司之间的两轮融资是两条边。
    identity: [轮次]
    properties:
      轮次: {required: true, description: 如天使轮、A轮。}
      金额: {type: integer, description: 单位为元。}
    phrases: [投资了, '向{target}投资{金额}', '+ {轮次}']
  供货:
    description: 一家公司向另一家出售产品或服务。
    source: [公司]
    target: [公司]
    phrases: ['(向|为){target}(供应|提供|供货)']
  收购:
    description: 一家公司买下了另一家。
    source: [公司]
    target: [公司]
    phrases: [收购]
