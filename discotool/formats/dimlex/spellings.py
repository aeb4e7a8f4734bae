"""Reads the headword and the spellings of an entry."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

import regex

from discotool.corpus.text.spans import is_punctuation
from discotool.corpus.text.spelling import lower_case
from discotool.corpus.text.variants import BETWEEN, SUFFIX, spelled
from discotool.formats.dimlex import notation
from discotool.formats.dimlex.elements import LITERAL, named, text_of

_WORD = regex.compile(r"\w+")
# Gives two spellings the same key if they are the same word in the lexicon's language.
Key = Callable[[str], str]


class Spelt(NamedTuple):
    word: str
    # Empty if none could be read.
    spellings: list[str]


class SpellingReader:
    """Reads the entries of one file, and keeps what a person should hear of."""

    def __init__(self, entries: Iterable[Element], key: Key) -> None:
        self._key = key
        self._headwords = {key(entry.get("word", "")) for entry in entries}
        # By the spelling as written: why it was left out, and how its slash was read.
        self.left_out: dict[str, str] = {}
        self.slashed: dict[str, list[str]] = {}

    def read(self, entry: Element) -> Spelt | None:
        """Returns None if the entry has neither a headword nor a spelling."""
        word = notation.cleaned(entry.get("word", ""))
        orths = [orth for orth in named(entry, "orth") if spelled(text_of(orth))]
        if not orths:
            if not word:
                return None
            headword = Element("orth")
            headword.text = word
            orths = [headword]
        spellings = [form for orth in orths for form in self._forms(orth, entry)]
        if not spellings:
            return Spelt(word, [])
        if entry.get("edit") != LITERAL:
            word, spellings = self._with_headword(word, spellings)
        return Spelt(word or spellings[0], _one_for_each_key(spellings, word, self._key))

    def _with_headword(self, word: str, spellings: list[str]) -> Spelt:
        """Expands a headword such as “first (…then)”, unless it is a pattern that no spelling fits."""
        with suppress(notation.Unreadable):
            forms = self.slashed.get(word) or notation.expanded(word)
            if not set(forms).isdisjoint(spellings):
                return Spelt(forms[0], [*spellings, *forms])
        return Spelt(word, spellings)

    def _forms(self, orth: Element, entry: Element) -> list[str]:
        parts = [part for part in named(orth, "part") if text_of(part)] or [orth]
        between = " " if _type(orth) == "cont" else BETWEEN
        if entry.get("edit") == LITERAL:
            return notation.combined([[text_of(part)] for part in parts], between)
        is_split = _type(orth) == "discont" and len(parts) == 1
        try:
            forms = notation.combined([self._part(part, entry, is_split) for part in parts], between)
            forms = [form for form in forms if len(form) == 1 or not is_punctuation(form)]
            if not forms:
                raise notation.Unreadable("it has no letter")
        except notation.Unreadable as error:
            self.left_out[between.join(map(text_of, parts))] = str(error)
            return []
        if is_split:
            return [_with_gaps_of(notation.cleaned(entry.get("word", "")), form, self._key) for form in forms]
        return forms

    def _part(self, part: Element, entry: Element, is_split: bool) -> list[str]:
        forms = []
        for form in notation.expanded(text_of(part)):
            if notation.slash_sides(form):
                self.slashed[form] = self._slashed(form, entry, is_split)
                forms += self.slashed[form]
            else:
                forms.append(form)
        if _type(part) == "suffixal":
            return [SUFFIX + form.lstrip(SUFFIX) for form in forms]
        return forms

    def _slashed(self, text: str, entry: Element, is_split: bool) -> list[str]:
        """Lexicons put a slash between alternatives, between the pieces of a pair, and inside “and/or”."""
        sides = notation.slash_sides(text)
        examples = [lower_case(text_of(example)) for example in named(entry, "example")]
        if any(lower_case(text) in example for example in examples):
            return [text]
        if BETWEEN not in text and (is_split or any(_has_in_turn(example, sides) for example in examples)):
            return [BETWEEN.join(sides)]
        if " " not in text and BETWEEN not in text:
            keys = set(map(self._key, sides))
            is_abbreviation = self._key(entry.get("word", text)) not in {self._key(text), *keys}
            if is_abbreviation or keys <= self._headwords:
                return [text]
        return notation.alternatives(text)


def _type(element: Element) -> str:
    return element.get("type", "").strip().lower()


def _has_in_turn(example: str, pieces: Sequence[str]) -> bool:
    """Whether the example has the words of all the pieces, in their order."""
    remaining = iter(_WORD.findall(example))
    return all(word in remaining for word in _WORD.findall(lower_case(" ".join(pieces))))


def _with_gaps_of(word: str, form: str, key: Key) -> str:
    """Puts the headword's gaps into a discontinuous spelling that shows none."""
    if BETWEEN in form:
        return form
    pieces = []
    words = form.split()
    for piece in word.split(BETWEEN)[:-1]:
        length = len(piece.split())
        start = " ".join(words[:length])
        if key(start) != key(piece):
            return form
        pieces.append(start)
        words = words[length:]
    return spelled(BETWEEN.join([*pieces, " ".join(words)]))


def _one_for_each_key(spellings: Sequence[str], word: str, key: Key) -> list[str]:
    """Of spellings that are the same word, keeps one in lower case, or else the headword, or the first."""
    alike: dict[str, list[str]] = {}
    for text in spellings:
        alike.setdefault(key(text), []).append(text)
    if key(word) in alike:
        alike[key(word)].insert(0, word)
    return [min(texts, key=lambda text: text != lower_case(text)) for texts in alike.values()]
