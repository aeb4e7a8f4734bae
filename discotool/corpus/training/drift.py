"""What a curator's reviews teach a model, and what else a new model would change."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field

from discotool.corpus.relations.senses import Ranking, is_right
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.training.examples import Example, Prediction, counted_pieces

# A correction counts as systematic once it is made this often, and more often than not.
_LEAST_CORRECTIONS = 2
# A word that is removed this often and never kept is never a connective. A word added this often is a new
# one.
_LEAST_FOR_NEVER, _LEAST_FOR_NEW = 4, 3

# If reviews also remove more than this share of the other suggestions, they may be careless, and imply no
# rule.
_MOST_REMOVED_BESIDE = 1 / 3
# These were chosen with benchmarks/retrains.py --dev. Each is a share of the old model's suggestions.
# The fall in F1 that the old model's confidences would expect: on words that were not corrected, and on all.
_MOST_HARM_UNCORRECTED, _MOST_HARM = 0.02, 0.025
# The share of suggestions that dropping one such word may remove, and that each new connective may add, in a
# sample with at least that many suggestions.
_MOST_FOR_NEVER, _MOST_FOR_NEW, _SOME_SIZE = 0.15, 0.03, 50
# Connectives per word in ordinary text. Denser text would make the additions look smaller than they are.
_USUAL_DENSITY = 0.05
# After a large check that went well, only the balance of losses and gains counts.
_MOST_NET_LOSS, _MOST_NET_GAIN = 0.08, 0.2
# The limits on changes to confident senses: on words whose sense was not corrected, and on all words.
_MOST_SENSES_UNCORRECTED, _MOST_SENSES = 0.03, 0.15
# The old model's confidences count for less in a language that it was not trained on.
_NEW_LANGUAGE_LEEWAY = 3
# Adding or dropping a suggestion with this confidence leaves the expected F1 unchanged.
_BREAK_EVEN = 0.4
_SURE, _FEWEST = 0.7, 4


def word_key(words: Words, piece: Piece) -> str:
    return entry_key("".join(words[slice(*piece)]))


@dataclass(frozen=True, kw_only=True)
class Corrected:
    """The words, by `word_key`, on which the reviews systematically differ from a model."""

    removed: frozenset[str]
    added: frozenset[str]
    senses: frozenset[str]
    # The strongest cases in `removed` and in `added`: words that are never a connective, and new connectives.
    never: frozenset[str]
    new: frozenset[str]
    # The words that the model suggested rightly at least once.
    kept: frozenset[str] = frozenset()
    # Whether the reviews remove a large share of all kinds of suggestions.
    sweeping: bool = False

    @classmethod
    def of(
        cls,
        examples: Sequence[Example],
        predictions: Sequence[Sequence[Prediction]],
        senses: Sequence[Sequence[Ranking]],
    ) -> "Corrected":
        """`senses` has the model's ranking for each label of each example."""
        tagged, ranked, added = Counter[tuple[str, bool]](), Counter[tuple[str, bool]](), Counter[str]()
        for example, found, rankings in zip(examples, predictions, senses, strict=True):
            gold, suggested = (set(counted_pieces(example, marked)) for marked in (example.labels, found))
            tagged.update((word_key(example.words, piece), piece in gold) for piece in suggested)
            added.update(word_key(example.words, piece) for piece in gold - suggested)
            ranked.update(
                (word_key(example.words, label.ranges[0]), is_right(ranking[0][0], label.senses))
                for label, ranking in zip(example.labels, rankings, strict=True)
                if label.senses
            )
        never = {key for key, _ in tagged if tagged[key, False] >= _LEAST_FOR_NEVER and not tagged[key, True]}
        others = Counter(kept for key, kept in tagged.elements() if key not in never)
        sweeping = others[False] >= _FEWEST and others[False] > _MOST_REMOVED_BESIDE * others.total()
        return cls(
            removed=_as_a_rule(tagged),
            added=frozenset(added),
            senses=_as_a_rule(ranked),
            never=frozenset() if sweeping else frozenset(never - set(added)),
            new=frozenset(key for key in added if added[key] >= _LEAST_FOR_NEW),
            kept=frozenset(key for key, is_kept in tagged if is_kept),
            sweeping=sweeping,
        )

    def __or__(self, other: "Corrected") -> "Corrected":
        return Corrected(**{name: value | getattr(other, name) for name, value in vars(self).items()})


def _as_a_rule(kept: Counter[tuple[str, bool]]) -> frozenset[str]:
    return frozenset(
        key for key, _ in kept if kept[key, False] >= max(_LEAST_CORRECTIONS, kept[key, True] + 1)
    )


@dataclass(frozen=True)
class Difference:
    """A piece of a connective that one model has and the other lacks, or gives another sense."""

    words: Words
    piece: Piece
    confidence: float
    corrected: bool
    _: KW_ONLY
    # For a gained one, the confidence that the old model would have had in it.
    before: float = 0
    # For one with another sense.
    old_sense: str = ""
    new_sense: str = ""

    @property
    def key(self) -> str:
        return word_key(self.words, self.piece)


@dataclass(kw_only=True)
class Drift:
    """What changes between an old model and a new one, on text that neither was trained on."""

    sentences: int = 0
    words: int = 0
    # The number of connective pieces that the old model suggests.
    suggested: int = 0
    lost: list[Difference] = field(default_factory=list)
    gained: list[Difference] = field(default_factory=list)
    other_sense: list[Difference] = field(default_factory=list)

    def add(
        self,
        words: Words,
        old: Iterable[Prediction],
        new: Iterable[Prediction],
        corrected: Corrected,
        old_confidence: Callable[[Span], float],
    ) -> None:
        before, after = (
            {piece: prediction for prediction in predictions for piece in prediction.ranges}
            for predictions in (old, new)
        )
        self.sentences += 1
        self.words += len(words)
        self.suggested += len(before)
        for piece in sorted({*before, *after}):
            key = word_key(words, piece)
            if piece not in after:
                self.lost.append(Difference(words, piece, before[piece].confidence, key in corrected.removed))
            elif piece not in before:
                self.gained.append(
                    Difference(
                        words,
                        piece,
                        after[piece].confidence,
                        key in corrected.added,
                        before=old_confidence((piece,)),
                    )
                )
            else:
                old_sense, confidence = before[piece].senses[0]
                new_sense, _ = after[piece].senses[0]
                if not is_right(new_sense, [old_sense]):
                    self.other_sense.append(
                        Difference(
                            words,
                            piece,
                            confidence,
                            key in corrected.senses,
                            old_sense=old_sense,
                            new_sense=new_sense,
                        )
                    )

    def __add__(self, other: "Drift") -> "Drift":
        return Drift(**{name: value + getattr(other, name) for name, value in vars(self).items()})


def objections(
    samples: Sequence[Drift],
    corrected: Corrected,
    *,
    new_language: bool,
    well_checked: bool,
    for_a_target: bool,
) -> list[str]:
    """Returns the reasons, if any, why the new model should not be put in use automatically.

    For a target, the riskiest sentences are read, so many corrections are no sign of careless reviews.
    """
    drift = sum(samples, Drift())
    size = drift.suggested * (_NEW_LANGUAGE_LEEWAY if new_language else 1)
    lost, gained = _beyond_the_rules(samples, corrected)
    gained = [] if new_language else gained
    if well_checked:
        balanced = -_MOST_NET_LOSS * size <= len(gained) - len(lost) <= _MOST_NET_GAIN * size
        return [] if balanced or for_a_target else [_changing(drift, lost, gained, "")]
    lost_unasked = [difference for difference in lost if not difference.corrected]
    gained_unasked = [difference for difference in gained if not difference.corrected]
    if _harm(drift, lost_unasked, gained_unasked) > _MOST_HARM_UNCORRECTED * size:
        return [_changing(drift, lost_unasked, gained_unasked, ", on words that you did not correct")]
    if not for_a_target and _harm(drift, lost, gained) > _MOST_HARM * size:
        return [_changing(drift, lost, gained, ", which is a large change to learn from so few reviews")]
    if corrected.sweeping and not (new_language or for_a_target) and len(lost) >= _FEWEST:
        return [
            _changing(drift, lost, [], ", after a few reviews that reject over a third of the suggestions")
        ]
    senses = [difference for difference in drift.other_sense if difference.confidence >= _SURE]
    for changed, most, where in (
        (
            [difference for difference in senses if not difference.corrected],
            _MOST_SENSES_UNCORRECTED,
            " that you did not correct",
        ),
        (senses, _MOST_SENSES, ""),
    ):
        if len(changed) >= _FEWEST and len(changed) > most * size:
            return [
                f"The new model would change {len(changed):,} sure senses{where}, in {drift.suggested:,} "
                "suggestions."
            ]
    return []


def _beyond_the_rules(
    samples: Sequence[Drift], corrected: Corrected
) -> tuple[list[Difference], list[Difference]]:
    """Returns the lost and gained pieces that the curator's corrections do not excuse.

    Excused are the loss of one word that is never a connective, and gains of rare new connectives.
    """
    drift = sum(samples, Drift())
    # A project may focus on this very word, so it only needs to be rare in one sample.
    sized = [sample for sample in samples if sample.suggested >= _SOME_SIZE] or [drift]

    def is_rare(word: str, kind: str, most: float) -> bool:
        return any(
            sum(difference.key == word for difference in getattr(s, kind)) <= most * s.suggested
            for s in sized
        )

    commonest = Counter(
        difference.key for difference in drift.lost if difference.key in corrected.never
    ).most_common(1)
    never = {word for word, _ in commonest if is_rare(word, "lost", _MOST_FOR_NEVER)}
    new = {word for word in corrected.new if is_rare(word, "gained", _MOST_FOR_NEW)}
    lost = [difference for difference in drift.lost if difference.key not in never]
    gained = [difference for difference in drift.gained if difference.key not in new]
    return lost, gained


def _harm(drift: Drift, lost: Sequence[Difference], gained: Sequence[Difference]) -> float:
    """Estimates the harm, counted in suggestions, from the old model's confidences.

    Very few changes give 0.
    """
    if len(lost) + len(gained) < _FEWEST:
        return 0
    dropped = sum(max(0, difference.confidence - _BREAK_EVEN) for difference in lost)
    thickness = max(1, drift.suggested / (_USUAL_DENSITY * drift.words))
    return dropped + thickness * sum(
        difference.confidence * max(0, _BREAK_EVEN - difference.before) for difference in gained
    )


def _changing(drift: Drift, lost: Sequence[Difference], gained: Sequence[Difference], why: str) -> str:
    verbs = [
        f"{verb} {len(differences):,}"
        for verb, differences in (("drop", lost), ("add", gained))
        if differences
    ]
    return (
        f"The new model was tried on a sample with {drift.suggested:,} suggestions, where it would "
        f"{' and '.join(verbs)}{why}."
    )
