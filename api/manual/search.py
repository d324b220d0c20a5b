"""Finds the sections of the manual that have every word of a query."""

from html import escape

from turnout.api.manual.pages import Page, Section, manual

MOST_CHARACTERS = 100
_MOST_RESULTS = 20
_AROUND = 90  # characters shown on either side of a word that was found


def results(query: str, root: str) -> str:
    words = list(dict.fromkeys(query.lower().split()))
    scored = [(_score(each, words), page, each) for page in manual().values() for each in page.sections]
    best = sorted((each for each in scored if each[0]), key=lambda each: -each[0])[:_MOST_RESULTS]
    if not best:
        return f"<h1>Search</h1><p>Nothing in the manual has all of “{escape(query)}”.</p>"
    items = "".join(_result(page, section, words[0], root) for _, page, section in best)
    return f'<h1>Search</h1><ol class="found">{items}</ol>'


def _score(section: Section, words: list[str]) -> int:
    heading, text = section.heading.lower(), section.text.lower()
    each = [10 * (word in heading) + min(text.count(word), 5) for word in words]
    return sum(each) if all(each) else 0


def _result(page: Page, section: Section, word: str, root: str) -> str:
    at = max(0, section.text.lower().find(word))
    excerpt = section.text[max(0, at - _AROUND) : at + _AROUND]
    where = page.title if section.level == 1 else f"{page.title}: {section.heading}"
    link = f'<a href="{root}help/{page.name}#{section.anchor}">{escape(where)}</a>'
    return f"<li>{link}<p>{'…' * (at > _AROUND)}{escape(excerpt)}…</p></li>"
