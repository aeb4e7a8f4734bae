"""A relation's lineage: one mark for each state that it has had, joined by spaces, the present one last.

Copies of a file share the marks from before they were copied, so a merge can tell whether one state is
earlier than another, later, or has diverged. A number is a revision, as format 3 and earlier counted them,
and stands for all lower numbers too.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from secrets import token_hex

from discotool.corpus.relations.relation import Relation

FIRST = "1"
# The lineage of a row that is in a project only because its merge was undone.
UNSEEN = "-"
# The lineage of a relation that a checker was given and has not changed.
GIVEN = "1 given"


@dataclass(frozen=True)
class State:
    """One copy's version of a relation."""

    lineage: str
    # None if it is deleted.
    relation: Relation | None
    # Returns what the relation has been in that copy, as far as its undo steps tell. That takes time.
    past: Callable[[], Collection[Relation | None]] = tuple


class Succession(Enum):
    """What an arriving version of a relation is to the stored ones."""

    # They have been what it is.
    KNOWN = auto()
    # It has been what they are.
    LATER = auto()
    # They went separate ways, and a stored version is deleted.
    DELETED_HERE = auto()
    # They went separate ways, and only the arriving version is deleted.
    DELETED_THERE = auto()
    # They went separate ways, and all stand.
    APART = auto()


def succession(stored: Sequence[State], arriving: State) -> tuple[Succession, list[int]]:
    """Returns what `arriving` is to the stored versions, and the indices of those for which that holds."""
    if later := [n for n, state in enumerate(stored) if descends_from(state, arriving)]:
        return Succession.KNOWN, later
    if earlier := [n for n, state in enumerate(stored) if descends_from(arriving, state)]:
        return Succession.LATER, earlier
    equal = [n for n, state in enumerate(stored) if state.relation == arriving.relation]
    if equal and arriving.relation and _is_edited_revision(present(arriving.lineage)):
        # An earlier release gave such a version a mark of its own when it kept both.
        return Succession.KNOWN, equal
    if deleted := [n for n, state in enumerate(stored) if state.relation is None]:
        return Succession.DELETED_HERE, deleted
    every = list(range(len(stored)))
    return (Succession.APART if arriving.relation else Succession.DELETED_THERE), every


def descends_from(later: State, earlier: State) -> bool:
    """Whether `later` is `earlier`, or came from it by edits."""
    if not has_seen(later.lineage, earlier.lineage):
        return False
    mark = present(earlier.lineage)
    if not _is_edited_revision(mark) or later.relation == earlier.relation:
        return True
    # Two copies reach the same revisions by different edits, so only the content can tell.
    return present(later.lineage) != mark and earlier.relation in later.past()


def has_revisions(lineage: str) -> bool:
    """Whether the relation was edited in format 3 or earlier."""
    return _last_revision(lineage) > 1


def present(lineage: str) -> str:
    """Returns the mark of the present state."""
    return lineage.rpartition(" ")[2]


def has_seen(lineage: str, other: str) -> bool:
    """Whether the present state of `other` is one that `lineage` has had."""
    mark = present(other)
    if mark.isdigit():
        return int(mark) <= _last_revision(lineage)
    return mark in lineage.split()


def joined(earlier: str, later: str) -> str:
    """Returns a lineage with the marks of both, whose present state is that of `later`."""
    later_marks = later.split()
    earlier_marks = [mark for mark in earlier.split() if mark != UNSEEN and mark not in later_marks]
    return " ".join(earlier_marks + later_marks)


def continued(lineage: str) -> str:
    """Returns the lineage with a mark for a new state."""
    return f"{lineage} x{token_hex(5)}"


def _is_edited_revision(mark: str) -> bool:
    return mark.isdigit() and int(mark) > 1


def _last_revision(lineage: str) -> int:
    return max((int(mark) for mark in lineage.split() if mark.isdigit()), default=-1)
