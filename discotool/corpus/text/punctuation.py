"""The kinds of punctuation mark in any script, from Unicode's data."""

from enum import IntEnum
from functools import cache
from unicodedata import category, name

import regex

STOP = regex.compile(r"[\p{Sentence_Terminal}…]")


class Pause(IntEnum):
    """The pause that a mark makes, the longest first."""

    STOP = 0
    SEMICOLON = 1
    COLON = 2
    COMMA = 3
    NONE = 4


@cache
def pause_of(character: str) -> Pause:
    if STOP.match(character):
        return Pause.STOP
    # Unicode has no property for the others, but names them alike, as in ETHIOPIC COMMA.
    words = name(character, "").split() if category(character) == "Po" else []
    return next(
        (pause for pause in (Pause.SEMICOLON, Pause.COLON, Pause.COMMA) if pause.name in words), Pause.NONE
    )


def ends_in_comma(text: str) -> bool:
    return bool(text) and pause_of(text[-1]) == Pause.COMMA
