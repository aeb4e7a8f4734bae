"""What two lineages say about two versions of a relation. Stored files depend on every row here."""

import pytest

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team import lineage
from discotool.corpus.team.lineage import State, Succession


@pytest.mark.parametrize(
    ("ours", "other", "seen"),
    [
        ("1", "1", True),
        ("1 xa", "1", True),
        ("1", "1 xa", False),
        ("1 xa xb", "1 xa", True),
        ("1 xa", "1 xb", False),
        ("1 xb xa", "1 xb", True),
        ("1 xab", "1 xa", False),
        ("3", "2", True),
        ("10", "9", True),
        ("2", "3", False),
        ("3 xa", "2", True),
        ("3", "2 xa", False),
        ("3 2", "3", True),
        ("1", "0", True),
        ("0", "1", False),
        (lineage.UNSEEN, "0", False),
        (f"{lineage.GIVEN} xa", lineage.GIVEN, True),
        ("1 xa", lineage.GIVEN, False),
    ],
)
def test_a_lineage_has_seen_its_marks_and_every_revision_up_to_its_own(ours, other, seen):
    assert lineage.has_seen(ours, other) == seen


@pytest.mark.parametrize(
    ("earlier", "later", "both"),
    [
        ("1", "1 xa", "1 xa"),
        ("1 xa", "1 xb", "xa 1 xb"),
        ("1 xa xb", "1 xa", "xb 1 xa"),
        ("3", "2", "3 2"),
        (lineage.UNSEEN, "1 xa", "1 xa"),
    ],
)
def test_a_joined_lineage_has_all_marks_and_the_later_present(earlier, later, both):
    assert lineage.joined(earlier, later) == both


def test_each_continuation_is_a_state_that_no_other_has_seen():
    first, second = lineage.continued("1 xa"), lineage.continued("1 xa")
    assert lineage.has_seen(first, "1 xa") and not lineage.has_seen(first, second)


def state(notation):
    """“2 xa: A B” has the lineage “2 xa”, says B, and has said A. A dash is deleted."""
    marks, said = notation.split(": ")
    *past, relation = (None if word == "-" else Relation("Explicit", note=word) for word in said.split())
    return State(marks, relation, lambda: past)


@pytest.mark.parametrize(
    ("stored", "arriving", "outcome", "indices"),
    [
        (["1: A"], "1: A", Succession.KNOWN, [0]),
        (["1 xa: B"], "1: A", Succession.KNOWN, [0]),
        (["1 xa: -"], "1: A", Succession.KNOWN, [0]),
        (["1: A"], "1 xa: B", Succession.LATER, [0]),
        (["1: A"], "1 xa: -", Succession.LATER, [0]),
        (["1 xa: B"], "1 xb: C", Succession.APART, [0]),
        (["1 xa: B"], "1 xb: B", Succession.APART, [0]),
        (["1 xa: -"], "1 xb: C", Succession.DELETED_HERE, [0]),
        (["1 xa: B"], "1 xb: -", Succession.DELETED_THERE, [0]),
        (["1 xa: B", "1 xb: C"], "1 xb xc: D", Succession.LATER, [1]),
        (["1 xa: B", "1 xb: C"], "xa 1 xb xc: D", Succession.LATER, [0, 1]),
        # Revisions, from format 3.
        (["1: A"], "3: C", Succession.LATER, [0]),
        (["3: C"], "1: A", Succession.KNOWN, [0]),
        (["2: B"], "3: A B C", Succession.LATER, [0]),
        (["2: B"], "3: A D C", Succession.APART, [0]),
        (["2: B"], "3: C", Succession.APART, [0]),
        (["2: B"], "3: B", Succession.LATER, [0]),
        (["3: B C"], "2: B", Succession.KNOWN, [0]),
        (["3: A C"], "2: B", Succession.APART, [0]),
        (["2: B"], "2: B C", Succession.APART, [0]),
        (["2: B"], "2 xa: B C", Succession.LATER, [0]),
        (["2: B"], "2 xa: D C", Succession.APART, [0]),
        (["2: B"], "3: A D -", Succession.DELETED_THERE, [0]),
        (["2: B"], "3: A B -", Succession.LATER, [0]),
        (["3: C", "2: B"], "2: B", Succession.KNOWN, [1]),
        (["2: C", "1 xdigest: B"], "2: B", Succession.KNOWN, [1]),
    ],
)
def test_an_arriving_version_replaces_only_what_it_came_from(stored, arriving, outcome, indices):
    assert lineage.succession(list(map(state, stored)), state(arriving)) == (outcome, indices)
