"""Applies one change to many search hits: it is planned, previewed, and then made in one undo step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.concordance import Hit
from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT, SENSELESS, SIGNALLED
from discotool.corpus.relations.reviews import Status
from discotool.project.file.backing_up import before_bulk_edit
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.project.talks.insertions import insertions_by_document
from discotool.store.edits.annotations import Edit
from discotool.store.edits.writes import keeping_hits, rejecting_hits
from discotool.store.journal import journal
from discotool.store.pairs.loading import pairs_at
from discotool.store.search import searching
from discotool.store.team.disputes import require_undisputed

_BATCH = 500


class Verb(StrEnum):
    SENSE = "sense"
    TYPE = "type"
    ACCEPT = "accept"
    MARK = "mark"
    REMOVE = "remove"


VERB_TITLES = {
    Verb.SENSE: "Set the sense",
    Verb.TYPE: "Set the type",
    Verb.ACCEPT: "Accept suggestions",
    Verb.MARK: "Mark as connectives",
    Verb.REMOVE: "Remove",
}


@dataclass(frozen=True)
class BulkPlan:
    verb: Verb
    # Each hit before and after the change. The second is None if the hit is removed.
    changes: list[tuple[Hit, Hit | None]]
    # How many hits stay as they are, by reason.
    skipped: Counter[str]
    # The last undo step at the time of planning, to detect later changes.
    after_step: journal.Step | None

    @property
    def summary(self) -> str:
        left = ", ".join(f"{count:,} {reason}" for reason, count in self.skipped.most_common())
        parts = [f"{counted(len(self.changes), 'hit')} will change."]
        if self.verb == Verb.SENSE and any(old.type == IMPLICIT for old, _ in self.changes):
            parts.append("An inserted connective that no longer fits is replaced.")
        return " ".join([*parts, f"Left alone: {left}."] if left else parts)


def plan(
    project: ProjectFile, hits: Sequence[Hit], verb: Verb, value: str = "", progress: Progress = silent
) -> BulkPlan:
    """Works out what a bulk edit would change. `value` is a type for `Verb.TYPE`, and otherwise a sense."""
    if verb in (Verb.SENSE, Verb.TYPE) and not value:
        raise DiscotoolError(f"Choose the {verb.name.lower()}.")
    with project.store.read() as connection:
        result = BulkPlan(verb, [], Counter(), journal.next_step(connection, redo=False))
    seen = set()
    for start in range(0, len(hits), _BATCH):
        progress("Planning", start, len(hits))
        with project.store.read() as connection:
            now = searching.current(connection, project.store.annotator, hits[start : start + _BATCH])
            statuses = searching.statuses(connection, project.store.annotator, now)
        for hit, status in zip(now, statuses, strict=True):
            key = hit.relation_id or (hit.document_id, hit.span)
            changed = _changed(hit, verb, value)
            reasons = {
                "in the same connective as another hit": key in seen,
                "by another annotator": hit.annotator_id not in (None, project.store.annotator),
                "in discarded sentences": status == Status.DISCARDED,
                "with no connective": not hit.origin and verb != Verb.MARK,
                "marked already": hit.origin and verb == Verb.MARK and not hit.tentative,
                f"tentative (“{VERB_TITLES[Verb.MARK]}” takes those)": (
                    hit.tentative and verb not in (Verb.MARK, Verb.REMOVE) and len(hits) > 1
                ),
                "of a relation type that this change does not apply to": not _fits(hit, verb),
                "already labelled that way": hit.relation_id and changed == hit,
            }
            seen.add(key)
            if reason := next((reason for reason, applies in reasons.items() if applies), None):
                result.skipped[reason] += 1
            else:
                result.changes.append((hit, changed))
    return result


def apply(project: ProjectFile, planned: BulkPlan) -> Changes | None:
    before_bulk_edit(project)
    implicit = [
        old for old, new in planned.changes if new and old.type == IMPLICIT and old.sense != new.sense
    ]
    words = insertions_by_document(project, {hit.document_id for hit in implicit})
    with project.store.gesture() as connection:
        if journal.next_step(connection, redo=False) != planned.after_step:
            raise DiscotoolError("The project has changed since the preview. Preview it again.")
        edit, olds = Edit(connection, project.store.annotator), [old for old, _ in planned.changes]
        proposed = [(hit.document_id, hit.span) for hit in olds if not hit.relation_id]
        require_undisputed(connection, edit.annotator, proposed)
        inserted = {hit.relation_id: words[hit.document_id] for hit in implicit if hit.relation_id}
        kept = keeping_hits(connection, [new for _, new in planned.changes if new], olds, inserted)
        edit.write([*kept, *rejecting_hits(old for old, new in planned.changes if not new)])
        places = [(old.document_id, a, max(b, a + 1)) for old, _ in planned.changes for a, b in old.span]
        first = next(iter(pairs_at(connection, places[:1])), None)
        return edit.record(
            f"{VERB_TITLES[planned.verb]} ({counted(len(planned.changes), 'hit')})", places, pair_id=first
        )


def _changed(hit: Hit, verb: Verb, value: str) -> Hit | None:
    return {
        Verb.SENSE: hit._replace(sense=value),
        Verb.TYPE: hit._replace(type=value),
        Verb.ACCEPT: hit,
        Verb.MARK: hit._replace(type=hit.type or EXPLICIT, sense=value or hit.sense),
        Verb.REMOVE: None,
    }[verb]


def _fits(hit: Hit, verb: Verb) -> bool:
    if verb == Verb.TYPE:
        return hit.type in (None, *SIGNALLED) and hit.span[0][0] < hit.span[0][1]
    return verb != Verb.SENSE or hit.type not in SENSELESS
