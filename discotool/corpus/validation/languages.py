"""All that the rules know about particular languages."""

from dataclasses import dataclass
from functools import cache

from discotool.corpus.text.languages import base_language

# A connective may be a suffix or a clitic in these, and so a part of another word.
_BOUND_CONNECTIVES = "am ar az bn eu fa fi he ja ka kk kn ko ky la ml mn mr sw ta te tr ug uz"
# No spaces stand between the words of these.
_UNSPACED = "bo ja km lo my th yue zh"
_BRACKETS = "()", "[]", "{}", "（）", "【】", "《》"
# Single quotation marks are left out, since they double as apostrophes.
_USUAL_QUOTES = "“”", "«»", "「」", "『』", '""'
_QUOTES = {
    "bg cs da de et is lt sk sl": ("„“", "»«", '""'),
    "be ru uk": ("«»", "„“", '""'),
    "hr hu pl ro": ("„”", '""'),
    "fi sv": ("””", '""'),
}


@dataclass(frozen=True, kw_only=True)
class Habits:
    has_bound_connectives: bool
    is_spaced: bool
    # Each is an opening mark followed by the closing one.
    brackets: tuple[str, ...]
    quotes: tuple[str, ...]


@cache
def habits_of(language: str) -> Habits:
    base = base_language(language)
    return Habits(
        has_bound_connectives=base in _BOUND_CONNECTIVES.split(),
        is_spaced=base not in _UNSPACED.split(),
        brackets=_BRACKETS,
        quotes=next((quotes for tags, quotes in _QUOTES.items() if base in tags.split()), _USUAL_QUOTES),
    )
