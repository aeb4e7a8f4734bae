"""How lexicons write several spellings as one: “so (that)”, “even (if/when)”, “if...then”."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

import regex

from discotool.corpus.text.spelling import composed
from discotool.corpus.text.variants import BETWEEN, spelled

# What one written spelling may stand for, and how many characters it may have if it needs expanding.
MOST_FORMS = 64
_LONGEST = 200

_INVISIBLE = regex.compile(r"[\ufeff\u200b\u00ad\p{Bidi_Control}]")
_DOTS = regex.compile(r"\.{2,}")
_BRACKET = regex.compile(r"[()（）\[\]{}]")
_INSIDE = r"([^()（）\[\]{}]*)"
_INNERMOST = regex.compile(rf"(?|[(（]{_INSIDE}[)）]|\[{_INSIDE}\]|\{{{_INSIDE}\}})")
_CHOICE = regex.compile(r"[/|]")
# An ordinary comma is no separator, since many connectives have one inside.
_SEPARATOR = regex.compile(r"[|;；，、]")
_SLASHED_WORD = regex.compile(rf"([^\s{BETWEEN}/]+(?:/[^\s{BETWEEN}/]+)+)")
_HOMONYM_NUMBER = regex.compile(r"(?<=\p{L})-\d$")
_PLACEHOLDER = regex.compile(r"#\p{L}+")
# This quotation mark looks like a comma, and gets typed for one.
_LOW_QUOTE = "\N{SINGLE LOW-9 QUOTATION MARK}"


class Unreadable(Exception):
    """A spelling cannot be read. The message says why."""


def cleaned(written: str) -> str:
    """Returns a spelling in NFC, without invisible characters, and with “…” for each gap."""
    return spelled(_DOTS.sub(BETWEEN, composed(_INVISIBLE.sub("", written))))


def expanded(written: str) -> list[str]:
    """Returns the forms that a spelling's brackets and separators stand for, the fullest first.

    A slash outside brackets stays, since only the rest of the file can show what it means.
    """
    text = _HOMONYM_NUMBER.sub("", cleaned(written))
    if len(text) < 2:
        return _distinct([text])
    if _PLACEHOLDER.fullmatch(text):
        raise Unreadable("it stands for a kind of word")
    forms = _without_brackets(text)
    return _distinct(listed for form in forms for listed in _listed(form))


def is_plain(text: str) -> bool:
    """Whether a reader would take `text` letter for letter."""
    try:
        return not slash_sides(text) and expanded(text) == [text]
    except Unreadable:
        return False


def slash_sides(text: str) -> list[str]:
    """Returns what stands between the slashes, or nothing if there is none or a side is empty."""
    sides = [spelled(side) for side in text.split("/")]
    return sides if len(sides) > 1 and all(sides) else []


def alternatives(text: str) -> list[str]:
    """Returns the forms of a text whose slashes offer a choice, between whole phrases or between words."""
    _require_short(text)
    sides = slash_sides(text)
    first_words = {side.split()[0] for side in sides}
    last_words = {side.split()[-1] for side in sides}
    if " /" in text or "/ " in text or len(first_words) == 1 or len(last_words) == 1:
        return _distinct(sides)
    return combined([stretch.split("/") for stretch in _SLASHED_WORD.split(text)], "")


def combined(choices: Sequence[Sequence[str]], between: str) -> list[str]:
    """Returns each way to take one of each list of `choices`."""
    _require_few(prod(map(len, choices)))
    return _distinct(map(between.join, product(*choices)))


def _without_brackets(text: str) -> list[str]:
    if _BRACKET.search(text):
        _require_short(text)
    forms = [text]
    while any(map(_BRACKET.search, forms)):
        forms = _distinct(opened for form in forms for opened in _opened(form))
    return forms


def _opened(text: str) -> list[str]:
    """Returns the forms that the first innermost pair of brackets stands for."""
    if not _BRACKET.search(text):
        return [text]
    group = _INNERMOST.search(text)
    if not group:
        raise Unreadable("its brackets do not match")
    choices = _CHOICE.split(group[1].replace(_LOW_QUOTE, ","))
    if len(choices) == 1 or group[0].startswith("["):
        choices.append("")
    return [text[: group.start()] + choice.strip() + text[group.end() :] for choice in choices]


def _listed(text: str) -> list[str]:
    items = _SEPARATOR.split(text)
    return items if all(map(str.strip, items)) else [text]


def _distinct(forms: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(filter(None, map(spelled, forms))))
    _require_few(len(found))
    return found


def _require_few(forms: int) -> None:
    if forms > MOST_FORMS:
        raise Unreadable(f"it stands for more than {MOST_FORMS} forms")


def _require_short(text: str) -> None:
    if len(text) > _LONGEST:
        raise Unreadable(f"it has more than {_LONGEST} characters")
