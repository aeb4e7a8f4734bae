"""The sense scheme, read from a data file. A sense is its dotted path."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property

from discotool.corpus.bundled import RESOURCES

# Senses with their probabilities, likeliest first.
Ranking = tuple[tuple[str, float], ...]


def at_level(sense: str, level: int) -> str:
    return ".".join(sense.split(".")[:level])


def falls_under(sense: str, broader: str) -> bool:
    return sense == broader or sense.startswith(broader + ".")


def same_at_level_2(a: str, b: str) -> bool:
    """A bare class, such as Expansion, agrees with every sense under it."""
    a, b = at_level(a, 2), at_level(b, 2)
    return falls_under(a, b) or falls_under(b, a)


def short_name(sense: str) -> str:
    return sense.partition(".")[2] or sense


@dataclass(frozen=True)
class Scheme:
    definitions: dict[str, str]
    aliases: dict[str, str]
    colon_sense: str

    @cached_property
    def leaves(self) -> tuple[str, ...]:
        parents = {sense.rpartition(".")[0] for sense in self.definitions}
        return tuple(sense for sense in self.definitions if sense not in parents)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        known = {sense: sense for sense in self.definitions} | self.aliases
        return {spelling.lower(): sense for spelling, sense in known.items()}

    def read(self, spelling: str) -> str:
        """The sense that a file's spelling stands for: "" for none, an unknown one unchanged."""
        return self._spellings.get(spelling.strip().lower(), spelling.strip())

    def search(self, query: str) -> list[str]:
        """Senses whose path holds every typed word, best first; then those whose definition does."""
        words = query.lower().replace(".", " ").split()
        if not words:
            return list(self.definitions)

        def fit(sense: str) -> tuple[bool, bool]:
            levels = sense.lower().split(".")
            starts = all(any(level.startswith(word) for level in levels) for word in words)
            return not starts, sense not in self.leaves

        named = [sense for sense in self.definitions if all(word in sense.lower() for word in words)]
        described = [
            sense
            for sense, definition in self.definitions.items()
            if sense not in named and all(word in definition.lower() for word in words)
        ]
        return sorted(named, key=fit) + described


@cache
def default_scheme() -> Scheme:
    data = tomllib.loads((RESOURCES / "schemes" / "pdtb3.toml").read_text(encoding="utf-8"))
    return Scheme(data["senses"], data["aliases"], data["colon_sense"])
