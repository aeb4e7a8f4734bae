"""Measures a subset's quality by recording a random sample's labels and comparing them after review."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Pair, QueueFilter
from discotool.corpus.pairs.projection import match_pair
from discotool.corpus.pairs.recipes import METHODS, Recipe
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import same_at_level_2
from discotool.corpus.text.spans import Span, token_range
from discotool.corpus.training.scoring import Share
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing, building
from discotool.project.reports import Report, counted
from discotool.project.runners import InProcess
from discotool.store.pairs import audits, queue
from discotool.store.pairs.audits import LIST_PREFIX, Sample, add_sample, checked_pairs

_KEPT = Status.UNSEEN, Status.BULK_ACCEPTED, Status.REVIEWED
_SUBSETS = {
    "curated": QueueFilter((Status.BULK_ACCEPTED, Status.REVIEWED)),
    "bulk-accepted": QueueFilter((Status.BULK_ACCEPTED,)),
    "suggested": QueueFilter(_KEPT),
}


@dataclass(frozen=True)
class Audit:
    number: int
    drawn: Sample
    # Sentences reviewed since the draw, and pairs discarded.
    checked: int
    discarded: int
    precision: Share
    recall: Share
    # Among the correct connectives, the share whose level-2 sense was also correct.
    senses: Share

    @property
    def to_review(self) -> QueueFilter:
        return QueueFilter(_KEPT, picked=f"{LIST_PREFIX}{self.number}")

    @property
    def left(self) -> int:
        return len(self.drawn.sample) - self.checked - self.discarded

    @property
    def summary(self) -> str:
        drawn = self.drawn
        parts = [
            f"Audit {self.number}, {drawn.subset}, {drawn.language}: {self.checked:,} of "
            f"{counted(len(drawn.sample), 'sentence')} checked, drawn from {drawn.population:,}."
        ]
        if self.checked:
            parts.append(f"Precision {self.precision}, recall {self.recall}, senses {self.senses}.")
        if self.discarded:
            parts.append(f"{self.discarded:,} discarded, and left out.")
        if self.left:
            figures = "The figures are provisional until" if self.checked else "There are no figures until"
            parts.append(f"{figures} {'the rest' if self.checked else 'they'} are checked in Pairs.")
        if self.caveat:
            parts.append(self.caveat)
        return " ".join(parts)

    @property
    def caveat(self) -> str:
        if self.drawn.subset == "bulk-accepted" or all(len(one) > 2 for one in self.drawn.sample):
            return ""
        return (
            "This sample was drawn by an earlier release of discotool, so it also counts sentences that "
            "were reviewed before the draw."
        )

    @property
    def figures(self) -> dict[str, Any]:
        shares = {"precision": self.precision, "recall": self.recall, "senses": self.senses}
        return {
            "number": self.number,
            **{key: getattr(self.drawn, key) for key in ("subset", "language", "population", "seed")},
            "size": len(self.drawn.sample),
            "checked": self.checked,
            "discarded": self.discarded,
            **{
                name: {"value": one.value, "interval": one.interval, "n": one.total}
                for name, one in shares.items()
            },
        }


def subsets(project: ProjectFile) -> list[str]:
    """Returns the names that a sample can be drawn from: the export subsets, and the lists in the queue."""
    return [*_SUBSETS, *METHODS, *browsing.list_names(project)]


def draw(
    project: ProjectFile,
    subset: str | QueueFilter,
    language: str,
    size: int,
    seed: int = 0,
    progress: Progress = silent,
) -> Audit:
    """Draws a sample, records the labels that an export would give it, and lists it in the queue."""
    if size < 1:
        raise DiscotoolError("A sample needs at least one sentence.")
    name = _known_name(project, subset) if isinstance(subset, str) else "the queue as filtered"
    wanted = _SUBSETS.get(name, QueueFilter(_KEPT, picked=name)) if isinstance(subset, str) else subset
    if name in METHODS:
        built = building.build(project, InProcess(), name, language, Recipe(), progress)
        ids = sorted(one.pair_id for one in built.kept)
    else:
        tags = [t for t in browsing.language_pairs(project) if language in t and wanted.languages in ((), t)]
        ids = sorted(
            id_ for own in tags for id_ in browsing.pair_ids(project, replace(wanted, languages=own))
        )
    if not ids:
        raise DiscotoolError(f"The subset “{name}” holds no {language} sentence.")
    pairs = browsing.pairs(project, random.Random(seed).sample(ids, min(size, len(ids))))
    is_build = wanted.picked.partition(" ")[0].lower() in METHODS
    labels = [
        [pair.id, list(_labels(pair, language, built=is_build)), _is_reviewed(pair, language)]
        for pair in pairs
    ]
    with project.store.write() as connection:
        number = add_sample(connection, Sample(name, language, len(ids), seed, labels))
        queue.set_picks(connection, f"{LIST_PREFIX}{number}", [pair.id for pair in pairs])
    return all_audits(project)[0]


def _known_name(project: ProjectFile, subset: str) -> str:
    known = {name.lower(): name for name in subsets(project)}
    if subset.lower() not in known:
        raise DiscotoolError(f"“{subset}” is not one of {', '.join(known)}.")
    return known[subset.lower()]


def all_audits(project: ProjectFile) -> list[Audit]:
    """Newest first."""
    with project.store.read() as connection:
        samples = audits.samples(connection)
    return [_compared(project, number, sample) for number, sample in samples.items()]


def report(project: ProjectFile) -> Report:
    found = all_audits(project)
    summary = "\n".join(audit.summary for audit in found) or "No sample has been drawn yet."
    return Report(summary, {"audits": [audit.figures for audit in found]})


def _compared(project: ProjectFile, number: int, drawn: Sample) -> Audit:
    then = {one[0]: {tuple(map(tuple, ranges)): sense for ranges, sense in one[1]} for one in drawn.sample}
    with project.store.read() as connection:
        # A review from before the draw is the thing being audited, so it does not count as a check.
        unchecked = {one[0] for one in drawn.sample if any(one[2:])} - checked_pairs(connection, number)
    tally: Counter[str] = Counter()
    for pair in browsing.pairs(project, list(then)):
        # The audited side may have been removed, or given another language.
        if pair.status == Status.DISCARDED or drawn.language not in (side.language for side in pair.sides):
            tally["discarded"] += 1
        elif _is_reviewed(pair, drawn.language) and pair.id not in unchecked:
            old, new = then[pair.id], dict(_labels(pair, drawn.language, built=False))
            both = [(old[ranges], sense) for ranges, sense in new.items() if ranges in old]
            senses = [same_at_level_2(a, b) for a, b in both if a and b]
            tally.update(old=len(old), new=len(new), right=len(both), senses=len(senses), alike=sum(senses))
            tally["checked"] += 1
    shares = (Share(tally[a], tally[b]) for a, b in (("right", "old"), ("right", "new"), ("alike", "senses")))
    return Audit(number, drawn, tally["checked"], tally["discarded"], *shares)


def _side(pair: Pair, language: str) -> int:
    return [side.language for side in pair.sides].index(language)


def _is_reviewed(pair: Pair, language: str) -> bool:
    return pair.sides[_side(pair, language)].status == Status.REVIEWED


def _labels(pair: Pair, language: str, *, built: bool) -> Iterator[tuple[Span, str | None]]:
    """Yields each connective as word ranges, which survive typo corrections, with its sense.

    With `built`, tentative suggestions and projections count too.
    """
    side = _side(pair, language)
    for mark in filter(None, (match.on(side) for match in match_pair(pair.as_tagged()))):
        if built or not (mark.tentative or mark.state == State.PROJECTED):
            yield tuple(token_range(piece, pair.sides[side].tokens) for piece in mark.span), mark.sense
