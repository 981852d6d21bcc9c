"""Chinese characters: which they are, how common, and their simplified forms."""

import re
from functools import cache
from typing import Any

# The body of a character class: 〇, the unified ideographs, and the planes of their extensions.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_CHARACTER = re.compile(f"[{HAN}]")

# Old and variant forms that OpenCC leaves alone, each followed by the form in use today.
_VARIANT_PAIRS = (
    "馀余 後后 於于 劒剑 劔剑 猨猿 疎疏 櫂棹 慙惭 暎映 詶酬 荅答 覩睹 厓崖 鼇鳌 臯皋 簷檐 飜翻 "
    "牕窗 窻窗 窓窗 徧遍 懽欢 鴈雁 筯箸 隣邻 姪侄 妬妒 媿愧 犂犁 廻回 逈迥 槃盘 顦憔 顇悴 怳恍 "
    "勗勖 珮佩 壻婿 瑯琅 胷胸 嬾懒 袴裤 椀碗 毬球 讐仇 勅敕 緜绵 粧妆 髣仿 髴佛 鎗枪 僊仙 "
    "搥捶 潄漱 澁涩 韤袜 恡吝 寘置 叡睿 敧欹 觧解 堦阶 牀床 淩凌 綵彩 閒闲 裏里 峯峰 羣群 衆众 "
    "苧苎"  # OpenCC turns 薴 into 苧, and only a second pass would turn that into 苎
)
_VARIANTS = str.maketrans({pair[0]: pair[1] for pair in _VARIANT_PAIRS.split()})

# Characters of modern Chinese that older editions also write for another one.
_DOUBLETS = {"著": "着", "沈": "沉", "乾": "干", "藉": "借", "翦": "剪", "惟": "唯", "妳": "你"}
_OLD_ZHE = re.compile("(?<![章显卓昭土名原巨专编论知])著(?![作名书称述录者])")
_OLD_CHEN = re.compile("(?<![姓瘦])沈(?![郎园腰约阳家氏宋谢侯公生佺])")


def is_chinese_character(ch: str) -> bool:
    return _CHARACTER.fullmatch(ch) is not None


def has_chinese(text: str) -> bool:
    return not text.isascii() and _CHARACTER.search(text) is not None


def in_gb2312(text: str) -> bool:
    """Whether every input method and font can be trusted with this text."""
    try:
        text.encode("gb2312")
    except UnicodeEncodeError:
        return False
    return True


def is_common(ch: str) -> bool:
    """Whether `ch` is one of the 3,755 characters of GB2312 level 1."""
    return len(ch) == 1 and b"\xb0\xa1" <= ch.encode("gb2312", "ignore") <= b"\xd7\xf9"


def simplify(text: str) -> str:
    """Turn traditional and variant characters into simplified ones, one for one."""
    if not has_chinese(text):
        return text
    # Text that is simplified already skips OpenCC, which would turn its 乾 into 干.
    if not in_gb2312("".join(_CHARACTER.findall(text))):
        text = re.sub(f"[{HAN}]+", _convert, text)
    return text.translate(_VARIANTS)


def modernise_verse(text: str) -> str:
    """Settle the 著 and 沈 that old editions write for 着 and 沉. Not for names."""
    return _OLD_CHEN.sub("沉", _OLD_ZHE.sub("着", text))


def same_character(typed: str, answer: str) -> bool:
    """Whether `typed` is `answer`, or a traditional or variant form of it."""
    if typed == answer:
        return True
    if not (is_chinese_character(typed) and is_chinese_character(answer)):
        return False
    return _plainest(typed) == _plainest(answer)


@cache
def _plainest(ch: str) -> str:
    ch = _converter().convert(ch).translate(_VARIANTS)
    return _DOUBLETS.get(ch, ch)


def _convert(run: re.Match[str]) -> str:
    old: str = run[0]
    new: str = _converter().convert(old)
    if len(new) != len(old):
        return new
    # Few fonts have the simplified forms past U+FFFF, so those keep the form they came in.
    return "".join(a if b > "\uffff" else b for a, b in zip(old, new, strict=True))


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
