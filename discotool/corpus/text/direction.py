"""Which way a text runs, and the invisible marks that keep it so among text that runs the other way."""

from functools import cache

import regex

from discotool.corpus.text.scripts import script_of

RIGHT_TO_LEFT_MARK = "\u200f"
# Between one of the first two and the third, a text has that direction and leaves its neighbours alone.
_AS_LEFT_TO_RIGHT, _AS_RIGHT_TO_LEFT, _END = "\u2066", "\u2067", "\u2069"

_RIGHT = r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]"
_RIGHT_LETTER = regex.compile(rf"(?=\p{{L}}){_RIGHT}")
_LEFT_LETTER = regex.compile(r"(?=\p{L})\p{Bidi_Class=L}")
_SET_APART = r"“[^“”]*”|[\u2066-\u2068][^\u2069]*\u2069"
_QUOTED_OR_ISOLATED = regex.compile(_SET_APART)
_USERS_WORDS = regex.compile(
    rf"{_SET_APART}|(?=\p{{L}}){_RIGHT}(?:[^\p{{Bidi_Class=L}}“\u2066-\u2069\n]*{_RIGHT})?\p{{M}}*"
)
# Unicode keeps these ranges for the scripts that run right to left.
_RIGHT_TO_LEFT_BLOCKS = range(0x590, 0x900), range(0x10800, 0x11000), range(0x1E800, 0x1F000)
# In characters: so much of a document shows which script it is in.
_SAMPLE = 2000
# How many times the other letters a script needs, to overrule the language's usual one.
_OVERRULING = 4


def is_right_to_left(text: str, language: str) -> bool:
    """Whether a text runs right to left. Its language decides, and never its first letter.

    Some languages have a second script that their tag need not name, as Kurdish and Punjabi have. So a text
    also runs right to left if nearly all its letters do.
    """
    if _is_written_right_to_left(language):
        return True
    sample = text[:_SAMPLE]
    if not _has_right_to_left(sample):
        return False
    return len(_RIGHT_LETTER.findall(sample)) > _OVERRULING * len(_LEFT_LETTER.findall(sample))


def is_mostly_right_to_left(text: str) -> bool:
    """Whether a line in an unknown language runs right to left. What it quotes does not count."""
    if not _has_right_to_left(text):
        return False
    unquoted = _QUOTED_OR_ISOLATED.sub("", text)
    return len(_RIGHT_LETTER.findall(unquoted)) > len(_LEFT_LETTER.findall(unquoted))


def isolated(text: str) -> str:
    """Returns a line so that it keeps its own direction in a view that runs left to right."""
    return with_direction(text, rtl=True) if is_mostly_right_to_left(text) else with_words_isolated(text)


def with_words_isolated(message: str) -> str:
    """Returns a left-to-right message so that right-to-left words in it move nothing around them."""
    return _USERS_WORDS.sub(_isolated_words, message) if _has_right_to_left(message) else message


def with_direction(text: str, *, rtl: bool) -> str:
    return f"{_AS_RIGHT_TO_LEFT if rtl else _AS_LEFT_TO_RIGHT}{text}{_END}"


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_LETTER.search(text))


def _isolated_words(found: regex.Match[str]) -> str:
    words = found[0]
    if words.startswith("“"):
        return f"“{isolated(words[1:-1])}”"
    return words if words.endswith(_END) else with_direction(words, rtl=True)


@cache
def _is_written_right_to_left(language: str) -> bool:
    try:
        letter = regex.compile(rf"(?=\p{{L}})\p{{Script={script_of(language)}}}")
    except regex.error:
        return False
    return any(letter.search("".join(map(chr, block))) for block in _RIGHT_TO_LEFT_BLOCKS)
