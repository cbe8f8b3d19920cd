description: 人物、他们任职的机构，以及机构之间的股权与投资关系。
entities:
  人物: {description: 有名有姓的人。}
  机构: {description: 公司、基金、研究所或政府部门。}
  地点: {description: 城市、地区或国家。}
relations:
  任职于:
    description: 此人目前在该机构工作。
    source: [人物]
    target: [机构]
    properties:
      职位: {description: 担任的职务。}
    phrases:
      - (任职于|就职于|供职于)
      - 加入
      - 加入{target}[，](担任|出任){职位}
      - (担任|现任|出任|是){target}[的]{职位}
      - '{target}{职位}{source}'
  创办:
    description: 此人创办了该机构。
    source: [人物]
    target: [机构]
    phrases: [(创办|创立|创建), '{target}[的]创始人{source}']
  总部位于:
    description: 机构总部所在地。
    source: [机构]
    target: [地点]
    cardinality: one
    phrases: [总部(位于|设在|设于)]
  收购:
    description: 一家机构买下了另一家。
    source: [机构]
    target: [机构]
    phrases: [(收购|并购)]
  隶属于:
    description: 一家机构是另一家的子公司或下属单位。
    source: [机构]
    target: [机构]
    phrases: [隶属于, '是{target}[的|旗下][全资|控股]子公司']
  投资:
    description: 投资方向该机构出资。
    source: [机构, 人物]
    target: [机构]
    identity: [轮次]
    properties:
      轮次: {description: 如天使轮、A轮。}
      金额: {type: integer, description: 单位为元。}
    phrases: [投资了, '向{target}投资{金额}', '+ {轮次}']
