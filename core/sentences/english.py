"""The forms of English words, and its numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

_IRREGULAR = {
    row.split()[0]: row.split()[1:]
    for row in (
        "be is are am was were been being 's",
        "have has had having",
        "do does did doing done",
        "go goes went gone going",
        "get gets got gotten getting",
        "draw draws drew drawn drawing",
        "take takes took taken taking",
        "give gives gave given giving",
        "make makes made making",
        "lay lays laid laying",
        "lead leads led leading",
        "deal deals dealt dealing",
        "win wins won winning",
        "lose loses lost losing",
        "hold holds held holding",
        "choose chooses chose chosen choosing",
        "begin begins began begun beginning",
        "show shows showed shown showing",
        "throw throws threw thrown throwing",
        "steal steals stole stolen stealing",
        "shoot shoots shot shooting",
        "break breaks broke broken breaking",
        "catch catches caught catching",
        "leave leaves left leaving",
        "keep keeps kept keeping",
        "run runs ran running",
        "sit sits sat sitting",
        "see sees saw seen seeing",
        "fall falls fell fallen falling",
        "come comes came coming",
        "become becomes became becoming",
        "mean means meant meaning",
        "send sends sent sending",
        "stick sticks stuck sticking",
        "eat eats ate eaten eating",
        "say says said saying",
        "pay pays paid paying",
        "find finds found finding",
        "hide hides hid hidden hiding",
        "buy buys bought buying",
        "build builds built building",
    )
}
_DOUBLING = {"skip", "swap", "stop", "drop", "put", "flip", "hit", "let", "set", "slap", "cut", "ban", "tap"}
_DOUBLING |= {"pop", "grab", "bin", "spin", "strip", "shed", "swop", "scrap", "top", "slam", "plop", "chop"}

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
SMALL = (*_SMALL.split(), "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
ORDINALS = tuple(_ORDINALS.split())


def plural(noun: str) -> str:
    if re.search("(s|x|z|ch|sh|[^wr]o)$", noun):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if re.search("[^aeiou]y$", noun) else f"{noun}s"


def forms(word: str) -> frozenset[str]:
    """A verb in all its tenses, or a noun with its plural."""
    if word in _IRREGULAR:
        return frozenset([word, *_IRREGULAR[word]])
    stem = word + word[-1] if word in _DOUBLING else word.removesuffix("e")
    past = f"{word[:-1]}ied" if re.search("[^aeiou]y$", word) else f"{stem}ed"
    return frozenset([word, plural(word), past, f"{stem}ing"])


def indefinite(noun: str) -> str:
    vowel = re.match(r"(?!one|uni|us[eu])[aeiou]|8|1[18]\b", noun)
    return f"an {noun}" if vowel else f"a {noun}"


def in_words(number: int) -> str:
    """Small numbers are spelt out, as in print."""
    if number < 0:
        return f"minus {in_words(-number)}"
    return SMALL[number] if number <= 12 else str(number)


def ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    return (
        f"{number}{'th' if number % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    )


def joined(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def numbers_at(words: Sequence[str], start: int) -> Iterator[tuple[int, int]]:
    """Each whole number that begins at a word, with the index after its last word."""
    if re.fullmatch("[0-9]{1,6}", words[start]):
        yield start + 1, int(words[start])
        return
    for end, number in [(start, 1), *_below_a_hundred(words, start)]:
        if end > start:
            yield end, number
        end += end == start and words[start] == "a"
        for unit, size in (("hundred", 100), ("thousand", 1000), ("dozen", 12)):
            if words[end : end + 1] == (unit,) and 0 < number < 10:
                yield end + 1, number * size
                rest = end + 1 + (words[end + 1 : end + 2] == ("and",))
                if unit == "hundred" and rest < len(words):
                    yield from ((to, number * size + more) for to, more in _below_a_hundred(words, rest))


def _below_a_hundred(words: Sequence[str], start: int) -> Iterator[tuple[int, int]]:
    if words[start] in SMALL:
        yield start + 1, SMALL.index(words[start])
    elif words[start] in _TENS:
        tens = 20 + 10 * _TENS.index(words[start])
        if start + 1 < len(words) and words[start + 1] in SMALL[1:10]:
            yield start + 2, tens + SMALL.index(words[start + 1])
        else:
            yield start + 1, tens


def ordinals_at(words: Sequence[str], start: int) -> Iterator[tuple[int, int]]:
    if words[start] in ORDINALS:
        yield start + 1, ORDINALS.index(words[start]) + 1
    elif figure := re.fullmatch("([1-9][0-9]{0,2})(st|nd|rd|th)", words[start]):
        yield start + 1, int(figure[1])
