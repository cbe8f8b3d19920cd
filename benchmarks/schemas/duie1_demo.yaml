entities:
  人物: {description: 有姓名或笔名的人。}
  影视作品: {description: 电影或电视剧。}
  图书作品: {description: 书或小说。}
  歌曲: {description: 单首歌曲。}
  学校: {description: 各级学校。}
  地点: {description: 地名。}
  国家: {description: 国名。}
  出版社: {description: 出书的机构。}
  网站: {description: 发表小说的网站。}
  音乐专辑: {description: 歌曲的合集。}
relations:
  主演:
    source: [影视作品]
    target: [人物]
    phrases: ['{target}(主演|出演|参演|合演){source}', 主演, '{target}在{source}[中|里]*(饰演|扮演|出演|饰)']
  导演:
    source: [影视作品]
    target: [人物]
    phrases: ['{target}(执导|导演|编导|自编自导|自导自演){source}', 导演]
  作者:
    source: [图书作品]
    target: [人物]
    phrases: ['{target}(创作|编著|编写|撰写|所著|所写|写|著|著有|写出|主编){source}', (作者|著者), '{target}的[长篇|中篇|短篇|同名](小说|著作){source}']
  歌手:
    source: [歌曲]
    target: [人物]
    phrases: ['{target}(演唱|主唱|唱|合唱|翻唱|献唱|原唱){source}', '(演唱|演唱者|原唱|歌手)(：|是)', '{target}的(歌曲|单曲|新歌|音乐作品|一首|这首){source}']
  毕业院校:
    source: [人物]
    target: [学校]
    phrases: ['(毕业于|就读于|考入|毕业院校：)', '{target}*(毕业|硕士|博士|学士|研究生)']
  出生地:
    source: [人物]
    target: [地点]
    phrases: [(出生于|生于|出生在|出生地：), '{target}人']
  国籍:
    source: [人物]
    target: [国家]
    phrases: [国籍：, '{target}(国籍|籍|人)']
  出版社:
    source: [图书作品]
    target: [出版社]
    phrases: ['{target}(出版|出版发行){source}', 出版社：]
  连载网站:
    source: [图书作品]
    target: [网站]
    phrases: [(连载于|发表于|首发于), '在{target}(连载|首发)']
  所属专辑:
    source: [歌曲]
    target: [音乐专辑]
    phrases: [(收录于|收录在|选自|出自), 所属专辑：]
