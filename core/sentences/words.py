"""Typed text as words: capitals, contractions and signs are evened out, and nothing is thrown away."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple


class Word(NamedTuple):
    text: str
    start: int  # in the typed text
    end: int
    pause: bool = False  # a comma, a colon, a dash or a bracket comes before it


_APOSTROPHES = "'’‘ʼ`´′"
_TOKEN = re.compile(
    rf"""
      (?P<space>[\s\u200b\ufeff]+)
    | (?P<figure>\d{{1,3}}(?:,\d{{3}})+(?!\d) | \d*\.\d+ | \d+[-–/|:]\d+)
    | (?P<short>\bw/o?(?!\w))
    | (?P<owners>(?:(?<=players)|(?<=opponents)|(?<=others)|(?<=neighbours)|(?<=neighbors))[{_APOSTROPHES}])
    | (?P<word>[^\W_](?:[^\W_]|[\u0300-\u036f])*(?:[{_APOSTROPHES}][^\W\d_]+)*)
    | (?P<hyphen>(?<=[^\W_])[-‐‑](?=[^\W_]))
    | (?P<minus>[-−–](?=\d))
    | (?P<arrow>->|=>|→)
    | (?P<pause>[,:()\[\]—–-])
    | (?P<stop>[.!;…。])
    | (?P<quote>["“”„«»{_APOSTROPHES}\ufe0f])
    | (?P<sign>.)
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_SIGNS = {"&": "and", "+": "plus", "=": "equals", "/": "or", "×": "x"}
_SIGNS |= {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_ENDINGS = {"n't": "not", "'ve": "have", "'re": "are", "'ll": "will", "'m": "am", "'d": "'d", "'s": "'s"}
_SPELT_OUT = {
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "is", "are", "was", "has", "have")},
    **{f"{verb}nt": f"{verb} not" for verb in ("could", "must", "should")},
    **{f"{who}ve": f"{who} have" for who in ("you", "they")},
    **{f"{who}re": f"{who} are" for who in ("you", "they")},
    **{f"{who}s": f"{who} 's" for who in ("there", "that", "whoever", "who", "everyone", "else", "someone")},
    "shan't": "shall not",
    "let's": "lets",
    "gotta": "got to",
    "gonna": "will",
    "wanna": "want to",
    "ya": "you",
    "em": "them",
    "cos": "because",
    "thru": "through",
    "nxt": "next",
    "ppl": "people",
    "anytime": "any time",
    "everytime": "every time",
    "faceup": "face up",
    "facedown": "face down",
    "gameplay": "play",
    "w/": "with",
    "w/o": "without",
    "u": "you",
    "im": "i am",
    "ive": "i have",
    "ur": "your",
    "doms": "dominoes",
    "noone": "no one",
    "pickup": "pick up",
    "pickups": "pick ups",
    "pts": "points",
    "pt": "point",
    "til": "until",
    "till": "until",
    "whilst": "while",
    "color": "colour",
    "colors": "colours",
    "colored": "coloured",
    "center": "centre",
    "neighbor": "neighbour",
    "neighbors": "neighbours",
    "anybody": "anyone",
    "everybody": "everyone",
    "somebody": "someone",
    "whomever": "whoever",
    "whom": "who",
}


def sentences_of(text: str) -> list[list[Word]]:
    """The words of each sentence in the text."""
    sentences: list[list[Word]] = [[]]
    pause = False
    for match in _TOKEN.finditer(text):
        if match.lastgroup == "stop":
            sentences.append([])
        elif match.lastgroup == "pause":
            pause = True
        elif match.lastgroup not in ("space", "hyphen", "quote"):
            for word in _spelt_out(match):
                sentences[-1].append(Word(word, *match.span(), pause and bool(sentences[-1])))
                pause = False
    return [words for words in sentences if words]


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(word.text for words in sentences_of(text) for word in words)


def _spelt_out(match: re.Match[str]) -> Iterator[str]:
    text = unicodedata.normalize("NFKC", re.sub(f"[{_APOSTROPHES}]", "'", match[0])).casefold()
    if match.lastgroup == "figure":
        yield re.sub("[–/|:]", "-", text).replace(",", "")
    elif match.lastgroup in ("minus", "arrow"):
        yield "minus" if match.lastgroup == "minus" else "means"
    elif match.lastgroup == "owners":
        yield "'s"
    elif match.lastgroup == "sign":
        yield _SIGNS.get(text, text)
    elif text in _SPELT_OUT:
        yield from _SPELT_OUT[text].split()
    elif re.fullmatch(r"(\d+|[jqka])'s", text):
        yield text.replace("'", "") if text[0] != "a" else "aces"
    elif ending := next((ending for ending in _ENDINGS if text.endswith(ending) and text != ending), None):
        stem = text.removesuffix(ending)
        yield from _SPELT_OUT.get(stem, stem).split()
        yield _ENDINGS[ending]
    elif joined := re.fullmatch(r"(\d*)(pts?|x)(\d*)", text):
        yield from (_SPELT_OUT.get(part, part) for part in joined.groups() if part)
    else:
        yield text
