"""Writing systems: which letters a language has, and which need no spaces."""

from functools import cache
from unicodedata import east_asian_width

import langcodes
import regex

# The writing systems that stand for several of Unicode's scripts.
_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han Hira Kana", "Kore": "Hang Han"}
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303fー\uff01-\uff60]")


@cache
def script_of(language: str) -> str:
    return langcodes.Language.get(language).maximize().script or "Latn"


@cache
def own_letter(language: str) -> regex.Pattern:
    """Returns a pattern for a letter of the language's script, or for any letter if the script is unknown."""
    script = script_of(language)
    try:
        return regex.compile("|".join(rf"\p{{{name}}}" for name in _SCRIPTS.get(script, script).split()))
    except regex.error:
        return regex.compile(r"\p{L}")


def is_unspaced(language: str) -> bool:
    return script_of(language) in ("Hans", "Hant", "Jpan")


def joins_without_space(before: str, after: str) -> bool:
    """Whether a line end between the two stands for no space, as in Chinese and Japanese."""
    return bool(_UNSPACED.match(before[-1:]) or _UNSPACED.match(after[:1]))


def width(line: str) -> int:
    """Returns the line's width in columns. A Chinese character takes two."""
    return len(line) if line.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in line)
