"""The sense scheme, read from a data file. A sense is its dotted path."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.sense_keys import SenseKey, read_keys, with_a_key_for_each
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.notes import Note
from discotool.corpus.text.spelling import composed, folded

# Senses with their probabilities, likeliest first.
Ranking = tuple[tuple[str, float], ...]


def caseless(sense: str) -> str:
    return folded(composed(sense))


def are_spelled_alike(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two lists have the same senses, apart from their letter case."""
    return list(map(caseless, first)) == list(map(caseless, second))


def at_level(sense: str, level: int) -> str:
    return ".".join(sense.split(".")[:level])


def falls_under(sense: str, broader: str) -> bool:
    return sense == broader or sense.startswith(broader + ".")


def same_at_level_2(a: str, b: str) -> bool:
    """Whether two senses agree at level 2. A bare class, such as Expansion, agrees with all under it."""
    a = at_level(a, 2)
    b = at_level(b, 2)
    return falls_under(a, b) or falls_under(b, a)


def unknown_to(leaves: Sequence[str], senses: Iterable[str]) -> list[str]:
    """Returns those of `senses` that none of `leaves` falls under."""
    return sorted(sense for sense in set(senses) if not any(falls_under(leaf, sense) for leaf in leaves))


def is_right(found: str, gold: Iterable[str]) -> bool:
    """Whether `found` agrees at level 2 with any of the `gold` senses."""
    return any(same_at_level_2(found, sense) for sense in gold)


def likeliest(ranking: Iterable[tuple[str, float]], level: int) -> list[str]:
    """Returns the senses at `level`, sorted by the summed probability of the senses under each."""
    chances: Counter[str] = Counter()
    for sense, chance in ranking:
        chances.update({at_level(sense, level): chance})
    return [sense for sense, _ in chances.most_common()]


@cache
def plain_sense(sense: str) -> str:
    """Removes +Belief and +SpeechAct, since those variants take the same connectives."""
    return ".".join(level.partition("+")[0] for level in sense.split("."))


def short_name(sense: str) -> str:
    """Returns the sense without its class, as in “Concession.Arg2-as-denier”."""
    return sense.partition(".")[2] or sense


def brief_name(sense: str | None) -> str:
    """Returns the last level, which tells the direction, as in “Reason” or “Arg2-as-denier”."""
    return (sense or "no sense").rpartition(".")[2]


@dataclass(frozen=True)
class SenseEntry:
    """A line of the scheme's editor."""

    sense: str
    definition: str
    aliases: tuple[str, ...]
    label: str
    # Empty to have one chosen for it.
    key: str = ""


@dataclass(frozen=True)
class Scheme:
    definitions: dict[str, str]
    aliases: dict[str, str]
    colon_sense: str
    # The DISRPT 2025 labels. A sense without one takes that of the sense above it.
    labels: dict[str, str]
    # Whether Arg2 includes the connective. None follows each language's corpus: only in Chinese.
    connective_inside: bool | None = None
    # Offered for insertion, besides those already used.
    connectives: tuple[str, ...] = ()
    # The keys that a team has chosen, by sense. `sense_keys` has those of the other senses too.
    keys: dict[str, str] = field(default_factory=dict)

    def is_connective_inside(self, language: str) -> bool:
        return base_language(language) == "zh" if self.connective_inside is None else self.connective_inside

    def label(self, sense: str) -> str | None:
        """Returns the sense's DISRPT 2025 label. None for an unknown sense, whose label would be a guess."""
        above = (at_level(sense, level) for level in range(sense.count(".") + 1, 0, -1))
        known = (self.labels[name] for name in above if name in self.labels and sense in self.definitions)
        return next(known, None)

    def nearest(self, sense: str) -> str | None:
        """Maps a model's sense to itself, to its second level if that is a leaf here, or to None."""
        sense = self.read(sense)
        return (
            sense
            if sense in self.definitions
            else next((s for s in self.leaves if s == at_level(sense, 2)), None)
        )

    def fit(self, ranking: Ranking) -> Ranking:
        """Returns a model's ranking in this scheme's senses, without those that the scheme lacks."""
        chances: Counter[str] = Counter()
        for sense, chance in ranking:
            if nearest := self.nearest(sense):
                chances.update({nearest: chance})
        return tuple((sense, round(chance, 3)) for sense, chance in chances.most_common())

    def with_senses(self, senses: Iterable[str]) -> "Scheme":
        """Returns a scheme with only these senses. Known ones keep their spelling, definition and aliases."""
        kept = {sense: self.definitions.get(sense, "") for sense in filter(None, map(self.read, senses))}
        return replace(
            self,
            definitions=kept,
            aliases={alias: sense for alias, sense in self.aliases.items() if sense in kept or not sense},
            labels={sense: label for sense, label in self.labels.items() if sense in kept},
            keys={sense: key for sense, key in self.keys.items() if sense in kept},
        )

    def entries(self) -> list[SenseEntry]:
        return [
            SenseEntry(
                sense,
                text,
                tuple(a for a, s in self.aliases.items() if s == sense),
                self.labels.get(sense, ""),
                str(self.sense_keys.get(sense, "")),
            )
            for sense, text in self.definitions.items()
        ]

    def with_entries(self, entries: Sequence[SenseEntry]) -> "Scheme":
        spellings = Counter(name.lower() for entry in entries for name in (entry.sense, *entry.aliases))
        for entry in entries:
            if not all(map(str.strip, entry.sense.split("."))) or not {"|", ";"}.isdisjoint(entry.sense):
                raise DiscotoolError(
                    f"“{entry.sense}” is not a sense: join its levels with dots, without | or ;."
                )
            if twice := [name for name in (entry.sense, *entry.aliases) if spellings[name.lower()] > 1]:
                raise DiscotoolError(
                    f"“{twice[0]}” appears twice among the senses and aliases. Remove or rename one."
                )
        if not entries:
            raise DiscotoolError("A scheme needs at least one sense.")
        no_sense = {a: s for a, s in self.aliases.items() if not s and a.lower() not in spellings}
        with_usual_keys = replace(
            self,
            definitions={entry.sense: entry.definition for entry in entries},
            aliases={alias: entry.sense for entry in entries for alias in entry.aliases} | no_sense,
            labels={entry.sense: entry.label for entry in entries if entry.label},
            keys={},
        )
        keys = read_keys({entry.sense: entry.key for entry in entries if entry.key})
        chosen = replace(with_usual_keys, keys={sense: str(key) for sense, key in keys.items()})
        return with_usual_keys if chosen.sense_keys == with_usual_keys.sense_keys else chosen

    @cached_property
    def sense_keys(self) -> dict[str, SenseKey]:
        """The key of each sense. A leaf for which none was chosen has PDTB-3's, or a letter of its name."""
        usual = ((self._leaf_above(sense), key) for sense, key in read_keys(_pdtb3()["keys"]).items())
        return with_a_key_for_each(self.leaves, read_keys(self.keys), usual)

    def _leaf_above(self, sense: str) -> str | None:
        return next((leaf for leaf in self.leaves if falls_under(self.read(sense), leaf)), None)

    @cached_property
    def leaves(self) -> tuple[str, ...]:
        parents = {sense.rpartition(".")[0] for sense in self.definitions}
        return tuple(sense for sense in self.definitions if sense not in parents)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        known = {sense: sense for sense in self.definitions} | self.aliases
        return {spelling.lower(): sense for spelling, sense in known.items()}

    def read(self, spelling: str) -> str:
        """Returns the sense that a file's spelling stands for, or "" for none.

        An unknown one is returned as is. `SenseSpellings` settles its letter case when it is stored.
        """
        return self._spellings.get(spelling.strip().lower(), spelling.strip())

    def unknown(self, senses: Iterable[str], where: str) -> list[str]:
        """Returns a warning for each of `senses` that is not in the scheme."""
        odd = (sense for sense in senses if sense not in self.definitions)
        about = "is not in the scheme; it is kept, and its letter case does not count."
        return [Note(f"{where}: the sense “{sense}” {about}", "unknown sense", f"“{sense}”") for sense in odd]

    def search(self, query: str, ranking: Ranking = ()) -> list[str]:
        """Returns the senses whose path has every typed word, then those whose definition has."""
        words = query.lower().replace(".", " ").split()
        if not words:
            return list(self.definitions)

        chances = dict(ranking)

        def fit(sense: str) -> tuple[bool, bool, float, bool]:
            levels = sense.lower().split(".")
            starts = all(any(level.startswith(word) for level in levels) for word in words)
            # Of two variants that the model does not rank, the one for Arg2 is far the commoner.
            return not starts, sense not in self.leaves, -chances.get(sense, 0), "arg1-as" in levels[-1]

        named = [sense for sense in self.definitions if all(word in sense.lower() for word in words)]
        described = [
            sense
            for sense, definition in self.definitions.items()
            if sense not in named and all(word in definition.lower() for word in words)
        ]
        return sorted(named, key=fit) + described


@cache
def _pdtb3() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "schemes" / "pdtb3.toml").read_text(encoding="utf-8"))


@cache
def presets() -> dict[str, Scheme]:
    """Returns the preset schemes by name. The first is the default, which has every sense of the others."""
    data = _pdtb3()
    whole = Scheme(data["senses"], data["aliases"], data["colon_sense"], data["labels"])
    return {
        name: replace(
            whole.with_senses(
                sense
                for sense in whole.definitions
                if not any(falls_under(sense, left_out) for left_out in preset["without"])
            ),
            connective_inside=preset.get("connective_inside"),
        )
        for name, preset in data["presets"].items()
    }


def default_scheme() -> Scheme:
    return next(iter(presets().values()))


def are_alike(first: str, second: str) -> bool:
    """Whether one sense falls under the other, apart from +Belief and +SpeechAct."""
    first = plain_sense(first)
    second = plain_sense(second)
    return falls_under(first, second) or falls_under(second, first)
