"""A language's lexicon: the entries read from a file, and the curator's standing rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.text.spelling import entry_key

# Between the pieces of a paired connective, and before a suffix.
BETWEEN, SUFFIX = "…", "-"
_SHORTEST_STEM, _MOST_WORDS = 2, 12


@dataclass(frozen=True)
class Entry:
    """One spelling of a connective."""

    text: str
    # From a lexicon file: the headword that this is a spelling of, its word class and its senses.
    word: str = ""
    category: str = ""
    senses: tuple[str, ...] = ()
    # The standing rules.
    never: bool = False
    default_sense: str | None = None

    @property
    def key(self) -> str:
        return entry_key(self.text)

    @property
    def is_from_a_file(self) -> bool:
        return bool(self.word)

    @property
    def has_rule(self) -> bool:
        return self.never or self.default_sense is not None


def spelled(typed: str) -> str:
    """Normalises a typed connective: single spaces, and “…” between pieces, which may be typed as “...”."""
    pieces = (" ".join(piece.split()) for piece in typed.replace("...", BETWEEN).split(BETWEEN))
    return BETWEEN.join(filter(None, pieces))


class Finder:
    """Finds connectives among a sentence's words: whole words, suffixes, and pieces that stand apart."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._by_first_piece: dict[str, list[str]] = defaultdict(list)
        for key in keys:
            self._by_first_piece[key.split(BETWEEN)[0]].append(key)
        keys = (key for group in self._by_first_piece.values() for key in group)
        self._pieces = {piece for key in keys for piece in key.split(BETWEEN)}
        self._beginnings = {piece[:end] for piece in self._pieces for end in range(1, len(piece) + 1)}

    def find(self, words: Sequence[str]) -> list[tuple[str, Span]]:
        """Returns each match as a key and word ranges. The longest matches come first, and suffixes last."""
        if not self._pieces:
            return []
        runs: dict[str, list[Piece]] = defaultdict(list)
        for piece, at in self._runs(list(map(entry_key, words))):
            runs[piece].append(at)
        found = [
            (key, ranges)
            for first, places in runs.items()
            for key in self._by_first_piece.get(first, ())
            for at in places
            if (ranges := _followed(at, [runs.get(piece, []) for piece in key.split(BETWEEN)[1:]]))
        ]
        return sorted(
            found,
            key=lambda match: (match[0].startswith(SUFFIX), sum(a - b for a, b in match[1]), -len(match[0])),
        )

    def _runs(self, keys: Sequence[str]) -> Iterator[tuple[str, Piece]]:
        for first, word in enumerate(keys):
            cuts = range(_SHORTEST_STEM, len(word)) if SUFFIX in self._beginnings else ()
            for run in (word, *(SUFFIX + word[cut:] for cut in cuts)):
                end = first + 1
                while run in self._beginnings:
                    if run in self._pieces:
                        yield run, (first, end)
                    if end == min(len(keys), first + _MOST_WORDS):
                        break
                    run, end = run + keys[end], end + 1


def _followed(first: Piece, later: Sequence[Sequence[Piece]]) -> Span:
    """Returns `first` and the nearest occurrence of each later piece, or an empty span if one is missing."""
    ranges = [first]
    for places in later:
        if (following := next((at for at in places if at[0] >= ranges[-1][1]), None)) is None:
            return ()
        ranges.append(following)
    return tuple(ranges)


class Lexicon:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = {entry.key: entry for entry in entries}
        self._rules = {key: entry for key, entry in self.entries.items() if entry.has_rule}
        self.forbids_any = any(entry.never for entry in self._rules.values())
        self._finder = Finder(
            key for key, entry in self.entries.items() if entry.is_from_a_file and not entry.never
        )

    def forbids(self, text: str) -> bool:
        rule = self._rules and self._rules.get(entry_key(text))
        return bool(rule and rule.never)

    def default_sense(self, text: str) -> str | None:
        rule = self._rules and self._rules.get(entry_key(text))
        return rule.default_sense if rule else None

    def ranked(self, text: str, ranking: Ranking) -> Ranking:
        """Returns `ranking` with the connective's default sense first. The probabilities do not change."""
        return with_first(ranking, self.default_sense(text))

    def find(self, words: Sequence[str]) -> list[tuple[Entry, Span]]:
        """Finds the entries from lexicon files that occur in these words."""
        return [(self.entries[key], ranges) for key, ranges in self._finder.find(words)]


def with_first(ranking: Ranking, sense: str | None) -> Ranking:
    if sense is None:
        return ranking
    return (sense, dict(ranking).get(sense, 0)), *(ranked for ranked in ranking if ranked[0] != sense)


NO_LEXICON = Lexicon()
