"""Recognises language and document columns in a table's header. Only a whole cell can be a name."""

import re
from collections.abc import Sequence

from discotool.corpus.text.languages import (
    Fit,
    base_language,
    language_called,
    language_names,
    tag_of_code,
    three_letter_code,
    variety_fit,
)
from discotool.corpus.text.spelling import composed, folded

_SIDES = ("source", "src", "original"), ("target", "tgt", "trg", "translation")
# What may stand beside a language in its column's name, as in “Target text (tr)”.
_BESIDE = {*_SIDES[0], *_SIDES[1], "text", "sentence", "sentences", "sent", "segment", "lang"}
_DOCUMENT = re.compile(r"(doc|document|talk)[ _-]?(id|name)?")
# As in zh-CN, zh_Hant, es-419 or “English (US)”. “en_id” is a column of numbers.
_VARIETY = r"((?:[-_](?!id\b)(?:[a-z]{2}|\d{3}|han[st]|latn|cyrl))*)(?: \([^()]+\))?"
_SEPARATORS = re.compile(r"[\s_()\[\]:/*-]+")


class Names:
    def __init__(self, languages: Sequence[str]) -> None:
        self._languages = languages
        self._tags = [_words(tag) for tag in languages]
        self._names = [
            set(map(_key, {base_language(tag), three_letter_code(tag), *language_names(tag, languages)}))
            for tag in languages
        ]
        self._varieties = [
            re.compile(f"(?:{'|'.join(map(re.escape, names))}){_VARIETY}") for names in self._names
        ]

    def columns(self, cells: Sequence[str]) -> list[list[int]]:
        """Returns, for each language, the columns that name it best."""
        found = []
        for side in (0, 1):
            fits = [self._fit(cell, side) for cell in cells]
            found.append([n for n, fit in enumerate(fits) if fit == max(fits) > 0])
        return found

    def _fit(self, cell: str, side: int) -> int:
        """Scores a cell as a side's name: 0 for none, 1 for a name such as “source”, more for a language."""
        language = self._languages[side]
        words = _words(cell)
        naming = [word for word in words if word not in _BESIDE]
        if naming == self._tags[side]:
            return 2 + Fit.EXACT
        if (tag := _tag_in(cell)) and (fit := variety_fit(language, tag)):
            return 1 + fit
        if " ".join(naming) in self._names[side]:
            return 1 + variety_fit(language, base_language(language))
        if variety := self._varieties[side].fullmatch(_key(cell)):
            # A variety in brackets, as in “Chinese (Taiwan)”, is not read.
            fit = (
                variety_fit(language, base_language(language) + variety[1])
                if variety[1]
                else Fit.UNSAID_SCRIPT
            )
            return 1 + fit if fit else 0
        return int(not naming and not set(words).isdisjoint(_SIDES[side]))


def language_of(cell: str, *, any_code: bool = False) -> str | None:
    """Returns the language that a cell such as “de”, “arz_Arab” or “German” names, or None.

    A rare language's bare code counts only with `any_code`, since it may be a word.
    """
    tag = _tag_in(cell)
    if tag and (any_code or _has_script(cell)):
        return tag
    name = re.fullmatch(rf"([a-z ]+?){_VARIETY}", _key(cell))
    return language_called(name[1] if name else cell)


def _tag_in(cell: str) -> str | None:
    """Returns the tag for a cell such as “iw-IL” or “text_pes_Arab”, but not for “He is” or “en_id”."""
    naming = [word for word in _words(cell) if word not in _BESIDE]
    code = "-".join(naming)
    is_one_word = code in _key(cell).replace("_", "-")
    if "id" in naming[1:] or not (is_one_word or _has_script(cell)):
        return None
    return tag_of_code(code)


def _has_script(cell: str) -> bool:
    return any(len(word) == 4 and word not in _BESIDE for word in _words(cell))


def document_column(cells: Sequence[str]) -> int | None:
    return next((n for n, cell in enumerate(cells) if _DOCUMENT.fullmatch(_key(cell))), None)


def _key(text: str) -> str:
    return " ".join(folded(composed(text)).split())


def _words(cell: str) -> list[str]:
    return list(filter(None, _SEPARATORS.split(_key(cell))))
