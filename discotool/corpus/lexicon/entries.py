"""A language's lexicon: the entries read from a file, the curator's rules, and which are variants."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.text.spelling import entry_key, lower_case, usual_spellings
from discotool.corpus.text.variants import BETWEEN, SUFFIX, plain_form, plain_key, plain_variants, spelled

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
    # The spelling that a curator joined it to. Its own, if they made it a connective in its own right.
    variant_of: str = ""
    # Other rules that were stored for the same word. They have no effect, and stay until a curator sets one.
    overruled: tuple["Entry", ...] = ()
    # Empty until the entry is in a language's lexicon.
    language: str = field(default="", compare=False)

    @property
    def key(self) -> str:
        return entry_key(self.text, self.language)

    @property
    def is_from_a_file(self) -> bool:
        return bool(self.word)

    @property
    def has_rule(self) -> bool:
        return self.never or self.default_sense is not None

    @property
    def rule(self) -> tuple[bool, str | None]:
        return self.never, self.default_sense

    def with_rule_of(self, other: "Entry") -> "Entry":
        return replace(self, never=other.never, default_sense=other.default_sense, overruled=other.overruled)

    def without_rule(self) -> "Entry":
        return replace(self, never=False, default_sense=None, overruled=())


class Finder:
    """Finds connectives among a sentence's words: whole words, suffixes, and pieces that stand apart."""

    def __init__(self, keys: Iterable[str], language: str = "") -> None:
        self._language = language
        self._by_first_piece: dict[str, list[str]] = defaultdict(list)
        for key in keys:
            self._by_first_piece[key.split(BETWEEN)[0]].append(key)
        keys = (key for group in self._by_first_piece.values() for key in group)
        self._pieces = {piece for key in keys for piece in key.split(BETWEEN)}
        self._beginnings = {piece[:end] for piece in self._pieces for end in range(1, len(piece) + 1)}
        self._openings = lru_cache(maxsize=2**16)(self._openings_of)

    def find(self, words: Sequence[str]) -> list[tuple[str, Span]]:
        """Returns each match as a key and word ranges. The longest matches come first, and suffixes last."""
        if not self._pieces:
            return []
        runs: dict[str, list[Piece]] = defaultdict(list)
        for piece, at in self._runs([entry_key(word, self._language) for word in words]):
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
            for run in self._openings(word):
                end = first + 1
                while run in self._beginnings:
                    if run in self._pieces and keys[end - 1]:
                        yield run, (first, end)
                    if end == min(len(keys), first + _MOST_WORDS):
                        break
                    run, end = run + keys[end], end + 1

    def _openings_of(self, word: str) -> tuple[str, ...]:
        """Returns the word and its suffixes, as far as a connective begins with them."""
        cuts = range(_SHORTEST_STEM, len(word)) if SUFFIX in self._beginnings else ()
        return tuple(run for run in (word, *(SUFFIX + word[cut:] for cut in cuts)) if run in self._beginnings)


def _followed(first: Piece, later: Sequence[Sequence[Piece]]) -> Span:
    """Returns `first` and the nearest occurrence of each later piece, or an empty span if one is missing."""
    ranges = [first]
    for places in later:
        if (following := next((at for at in places if at[0] >= ranges[-1][1]), None)) is None:
            return ()
        ranges.append(following)
    return tuple(ranges)


class Lexicon:
    """Says which connective a spelling is, and what rule holds for it.

    A connective is known by one spelling, its head, which has its rule. A spelling leads to the one that a
    curator joined it to, else to its headword in a lexicon file, else to its plain form. One that has another
    rule than its head stays apart, so that no rule is lost or spread without a curator's word.
    """

    def __init__(self, entries: Iterable[Entry] = (), language: str = "") -> None:
        self.language = language
        # By key. Only spellings that came from a file, have a rule, or were joined or parted are here.
        self.entries = {entry.key: entry for entry in map(self.adopted, entries)}
        self._has_rules = any(entry.has_rule for entry in self.entries.values())
        self.forbids_any = any(entry.never for entry in self.entries.values())
        self._file_heads = self._heads_by_word()
        self._heads: dict[str, Entry] = {}
        self._names: dict[str, str] = {}
        read = (entry for entry in self.entries.values() if entry.is_from_a_file)
        self._finder = Finder((entry.key for entry in read if not self.forbids(entry.text)), language)

    def adopted(self, entry: Entry) -> Entry:
        """Returns the entry with the key that it has in this language."""
        return entry if entry.language == self.language else replace(entry, language=self.language)

    def entry(self, text: str) -> Entry:
        """Returns what is known of this one spelling."""
        text = spelled(lower_case(text, self.language))
        return self.entries.get(entry_key(text, self.language)) or Entry(text, language=self.language)

    def head(self, text: str) -> Entry:
        """Returns the head of the connective that `text` is a spelling of."""
        if text not in self._heads:
            path = self.path(text)
            differing = (entry for entry in path if entry.has_rule and entry.rule != path[-1].rule)
            self._heads[text] = next(differing, path[-1])
        return self._heads[text]

    def name(self, text: str) -> str:
        """Returns the connective's name. Unless the lexicon has it, that is spelled as `text` is."""
        if text not in self._names:
            self._names[text] = lower_case(self.head(text).text, self.language)
        return self._names[text]

    def namer(self, texts: Iterable[str]) -> Callable[[str], str]:
        """Returns a function that gives all spellings of a connective one name: the commonest in `texts`."""
        counts = Counter[str]()
        for text, count in Counter(texts).items():
            counts[self.name(text)] += count
        names = usual_spellings(counts, self.language)
        return lambda text: names.setdefault(self.head(text).key, self.name(text))

    def path(self, text: str) -> list[Entry]:
        """Returns the spelling, and those that it leads to in turn, whatever their rules."""
        path = [self.entry(text)]
        while True:
            following = self._leads_to(path[-1])
            keys = [entry.key for entry in path]
            if following.key in keys:
                # A head leads to itself. Joins from two files can also form a ring, which has one head too.
                last = min(keys[keys.index(following.key) :])
                return path[: keys.index(last) + 1]
            path.append(following)

    def stored_spellings(self, head: Entry) -> list[Entry]:
        """Returns the connective's spellings that are among the `entries`."""
        return self._by_head.get(head.key, [])

    def spellings(self, head: Entry) -> list[str]:
        """Returns the head's spelling and all variants that are known without a text."""
        known = [head, *self.stored_spellings(head)]
        texts = (text for entry in known for text in (entry.text, *plain_variants(entry.text, self.language)))
        by_key: dict[str, str] = {}
        for text in texts:
            if self.head(text).key == head.key:
                by_key.setdefault(entry_key(text, self.language), text)
        return list(by_key.values())

    def forbids(self, text: str) -> bool:
        return self.forbids_any and self.head(text).never

    def default_sense(self, text: str) -> str | None:
        return self.head(text).default_sense if self._has_rules else None

    def ranked(self, text: str, ranking: Ranking) -> Ranking:
        """Returns `ranking` with the connective's default sense first. The probabilities do not change."""
        return with_first(ranking, self.default_sense(text))

    def find(self, words: Sequence[str]) -> list[tuple[Entry, Span]]:
        """Finds the entries from lexicon files that occur in these words."""
        return [(self.entries[key], ranges) for key, ranges in self._finder.find(words)]

    @cached_property
    def _by_head(self) -> dict[str, list[Entry]]:
        by_head = defaultdict(list)
        for entry in self.entries.values():
            by_head[self.head(entry.text).key].append(entry)
        return dict(by_head)

    def _leads_to(self, entry: Entry) -> Entry:
        if entry.variant_of:
            return self.entry(entry.variant_of)
        if entry.is_from_a_file:
            return self._file_heads[entry.word]
        return self.entry(plain_form(entry.text, self.language))

    def _heads_by_word(self) -> dict[str, Entry]:
        """Chooses a spelling for each headword of a file, which may be a pattern such as “-(y)ArAk”."""

        def unfitness(entry: Entry) -> tuple[bool, bool, int, str]:
            is_variant = plain_key(entry.text, self.language) != entry.key
            return entry.key != entry_key(entry.word, self.language), is_variant, len(entry.key), entry.key

        heads: dict[str, Entry] = {}
        for entry in sorted(self.entries.values(), key=unfitness):
            heads.setdefault(entry.word, entry)
        return heads


def with_first(ranking: Ranking, sense: str | None) -> Ranking:
    if sense is None:
        return ranking
    return (sense, dict(ranking).get(sense, 0)), *(ranked for ranked in ranking if ranked[0] != sense)


NO_LEXICON = Lexicon()
