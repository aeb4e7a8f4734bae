"""What a hand-out asks of its annotator, and how far they have come with each document."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.reviews import Covers

# What can be asked for, by its name in the commands.
KINDS = {"relations": Covers.ALL, "connectives": Covers.ALTLEX}


class WorkState(StrEnum):
    HANDED_OUT = "handed out"
    STARTED = "started"
    FINISHED = "finished"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, kw_only=True)
class Task:
    # The one language to annotate. The translations are then only there to be read.
    language: str | None = None
    # What a review must have looked for. If None, any review counts.
    covers: Covers | None = None
    message: str = ""
    blind: bool = False
    # The annotator, or the gold, whose relations are to be checked.
    check: str | None = None


def read_kind(kind: str | None) -> Covers | None:
    if kind is not None and kind not in KINDS:
        raise DiscotoolError(f"“{kind}” is not a task. Choose from {', '.join(KINDS)}.")
    return KINDS[kind] if kind else None


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """One document in one annotator's hands."""

    document_id: int
    document: str
    language: str
    annotator: str
    state: WorkState
    reviewed: int
    sentences: int
    # The indices of the sentences that were handed out, if those were not all.
    part: frozenset[int] | None
    # These describe its latest hand-out. The numbers are 0 if that had no task.
    task: Task
    cycle: int
    handed: float

    @property
    def is_open(self) -> bool:
        return self.state in (WorkState.HANDED_OUT, WorkState.STARTED)

    @property
    def left(self) -> int:
        """How many sentences the annotator has yet to review."""
        return self.sentences - self.reviewed if self.is_open else 0


def is_ready(assignments: Sequence[Assignment]) -> bool:
    """Whether everybody who still has a document has finished it, and there are two opinions to compare."""
    finished = [assignment for assignment in assignments if assignment.state == WorkState.FINISHED]
    if not finished or any(assignment.is_open for assignment in assignments):
        return False
    opinions = sum(assignment in finished or assignment.reviewed > 0 for assignment in assignments)
    return opinions > 1 or any(assignment.task.check for assignment in finished)
