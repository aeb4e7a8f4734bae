"""A relation's lineage: one mark for each state that it has had, joined by spaces, the current one last.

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
    return lineage.rpartition(" ")[2]


def has_seen(lineage: str, other: str) -> bool:
    """Whether the present state of `other` is one that `lineage` has had."""
    marks, mark = lineage.split(), present(other)
    return mark in marks or (mark.isdigit() and any(one.isdigit() and int(one) >= int(mark) for one in marks))


def joined(earlier: str, later: str) -> str:
    """Returns a lineage with the marks of both, whose current state is that of `later`."""
    own = later.split()
    return " ".join([*(mark for mark in earlier.split() if mark not in (UNSEEN, *own)), *own])


def continued(lineage: str) -> str:
    return f"{lineage} x{token_hex(5)}"
