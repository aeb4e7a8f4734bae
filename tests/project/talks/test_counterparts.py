"""Relations are linked across languages, and a person's links survive whatever is done to the project."""

import random
import shutil
from dataclasses import replace

import pytest
from helpers import REASON, RESULT, mark_of, pair_of, piece_of, query, shown, span_in
from linked_talk import (
    AMA,
    AND,
    BIZ,
    ENGLISH,
    GECE,
    NIGHT,
    SO,
    STARS,
    TURKISH,
    YILDIZ,
    annotate_both,
    item_of,
    link,
    linked_project,
    links,
    named,
    review_both,
)
from team_helpers import opened

from discotool.corpus.relations import translation
from discotool.corpus.relations.counterparts import Absence
from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.layers import GOLD
from discotool.project import history
from discotool.project.file import annotators
from discotool.project.file.layers import annotations_of
from discotool.project.pairs import curating
from discotool.project.statistics.surveying import survey
from discotool.project.talks import annotating, recutting
from discotool.project.talks.counterparts import TalkCounterparts
from discotool.project.talks.talk_views import TalkView
from discotool.project.team import adjudicating


@pytest.fixture
def db(tmp_path):
    with linked_project(tmp_path) as project:
        yield project


def correct_the_links(db):
    link(db, SO, BIZ)
    link(db, AND, None)
    link(db, NIGHT, YILDIZ)


def test_relations_of_any_type_are_linked_through_their_arguments(db):
    couples = TalkCounterparts(db, TalkView(db, (1, 2))).couples
    assert {tuple(member.relation for member in couple.members) for couple in couples} == set(
        zip(ENGLISH, TURKISH, strict=True)
    )
    differences = {couple.members[0].relation: couple.differences for couple in couples}
    assert differences == {SO: ("type",), AND: ("sense",), NIGHT: ("type",), STARS: ()}


def test_a_neighbour_is_no_counterpart_while_the_real_one_may_still_be_annotated(tmp_path):
    with linked_project(tmp_path, [NIGHT], [replace(YILDIZ.swapped(), senses=NIGHT.senses)]) as db:
        couples = TalkCounterparts(db, TalkView(db, (1, 2))).couples
        assert [couple.absence for couple in couples] == [Absence.NOT_ANNOTATED] * 2


def test_a_connective_without_arguments_finds_the_implicit_relation_that_it_opens(tmp_path):
    with linked_project(tmp_path, [Relation("Explicit", SO.signal, SO.senses)], [BIZ]) as db:
        assert links(db) == {"so biz"}


def test_links_are_undone_and_redone_in_any_order(db):
    chance = random.Random(22)
    states = [links(db)]
    for _ in range(12):
        if link(db, chance.choice(ENGLISH), chance.choice([*TURKISH, None])):
            states.append(links(db))
            view = TalkView(db, (1, 2))
            assert named(TalkCounterparts(db, view).couples, view) == states[-1]
    for state in reversed(states[:-1]):
        history.undo(db)
        assert links(db) == state
    for state in states[1:]:
        history.undo(db, redo=True)
        assert links(db) == state


def test_links_survive_corrections_and_a_deletion_that_is_undone(db):
    correct_the_links(db)
    before = links(db)
    assert {"so biz!", "and -!", "Night Yıldızlar!"} <= before
    view = TalkView(db, (1, 2))
    annotating.remove(db, view.talk_side(1).talk, item_of(view, 1, BIZ))
    assert "so -" in links(db)
    history.undo(db)
    for side, (old, new) in enumerate((("Rain", "Heavy rain"), ("Yağmur", "Sağanak yağmur"))):
        talk = TalkView(db, (1, 2)).talk_side(side).talk
        recutting.correct(db, talk, span_in(talk, old)[0], new)
    assert links(db) == before


def test_pairs_and_talk_agree_on_the_counterpart_of_a_connective(db):
    assert ("and", "ama") not in [match[:2] for match in shown(pair_of(db, 2))]
    link(db, AND, AMA)
    assert [match[:2] for match in shown(pair_of(db, 2))] == [("and", "ama")]
    link(db, AND, None)
    assert [match[:2] for match in shown(pair_of(db, 2))] == [("and", None), (None, "ama")]

    pair = pair_of(db, 2)
    words = piece_of(pair, 0, "and"), piece_of(pair, 1, "ama")
    curating.toggle_link(db, pair, *words)
    curating.toggle_link(db, pair_of(db, 2), *words)
    assert "and ama!" in links(db)
    link(db, AND, AMA)
    curating.deny_counterpart(db, pair_of(db, 2), mark_of(pair_of(db, 2), "and"), None)
    assert {"and -", "- ama"} <= links(db)


def test_a_counterpart_with_swapped_arguments_gets_the_opposite_sense(db):
    view = TalkView(db, (1, 2))
    counterparts = TalkCounterparts(db, view)
    assert counterparts.couples
    assert counterparts.sense_for(0, STARS, YILDIZ) is None
    assert counterparts.sense_for(0, replace(STARS, senses=(REASON,)), YILDIZ) == RESULT


@pytest.fixture
def lead(tmp_path):
    with linked_project(tmp_path, (), ()):
        pass
    return tmp_path / "p.discotool"


def hand_out(ask, lead, name, *options, file=None):
    ask("handout", lead, file or name, "--annotator", name, *options)
    return lead.parent / (file or name)


def test_links_survive_hand_outs_merges_and_adjudication(ask, lead):
    ada, bo = hand_out(ask, lead, "Ada"), hand_out(ask, lead, "Bo")
    with opened(ada) as db:
        annotate_both(db)
        correct_the_links(db)
        wanted = links(db)
    with opened(bo) as db:
        annotate_both(db, [replace(SO, senses=(REASON,)), *ENGLISH[1:]])
    for _ in range(2):
        ask("merge", lead, bo, ada)
    assert query(lead, "SELECT count(*) FROM counterparts") == [(3,)]
    with opened(lead) as db:
        assert links(db, "Ada") == wanted
        assert "so biz" in links(db, "Bo")
        for name in ("Bo", "Ada", "Bo"):
            (document,) = annotations_of(db, [1])
            adjudicating.rule(db, document, document.cases[0], document.cases[0].versions[name], "")
            assert links(db) == wanted
    with opened(hand_out(ask, lead, "Ada", file="again")) as db:
        assert links(db) == wanted


def test_a_link_that_was_changed_after_a_merge_is_changed_by_the_next(ask, lead):
    ada = hand_out(ask, lead, "Ada")
    with opened(ada) as db:
        annotate_both(db)
        link(db, NIGHT, YILDIZ)
    older = shutil.copy(ada, lead.parent / "older")
    ask("merge", lead, ada)
    with opened(ada) as db:
        history.undo(db)
        link(db, SO, BIZ)
        wanted = links(db)
    for path in (ada, older):
        ask("merge", lead, path)
        with opened(lead) as db:
            assert links(db) == wanted


def test_where_annotators_link_differently_the_gold_decides(ask, lead):
    for name, counterpart in (("Ada", GECE), ("Bo", None)):
        with opened(hand_out(ask, lead, name)) as db:
            annotate_both(db)
            link(db, NIGHT, counterpart)
        ask("merge", lead, name)
    with opened(lead) as db:
        assert not any(name.endswith("!") for name in links(db))
        annotators.work_as(db, GOLD)
        link(db, NIGHT, GECE)
        view = TalkView(db, (1, 2))
        changed = replace(NIGHT, senses=(RESULT,))
        annotating.save(db, view.talk_side(0).talk, item_of(view, 0, NIGHT), changed, "Edit")
        assert "Night Gece!" in links(db)


def test_a_checker_gets_the_links_and_returns_only_their_own(ask, db, tmp_path):
    review_both(db)
    correct_the_links(db)
    wanted = links(db)
    checker = hand_out(ask, tmp_path / "p.discotool", "Cy", "--check")
    with opened(checker) as checked:
        assert links(checked) == wanted
        review_both(checked)
        link(checked, STARS, GECE)
    ask("merge", tmp_path / "p.discotool", checker)
    assert query(tmp_path / "p.discotool", "SELECT count(*) FROM counterparts") == [(4,)]
    assert {"so biz!", "Stars Gece!"} <= links(db)


def test_the_tables_count_what_the_translator_did(db):
    assert not any(case.is_known for case in survey(db).translated(GOLD, "en", "tr"))
    review_both(db)
    cases = [case for case in survey(db).translated(GOLD, "en", "tr") if case.is_known]
    types = translation.by_type(cases)
    assert types.header == ["Type", "Total", "Explicit", "Implicit", "EntRel"]
    assert types.rows == [["Explicit", 2, 1, 1, 0], ["Implicit", 2, 0, 1, 1], ["Total", 4, 1, 2, 1]]
    assert [case.relation for case in types.cases[0, 3]] == [SO]
    assert translation.by_shift(cases, 2).rows[0] == ["Conjunction → Contrast", 1, 1]
    assert translation.by_sense(cases, 2).rows[0][:7] == ["Contingency.Cause", 2, 2, 0, 0, 1, "50.0%"]
    assert translation.by_connective(cases, 2).rows[1] == ["and", 1, 1, 0, 1, "100.0%", "ama 1"]
    shares = [(figure.value, figure.scope.cases) for figure in translation.figures(cases, "it")]
    assert shares == [(50, 2), (0, 2), (pytest.approx(100 / 3), 3)]

    back = [case for case in survey(db).translated(GOLD, "tr", "en") if case.is_known]
    assert [figure.value for figure in translation.figures(back, "it")[:2]] == [0, 50]
