"""Tells when a sentence denies, hedges, supposes or asks, and so states no fact."""

from .lexicon import pattern
from .phrases import Form

_QUESTION = r"[?？][\"')）」]*$|[吗么呢][。！]?$|^(?:is|are|was|were|does|did|do|has|have|should|had|could|would) @"
# These govern all that follows them in the sentence.
_BEFORE = (
    r"\b(?:if|unless|whether|suppos(?:e|ing)|assum(?:e|ing)|imagine|provided that|in case|rumou?r\w*|den(?:y|ies|ied)"
    r"|dispute[sd]|refuted|false(?:ly)?|untrue|wrongly|mistakenly|incorrectly|myth|doubts?|doubtful|claim(?:s|ed)?"
    r"|alleg\w+|speculat\w+|hope[sd]?|wish\w*|expects?|predict\w*|believe[sd]?|thinks?|thought|suspects?|suggests?"
    r"|seems?|appears|unconfirmed|unclear|maybe|perhaps|possibl[ey]"
    r"|probably|(?:un)?likely|reportedly|apparently|neither)\b"
    r"|(?:\b(?:not|no|never|nobody|nothing)|n't)\b[^,;]* (?:that|say|confirm)\b"
    r"|如果|假如|假设|假使|倘若|若(?!干)|要是|一旦|万一|即使|是否|据传|传闻|传言|网传"
    r"|谣传|据称|听说|有消息称|否认|辟谣|怀疑|猜测|预计|以为|误传|或许|也许|并非|没有证据"
)
# These govern their own clause.
_NEAR = (
    r"\b(?:<modal,unreal>|no|nor|neither|none|without|formerly|used to|fail\w* to|plan\w* to|instead of)\b|n't\b"
    r"|\b(?:stopped|ceased|quit|(?:consider|discuss|explor|contemplat|propos)(?:e?s|ed|ing))\b|辞[去任]|[卸离]任"
    r"|不(?![仅但久过少断同错])|未(?!来)|没|无[法意缘]|并非|拟|将(?!军)|计划|打算|准备|考虑"
    r"|希望|有望|有意|意向|可能|或将|疑似|放弃|拒绝|取消|终止|停止|试图|想|欲|差点|应该|应当"
)
_AFTER = (
    r"^[^;]*?\b(?:if|unless|provided that|subject to|or so|(?:is"
    r"|was|are|were|proved) (?:false|untrue|not true|denied|a myth)"
    r"|according to (?:\w+ )?(?:rumou?rs?|unconfirmed)|fell through"
    r"|called off|reportedly,|allegedly\W*$|reportedly\W*$)"
    r"|^[^，。；]*?(?:的(?:计划|传闻|传言|消息|说法|可能|意向|话)|失败|未果|未遂"
    r"|告吹|被否|一事)|^[^。；]*(?:不实|谣言|不属实|尚未证实|未经证实|遭否认)"
)
_ENDED = (
    r"\b(?:(?:stepped down|resigned|retired|left|ousted|fired|dismissed|replaced \S+|quit) as|was|were) (?:\S+ ){0,3}$"
)
_UNTIL = r"^[^,;]*\b(?:until|from (?:\w+ )?\d{4} to|between \d{4} and)\b"
# A seat or an owner holds only while it lasts, unlike a birth or a degree.
_LASTING = r"(?:based|headquartered|located|owned|controlled|operated|employed) "
_THEN = r"(?:\b(?:<past>|originally|initially|once)|, then) $"
# A post is over when it is told in the past tense, or when its holder leaves it in the same breath.
_HELD = r"\b(?:was|were|had been) (?:an? |the )?$|\b(?:death of|the late)\b[^,;]*$|已故[^，。；]*$"
_LEFT = (
    r"(?:(?!<reporting>\b|表示|[说称])[^,;，。；])*?"
    r"(?:\b(?:resigned|retired|stepped down|died|was (?:fired|ousted|dismissed))\b|[辞离]职|去世|退休)"
)
_OVER = (
    r"\b<past>[ -](?:(?:@(?:'s)?|[\w-]+) ){0,2}$|(?:"
    r"(?<![目此日之当年月提])前任?|(?<![中草太高])原任?)(?:@的?)?<zh_rank>*$"
)
# An intention carries over to the next verb, unless that says that it was done.
_INTENDED = r"(?:计划|打算|准备|希望|考虑|拟|将(?!军))[^，。；]*[，、](?:并|再|然后)?$"
_HELD_ONCE = r"(?:曾经?|此前|之前|原先|以前|过去)[^，。；]{0,12}$"
_STATES = r"任|职|工作|住|位于|设[在于]"


def doubted(text: str, start: int, end: int, form: Form) -> bool:
    """Whether the sentence withholds what the phrase at `start` would state. `text` has its names masked."""
    before = pattern(r".*(?:;|；|,? but |但是?|[,?]\" |, sa(?:id|ys) (?=@,))").sub("", text[:start])
    if pattern(_QUESTION).search(text) or (form.shape != "verb" and pattern(_OVER).search(before)):
        return True
    ended = pattern(_ENDED).search(before) if form.shape in ("noun", "inverted") else None
    if ended and (not ended[0].startswith("w") or pattern(_UNTIL).search(text[end:])):
        return True
    if form.shape == "verb" and pattern(_LASTING).match(text, start):
        past = pattern(r"\b(?:was|were|had been)(?: <adverb>)? $").search(before)
        if pattern(_THEN).search(before) or (past and pattern(_UNTIL).search(text[end:])):
            return True
    any_post = not form.literal and form.shape in ("noun", "owner", "inverted")
    if any_post and (pattern(_HELD).search(before) or pattern(_LEFT).match(text, end)):
        return True
    if form.shape != "verb" and _is_lesser(text, start, end, form):
        return True
    # `Acme's founder Alice` holds, whatever the sentence goes on to deny.
    if form.shape in ("owner", "tight") and not pattern("[是为]| is | was ").match(text, end):
        return False
    clause = pattern(r".*(?:[,，:：]|\b(?:who|which|and)\b)").sub("", before)
    if form.shape == "near" or (form.shape == "noun" and pattern(r"@, (?:[\w-]+ ){0,4}$").search(before)):
        return bool(pattern(_NEAR).search(clause[-30:]))
    if pattern(_INTENDED).search(before) and "了" not in text[start : end + 1]:
        return True
    once = form.chinese and "曾" not in form.literal and pattern(_HELD_ONCE).search(clause)
    if once and pattern(f"{_STATES}|<zh_role>").search(clause + text[start:end]):
        return True
    return bool(pattern(_BEFORE).search(before) or pattern(_NEAR).search(clause) or pattern(_AFTER).search(text[end:]))


def _is_lesser(text: str, start: int, end: int, form: Form) -> bool:
    """A vice president is not the president, nor a grandfather (祖父) the father."""
    at = text.lower().find(form.key, start, end) if form.key else -1
    return at >= 0 and bool(
        pattern(r"(?:\b(?:vice|deputy|assistant|associate|honorary)[ -]|副|名誉|[祖岳继养干])$").search(text[:at])
    )


def doubted_between(text: str, first: int, second: int) -> bool:
    """The same question for two names that no phrase joins."""
    between = text[first:second]
    cues = (_QUESTION, text), (_BEFORE, text[:second]), (_NEAR, between), (_AFTER, text[second:]), (_OVER, text[:first])
    other = (
        r"(?:'s|his|her|their) <relative>\b(?!,? (?:@|$))"
        r"|[的其]<zh_relative>(?![是为]?(?:@|$))|\b<past>\b|曾经?[任在担就]"
    )
    return any(pattern(cue).search(part) for cue, part in (*cues, (other, between)))
