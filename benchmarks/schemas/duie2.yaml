entities:
  人物: {}
  影视作品: {}
  图书作品: {}
  歌曲: {}
  学校: {}
  企业: {}
  地点: {}
relations:
  主演:
    source: [影视作品]
    target: [人物]
  导演:
    source: [影视作品]
    target: [人物]
  作者:
    source: [图书作品]
    target: [人物]
  歌手:
    source: [歌曲]
    target: [人物]
  毕业院校:
    source: [人物]
    target: [学校]
  董事长:
    source: [企业]
    target: [人物]
  创始人:
    source: [企业]
    target: [人物]
  总部地点:
    source: [企业]
    target: [地点]
  妻子:
    source: [人物]
    target: [人物]
  父亲:
    source: [人物]
    target: [人物]
