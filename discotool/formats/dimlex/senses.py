"""Reads the senses of an entry, under the names that lexicons give them."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.relations.senses import Scheme, at_level, default_scheme
from discotool.formats.dimlex.elements import LITERAL, name_of, text_of

_DATA = RESOURCES / "schemes" / "lexicon_senses.toml"
_BETWEEN_SENSES = re.compile(r"[;|]")
_BETWEEN_WORDS = re.compile(r"[\s.:_-]+")
# A short name has no dot or colon before its direction.
_BETWEEN_LEVELS = re.compile(r"[.:]|[ _-](?=arg\d)", re.IGNORECASE)
_GLOSS = re.compile(r"\([^()]*\)$")
_COUNT = re.compile(r"[0-9]{1,12}")
_MOST_LEVELS = 6


class Senses(NamedTuple):
    # In the scheme's names, the most frequent first if the file has counts.
    read: list[str]
    # Whether the file gives a sense that the scheme has no place for.
    has_unknown: bool


class SenseReader:
    """Reads the entries of one file, and keeps what a person should hear of."""

    def __init__(self, scheme: Scheme) -> None:
        self._scheme = _names_of(scheme)
        # By the name as written: how often it was left out, and the broader sense that it was read as.
        self.unknown: Counter[str] = Counter()
        self.broadened: dict[str, str] = {}

    def read(self, entry: Element) -> Senses:
        counts: Counter[str] = Counter()
        has_unknown = False
        for relation in entry.iter():
            if not name_of(relation).endswith("relation"):
                continue
            names = _BETWEEN_SENSES.split(relation.get("sense") or text_of(relation))
            for name in filter(None, map(str.strip, names)):
                sense = self._sense(name, is_sdrt=name_of(relation) == "sdrt_relation")
                if sense is None:
                    self.unknown[name] += 1
                    has_unknown = True
                elif sense:
                    counts[sense] += _frequency(relation)
        senses = [sense for sense, _ in counts.most_common()]
        if not counts.total() and entry.get("edit") != LITERAL:
            above = above_both_directions(senses)
            if above and above in self._scheme.values():
                senses.insert(0, above)
        return Senses(senses, has_unknown)

    def _sense(self, name: str, *, is_sdrt: bool) -> str | None:
        """Returns the scheme's sense, "" if the name says that there is none, or None if it is unknown."""
        for broader in _from_narrow_to_broad(name):
            if _key(broader) in self._scheme:
                return self._noted(name, self._scheme[_key(broader)], is_exact=broader == name)
            translated = _translated(broader, is_sdrt=is_sdrt)
            if translated is None:
                continue
            if not translated:
                return ""
            for above in _from_narrow_to_broad(translated):
                if sense := self._scheme.get(_key(above)):
                    return self._noted(name, sense, is_exact=broader == name and above == translated)
        return None

    def _noted(self, name: str, sense: str, *, is_exact: bool) -> str:
        if sense and not is_exact:
            self.broadened[name] = sense
        return sense


def above_both_directions(senses: Sequence[str]) -> str | None:
    """Returns the sense above the first two, if they are its two directions and it is not among `senses`.

    The first sense gets proposed, and without counts nothing says that the first direction is the usual one.
    """
    if len(senses) < 2 or any(sense.count(".") != 2 for sense in senses[:2]):
        return None
    above = at_level(senses[0], 2)
    return above if above == at_level(senses[1], 2) and above not in senses else None


@dataclass(frozen=True, kw_only=True)
class _Maps:
    """PDTB-3 senses, by the keys of their other names."""

    full: Mapping[str, str]
    # Names without their class.
    short: Mapping[str, str]
    sdrt: Mapping[str, str]


@cache
def _maps() -> _Maps:
    data = tomllib.loads(_DATA.read_text(encoding="utf-8"))
    scheme = default_scheme()
    full = {sense: sense for sense in scheme.definitions} | scheme.aliases | data["pdtb2"]
    endings: dict[str, str] = {}
    for name, sense in full.items():
        levels = name.split(".")
        for first in range(1, len(levels)):
            endings.setdefault(".".join(levels[first:]), sense)
    return _Maps(full=_by_key(full), short=_by_key(endings | data["short"]), sdrt=_by_key(data["sdrt"]))


def _translated(name: str, *, is_sdrt: bool) -> str | None:
    """Returns the PDTB-3 sense that `name` stands for, "" for none, or None if it is in no map."""
    maps = _maps()
    key = _key(_GLOSS.sub("", name))
    if is_sdrt and key in maps.sdrt:
        return maps.sdrt[key]
    if key in maps.full:
        return maps.full[key]
    if key in maps.short:
        return maps.short[key]
    # A short name may follow a class. It counts unless it belongs to another class than that.
    first, _, rest = key.partition(" ")
    sense = maps.short.get(rest)
    if not sense or not re.match(r"\w+ *[.:]", name):
        return None
    stated = maps.full.get(first)
    return sense if stated in (None, at_level(sense, 1)) else None


def _from_narrow_to_broad(name: str) -> Iterator[str]:
    yield name
    ends = [separator.start() for separator in _BETWEEN_LEVELS.finditer(name.rstrip(".:"))]
    yield from (name[:end] for end in reversed(ends[:_MOST_LEVELS]))


def _names_of(scheme: Scheme) -> dict[str, str]:
    return _by_key(scheme.aliases | {sense: sense for sense in scheme.definitions})


def _by_key(senses: Mapping[str, str]) -> dict[str, str]:
    return {_key(name): sense for name, sense in senses.items()}


def _key(name: str) -> str:
    """Returns what is left of a name without its letter case and its choice of separators."""
    return _BETWEEN_WORDS.sub(" ", name.casefold()).strip()


def _frequency(relation: Element) -> int:
    count = relation.get("freq", relation.get("pdtb_freq", "")).strip()
    return int(count) if _COUNT.fullmatch(count) else 0
