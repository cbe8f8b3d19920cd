entities:
  人物: {description: 有姓名或笔名的人。}
  影视作品: {description: 电影或电视剧。}
  图书作品: {description: 书或小说。}
  歌曲: {description: 单首歌曲。}
  学校: {description: 各级学校。}
  企业: {description: 公司。}
  地点: {description: 地名。}
relations:
  主演:
    description: 作品的主要演员。
    source: [影视作品]
    target: [人物]
    phrases: ['{target}(主演|出演|参演|合演){source}', 主演, '{target}在{source}[中|里]*(饰演|扮演|出演|饰)']
  导演:
    description: 作品的导演。
    source: [影视作品]
    target: [人物]
    phrases: ['{target}(执导|导演|编导|自编自导|自导自演){source}', 导演]
  作者:
    description: 作品的作者。
    source: [图书作品]
    target: [人物]
    phrases: ['{target}(创作|编著|编写|撰写|所著|所写|写|著|著有|写出|主编){source}', (作者|著者), '{target}的[长篇|中篇|短篇|同名](小说|著作){source}']
  歌手:
    description: 歌曲的演唱者。
    source: [歌曲]
    target: [人物]
    phrases: ['{target}(演唱|主唱|唱|合唱|翻唱|献唱|原唱){source}', '(演唱|演唱者|原唱|歌手)(：|是)', '{target}的(歌曲|单曲|新歌|音乐作品|一首|这首){source}']
  毕业院校:
    description: 人物读过的学校。
    source: [人物]
    target: [学校]
    phrases: ['(毕业于|就读于|考入|毕业院校：)', '{target}*(毕业|硕士|博士|学士|研究生)']
  董事长:
    description: 企业的董事长。
    source: [企业]
    target: [人物]
    phrases: [(董事长|董事局主席|董事会主席)]
  创始人:
    description: 企业的创办者。
    source: [企业]
    target: [人物]
    phrases: [(创始人|创办人|创建人|创立者|创办者), '{target}(创办|创立|创建){source}']
  总部地点:
    description: 企业总部所在的地方。
    source: [企业]
    target: [地点]
    phrases: ['总部(位于|设在|设于|在|设立在|设立于|坐落于)', '地址(位于|：)', '在{target}(成立|创立)，']
  妻子:
    description: 男方的妻子。
    source: [人物]
    target: [人物]
    phrases: [(妻子|夫人|老婆|太太|之妻|娇妻|爱妻|原配), (娶|迎娶), '{target}(嫁给|嫁于|下嫁){source}', '{target}(丈夫|老公){source}']
  父亲:
    description: 人物的父亲。
    source: [人物]
    target: [人物]
    phrases: [(父亲|之父|生父|爸爸), '{target}(的儿子|的女儿|之子|之女){source}']
