"""An agreement figure says what it was measured on, and is not given for too few cases."""

import re
from dataclasses import replace

import pytest
from helpers import CONTRAST, RESULT, talk_of
from team_helpers import AND, BUT, LEAD, SANG, annotate, at, folder_with, opened

from discotool.project.file.layers import annotated_documents
from discotool.project.talks import annotating
from discotool.project.team import agreement


def row(output, measure):
    """The cells of the first row on `measure`."""
    return re.split(r"\s{2,}", next(line for line in output.splitlines() if measure in line).strip())


def three(ask, write, **senses):
    first, *others = (folder_with(write, name, given) for name, given in senses.items())
    ask("import", "p", first, "--lang", "en", "--annotator", first.name)
    ask("merge", "p", *others)


def test_the_overlap_of_arguments_is_measured_in_words(team, ask):
    """Of the four arguments, two are alike, one shares 2 words of 3 and 2, and one shares none."""
    team(Ada=[BUT, SANG], Bo=[replace(BUT, arg1=at("stayed in,")), replace(SANG, arg1=at("it was cold"))])
    found = ask("agreement", LEAD)["arguments"]
    assert found == pytest.approx({"n": 8, "exact": 0.5, "overlap": (1 + 1 + 0.8 + 0) / 4})


def test_few_cases_give_no_figure(team, ask, run):
    team(Ada=[AND, BUT], Bo=[AND, BUT])
    output = run("agreement", LEAD).out
    assert "1.000" not in output
    assert row(output, "Relation type")[2:] == ["2", "3", "too few to say", "too few to say"]
    assert ask("agreement", LEAD)["type"] == {"n": 2, "agreement": 1, "kappa": 1}


def test_only_the_sentences_that_both_worked_on_are_counted(team, ask, run):
    team(Ada=[AND, BUT, SANG])
    ask("handout", LEAD, "Bo", "--annotator", "Bo", "--blind")
    annotate("Bo", AND, done=False)
    with opened("Bo") as db:
        annotating.mark_reviewed(db, talk_of(db), 0)
    ask("merge", LEAD, "Bo")
    assert "Ada and Bo were compared on 1 of the 3 sentences of 1 document" in run("agreement", LEAD).out
    assert ask("agreement", LEAD)["sentences"] == 1


def test_each_figure_has_its_scope(ask, write, run):
    senses = [RESULT, CONTRAST] * 10
    three(ask, write, Ada=senses, Bo=senses)
    assert row(run("agreement", "p").out, "Sense, level 2")[2:] == ["20", "20", "1.000", "1.000"]
    with opened("p") as db:
        measures = {
            measure.title: measure for measure in agreement.agreement(db, annotated_documents(db)).overall
        }
    assert str(measures["Sense, level 2"].figures["kappa"]) == "Kappa 1.000 on 20 relations in 20 sentences"


def test_small_pairs_do_not_add_up_to_a_figure(ask, write, run):
    senses = [RESULT, CONTRAST] * 4
    three(ask, write, Ada=senses, Bo=senses, Cem=senses)
    assert "1.000" not in run("agreement", "p").out


def test_a_pair_with_too_few_cases_stays_out_of_the_average(ask, write, run):
    senses = [RESULT, CONTRAST] * 10
    three(ask, write, Ada=senses, Bo=senses, Cem=[CONTRAST, RESULT, *[None] * 18])
    assert row(run("agreement", "p").out, "Sense, level 2")[:6] == [
        *("Average", "Sense, level 2", "20", "20"),
        *("1.000", "1.000"),
    ]
