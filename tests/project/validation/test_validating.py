"""The command, mends and dismissals, and what becomes of them in a team and in a release."""

import json
import shutil
from dataclasses import replace

import pytest
from flawed_talk import AND, BUT, NIGHT, SO, TEXT, pdtb_project, rules_of
from helpers import RESULT, talk_of
from team_helpers import annotate, change, correct, opened, rule, undo

import discotool
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.spans import span_text
from discotool.project.file import annotators
from discotool.project.validation import deciding
from discotool.project.validation.validating import Validator

PUNCTUATION, BROAD = "connective-punctuation", "broad-sense"


@pytest.fixture
def flawed(tmp_path):
    path = pdtb_project(tmp_path, TEXT, [SO, BUT, AND, NIGHT])
    with discotool.Project(path) as project:
        project.validate(off="missing-relation")
    return path


@pytest.fixture
def team(tmp_path):
    """The lead's project, and a hand-out each for Ada and Bo."""
    lead, ada, bo, text = (tmp_path / name for name in ("lead", "Ada", "Bo", "talk.txt"))
    text.write_text(TEXT, encoding="utf-8")
    with discotool.Project(lead, create=True) as project:
        project.import_files(text, lang="en")
        for path in (ada, bo):
            project.hand_out(path, annotator=path.name)
    return lead, ada, bo


def of_rule(problems, name):
    return [problem for problem in problems if problem.rule == name]


def dismiss(path, name, reason="As meant"):
    with opened(path) as db:
        deciding.dismiss(db, of_rule(Validator(db).validate().problems, name)[:1], reason)


def restore(path):
    with opened(path) as db:
        deciding.restore(db, Validator(db).validate().dismissed)


def merge(path, *others):
    with discotool.Project(path) as project:
        return project.merge(*others)["warnings"]


def test_the_command_lists_the_problems_and_fails_on_an_error(run, flawed):
    outcome = run("validate", flawed, "--json", "--by", "split")
    report = json.loads(outcome.out)
    assert (outcome.status, report["levels"], report["off"]) == (
        1,
        {"error": 1, "warning": 3},
        ["missing-relation"],
    )
    assert report["problems"][0] == {
        "rule": "equal-arguments",
        "level": "error",
        "document": "talk",
        "document_id": 1,
        "span": [list(AND.signal[0])],
        "message": "Arg1 and Arg2 are the same words",
    }
    assert report["groups"]["train"]["rules"] == report["rules"]
    outcome = run("validate", flawed)
    assert "error: equal-arguments: Arg1 and Arg2 are the same words: " in outcome.out
    assert "1 error and 3 warnings in 4 relations" in outcome.err
    assert run("validate", flawed, "--off", "equal-arguments").status == 0
    assert run("validate", flawed, "--on", "equal-arguments").status == 1
    assert "There is no rule “typo”" in run("validate", flawed, "--off", "typo").err


def test_the_filters_of_stats_choose_the_documents(ask, write, flawed):
    ask("import", flawed, write("other.txt", "Nothing is wrong here."), "--lang", "en", "--split", "dev")
    assert ask("validate", flawed, "--split", "dev")["problems"] == []
    assert len(rules_of(flawed, documents=["talk"])) == 4


def test_all_cases_of_a_rule_are_mended_in_one_step(flawed):
    with opened(flawed) as db:
        listed = Validator(db).validate().problems
        assert deciding.mend(db, of_rule(listed, PUNCTUATION)).name == "Mend 2 problems"
        talk = talk_of(db)
        assert [span_text(item.relation.signal, TEXT) for item in talk.relations][:2] == ["so", "but"]
        with pytest.raises(DiscotoolError, match="has changed after it was listed"):
            deciding.mend(db, of_rule(listed, PUNCTUATION))
        with pytest.raises(DiscotoolError, match="No one mend"):
            deciding.mend(db, of_rule(listed, BROAD))
    undo(flawed)
    assert rules_of(flawed).count(PUNCTUATION) == 2


def test_deleting_a_copy_leaves_the_relation_and_rejects_nothing(tmp_path):
    with opened(pdtb_project(tmp_path, TEXT, [SO, SO])) as db:
        deciding.mend(db, of_rule(Validator(db).validate().problems, "duplicate"))
        assert (len(talk_of(db).relations), talk_of(db).refused) == (1, frozenset())


def test_a_validator_that_is_kept_follows_every_change(flawed):
    with opened(flawed) as db:
        validator = Validator(db)
        db.subscribe(validator.notice)
        deciding.mend(db, of_rule(validator.validate().problems, PUNCTUATION)[:1])
        assert validator.validate() == Validator(db).validate()
        undo(flawed)
        validator.notice(db.catch_up())
        assert len(of_rule(validator.validate().problems, PUNCTUATION)) == 2


def test_only_a_warning_can_be_dismissed_and_only_with_a_reason(flawed):
    with pytest.raises(DiscotoolError, match="An error cannot be dismissed"):
        dismiss(flawed, "equal-arguments")
    with pytest.raises(DiscotoolError, match="Say why"):
        dismiss(flawed, BROAD, " ")


def test_a_dismissal_survives_corrections_but_hides_no_other_fault(flawed):
    dismiss(flawed, BROAD, "Nothing finer fits")
    correct(flawed, "It rained", "Yesterday it poured")
    correct(flawed, "Night", "Darkness")
    with discotool.Project(flawed) as project:
        (dismissed,) = project.validate()["dismissed"]
    assert (dismissed["rule"], dismissed["reason"]) == (BROAD, "Nothing finer fits")
    undo(flawed, 2)
    assert rules_of(flawed, "dismissed") == [BROAD]
    change(flawed, NIGHT, senses=("Temporal",))
    assert (BROAD in rules_of(flawed), rules_of(flawed, "dismissed")) == (True, [])


def test_the_gold_is_validated_without_its_disputes_or_else_one_layer(team):
    lead, ada, bo = team
    annotate(ada, SO, NIGHT, done=False)
    annotate(bo, SO, replace(NIGHT, senses=(RESULT,)), done=False)
    merge(lead, ada, bo)
    assert (rules_of(lead), rules_of(lead, annotator="Ada")) == ([PUNCTUATION], [PUNCTUATION, BROAD])
    with opened(lead) as db:
        with pytest.raises(DiscotoolError, match="Nothing was mended"):
            deciding.mend(db, Validator(db).validate().problems)
        annotators.work_as(db, "gold")
        deciding.mend(db, Validator(db).validate().problems)
    assert (rules_of(lead), rules_of(lead, annotator="Bo")) == ([], [PUNCTUATION])


def test_a_dismissal_comes_back_from_a_hand_out_and_survives_adjudication(team):
    lead, ada, bo = team
    annotate(ada, NIGHT, done=False)
    annotate(bo, replace(NIGHT, senses=(RESULT,)), done=False)
    dismiss(ada, BROAD)
    correct(ada, "It rained", "It poured down")
    assert "dismisses 1 of the warnings" in " ".join(merge(lead, ada, bo))
    with opened(lead) as db:
        moved = NIGHT.with_spans_moved(lambda span: tuple((start + 5, end + 5) for start, end in span))
        assert span_text(moved.arg2, talk_of(db).text) == "Night fell early"
    rule(lead, moved, "Ada")
    with discotool.Project(lead) as project:
        report = project.validate()
        assert (report["problems"], report["dismissed"][0]["by"]) == ([], "Ada")
        project.hand_out(lead.with_name("Cy"), annotator="Cy", check="gold")
        project.hand_out(lead.with_name("Di"), annotator="Di", blind=True)
    assert rules_of(lead.with_name("Cy"), "dismissed") == [BROAD]
    annotate(lead.with_name("Di"), moved, done=False)
    assert rules_of(lead.with_name("Di")) == [BROAD]
    restore(lead.with_name("Cy"))
    merge(lead, lead.with_name("Cy"))
    merge(lead, ada)
    assert rules_of(lead) == [BROAD]


def test_an_undone_dismissal_leaves_the_lead_and_an_older_copy_does_not_bring_it_back(team):
    lead, ada, _ = team
    annotate(ada, NIGHT, done=False)
    dismiss(ada, BROAD)
    older = shutil.copy(ada, ada.with_name("older"))
    merge(lead, ada)
    undo(ada)
    for file in (ada, older):
        merge(lead, file)
        assert rules_of(lead) == [BROAD]
    undo(ada, redo=True)
    merge(lead, ada)
    assert rules_of(lead) == []
    undo(lead)
    assert rules_of(lead) == [BROAD]


def test_a_rule_that_is_turned_off_travels_both_ways(ask, team):
    lead, ada, _ = team
    ask("validate", lead, "--off", BROAD)
    ask("handout", lead, "Cy", "--annotator", "Cy", "--blind")
    assert ask("validate", "Cy")["off"] == [BROAD]
    ask("validate", lead, "--on", BROAD)
    ask("validate", ada, "--off", "unsure")
    assert merge(lead, lead.with_name("Cy"), ada) == [f"{ada} turns the rule “unsure” off."]
    assert ask("validate", lead)["off"] == ["unsure"]
    ask("handout", lead, "Cy-2", "--annotator", "Cy", "--blind")
    ask("merge", "Cy", "Cy-2")
    assert ask("validate", "Cy")["off"] == ["unsure"]


def test_a_release_warns_of_errors_and_its_card_has_the_counts(ask, flawed, tmp_path):
    dismiss(flawed, BROAD)
    warnings = ask("export", flawed, "out", "--format", "release")["warnings"]
    assert (
        "The release has 1 error (1 equal-arguments), and its card says so. Run “discotool validate”"
        in " ".join(warnings)
    )
    card = " ".join((tmp_path / "out" / "README.md").read_text(encoding="utf-8").split())
    assert "found 1 error and 2 warnings" in card and "turned off: missing-relation" in card
    assert "| broad-sense | warning | A sense above the scheme's leaves | 0 | 1 |" in card
