"""Versions of one relation are one case, and the gold has that relation once."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest
from helpers import CONJUNCTION, CONTRAST, REASON, RESULT, annotated_talk, query, talk_of
from team_helpers import (
    AND,
    BUT,
    CONCESSION,
    DENIED,
    LEAD,
    SANG,
    TEXT,
    THOUGH,
    annotate,
    at,
    change,
    gold_senses,
    opened,
    rule,
)

import discotool
from discotool.corpus.relations.relation import Relation
from discotool.project import history
from discotool.project.file import annotators
from discotool.project.file.layers import annotations_of
from discotool.project.talks import annotating
from discotool.project.team import adjudicating

# SANG is “Nobody left” and “We sang”. These have one of its arguments, or part of one.
FAR = replace(SANG, arg1=at("we were glad"), senses=(REASON,))
FARTHER = replace(SANG, arg1=at("It rained"), senses=(CONTRAST,))
TRIMMED = replace(FAR, arg2=at("sang"))
LEFT = Relation("Implicit", (), (RESULT,), at("it was cold"), at("Nobody left"))
ONWARD = replace(LEFT, arg2=at("We sang"), senses=(REASON,))


def document(path=LEAD):
    with opened(path) as db:
        return annotations_of(db, [1])[0]


def gold(path=LEAD):
    return sorted((version.relation for version in document(path).gold()[0]), key=repr)


def work_as(name):
    with opened(LEAD) as db:
        annotators.work_as(db, name)


def rule_as_released(relation, *, taken):
    """Stores a ruling on just this relation, as the releases did that saw a case in each version."""
    layers = document().layers.values()
    (version,) = (version for layer in layers for version in layer.versions if version.relation == relation)
    gold_uuid = str(uuid4()) if taken else None
    if taken:
        query(LEAD, "INSERT OR IGNORE INTO annotators (name) VALUES ('gold')")
        columns = [row[1] for row in query(LEAD, "PRAGMA table_info(relations)")]
        kept = ", ".join(f'"{name}"' for name in columns if name not in ("id", "uuid", "annotator_id"))
        query(
            LEAD,
            f"INSERT INTO relations (uuid, annotator_id, {kept}) SELECT ?, "
            f"(SELECT id FROM annotators WHERE name = 'gold'), {kept} FROM relations WHERE id = ?",
            gold_uuid,
            version.id,
        )
    columns = "document_id, annotator_id, uuid, reason, gold_uuid"
    query(LEAD, f"INSERT INTO rulings ({columns}) VALUES (1, 1, ?, 'Why', ?)", version.uuid, gold_uuid)


@pytest.mark.parametrize(
    ("ada", "bo", "differences"),
    [
        (SANG, FAR, ("Arg1", "sense")),
        (LEFT, ONWARD, ("Arg2", "sense")),
        (SANG, TRIMMED, ("Arg1", "Arg2", "sense")),
    ],
)
def test_relations_that_share_one_argument_are_one_case(team, ask, run, ada, bo, differences):
    team(Ada=[ada], Bo=[bo], done=False)
    assert [case.differences for case in document().cases] == [differences]
    assert "differ in 1 case" in run("export", LEAD, "out").err
    found = ask("agreement", LEAD)
    assert (found["sense3"]["n"], found["sense3"]["agreement"]) == (1, 0)
    rule(LEAD, ada, "Bo")
    assert (gold(), ask("adjudicate", LEAD)["settled"]) == ([bo], 1)
    rule(LEAD, ada, None)
    assert (gold(), ask("adjudicate", LEAD)["settled"]) == ([], 1)


@pytest.mark.parametrize(
    ("ada", "bo"),
    [
        (LEFT, SANG),
        (SANG, Relation("Implicit", (), (RESULT,), at("We"), at("sang"))),
        (AND, Relation("Implicit", (), (RESULT,), at("It rained"), at("Nobody left"))),
        (BUT, replace(BUT, signal=at("even though"))),
    ],
    ids=["one after the other", "one inside the other", "a connective's Arg1", "two connectives"],
)
def test_neighbouring_relations_stay_apart(team, ada, bo):
    team(Ada=[ada], Bo=[bo], done=False)
    assert gold() == sorted([ada, bo], key=repr)


def test_an_annotators_two_relations_with_one_argument_stay_two(team):
    team(Ada=[SANG], Bo=[FAR], Cem=[SANG, FAR], done=False)
    assert sorted(sorted(case.versions) for case in document().cases) == [["Ada", "Cem"], ["Bo", "Cem"]]
    for name in ("Ada", "Bo"):
        with opened(LEAD) as db:
            (talk,) = annotations_of(db, [1])
            case = next(case for case in talk.cases if name in case.versions)
            adjudicating.rule(db, talk, case, case.versions[name])
        assert gold() == sorted([SANG, FAR], key=repr)


def test_a_ruling_on_the_second_relation_leaves_the_dispute_over_the_first(team, ask):
    team(Ada=[SANG], Bo=[replace(FAR, senses=SANG.senses), FARTHER])
    rule(LEAD, FARTHER, "Bo")
    (dispute,) = document().gold()[1]
    assert (dispute.differences, dispute.gold) == (("Arg1",), None)
    rule(LEAD, SANG, "Ada")
    assert gold() == sorted([SANG, FARTHER], key=repr)


def test_alpha_counts_the_case_however_it_is_ruled(team, ask):
    team(Ada=[AND, SANG], Bo=[AND, FAR], Cem=[AND, FARTHER])
    alpha = ask("agreement", LEAD)["sense3"]["alpha"]
    assert alpha == pytest.approx(1 - (3 / 6) / (24 / 30))
    rule_as_released(SANG, taken=True)
    rule_as_released(FAR, taken=False)
    assert ask("agreement", LEAD)["sense3"]["alpha"] == alpha


@pytest.mark.parametrize("accept", [True, False])
def test_talk_decides_the_whole_case(team, ask, accept):
    team(Ada=[SANG], Bo=[FAR])
    work_as("gold")
    with opened(LEAD) as db:
        assert len(talk_of(db).disputes) == 1
    change(LEAD, SANG, **({"note": ""} if accept else {}))
    assert (gold(), ask("adjudicate", LEAD)["disputed"]) == ([SANG] if accept else [], 0)


def test_a_relation_added_to_the_gold_neither_drops_nor_settles_its_neighbour(team, ask):
    team(Ada=[SANG, LEFT], Bo=[SANG, replace(LEFT, senses=(REASON,))], done=False)
    work_as("gold")
    annotate(LEAD, FAR, done=False)
    assert gold() == sorted([SANG, FAR], key=repr)
    annotate(LEAD, replace(LEFT, arg1=at("It rained")), done=False)
    assert ask("adjudicate", LEAD)["disputed"] == 1


@pytest.mark.parametrize(
    ("rulings", "wanted"),
    [
        ({SANG: True, FAR: True}, [SANG, FAR]),
        ({SANG: False, FAR: True}, [FAR]),
        ({SANG: False, FAR: False}, []),
        ({SANG: False}, [FAR]),
    ],
)
def test_versions_that_were_ruled_on_apart_keep_their_gold(team, ask, rulings, wanted):
    team(Ada=[SANG], Bo=[FAR], done=False)
    for relation, taken in rulings.items():
        rule_as_released(relation, taken=taken)
    assert (gold(), ask("adjudicate", LEAD)["disputed"]) == (sorted(wanted, key=repr), 0)


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_version_that_the_ruling_did_not_cover_is_asked_about(team, ask, run, is_kept):
    team(Ada=[SANG], done=False)
    rule(LEAD, SANG, "Ada")
    team(Bo=[FAR], done=False)
    assert gold() == [SANG] and "differ in 1 case" in run("export", LEAD, "out").err
    exported = ask("export", LEAD, "out", "--format", "pdtb", "--prefer", "Bo")
    assert "the gold was kept" in exported["warnings"][0] and gold_senses(LEAD, prefer="Bo") == [RESULT]
    work_as("gold")
    with pytest.raises(discotool.DiscotoolError, match="Adjudicate that first"):
        annotate(LEAD)
    with opened(LEAD) as db:
        (talk,) = annotations_of(db, [1])
        (case,) = talk.cases
        adjudicating.rule(db, talk, case, case.gold if is_kept else case.versions["Bo"])
    assert gold_senses(LEAD) == [RESULT if is_kept else REASON]


@pytest.mark.parametrize(
    ("ada", "bo", "again"),
    [(BUT, DENIED, replace(BUT, senses=(RESULT,))), (SANG, replace(SANG, senses=(REASON,)), FARTHER)],
)
def test_a_relation_that_was_ruled_out_and_added_again_is_the_gold_of_its_case(team, ada, bo, again):
    team(Ada=[ada], Bo=[bo])
    rule(LEAD, ada, None, "No link.")
    work_as("gold")
    annotate(LEAD, again, done=False)
    assert [case.gold and case.gold.relation for case in document().cases] == [again]
    rule(LEAD, ada, "Bo")
    assert gold() == [bo]


def test_the_reason_for_ruling_out_is_not_given_for_the_relation_added_again(team):
    team(Ada=[BUT], Bo=[DENIED])
    rule(LEAD, BUT, None, "No link.")
    work_as("gold")
    annotate(LEAD, BUT, done=False)
    assert document().cases[0].ruling.reason == ""


def test_a_gold_relation_that_was_moved_is_not_doubled_by_later_work(team, ask):
    team(Ada=[BUT], done=False)
    work_as("gold")
    change(LEAD, BUT, signal=THOUGH.signal, arg1=THOUGH.arg1, arg2=THOUGH.arg2)
    team(Bo=[THOUGH], done=False)
    assert (len(gold()), ask("adjudicate", LEAD)["disputed"]) == (1, 1)
    rule(LEAD, THOUGH, "Bo")
    assert gold() == [THOUGH]


def test_nothing_makes_a_second_copy_of_a_gold_relation(team):
    team(Ada=[BUT], Bo=[DENIED])
    rule(LEAD, BUT, "Ada")
    work_as("gold")
    with pytest.raises(discotool.DiscotoolError, match="has this relation at “but” already"):
        annotate(LEAD, BUT, done=False)
    annotate(LEAD, DENIED, done=False)
    with pytest.raises(discotool.DiscotoolError, match="has this relation at “but” already"):
        rule(LEAD, BUT, "Bo")
    assert gold_senses(LEAD) == [CONTRAST, CONCESSION]


@pytest.mark.parametrize("ada", [[THOUGH], [BUT, THOUGH]])
def test_the_adjudicators_edit_in_their_own_layer_doubles_nothing(team, ada):
    annotate(LEAD, BUT, done=False)
    team(Ada=ada, done=False)
    rule(LEAD, BUT, "Lead")
    rule(LEAD, THOUGH, "Ada")
    name = change(LEAD, BUT, signal=THOUGH.signal, arg1=THOUGH.arg1, arg2=THOUGH.arg2)
    assert "not changed in the gold" in name and gold() == [BUT, THOUGH]
    rule(LEAD, THOUGH, "Lead")
    assert [relation.signal for relation in gold()] == [BUT.signal, THOUGH.signal]


# Each row holds versions of one relation. No version has anything in common with those of another row.
RAINED = Relation("Implicit", (), (RESULT,), at("It"), at("rained"))
VERSIONS = [
    [BUT, DENIED, replace(BUT, arg1=(), arg2=()), replace(BUT, arg1=at("stayed in"))],
    [THOUGH, replace(THOUGH, signal=at("though")), replace(THOUGH, senses=(CONJUNCTION,))],
    [SANG, FAR, TRIMMED, replace(SANG, senses=(CONTRAST,)), replace(SANG, arg1=())],
    [RAINED, replace(RAINED, arg2=at("stayed")), replace(RAINED, arg2=at("Nobody"))],
]


def row_of(relation):
    """An edit that is passed on to the gold can mix two versions, so this goes by the place alone."""
    if relation.signal:
        return 0 if relation.signal == BUT.signal else 1
    return 2 if relation.arg2 in (SANG.arg2, TRIMMED.arg2) else 3


def edit_at_random(db, random):
    """Adds, changes, moves or deletes a relation. Like a curator, it adds none where the layer shows one."""
    talk = talk_of(db)
    free = set(range(len(VERSIONS))) - {row_of(item.relation) for item in talk.relations}
    items = [*talk.relations, *(item for item in talk.disputes if row_of(item.relation) in free)]
    verb = random.choice(["add", "add", "change", "move", "delete"]) if items else "add"
    if verb == "add" and free:
        annotated_talk(db, random.choice(VERSIONS[random.choice(sorted(free))]))
    elif verb == "delete":
        annotating.remove(db, talk, random.choice(items))
    else:
        item = random.choice(items)
        row = random.choice(sorted(free)) if verb == "move" and free else row_of(item.relation)
        annotating.save(db, talk, item, random.choice(VERSIONS[row]), "Edit")


def step_at_random(db, random):
    verb = random.choice(["annotate", "gold", "rule"] * 3 + ["reopen", "agreed", "review", "undo", "undo"])
    (talk,) = annotations_of(db, [1])
    if verb in ("annotate", "gold"):
        annotators.work_as(db, "gold" if verb == "gold" else random.choice(["Ada", "Bo", "Lead"]))
        edit_at_random(db, random)
    elif verb == "rule" and talk.cases:
        case = random.choice(talk.cases)
        adjudicating.rule(db, talk, case, random.choice([None, *case.every]))
    elif verb == "reopen" and talk.cases:
        adjudicating.reopen(db, talk, random.choice(talk.cases))
    elif verb == "agreed":
        adjudicating.take_agreed(db)
    elif verb == "review":
        annotating.mark_reviewed(db, talk_of(db), random.randrange(len(TEXT)))
    elif verb == "undo" and not history.next_step(db).name.startswith("Import"):
        history.undo(db)


@pytest.mark.parametrize("seed", [0, 1, 19, 24, 28])
def test_the_gold_never_has_a_relation_twice(team, seed):
    random = Random(seed)
    with opened(Path(LEAD)) as db:
        for name in ("Ada", "Bo", "Lead"):
            annotators.work_as(db, name)
            for versions in random.sample(VERSIONS, 2):
                annotated_talk(db, random.choice(versions))
        for _ in range(40):
            with suppress(discotool.DiscotoolError):
                step_at_random(db, random)
            (talk,) = annotations_of(db, [1])
            for prefer in (None, "Ada", "Bo"):
                rows = [row_of(version.relation) for version in talk.gold(prefer)[0]]
                assert len(rows) == len(set(rows))
