"""What a hand-out holds; checking, feedback and guidelines; and figures from cycle to cycle."""

from dataclasses import replace
from pathlib import Path

import pytest
from helpers import CONJUNCTION, CONTRAST, REASON, RESULT, record, talk_of, tok
from team_helpers import (
    AND,
    BUT,
    CONCESSION,
    DENIED,
    LEAD,
    SANG,
    THOUGH,
    annotate,
    change,
    correct,
    folder_with,
    gold_senses,
    layers,
    opened,
    rule,
)

import discotool
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.team.guidelines import Guidelines
from discotool.project.file.layers import annotations_of
from discotool.project.file.opening import get_setting
from discotool.project.talks import annotating
from discotool.project.team import adjudicating, guidelines

ANSWERS = b"B-conn", b"B-Conn", b"Conn=", b"Contingency.Cause.Result", b"Explicit", b"SECRET"


@pytest.fixture
def annotated(ask, write):
    """Paths to import, by format. Each has the gold “so”, and SECRET wherever a remark can stand."""
    write("pdtb/raw/t.txt", "It rained so we left.\n")
    write("pdtb/ann/t.txt", record("Explicit", "10..12", RESULT, "0..9", "13..20") + "SECRET")
    write("pdtb/comment/t.txt", "Explicit|10..12|0..9|13..20=SECRET\n")
    ask("import", "source", "pdtb", "--lang", "en")
    files = ask("export", "source", "disrpt")["files"]
    plain = tok("It rained *so we left .")
    remarked = plain.replace("\n1\t", "\n# gold = SECRET\n1\t").replace(
        "Conn=B-conn", "Discourse=SECRET|Conn=B-conn"
    )
    return {
        "pdtb": "pdtb",
        "rels": files[2],
        "conllu": write("a.conllu", remarked),
        "tok": write("b.tok", plain),
        "2021": write("c.conllu", plain.replace("Conn=B-conn", "Seg=B-Conn").replace("Conn=O", "_")),
    }


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["pdtb", "rels", "conllu", "tok", "2021"])
@pytest.mark.parametrize("how", [(), ("--as-suggestions",)])
def test_no_answer_is_anywhere_in_the_bytes_of_a_blind_hand_out(annotated, ask, kind, how):
    ask("import", "p", annotated[kind], "--lang", "en", *how)
    with discotool.Project("p") as project:
        project.lexicon("en", default=("so", RESULT))
    assert any(answer in Path("p").read_bytes() for answer in ANSWERS)
    ask("handout", "p", "blind", "--annotator", "Ada", "--blind")
    assert [answer for answer in ANSWERS if answer in Path("blind").read_bytes()] == []
    if not how:
        ask("handout", "p", "seeing", "--annotator", "Ada")
        assert not any(answer in Path("seeing").read_bytes() for answer in (b"Conn=", b"B-Conn", b"SECRET"))


def test_a_talk_opens_in_talk_and_parallel_lines_in_pairs(team, ask, write):
    ask(
        "import",
        "lines",
        write("a.txt", "So we left.\nBye.\n"),
        write("b.txt", "Yani gittik.\nEyvallah.\n"),
        "--lang",
        "en,tr",
    )
    for project, wanted in ((LEAD, "talk"), ("lines", "pairs")):
        ask("handout", project, wanted, "--annotator", "Ada")
        with opened(wanted) as db:
            assert get_setting(db, "workspace") == wanted


def test_work_is_blind_only_if_all_of_it_was_done_in_blind_files(team, ask, run):
    def blind():
        return ask("agreement", LEAD)["pairs"][0]["blind_each"]

    ask("annotator", LEAD, "Ada")
    annotate(LEAD, SANG, done=False)
    ask("annotator", LEAD, "Lead")
    ask("handout", LEAD, "never returned", "--annotator", "Bo")
    team(Ada=[AND], Bo=[AND])
    assert blind() == [0, 1] and "0 blind for Ada and 1 for Bo" in run("agreement", LEAD).out
    ask("annotator", LEAD, "Bo")
    change(LEAD, AND, senses=(REASON,))
    assert blind() == [0, 0]


def test_a_checkers_changes_come_to_adjudicate_also_where_the_gold_was_ruled(team, ask, run):
    team(Ada=[AND, BUT, SANG], Bo=[AND, DENIED, SANG])
    assert "Adjudicate first" in run("handout", LEAD, "Cem", "--annotator", "Cem", "--check").err
    rule(LEAD, BUT, "Ada")
    ask("annotator", LEAD, "gold")
    annotate(LEAD, THOUGH)
    assert ask("handout", LEAD, "Cem", "--annotator", "Cem", "--check")["to_check"] == 4
    assert ask("merge", LEAD, "Cem")["added"] == 0
    change("Cem", BUT, senses=(RESULT,))
    change("Cem", THOUGH)
    change("Cem", SANG)
    assert "checked 2 cases of the gold" in ask("merge", LEAD, "Cem")["warnings"][0]
    assert ask("adjudicate", LEAD)["disputed"] == 3
    assert [pair["annotators"] for pair in ask("agreement", LEAD)["pairs"]] == [["Ada", "Bo"]]
    assert gold_senses(LEAD, prefer="Cem") == [CONJUNCTION, RESULT]
    rule(LEAD, BUT, "Cem")
    rule(LEAD, SANG, "Ada")
    with opened(LEAD) as db:
        (work,) = annotations_of(db, [1])
        (case,) = work.gold()[1]
        adjudicating.rule(db, work, case, case.gold)
    ask("merge", LEAD, "Cem")
    assert gold_senses(LEAD) == [CONJUNCTION, RESULT, CONCESSION, RESULT]


def test_one_annotators_work_can_be_checked(team, ask, run):
    team(Ada=[AND, BUT])
    assert (
        "cannot be blind"
        in run("handout", LEAD, "Cem", "--annotator", "Cem", "--check", "Ada", "--blind").err
    )
    assert "has work on talk" in run("handout", LEAD, "Cem", "--annotator", "Ada", "--check").err
    ask("handout", LEAD, "Cem", "--annotator", "Cem", "--check", "ada")
    annotate("Cem", SANG)
    ask("merge", LEAD, "Cem")
    assert [ask("adjudicate", LEAD)[key] for key in ("agreed", "disputed")] == [2, 1]


def rulings(path):
    with opened(path) as db:
        cases = [case for case in annotations_of(db, [1])[0].cases if case.ruling]
    return [
        (bool(case.given), case.gold and case.gold.relation.senses, case.ruling.reason, case.ruling.by)
        for case in cases
    ]


def test_feedback_has_the_rulings_on_ones_own_work_and_goes_into_ones_own_file(team, ask, run):
    team(Ada=[AND, BUT, SANG], Bo=[AND, replace(DENIED, note="SECRET"), THOUGH])
    assert "no feedback" in run("feedback", LEAD, "notes", "--annotator", "Ada").err
    rule(LEAD, BUT, "Bo", "An expectation is denied.")
    rule(LEAD, THOUGH, "Bo")
    rule(LEAD, SANG, None, "No link.")
    ask("adjudicate", LEAD, "--agreed")
    ask("guidelines", LEAD, CONTRAST, "--text", "Only without an expectation.")
    assert ask("feedback", LEAD, "notes", "--annotator", "Ada")["rulings"] == 3
    wanted = [
        (True, (CONCESSION,), "An expectation is denied.", "Lead"),
        (False, (CONCESSION,), "", "Lead"),
        (True, None, "No link.", "Lead"),
    ]
    assert rulings("notes") == wanted and b"SECRET" not in Path("notes").read_bytes()
    assert "is blind" in run("merge", "Bo", "notes").err
    ask("merge", "Ada", "notes")
    assert rulings("Ada") == wanted and CONTRAST in ask("guidelines", "Ada")["guidelines"]
    assert "are feedback" in run("adjudicate", "Ada", "--agreed").err

    rule(LEAD, BUT, "Ada", "On second thought, no.")
    before = layers(LEAD)
    assert ask("merge", LEAD, "Ada", "notes")["documents"] == 0 and layers(LEAD) == before
    assert ask("agreement", LEAD)["pairs"][0]["blind"] == 1
    ask("feedback", LEAD, "more", "--annotator", "Ada")
    ask("merge", "Ada", "more")
    assert rulings("Ada") == [(True, (CONTRAST,), "On second thought, no.", "Lead"), *wanted[1:]]
    change("Ada", AND, senses=(REASON,))
    assert "The gold stays" in ask("merge", LEAD, "Ada")["warnings"][0]
    assert ask("agreement", LEAD)["pairs"][0]["blind_each"] == [0, 1]


def test_feedback_brings_the_corrections_made_since(team, ask):
    team(Ada=[BUT], Bo=[DENIED])
    rule(LEAD, BUT, "Bo")
    correct(LEAD, "rained", "was raining")
    ask("feedback", LEAD, "notes", "--annotator", "Ada")
    merged = ask("merge", "Ada", "notes")
    assert (merged["corrections"], merged["questions"]) == (1, [])
    assert layers("Ada") == layers("notes") and ask("merge", LEAD, "Ada", "notes")["documents"] == 0


def test_feedback_holds_all_the_annotators_documents_and_ends_blindness_only_where_it_rules(team, ask, write):
    for name in ("agreed", "unbegun", "not theirs"):
        ask("import", LEAD, write(f"{name}.txt", f"It is {name} and we know."), "--lang", "en")
    for name, relation in (("Ada", BUT), ("Bo", DENIED)):
        ask("handout", LEAD, name, "--annotator", name, "--blind", "--documents", "talk", "agreed", "unbegun")
        annotate(name, relation)
        with opened(name) as db:
            annotating.mark_reviewed(db, talk_of(db, 2), 0)
    ask("merge", LEAD, "Ada", "Bo")
    rule(LEAD, BUT, "Bo")
    assert ask("feedback", LEAD, "notes", "--annotator", "Ada")["documents"] == 3
    held = [(row["name"], row["reviewed"]) for row in ask("documents", "notes")["documents"]]
    assert held == [("talk", 3), ("agreed", 1), ("unbegun", 0)]
    assert ask("feedback", LEAD, "some", "--annotator", "Ada", "--documents", "talk")["documents"] == 1

    ask("merge", "Ada", "notes")
    annotate("Ada", AND, done=False)
    with opened("Ada") as db:
        annotating.reopen(db, talk_of(db, 2), (0, 1))
        annotating.mark_reviewed(db, talk_of(db, 2), 0)
    ask("merge", LEAD, "Ada")
    assert ask("agreement", LEAD)["pairs"][0]["blind_each"] == [1, 2]


def test_every_sense_comes_with_an_example():
    for sense in default_scheme().definitions:
        (example,) = Guidelines({}, []).examples(sense)
        assert example.relation.arg1 and example.relation.arg2 and not set("[]{}") & set(example.text)


def test_guidelines_go_with_hand_outs_but_give_no_answers_away(team, ask, run, write):
    annotate(LEAD, BUT)
    ask("import", LEAD, write("other.txt", "It snowed. We skied."), "--lang", "en")
    ask("guidelines", LEAD, CONTRAST.lower(), "--text", "Both sides share a point.")
    with opened(LEAD) as db:
        for wanted in ("Pin", "Unpin", "Pin"):
            assert guidelines.toggle_pin(db, 1, talk_of(db).relations[0].relation).name.startswith(wanted)
    for name, pinned in (("talk", 0), ("other", 1)):
        ask("handout", LEAD, f"{name}.discotool", "--annotator", "Ada", "--documents", name, "--blind")
        own = ask("guidelines", f"{name}.discotool")["guidelines"][CONTRAST]
        assert (own["text"], len(own["examples"])) == ("Both sides share a point.", 1 + pinned)
    assert own["examples"][0] == "It rained and we stayed in, but we were glad even though it was cold."
    assert "lead's project" in run("guidelines", "other.discotool", CONTRAST, "--text", "Mine").err
    assert "is not a sense" in run("guidelines", LEAD, "Nonsense").err
    for _ in range(4):
        ask("undo", LEAD)
    assert ask("guidelines", LEAD)["guidelines"] == {}


def test_figures_can_be_narrowed_and_followed_from_cycle_to_cycle(ask, run, write):
    cycles = {
        "2": ([RESULT, CONTRAST] * 2, [RESULT, RESULT, CONTRAST, CONTRAST]),
        "10": ([RESULT, CONTRAST, RESULT],) * 2,
    }
    for number, (cycle, (ada, bo)) in enumerate(cycles.items(), start=1):
        ask("import", "p", folder_with(write, f"{cycle}/Ada", ada), "--lang", "en", "--annotator", "Ada")
        ask("merge", "p", folder_with(write, f"{cycle}/Bo", bo), "--annotator", "Bo")
        ask("documents", "p", number, "--set", f"cycle={cycle}", "--split", ("train", "test")[number - 1])
    groups = ask("agreement", "p", "--by", "cycle")["groups"]
    assert [(cycle, own["sense2"]["kappa"]) for cycle, own in groups.items()] == [("2", 0), ("10", 1)]
    for narrowing in (("--where", "cycle=10"), ("--split", "test"), ("--documents", "2")):
        assert ask("agreement", "p", *narrowing)["sense2"] == {"n": 3, "agreement": 1, "kappa": 1}
        found = ask("stats", "p", *narrowing)
        assert (found["documents"], found["sentences"], sum(found["queue"].values()), found["relations"]) == (
            1,
            3,
            3,
            3,
        )
        assert found["gold"]["shares"]["senses"] == pytest.approx({RESULT: 2 / 3, CONTRAST: 1 / 3})
    assert "66.7%" in run("stats", "p", "--split", "test").out
    with discotool.Project("p") as project:
        assert {key: own["relations"] for key, own in project.stats(by="split")["groups"].items()} == {
            "train": 2,
            "test": 3,
        }
        assert project.stats(where={"role": "original", "cycle": 2})["documents"] == 1
    assert "No document has “cylce”" in run("stats", "p", "--by", "cylce").err
    assert "No document has cycle 3" in run("agreement", "p", "--where", "cycle=3").err
