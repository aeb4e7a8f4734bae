"""Says which spellings are the same word, from Unicode's data and `resources/languages/spelling.toml`."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from unicodedata import normalize

import regex

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.text.languages import base_language

_DATA = tomllib.loads((RESOURCES / "languages" / "spelling.toml").read_text(encoding="utf-8"))
_USUAL = {other: usual for usual, others in _DATA["same"].items() for other in others}
_UNUSUAL = regex.compile("|".join(map(regex.escape, _USUAL)))
_OPTIONAL = regex.compile("|".join(_DATA["optional"]))
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# The shapes of Arabic letters, as they come out of a PDF, and letters of another width.
_SHAPED = regex.compile(
    r"(?V1)[[\ufb50-\uffdc]&&\p{L}&&[\p{dt=init}\p{dt=med}\p{dt=fin}\p{dt=iso}\p{dt=wide}\p{dt=nar}]]+"
)
_BARE_I = regex.compile(r"I(?!\p{M})")
_LAST_LETTER = regex.compile(r"\p{L}(?!\w)")


def composed(text: str) -> str:
    """Returns the text in NFC: each letter and its accents as one character, where Unicode has one."""
    return normalize("NFC", text)


def name_among(names: Collection[str], typed: str) -> str | None:
    """Returns the name that was typed, if need be in another letter case."""
    if typed in names:
        return typed
    return next((name for name in names if name.casefold() == typed.strip().casefold()), None)


def lower_case(text: str, language: str = "") -> str:
    """Returns the text in lower case, for showing. Words are compared by `entry_key`."""
    return composed(text).replace("İ", "i").replace("I", _letters(language)["I"]).lower()


@lru_cache(maxsize=2**17)
def entry_key(text: str, language: str = "") -> str:
    """Returns the key that all spellings of the same words share. Spaces do not count."""
    letters = _letters(language)
    final_letters = _final_letters(language)
    text = common_form(text)
    ends = {found.start() for found in _LAST_LETTER.finditer(text)} if final_letters != letters else ()
    return "".join(
        (final_letters if offset in ends else letters).get(letter, letter)
        for offset, letter in enumerate(text)
        if not letter.isspace()
    )


def typed_key(typed: str, language: str = "") -> str:
    """Like `entry_key`, but accepts “...” between the pieces of a paired connective."""
    return entry_key(typed.replace("...", "…"), language)


def common_form(text: str) -> str:
    """Returns the text without the differences that count in no language.

    It is in lower case but for I, whose small letter depends on the language.
    """
    if not text.isascii():
        text = _SHAPED.sub(lambda shaped: normalize("NFKD", shaped[0]), text)
        text = normalize("NFD", text)
    text = "I".join(part.casefold() for part in _BARE_I.split(text))
    text = _UNUSUAL.sub(lambda unusual: _USUAL[unusual[0]], text)
    if text.isascii():
        return text
    # Unicode lowers İ to an i with a second dot.
    text = _INVISIBLE.sub("", text).replace("i\u0307", "i")
    return composed(_OPTIONAL.sub("", text))


@cache
def same_letters(letter: str, language: str, *, is_final: bool) -> str:
    """Returns the letters of a `common_form` that a search for this one finds, itself first."""
    letters = _final_letters(language) if is_final else _letters(language)
    usual = letters.get(letter, letter)
    same = [letter, usual, *(other for other in letters if letters[other] == usual)]
    if letter == "I":
        same += _small_letters_of_i()
    elif letter in _small_letters_of_i():
        same.append("I")
    return "".join(dict.fromkeys(same))


def folded(text: str) -> str:
    """Returns the form in which a list's filter compares text whose language is not known."""
    return common_form(text).translate(_any_languages_letters())


def usual_spellings(counts: Mapping[str, int], language: str) -> dict[str, str]:
    """Returns the commonest of each word's spellings, by its key. Of equally common ones, it is the first."""
    by_key: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in counts.items():
        by_key[entry_key(spelling, language)][spelling] = count
    return {key: spellings.most_common(1)[0][0] for key, spellings in by_key.items()}


@cache
def _letters(language: str) -> dict[str, str]:
    return _DATA["languages"]["und"]["letters"] | _field(language, "letters")


@cache
def _final_letters(language: str) -> dict[str, str]:
    return _letters(language) | _field(language, "final_letters")


def _field(language: str, name: str) -> dict[str, str]:
    return _DATA["languages"].get(base_language(language), {}).get(name, {})


@cache
def _small_letters_of_i() -> list[str]:
    return sorted({_letters(language)["I"] for language in _DATA["languages"]})


@cache
def _any_languages_letters() -> dict[int, str]:
    letters = {letter: usual for tag in _DATA["languages"] for letter, usual in _letters(tag).items()}
    return str.maketrans(letters | dict.fromkeys(["I", *_small_letters_of_i()], "i"))
