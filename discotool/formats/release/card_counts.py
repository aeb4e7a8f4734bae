"""The tallies that a data card needs of the released texts, so that no text has to be kept."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from discotool.corpus.publishing import Provenance, PublishedText
from discotool.corpus.relations.relation import SENSELESS
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.text.splits import SPLITS


@dataclass
class Sizes:
    documents: int = 0
    relations: int = 0
    # The relations with both arguments, and those whose arguments a model guessed.
    whole: int = 0
    guessed: int = 0
    sentences: Counter[Provenance] = field(default_factory=Counter)

    @property
    def labelled_sentences(self) -> int:
        return sum(count for provenance, count in self.sentences.items() if provenance.is_labelled)

    def add(self, text: PublishedText) -> None:
        self.documents += 1
        self.sentences.update(text.statuses.provenances)
        for published in text.relations:
            self.relations += 1
            self.whole += bool(published.relation.arg1 and published.relation.arg2)
            self.guessed += published.relation.guessed_arguments


class CorpusCounts:
    def __init__(self) -> None:
        self.total = Sizes()
        self._parts: dict[tuple[str, str], Sizes] = defaultdict(Sizes)
        # The relations that are suggestions, that lack a sense, and that lie in unreviewed sentences.
        self.by_model = 0
        self.without_sense = 0
        self.outside = 0
        # What the reviews of the reviewed sentences looked for.
        self.covers: Counter[Covers] = Counter()
        self.types: Counter[str] = Counter()
        self.senses: Counter[str] = Counter()
        # The languages that have a connective with an Arg2.
        self.with_arg2: set[str] = set()

    @property
    def parts(self) -> dict[tuple[str, str], Sizes]:
        """The sizes by language and split, in order."""
        in_order = sorted(self._parts, key=lambda part: (part[0], SPLITS.index(part[1])))
        return {part: self._parts[part] for part in in_order}

    @property
    def tables(self) -> dict[str, list[str]]:
        """By language, the splits that have rows in the table."""
        tables = defaultdict(list)
        for (language, split), sizes in self.parts.items():
            if sizes.labelled_sentences:
                tables[language].append(split)
        return dict(tables)

    def add(self, text: PublishedText) -> None:
        self.total.add(text)
        self._parts[text.language, text.split].add(text)
        for sentence in text.sentences:
            if sentence.provenance == Provenance.REVIEWED:
                self.covers[sentence.covers] += 1
            elif not sentence.provenance.is_labelled:
                self.outside += len(sentence.relations)
        for relation, by_model, _ in text.relations:
            self.by_model += by_model
            self.without_sense += not (relation.senses or relation.type in SENSELESS)
            self.types[relation.type or "unknown"] += 1
            for sense in dict.fromkeys(relation.senses):
                self.senses[sense] += 1
            if relation.signal and relation.arg2:
                self.with_arg2.add(text.language)
