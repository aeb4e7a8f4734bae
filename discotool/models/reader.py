"""A model ready for use: heads on the frozen encoder, and any fine-tuned parts that stand in for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discotool.corpus.relations.passages import Learned, Passage
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.sentences import Words
from discotool.corpus.training.examples import Prediction, sentence_hashes
from discotool.models.fine_tuning.fine_tuned import FineTuned, SenseClassifier, Tagger
from discotool.models.heads.bundle import Connective, Heads, Look
from discotool.models.heads.layers import Vectors, rankings
from discotool.models.heads.tags import Tagged

# On dev data, near misses are right this much less often than the tagger says.
_NEAR_MISS_SCALE = 0.75


@dataclass(frozen=True)
class Reader:
    heads: Heads
    vectors: Vectors
    tagger: Tagger | None = None
    senses: SenseClassifier | None = None

    def has_seen(self, words: Words) -> bool:
        parts = (part.seen for part in (self.heads, self.tagger, self.senses) if part)
        return any(not seen.isdisjoint(sentence_hashes(words)) for seen in parts)

    def with_part(self, part: FineTuned) -> "Reader":
        if isinstance(part, Tagger):
            return replace(self, tagger=part)
        assert isinstance(part, SenseClassifier)
        return replace(self, senses=part)

    def read(self, sentences: Sequence[Words], language: str) -> "Sentences":
        return Sentences(self, sentences, self.heads.look_at(self.vectors(sentences), language))

    def relate(self, passages: Sequence[Passage]) -> list[Learned | None]:
        signalled = [passage for passage in passages if passage.signal]
        gaps = [passage for passage in passages if not passage.signal]
        arguments = iter(self.heads.relations.find_arguments(signalled, self.vectors))
        guesses = self.heads.relations.guess_gaps(gaps, self.vectors)
        if self.senses and gaps:
            ranked = self.senses.rank([self.senses.of_gap(gap) for gap in gaps])
            guesses = [replace(guess, senses=senses) for guess, senses in zip(guesses, ranked, strict=True)]
        remaining = iter(guesses)
        return [next(arguments) if passage.signal else next(remaining) for passage in passages]


class Sentences:
    """A batch of sentences in one language, encoded once and then used for tags, senses and near misses."""

    def __init__(self, reader: Reader, sentences: Sequence[Words], look: Look) -> None:
        self._reader, self._sentences, self.look = reader, sentences, look
        self._tagged: list[Tagged] = []

    @property
    def tagged(self) -> list[Tagged]:
        if not self._tagged:
            tagger = self._reader.tagger
            self._tagged = tagger.tag(self._sentences) if tagger else self.look.tagged()
        return self._tagged

    def predictions(self) -> list[list[Prediction]]:
        found = [
            (row, ranges)
            for row, tagged in enumerate(self.tagged)
            for ranges in self.look.tie(row, tagged.pieces)
        ]
        results: list[list[Prediction]] = [[] for _ in self._sentences]
        for (row, ranges), senses in zip(found, self.rank_senses(found), strict=True):
            tagged = self.tagged[row]
            results[row].append(
                Prediction(ranges, tagged.type_at(ranges[0][0]), round(tagged.confidence(ranges), 3), senses)
            )
        return results

    def near_misses(self) -> list[list[Prediction]]:
        found: list[Connective] = [
            (row, (piece,)) for row, tagged in enumerate(self.tagged) for piece in tagged.near_misses
        ]
        results: list[list[Prediction]] = [[] for _ in self._sentences]
        for (row, ranges), prediction in zip(found, self.describe(found), strict=True):
            confidence = _NEAR_MISS_SCALE * self.tagged[row].weakest_step(ranges)
            results[row].append(replace(prediction, confidence=round(confidence, 3)))
        return results

    def describe(self, connectives: Sequence[Connective]) -> list[Prediction]:
        """Predicts the type and senses of connectives that are given, not found by the tagger."""
        both = zip(connectives, self.rank_senses(connectives), strict=True)
        return [
            Prediction(
                ranges, self.tagged[row].likelier_type(ranges), self.tagged[row].confidence(ranges), senses
            )
            for (row, ranges), senses in both
        ]

    def rank_senses(self, connectives: Sequence[Connective]) -> list[Ranking]:
        heads, senses = self._reader.heads, self._reader.senses
        if not connectives:
            return []
        if senses:
            return senses.rank(
                [senses.of_connective(self._sentences[row], ranges) for row, ranges in connectives]
            )
        return rankings(self.look.sense_scores(connectives) * heads.sharpness, heads.senses)
