"""A relation's lineage: a mark for each state that it has had, joined by spaces, the present one last.

Copies of a file share the marks from before they parted, so a merge can tell a later state from an earlier
one, and both from one that went its own way. A number is a revision from before there were marks, and
stands for all lower ones too.
"""

from secrets import token_hex

FIRST = "1"
# Of a row that is in a project only because its merge was undone.
UNSEEN = "-"
# Of a relation that a checker was given, and has not touched.
GIVEN = "1 given"


def present(lineage: str) -> str:
    return lineage.rpartition(" ")[2]


def has_seen(lineage: str, other: str) -> bool:
    """Whether the present state of `other` is one that `lineage` has had."""
    marks, mark = lineage.split(), present(other)
    return mark in marks or (mark.isdigit() and any(one.isdigit() and int(one) >= int(mark) for one in marks))


def joined(earlier: str, later: str) -> str:
    """Has seen all that either has, and is in the state of `later`."""
    own = later.split()
    return " ".join([*(mark for mark in earlier.split() if mark not in (UNSEEN, *own)), *own])


def continued(lineage: str) -> str:
    return f"{lineage} x{token_hex(5)}"
