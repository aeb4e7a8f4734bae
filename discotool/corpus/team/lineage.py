"""A relation's lineage: one mark for each state that it has had, joined by spaces, the present one last.

Copies of a file share the marks from before they were copied, so a merge can tell whether one state is
earlier than another, later, or has diverged. A number is a revision from before marks existed, and stands for
all lower numbers too.
"""

from secrets import token_hex

FIRST = "1"
# The lineage of a row that is in a project only because its merge was undone.
UNSEEN = "-"
# The lineage of a relation that a checker was given and has not changed.
GIVEN = "1 given"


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


def _last_revision(lineage: str) -> int:
    return max((int(mark) for mark in lineage.split() if mark.isdigit()), default=-1)
