"""Hand-outs, merging, agreement and adjudication, through the command line and real files."""

import csv
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    REASON,
    RESULT,
    Script,
    all_pairs,
    annotated_talk,
    connectives,
    parallel_project,
    shown,
    talk_of,
    tok,
    tree,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from team_helpers import (
    AND,
    BUT,
    CONCESSION,
    DENIED,
    LEAD,
    SANG,
    THOUGH,
    annotate,
    at,
    folder_with,
    handed_out,
    layers,
    opened,
    senses_in,
)

import discotool
from discotool.project import history
from discotool.project.file.layers import annotated_documents
from discotool.project.pairs import curating
from discotool.project.talks import annotating, recutting
from discotool.project.team import adjudicating, merging


def test_agreed_and_adjudicated_cases_make_the_gold(team, ask, run):
    assert team(Ada=[AND, BUT], Bo=[AND, DENIED])["added"] == 4
    originals = layers(LEAD)
    for command in (
        ("export", LEAD, "out"),
        ("export", LEAD, "out", "--format", "pdtb"),
    ):
        assert "Ada and Bo differ in 1 case" in run(*command).err
    assert not list(Path().glob("out/*.*"))
    assert (
        "Bo's version was used"
        in ask("export", LEAD, "bos", "--format", "pdtb", "--prefer", "bo")["warnings"][0]
    )
    assert senses_in("bos") == [CONJUNCTION, CONCESSION]
    assert ask("stats", LEAD)["relations"] == 1

    with opened(LEAD) as db:
        (work,) = annotated_documents(db)
        adjudicating.rule(db, work, work.cases[1], work.cases[1].versions["Ada"], "No expectation is denied.")
    ask("export", LEAD, "gold", "--format", "pdtb")
    assert senses_in("gold") == [CONJUNCTION, CONTRAST]
    assert ask("adjudicate", LEAD, "--agreed")["taken"] == 1
    assert ask("adjudicate", LEAD) == {
        "agreed": 0,
        "disputed": 0,
        "unsure": 0,
        "settled": 2,
        "warnings": [],
    }
    ask("export", LEAD, "again", "--format", "pdtb")
    assert tree(Path("again")) == tree(Path("gold"))
    assert connectives(Path(ask("export", LEAD, "out")["files"][0])) == ["and", "but"]
    assert ask("stats", LEAD)["relations"] == 2
    assert {name: own for name, own in layers(LEAD).items() if name != "gold"} == originals
    ask("export", LEAD, "only", "--format", "pdtb", "--annotator", "Bo")
    assert senses_in("only") == [CONJUNCTION, CONCESSION]


def test_a_relation_that_one_annotator_lacks_is_a_dispute_only_where_they_have_looked(team, ask):
    team(Ada=[AND, SANG])
    team(done=False, Bo=[AND, replace(BUT, arg1=(), senses=())])
    assert ask("adjudicate", LEAD)["disputed"] == 1
    found = ask("agreement", LEAD)
    # Ada has read the whole talk and has no “but”. Bo has yet to come to the end.
    assert (found["relations"]["n"], found["relations"]["overlap"]) == (3, pytest.approx(2 / 3))
    assert (found["type"]["n"], found["sense3"]["agreement"]) == (1, 1)
    with opened(LEAD) as db:
        (work,) = annotated_documents(db)
        adjudicating.rule(db, work, work.cases[1], None)
    ask("export", LEAD, "gold", "--format", "pdtb")
    assert senses_in("gold") == [CONJUNCTION, RESULT]


def test_a_shorter_connective_overlaps_and_does_not_match_exactly(team, ask):
    team(Ada=[THOUGH], Bo=[replace(THOUGH, signal=at("though"), arg2=at("it was cold."))])
    found = ask("agreement", LEAD)
    assert (found["connectives"]["exact"], found["connectives"]["overlap"], found["arguments"]["exact"]) == (
        0,
        1,
        1,
    )
    assert found["pairs"][0]["blind"] == 1


def test_kappa_equals_a_table_worked_out_by_hand(ask, write):
    """Of 50 cases, both say Cause in 20 and Contrast in 15; Ada alone says Cause in 5, and Bo alone in 10.

    Observed (20 + 15) / 50 = 0.7; by chance 0.5 × 0.6 + 0.5 × 0.4 = 0.5; kappa (0.7 − 0.5) / 0.5 = 0.4.
    At level 3, 5 of the 20 part into Reason and Result. Observed 0.6; by chance 0.5 × 0.5 + 0.5 × 0.4 = 0.45.
    """
    ada = [RESULT] * 25 + [CONTRAST] * 25
    bo = [RESULT] * 15 + [REASON] * 5 + [CONTRAST] * 5 + [RESULT] * 10 + [CONTRAST] * 15
    ask("import", "p.discotool", folder_with(write, "Ada", ada), "--lang", "en", "--annotator", "Ada")
    ask("merge", "p.discotool", folder_with(write, "Bo", bo))
    found = ask("agreement", "p.discotool")
    assert found["type"] == {"n": 50, "agreement": 1, "kappa": 1}
    assert found["sense1"] == found["sense2"] == pytest.approx({"n": 50, "agreement": 0.7, "kappa": 0.4})
    assert found["sense3"] == pytest.approx({"n": 50, "agreement": 0.6, "kappa": 0.15 / 0.55})

    # A third who is as Ada: 80 Cause and 70 Contrast in all, and 15 cases with 4 unlike pairs of 2 ways each.
    ask("merge", "p.discotool", folder_with(write, "Cem", ada))
    found = ask("agreement", "p.discotool")
    assert [pair["annotators"] for pair in found["pairs"]] == [["Ada", "Bo"], ["Ada", "Cem"], ["Bo", "Cem"]]
    assert found["sense2"]["kappa"] == pytest.approx((0.4 + 1 + 0.4) / 3)
    assert found["sense2"]["alpha"] == pytest.approx(1 - (15 * 2 / 150) / (2 * 80 * 70 / (150 * 149)))
    trainee = ask("agreement", "p.discotool", "--trainee", "Bo")
    assert (trainee["pairs"][0]["annotators"], trainee["sense2"]["kappa"]) == (
        ["Bo", "gold"],
        pytest.approx(0.4),
    )


@pytest.mark.parametrize(
    ("coders", "alpha"),
    [
        (["abccbadab...", "abccbbdabe.c", ".cccbcdbbea.", "abccbddabea."], 0.743),
        (["aaa", "aaa", "aa."], 1),
    ],
)
def test_alpha_equals_krippendorffs_own_example(ask, write, coders, alpha):
    """The first is the four observers in “Computing Krippendorff's Alpha-Reliability”. A dot is no label."""
    senses = {"a": RESULT, "b": REASON, "c": CONTRAST, "d": CONJUNCTION, "e": CONCESSION, ".": None}
    first, *others = (folder_with(write, f"C{n}", [senses[x] for x in own]) for n, own in enumerate(coders))
    ask("import", "p.discotool", first, "--lang", "en", "--annotator", first.name)
    ask("merge", "p.discotool", *others)
    assert ask("agreement", "p.discotool")["sense3"]["alpha"] == pytest.approx(alpha, abs=0.0005)


def test_a_later_file_brings_edits_and_deletions_and_an_older_one_nothing(team, ask):
    twin = DENIED
    team(Ada=[AND, BUT, twin, SANG])
    shutil.copy("Ada", "older")
    with opened("Ada") as db:
        talk = talk_of(db)
        annotating.save(db, talk, talk.relations[0], replace(AND, senses=(RESULT,), note="Hm"), "Edit")
        annotating.remove(db, talk, talk.relations[3])
        annotating.reopen(db, talk, at("We sang")[0])
    before = layers(LEAD)
    assert ask("merge", LEAD, "Ada", "--preview")["changed"] == 1
    assert layers(LEAD) == before
    merged = ask("merge", LEAD, "Ada")
    assert (merged["added"], merged["changed"], merged["deleted"]) == (0, 1, 1)
    assert "older work" in ask("merge", LEAD, "older")["warnings"][0]
    assert layers(LEAD) == layers("Ada") != before
    ask("export", LEAD, "out", "--format", "pdtb")
    assert senses_in("out") == [RESULT, CONTRAST, CONCESSION]

    with opened(LEAD) as db:
        assert history.undo(db).name == "Merge Ada"
        assert layers(LEAD) == before
        history.undo(db)
    assert layers(LEAD) == {}
    ask("merge", LEAD, "Ada")
    assert layers(LEAD) == layers("Ada")


def test_a_second_hand_out_carries_the_annotators_own_work_and_nobody_elses(team, ask):
    team(Ada=[AND, BUT], Bo=[SANG])
    ask("handout", LEAD, "more", "--annotator", "Ada")
    assert layers("more") == layers("Ada")
    ask("annotator", "more", "Ada Lovelace", "--rename")
    with opened("more") as db:
        annotating.remove(db, talk_of(db), talk_of(db).relations[0])
        annotating.reopen(db, talk_of(db), at("and")[0])
    ask("merge", LEAD, "more")
    assert layers(LEAD)["Ada"] == layers("more")["Ada Lovelace"]


def test_the_sentence_breaks_here_stand(team, ask):
    ask("handout", LEAD, "Ada", "--annotator", "Ada")
    annotate("Ada", SANG)
    with opened("Ada") as db:
        recutting.toggle_sentence_break(db, talk_of(db), at("but")[0][0])
    ask("merge", LEAD, "Ada")
    assert (ask("stats", "Ada")["sentences"], ask("stats", LEAD)["sentences"]) == (4, 3)
    assert ask("export", LEAD, "out")["reviewed"] == 3


def test_wrong_files_change_nothing(team, ask, run, write):
    ask("import", "other.discotool", write("x.conllu", tok("*So it goes")), "--lang", "en")
    for other, message in (
        ("other.discotool", "none of this project's texts"),
        ("talk.txt", "talk.txt is not a discotool project"),
        (LEAD, "this project itself"),
        ("nowhere", "There is no project or folder"),
    ):
        assert message in run("merge", LEAD, other).err
    assert "exists already" in run("handout", LEAD, "talk.txt", "--annotator", "Ada").err
    assert "needs two annotators" in run("agreement", LEAD).err


def test_two_unnamed_annotators_stay_apart(ask, write):
    for name, sense in (("a", RESULT), ("b", REASON)):
        ask("import", f"{name}.discotool", folder_with(write, name, [sense]), "--lang", "en")
    assert "is by another" in ask("merge", "a.discotool", "b.discotool")["warnings"][0]
    assert ask("merge", "a.discotool", "b.discotool")["documents"] == 0
    assert ask("agreement", "a.discotool")["sense3"]["agreement"] == 0


def test_a_slice_of_the_queue_goes_out_with_or_without_suggestions(ask, run, tmp_path):
    lines = (
        "".join(f"It rained {n}, so we left.\n" for n in range(5)),
        "".join(f"Yağdı {n}, yani gittik.\n" for n in range(5)),
    )
    with parallel_project(tmp_path, *lines, Script({"so": RESULT}, {"so": "yani"})):
        ask("handout", "p.discotool", "seeing", "--annotator", "Ada", "--rows", "2-3")
        ask("handout", "p.discotool", "blind", "--annotator", "Bo", "--rows", "2-3", "--blind")
    with opened("blind") as db:
        assert [(pair.id, shown(pair)) for pair in all_pairs(db)] == [(2, []), (3, [])]
    assert "is blind" in run("suggest", "blind").err
    assert "is blind" in run("merge", "blind", "seeing").err
    with opened("seeing") as db:
        pair = all_pairs(db)[0]
        assert shown(pair) == [("so", "yani", "projected")]
        curating.toggle_link(db, pair, pair.sides[0].tokens[0], pair.sides[1].tokens[0])
        curating.accept_pair(db, all_pairs(db)[0])
    ask("merge", "p.discotool", "seeing", "blind")
    assert ask("stats", "p.discotool")["queue"]["reviewed"] == 0
    assert ask("annotator", "p.discotool", "Ada")["annotator"] == "Ada"
    with opened("p.discotool") as db:
        assert [pair.status for pair in all_pairs(db)][:3] == ["unseen", "reviewed", "unseen"]
        assert (0, 0) in all_pairs(db)[1].word_links


def test_the_agenda_has_the_disputed_and_the_unsure(team, ask):
    team(Ada=[AND, replace(BUT, unsure=True, note="=why <b>not</b>|"), SANG], Bo=[AND, BUT])
    assert ask("adjudicate", LEAD, "--agenda", "a.csv")["cases"] == 2
    with Path("a.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["Question"], row["Annotator"], row["Type"]) for row in csv.DictReader(file)]
    assert rows == [
        ("unsure", "Ada", "Explicit"),
        ("unsure", "Bo", "Explicit"),
        ("relation", "Ada", "Implicit"),
        ("relation", "Bo", "no relation"),
    ]
    ask("adjudicate", LEAD, "--agenda", "a.md")
    assert r"=why \<b>not\</b>\|" in Path("a.md").read_text(encoding="utf-8")


EDITS = st.lists(
    st.one_of(
        st.tuples(st.just("add"), st.sampled_from([AND, BUT, THOUGH, SANG, replace(SANG, senses=(REASON,))])),
        st.tuples(
            st.sampled_from(["remove", "resense", "review", "reopen", "undo", "merge"]), st.integers(0, 80)
        ),
    ),
    max_size=7,
)


def carry_out(path, edits, lead):
    with opened(path) as db:
        for verb, what in edits:
            talk = talk_of(db)
            item = talk.relations[what % len(talk.relations)] if talk.relations and verb != "add" else None
            if verb == "add":
                annotated_talk(db, what)
            elif verb == "remove" and item:
                annotating.remove(db, talk, item)
            elif verb == "resense" and item:
                annotating.save(db, talk, item, replace(item.relation, senses=(CONTRAST,)), "Edit")
            elif verb == "review":
                annotating.mark_reviewed(db, talk, what)
            elif verb == "reopen":
                annotating.reopen(db, talk, (what, what + 1))
            elif verb == "undo":
                history.undo(db)
            elif verb == "merge":
                with opened(lead) as receiving:
                    merging.merge(receiving, [path])


def dump(path):
    with closing(sqlite3.connect(path)) as raw:
        return list(raw.iterdump())


@pytest.mark.slow
@settings(max_examples=10)
@given(EDITS, EDITS)
def test_merging_is_idempotent_and_its_order_does_not_matter(first, second):
    with TemporaryDirectory() as name:
        lead, ada, bo = handed_out(name)
        other = shutil.copy(lead, Path(name, "other"))
        # Only one of the two projects takes in versions on the way.
        carry_out(ada, first, lead)
        carry_out(bo, second, lead)
        outcomes = []
        for path, order in ((lead, (ada, bo)), (other, (bo, ada))):
            with discotool.Project(path) as project:
                for one in order:
                    project.merge(one)
                once = dump(path)
                assert project.merge(*order)["documents"] == 0
                assert dump(path) == once
            assert layers(path) == layers(ada) | layers(bo)
            with opened(path) as db:
                cases = (case for work in annotated_documents(db) for case in work.cases)
                outcomes.append(
                    sorted((case.differences, sorted(v.uuid for v in case.given)) for case in cases)
                )
        assert outcomes[0] == outcomes[1]
