"""States a subset's quality: a random sample's labels are noted, reviewed, and compared."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from discotool.corpus.documents import Status
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs import Pair, QueueFilter, State
from discotool.corpus.projection import match_pair
from discotool.corpus.scoring import Share
from discotool.corpus.senses import same_at_level_2
from discotool.corpus.spans import Span, token_range
from discotool.project import browsing
from discotool.project.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store import audits, queue
from discotool.store.audits import Sample

_KEPT = Status.UNSEEN, Status.BULK_ACCEPTED, Status.REVIEWED
_SUBSETS = {
    "curated": QueueFilter((Status.BULK_ACCEPTED, Status.REVIEWED)),
    "bulk-accepted": QueueFilter((Status.BULK_ACCEPTED,)),
    "suggested": QueueFilter(_KEPT),
}
_NAME = "Audit "


@dataclass(frozen=True)
class Audit:
    number: int
    drawn: Sample
    # The sample's pairs by their status now.
    statuses: Counter[Status]
    precision: Share
    recall: Share
    # Of the connectives that were right, those whose sense was too, at level 2.
    senses: Share

    @property
    def to_review(self) -> QueueFilter:
        return QueueFilter((Status.UNSEEN, Status.BULK_ACCEPTED), picked=f"{_NAME}{self.number}")

    @property
    def left(self) -> int:
        return self.statuses[Status.UNSEEN] + self.statuses[Status.BULK_ACCEPTED]

    @property
    def summary(self) -> str:
        drawn, discarded = self.drawn, self.statuses[Status.DISCARDED]
        text = (
            f"Audit {self.number}, {drawn.subset}, {drawn.language}: {self.statuses[Status.REVIEWED]:,} of "
            f"{counted(len(drawn.sample), 'sentence')} checked, drawn from {drawn.population:,}."
        )
        if self.statuses[Status.REVIEWED]:
            text += f" Precision {self.precision}, recall {self.recall}, senses {self.senses}."
        text += f" {discarded:,} discarded, and left out." if discarded else ""
        return text + (
            f" The figures are provisional until {self.left:,} more are checked." * bool(self.left)
        )

    @property
    def figures(self) -> dict[str, Any]:
        shares = {"precision": self.precision, "recall": self.recall, "senses": self.senses}
        return {
            "number": self.number,
            **{key: getattr(self.drawn, key) for key in ("subset", "language", "population", "seed")},
            "size": len(self.drawn.sample),
            "checked": self.statuses[Status.REVIEWED],
            "discarded": self.statuses[Status.DISCARDED],
            **{
                name: {"value": one.value, "interval": one.interval, "n": one.total}
                for name, one in shares.items()
            },
        }


def subsets(db: ProjectFile) -> dict[str, QueueFilter]:
    """Those of the export, and the lists in the queue."""
    names = (name for name in browsing.pick_names(db) if not name.startswith(_NAME))
    return _SUBSETS | {name: QueueFilter(_KEPT, picked=name) for name in names}


def draw(db: ProjectFile, subset: str, wanted: QueueFilter, language: str, size: int, seed: int = 0) -> Audit:
    """Notes the labels that an export of the subset would have, and lists the sample in the queue."""
    if size < 1:
        raise DiscotoolError("A sample needs at least one sentence.")
    tags = [t for t in browsing.language_pairs(db) if language in t and wanted.languages in ((), t)]
    ids = sorted(id_ for own in tags for id_ in browsing.pair_ids(db, replace(wanted, languages=own)))
    if not ids:
        raise DiscotoolError(f"The subset “{subset}” holds no {language} sentence.")
    pairs = browsing.pairs(db, random.Random(seed).sample(ids, min(size, len(ids))))
    projections = wanted.picked.startswith("PJ ")
    labels = [[pair.id, list(_labels(pair, language, projections=projections))] for pair in pairs]
    with db.write() as connection:
        number = audits.add_sample(connection, Sample(subset, language, len(ids), seed, labels))
        queue.set_picks(connection, f"{_NAME}{number}", [pair.id for pair in pairs])
    return all_audits(db)[0]


def all_audits(db: ProjectFile) -> list[Audit]:
    """Newest first."""
    with db.read() as connection:
        samples = audits.samples(connection)
    return [_compared(db, number, sample) for number, sample in samples.items()]


def report(db: ProjectFile) -> Report:
    found = all_audits(db)
    summary = "\n".join(audit.summary for audit in found) or "No sample has been drawn yet."
    return Report(summary, {"audits": [audit.figures for audit in found]})


def _compared(db: ProjectFile, number: int, drawn: Sample) -> Audit:
    then = {id_: {tuple(map(tuple, ranges)): sense for ranges, sense in own} for id_, own in drawn.sample}
    statuses: Counter[Status] = Counter()
    tally: Counter[str] = Counter()
    for pair in browsing.pairs(db, list(then)):
        status = (
            pair.status if pair.status == Status.DISCARDED else pair.sides[_side(pair, drawn.language)].status
        )
        statuses[status] += 1
        if status == Status.REVIEWED:
            old, new = then[pair.id], dict(_labels(pair, drawn.language, projections=False))
            both = [(old[ranges], sense) for ranges, sense in new.items() if ranges in old]
            senses = [same_at_level_2(a, b) for a, b in both if a and b]
            tally.update(old=len(old), new=len(new), right=len(both), senses=len(senses), alike=sum(senses))
    shares = (Share(tally[a], tally[b]) for a, b in (("right", "old"), ("right", "new"), ("alike", "senses")))
    return Audit(number, drawn, statuses, *shares)


def _side(pair: Pair, language: str) -> int:
    return [side.language for side in pair.sides].index(language)


def _labels(pair: Pair, language: str, *, projections: bool) -> Iterator[tuple[Span, str | None]]:
    """By word ranges, which a corrected typo does not move."""
    side = _side(pair, language)
    for mark in filter(None, (match.on(side) for match in match_pair(pair))):
        if projections or mark.state != State.PROJECTED:
            yield tuple(token_range(piece, pair.sides[side].tokens) for piece in mark.span), mark.sense
