"""Properties of the reader. Each check tries one case, and gives whether there was anything to check."""

import re

from support.readings import lexicon, meanings, pinned, rules_of
from support.sentence_maker import sentence

from turnout.core.sentences.english import SMALL
from turnout.core.sentences.saying import said

GAMES = (
    "crazy-eights",
    "loose-caboose-colours",
    "hearts",
    "block-dominoes",
    "rivers-roads-rails",
    "tic-tac-toe",
)
WORDINGS = [
    (game, ". ".join(each)) for game, reading, wordings in pinned() for each in ([reading], *wordings)
]
UNKNOWN = ("unless it is raining", "on Tuesdays", "if Gran agrees", "and sings a song", "when the dog barks")
JUNK = (
    '"',
    "'",
    "{me}",
    "\\",
    "\x00",
    "\n",
    "\u202e",
    "😀",
    "<b>",
    "é",
    "9" * 30,
    "-",
    "?",
    ";",
    ",",
    "İ",
    "٣",
    "\ud800",
)


def a_rule_said_and_read_again_is_the_same(rng):
    game = rng.choice(GAMES)
    for text in (sentence(rng, lexicon(game)) for _ in range(3)):
        if found := meanings(game, text):
            careful = " ".join(said(lexicon(game), meaning) for meaning in found)
            plays = rules_of(game).reader.read(text, suggest=False).ok
            assert not plays or meanings(game, careful) == found, (game, text, careful)
            return True
    return False


def _differs(game, text, changed):
    before = meanings(game, text)
    assert before is None or meanings(game, changed) != before, (game, text, changed)
    return before is not None


def adding_a_not_changes_the_reading(rng):
    game, text = rng.choice(WORDINGS)
    words = text.split()
    # "Even if" says that what follows does not matter, so its opposite does not either.
    reach = next((at for at, word in enumerate(words) if word.lower() in ("even", "whether")), len(words))
    at = rng.randrange(reach + 1)
    return _differs(game, text, " ".join([*words[:at], rng.choice(("not", "never")), *words[at:]]))


def changing_a_number_changes_the_reading(rng):
    game, text = rng.choice(WORDINGS)
    numbers = list(re.finditer(rf"\b(\d+|{'|'.join(SMALL[2:])})\b", text, re.IGNORECASE))
    if not numbers:
        return False
    found = rng.choice(numbers)
    number = int(found[0]) if found[0].isdigit() else SMALL.index(found[0].lower())
    return _differs(game, text, f"{text[: found.start()]}{number + 1}{text[found.end() :]}")


def an_unknown_clause_is_never_dropped(rng):
    game, text = rng.choice(WORDINGS)
    longer = f"{text.rstrip('.!')}{rng.choice(('', ',', '.'))} {rng.choice(UNKNOWN)}"
    assert meanings(game, longer) is None, (game, longer)
    return True


def any_text_is_read_or_refused_at_a_place(rng):
    game, text = rng.choice(WORDINGS)
    words = text.split()
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(words) + 1), rng.choice(WORDINGS)[1].split()
        words[at : at + rng.randint(0, 2)] = rng.choice(
            ([], [rng.choice(JUNK)], other[: rng.randint(1, 6)], other[-3:])
        )
    text = " ".join(words)
    reading = rules_of(game).reader.read(text, suggest=rng.random() < 0.05)
    if reading.refusal:
        assert 0 <= reading.refusal.start <= reading.refusal.end <= len(text), text
    else:  # nothing typed gets into a rule: it is all in the game's own words
        assert str(reading.rules).isascii() and not re.search("[<>]b|{me}", str(reading.rules)), text
        assert "Add " in reading.said or meanings(game, reading.said) == meanings(game, text), (
            game,
            text,
            reading.said,
        )
    return True


CHECKS = (
    a_rule_said_and_read_again_is_the_same,
    adding_a_not_changes_the_reading,
    changing_a_number_changes_the_reading,
    an_unknown_clause_is_never_dropped,
    any_text_is_read_or_refused_at_a_place,
)
