"""The plain variants of a connective: elided words, and the forms of a suffix.

Variants are different words that are one connective. Whether two spellings are the same word is for
`spelling.entry_key` to say.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spelling import entry_key, lower_case

# Between the pieces of a paired connective, and before a suffix.
BETWEEN, SUFFIX = "…", "-"
_DATA = RESOURCES / "languages" / "variants.toml"
# Some corpora set this apart from its elided word.
_ELISION = "'"
_SHORTEST_STEM = 2


def spelled(typed: str) -> str:
    """Normalises a typed connective: single spaces, and “…” between pieces, which may be typed as “...”."""
    pieces = (" ".join(piece.split()) for piece in typed.replace("...", BETWEEN).split(BETWEEN))
    return BETWEEN.join(filter(None, pieces))


@lru_cache(maxsize=2**16)
def plain_form(text: str, language: str) -> str:
    """Returns the form that a connective is listed under, in lower case: “lorsque” for “Lorsqu'”."""
    pieces = spelled(lower_case(text, language)).split(BETWEEN)
    return BETWEEN.join(map(_variants(base_language(language)).plain_form, pieces))


@lru_cache(maxsize=2**16)
def plain_key(text: str, language: str) -> str:
    return entry_key(plain_form(text, language), language)


def plain_variants(text: str, language: str) -> list[str]:
    """Returns `text`, and all spellings that have it as their `plain_form`. A suffix has no stem in them."""
    pieces = map(_variants(base_language(language)).forms, text.split(BETWEEN))
    return [BETWEEN.join(chosen) for chosen in product(*pieces)]


def suffix_forms(language: str) -> list[str]:
    return list(_variants(base_language(language)).suffix_forms)


def is_inflected(text: str, language: str) -> bool:
    """Whether `text` has a word with a connective suffix. There are too many of those to list."""
    variants = _variants(base_language(language))
    return any(variants.suffix_of(word, needs_stem=True) for word in text.split())


class _Variants:
    """One language's part of the data file, which says what each field is for."""

    def __init__(self, data: Mapping[str, Any], language: str) -> None:
        self._language = language
        self._words: Mapping[str, str] = data.get("words", {})
        self._last_words: Mapping[str, str] = data.get("last_words", {})
        self._letters = [
            {capital: letter for line in lines for capital, letter in line.items()}
            for lines in product(*data.get("letters", ()))
        ]
        self._suffixes = {SUFFIX + self._spelled_out(line)[0]: line for line in data.get("suffixes", ())}
        self._particles = {self._spelled_out([word])[0]: word for word in data.get("particles", ())}
        self.suffix_forms = {
            form: suffix
            for suffix, patterns in self._suffixes.items()
            for form in self._spelled_out(patterns)
        }
        self._suffix_by_key = {entry_key(form): suffix for form, suffix in self.suffix_forms.items()}
        self._particle_by_key = {
            entry_key(form): particle
            for particle, pattern in self._particles.items()
            for form in self._spelled_out([pattern])
        }
        self._unsuffixed = set(map(entry_key, data.get("unsuffixed", ())))

    def plain_form(self, piece: str) -> str:
        if plain := self._words.get(entry_key(piece)):
            return plain
        *before, last = piece.split(" ")
        if before and entry_key(last) == _ELISION:
            last = before.pop() + last
        if plain := self._last_words.get(entry_key(last)):
            return " ".join([*before, plain])
        first, *after = piece.split(" ")
        particles = [self._particle_by_key.get(entry_key(word), "") for word in after]
        if all(particles) and (suffix := self.suffix_of(first)):
            return " ".join([suffix, *particles])
        return piece

    def forms(self, piece: str) -> Iterator[str]:
        first, *after = piece.split(" ")
        if first in self._suffixes and all(word in self._particles for word in after):
            particles = [self._particles[word] for word in after]
            patterns = [" ".join([SUFFIX + pattern, *particles]) for pattern in self._suffixes[first]]
            yield from self._spelled_out(patterns)
            return
        yield piece
        yield from _with_value(self._words, piece)
        *before, last = piece.split(" ")
        yield from (" ".join([*before, form]) for form in _with_value(self._last_words, last))

    def suffix_of(self, word: str, *, needs_stem: bool = False) -> str | None:
        """Returns the longest connective suffix that `word` ends in, in the form that it is listed under."""
        if not self._suffixes or (key := entry_key(word, self._language)) in self._unsuffixed:
            return None
        cuts = list(range(_SHORTEST_STEM, len(key)))
        if not needs_stem:
            cuts.insert(0, int(key.startswith(SUFFIX)))
        return next(filter(None, (self._suffix_by_key.get(key[cut:]) for cut in cuts)), None)

    def _spelled_out(self, patterns: Sequence[str]) -> list[str]:
        forms = (
            "".join(letters.get(letter, letter) for letter in pattern)
            for pattern in patterns
            for letters in self._letters
        )
        return list(dict.fromkeys(forms))


def _with_value(plain_forms: Mapping[str, str], plain: str) -> list[str]:
    return [form for form, its_plain in plain_forms.items() if its_plain == plain]


@cache
def _variants(language: str) -> _Variants:
    return _Variants(tomllib.loads(_DATA.read_text(encoding="utf-8")).get(language, {}), language)
