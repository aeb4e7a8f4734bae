"""The rules that compare a sense with those that the same word has elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.relations.insertions import NO_WORD
from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT
from discotool.corpus.relations.senses import (
    Scheme,
    are_alike,
    at_level,
    short_name,
)
from discotool.corpus.talks.talk import Talk
from discotool.corpus.text.spans import span_text
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.validation.documents import checked_relations
from discotool.corpus.validation.problems import Located, Problem
from discotool.corpus.validation.rules import Rule

# A connective needs so many other uses before a sense of its own stands out.
_COMMON = 20
# An inserted word is judged from so many uses on, and fits no sense that has less than this share of them.
_KNOWN, _LEAST_SHARE = 20, 0.02
_CONJUNCTION = "Expansion.Conjunction"
# The words for each of these senses fit the other too.
_NEAR = {
    "Comparison.Concession": "Comparison.Contrast",
    "Comparison.Contrast": "Comparison.Concession",
    "Expansion.Instantiation": "Expansion.Level-of-detail",
    "Expansion.Level-of-detail": "Expansion.Instantiation",
}

# A word, a sense, and how often they go together.
WordCount = tuple[str, str, int]


class Use(NamedTuple):
    """An explicit or an inserted connective, with its senses."""

    located: Located
    word: str
    key: str
    senses: tuple[str, ...]
    is_inserted: bool


def connective_uses(talk: Talk) -> list[Use]:
    uses = []
    for located in checked_relations(talk):
        relation = located.item.relation
        if not relation.senses:
            continue
        if relation.type == EXPLICIT and relation.signal:
            word = " ".join(span_text(relation.signal, talk.text).split())
            uses.append(Use(located, word, entry_key(word, talk.outline.language), relation.senses, False))
        elif relation.type == IMPLICIT:
            words = (word.strip() for word in relation.inserted)
            uses += [
                Use(located, word, entry_key(word, talk.outline.language), relation.senses, True)
                for word in words
                if word != NO_WORD
            ]
    return uses


class _Verdict(NamedTuple):
    rule: Rule
    # What the message says of the word.
    remark: str


class SenseCounts:
    """How often each connective of one language has each sense."""

    def __init__(
        self, uses: Iterable[Use], starter: Iterable[WordCount], lexicon: Lexicon, scheme: Scheme
    ) -> None:
        """`starter` has the counts of other corpora, by which inserted words are judged from the start."""
        self._lexicon = lexicon
        self._scheme = scheme
        self._explicit: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        self._any: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        self._senses: Counter[tuple[str, ...]] = Counter()
        self._verdicts: dict[tuple[str, tuple[str, ...], bool], _Verdict | None] = {}
        for word, sense, count in starter:
            senses = (scheme.read(sense),)
            self._any[entry_key(word, lexicon.language)][senses] += count
            self._senses[senses] += count
        self.add(uses)

    def add(self, uses: Iterable[Use]) -> None:
        """Counts more uses. All must be counted before any problem is asked for."""
        for use in uses:
            self._any[use.key][use.senses] += 1
            self._senses[use.senses] += 1
            if not use.is_inserted:
                self._explicit[use.key][use.senses] += 1

    def problems(self, uses: Iterable[Use]) -> Iterator[Problem]:
        """`uses` must be among those that were counted."""
        for use in uses:
            case = use.key, use.senses, use.is_inserted
            if case not in self._verdicts:
                self._verdicts[case] = self._verdict(use)
            if verdict := self._verdicts[case]:
                yield use.located.problem(
                    verdict.rule, f"“{use.word}” {verdict.remark}", use.key, *use.senses
                )

    def _verdict(self, use: Use) -> _Verdict | None:
        # An unknown sense is an error of its own.
        if not all(sense in self._scheme.definitions for sense in use.senses):
            return None
        if use.is_inserted:
            return self._unfitting(use)
        listed = self._listed(use.key)
        return self._against_the_lexicon(use, listed) or self._rare(use)

    def _listed(self, key: str) -> list[str]:
        """Returns the senses that the lexicon gives the connective, by a file or by a standing rule."""
        entry = self._lexicon.entries.get(key)
        if not (entry and entry.senses):
            return []
        given = (self._scheme.read(sense) for sense in (*entry.senses, entry.default_sense or ""))
        return [sense for sense in dict.fromkeys(given) if sense in self._scheme.definitions]

    def _rare(self, use: Use) -> _Verdict | None:
        counts = self._explicit[use.key]
        if counts.total() <= _COMMON or _alike(counts, _with_near(use.senses)) > 1:
            return None
        # A word such as “and” rightly takes almost any sense now and then.
        if _alike(counts, (_CONJUNCTION,)) > counts.total() / 2:
            return None
        remark = (
            f"is {_names(use.senses)} only here, of {counts.total():,} uses. Mostly it is {_usual(counts)}"
        )
        return _Verdict(Rule.RARE_SENSE, remark)

    def _against_the_lexicon(self, use: Use, listed: Sequence[str]) -> _Verdict | None:
        """Lexicons lack many senses. So the class must differ, and no other use may have the sense."""
        classes = {at_level(sense, 1) for sense in listed}
        if not listed or any(at_level(sense, 1) in classes for sense in use.senses):
            return None
        if _alike(self._any[use.key], use.senses) > 1:
            return None
        return _Verdict(Rule.LEXICON_SENSE, f"is {_names(use.senses)}. The lexicon has {_names(listed)}")

    def _unfitting(self, use: Use) -> _Verdict | None:
        counts = self._any[use.key]
        others = counts.total() - 1
        # A team's own sense, or a rare one, may have no usual word yet.
        if others < _KNOWN or _alike(self._senses, use.senses) < _KNOWN:
            return None
        if _alike(counts, _with_near(use.senses)) - 1 >= _LEAST_SHARE * others:
            return None
        return _Verdict(
            Rule.INSERTED_SENSE, f"does not fit {_names(use.senses)}. Mostly it is {_usual(counts)}"
        )


def _with_near(senses: tuple[str, ...]) -> tuple[str, ...]:
    return (*senses, *(_NEAR[at_level(sense, 2)] for sense in senses if at_level(sense, 2) in _NEAR))


def _alike(counts: Counter[tuple[str, ...]], senses: tuple[str, ...]) -> int:
    """Counts the uses that share a sense with `senses`."""
    return sum(
        count for others, count in counts.items() if any(are_alike(a, b) for a in senses for b in others)
    )


def _usual(counts: Counter[tuple[str, ...]]) -> str:
    return _names(max(counts, key=lambda senses: (counts[senses], senses)))


def _names(senses: Iterable[str]) -> str:
    return " and ".join(map(short_name, senses))
