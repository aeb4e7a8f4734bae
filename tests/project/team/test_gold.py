"""There is one gold: what Talk and Pairs show of it is what an export writes."""

from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    REASON,
    RESULT,
    all_pairs,
    annotated_talk,
    mark_of,
    record,
    shown,
    talk_of,
)
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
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
    exported,
    gold_senses,
    handed_out,
    layers,
    opened,
    rule,
)

import discotool
from discotool.corpus.relations.concordance import Query
from discotool.project import history
from discotool.project.file import annotators
from discotool.project.file.layers import annotations_of
from discotool.project.pairs import curating
from discotool.project.search import bulk_editing, searching
from discotool.project.talks import annotating


def test_talk_and_pairs_show_the_whole_gold_and_edit_it(team, ask):
    team(Ada=[AND, BUT, SANG], Bo=[AND, DENIED, SANG])
    rule(LEAD, BUT, "Bo")
    originals = {name: own for name, own in layers(LEAD).items() if name != "gold"}
    ask("annotator", LEAD, "gold")
    with opened(LEAD) as db:
        assert [item.relation for item in talk_of(db).relations] == [AND, DENIED, SANG]
        pair = all_pairs(db)[0]
        assert ([one[0] for one in shown(pair)], pair.status) == (["and", "but"], "reviewed")
        curating.set_sense(db, pair, [mark_of(pair, "and")], REASON)
    change(LEAD, SANG)
    annotate(LEAD, THOUGH)
    assert gold_senses(LEAD) == [REASON, CONCESSION, CONCESSION]
    assert {name: own for name, own in layers(LEAD).items() if name != "gold"} == originals
    for _ in range(3):
        ask("undo", LEAD)
    assert gold_senses(LEAD) == [CONJUNCTION, CONCESSION, RESULT]


def test_a_bulk_edit_in_the_gold_changes_what_stands_there(team, ask):
    team(Ada=[AND], Bo=[AND])
    ask("annotator", LEAD, "gold")
    with opened(LEAD) as db:
        hits = searching.search(db, Query(connective="and"))
        bulk_editing.apply(db, bulk_editing.plan(db, hits, bulk_editing.Verb.SENSE, REASON))
    assert (gold_senses(LEAD), gold_senses(LEAD, annotator="Ada")) == ([REASON], [CONJUNCTION])


def test_a_dispute_waits_in_the_gold_until_somebody_decides_it(team, ask):
    team(Ada=[AND, BUT], Bo=[AND, DENIED], done=False)
    ask("annotator", LEAD, "gold")
    with opened(LEAD) as db:
        assert [item.relation for item in talk_of(db).disputes] == [BUT]
        with pytest.raises(discotool.DiscotoolError, match="differ at “but”"):
            curating.accept_pair(db, all_pairs(db)[0])
    change(LEAD, BUT, senses=(RESULT,))
    with opened(LEAD) as db:
        curating.accept_pair(db, all_pairs(db)[0])
        assert annotations_of(db, [1])[0].cases[1].ruling.by == "Lead"
    assert gold_senses(LEAD) == [CONJUNCTION, RESULT]


def test_the_adjudicators_edit_in_their_own_layer_reaches_the_export(team, ask):
    annotate(LEAD, AND, BUT, SANG)
    team(Ada=[AND, DENIED])
    rule(LEAD, BUT, "Ada")
    rule(LEAD, SANG, "Lead")
    ask("adjudicate", LEAD, "--agreed")
    change(LEAD, BUT, arg1=at("It rained and we stayed in"))
    change(LEAD, AND, senses=(REASON,))
    change(LEAD, SANG)
    assert [(one[8], one[14]) for one in exported(LEAD)] == [(REASON, "0..9"), (CONCESSION, "0..26")]


def test_an_import_while_the_gold_is_shown_overrules_nobody(team, ask, write):
    team(Ada=[AND, BUT])
    ask("annotator", LEAD, "gold")
    write("mine/ann/talk.txt", record("Explicit", "10..13", REASON))
    ask("import", LEAD, write("mine/raw/talk.txt", TEXT).parents[1], "--lang", "en")
    found = ask("stats", LEAD)
    assert list(found["layers"]) == ["Ada", "Lead"] and found["gold"]["disputed"]
    with opened(LEAD) as db:
        assert AND not in [item.relation for item in talk_of(db).relations]


def test_anybody_else_is_told_that_the_gold_stays(team, ask):
    team(Ada=[BUT], Bo=[DENIED])
    rule(LEAD, BUT, "Ada")
    ask("annotator", LEAD, "Ada")
    assert "not changed in the gold" in change(LEAD, BUT, senses=(RESULT,))
    assert gold_senses(LEAD) == [CONTRAST]


def test_inserted_connectives_that_differ_are_a_dispute_and_a_missing_one_is_not(team, ask, run):
    team(Ada=[SANG], Bo=[replace(SANG, inserted=("并且",))])
    assert exported(LEAD)[0][7] == "并且"
    team(Al=[replace(SANG, inserted=("NONE",))])
    assert "differ in 1 case" in run("export", LEAD, "out").err
    assert exported(LEAD, prefer="Bo")[0][7] == "并且"


@pytest.fixture(scope="module")
def merged(tmp_path_factory):
    lead, ada, bo = handed_out(tmp_path_factory.mktemp("merged"))
    annotate(ada, AND, BUT, SANG, done=False)
    annotate(bo, AND, DENIED, THOUGH, done=False)
    with discotool.Project(lead) as project:
        project.merge(ada)
        project.merge(bo)
    with opened(lead) as db:
        annotators.work_as(db, "gold")
    return lead


@contextmanager
def unless_twice(wanted, before):
    """Expects a refusal if the last relation in `wanted` is there twice, and then puts `before` back."""
    if wanted.count(wanted[-1]) == 1:
        yield
        return
    with pytest.raises(discotool.DiscotoolError, match="would have it twice"):
        yield
    wanted[:] = before


@pytest.mark.slow
@settings(max_examples=8, phases=[Phase.generate])
@given(
    st.lists(
        st.tuples(st.sampled_from(["add", "remove", "resense", "review", "undo"]), st.integers(0, 90)),
        min_size=2,
        max_size=7,
    )
)
def test_an_edit_of_the_gold_changes_just_what_it_says(merged, steps):
    def gold(db):
        found = sorted((one.relation for one in annotations_of(db, [1])[0].gold()[0]), key=repr)
        assert sorted((item.relation for item in talk_of(db).relations), key=repr) == found
        return found

    with TemporaryDirectory() as folder, opened(copy(merged, Path(folder, "p"))) as db:
        states, last = [gold(db)], history.next_step(db)
        for verb, number in steps:
            talk, wanted = talk_of(db), list(states[-1])
            item = (items := (*talk.relations, *talk.disputes)) and items[number % len(items)]
            if verb == "undo":
                if len(states) > 1:
                    history.undo(db)
                    states.pop()
                    last = history.next_step(db)
                assert gold(db) == states[-1]
                continue
            if verb == "add":
                wanted.append(replace((AND, BUT, THOUGH, SANG)[number % 4], senses=(REASON,)))
                with unless_twice(wanted, states[-1]):
                    annotated_talk(db, wanted[-1])
            elif verb == "review":
                with suppress(discotool.DiscotoolError):
                    annotating.mark_reviewed(db, talk, number)
            elif item:
                if item.accepted:
                    wanted.remove(item.relation)
                if verb == "remove":
                    annotating.remove(db, talk, item)
                else:
                    wanted.append(replace(item.relation, senses=(RESULT,)))
                    with unless_twice(wanted, states[-1]):
                        annotating.save(db, talk, item, wanted[-1], "Edit")
            assert gold(db) == sorted(wanted, key=repr)
            if history.next_step(db) != last:
                states.append(gold(db))
                last = history.next_step(db)
