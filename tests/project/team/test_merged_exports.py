"""Work that left the project as a PDTB folder does not come back as a second opinion."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import CONTRAST, REASON, RESULT
from team_helpers import AND, BUT, LEAD, SANG, THOUGH, annotate, at, folder_with, gold_senses, layers


@pytest.fixture
def exported(team, ask):
    annotate(LEAD, AND, BUT, THOUGH, done=False)
    ask("export", LEAD, "out", "--format", "pdtb")


def edit(folder):
    (path,) = Path(folder).glob("ann/**/*.txt")
    path.write_text(path.read_text(encoding="utf-8").replace(CONTRAST, REASON), encoding="utf-8")


@pytest.mark.parametrize("how", ["as it is", "moved", "edited"])
def test_an_export_that_is_merged_back_is_not_taken_for_another_annotator(exported, run, how):
    folder = shutil.move("out", "Bo") if how == "moved" else "out"
    if how == "edited":
        edit(folder)
    before = layers(LEAD)
    refusal = run("merge", LEAD, folder).err
    assert "Lead's work" in refusal and "--annotator" in refusal
    assert layers(LEAD) == before


def test_an_export_is_known_by_its_relations_after_it_was_moved_and_edited(team, ask, run):
    more = (replace(SANG, arg1=at(words)) for words in ("It rained", "it was cold"))
    annotate(LEAD, AND, BUT, THOUGH, SANG, *more)
    ask("export", LEAD, "out", "--format", "pdtb")
    edit(shutil.move("out", "Bo"))
    assert "Lead's work" in run("merge", LEAD, "Bo").err


def test_the_folder_that_was_imported_is_not_taken_for_another_annotator(ask, run, write):
    folder = folder_with(write, "corpus", [RESULT, REASON])
    ask("import", "p", folder, "--lang", "en", "--annotator", "Lead")
    assert "Lead's work" in run("merge", "p", folder).err


def test_an_export_under_its_authors_name_brings_only_its_edits(exported, ask):
    before = layers(LEAD)
    ask("merge", LEAD, "out", "--annotator", "Lead")
    assert layers(LEAD) == before
    edit("out")
    assert ask("merge", LEAD, "out", "--take", "all")["changed"] == 1
    assert REASON in gold_senses(LEAD) and layers(LEAD)["Lead"][1] == []


def test_a_deletion_is_offered_in_a_file_that_has_moved_to_a_section(ask, write):
    ask("import", "p", folder_with(write, "in", [RESULT, REASON]), "--lang", "en", "--annotator", "Bo")
    folder_with(write, "out", [RESULT, ""])
    for part in ("raw", "ann"):
        Path("out", part, "train").mkdir()
        shutil.move(Path("out", part, "t.txt"), Path("out", part, "train"))
    assert [asked["kind"] for asked in ask("merge", "p", "out", "--annotator", "Bo")["questions"]] == [
        "deletion"
    ]


def test_an_export_under_another_name_is_a_check_and_gives_no_kappa(exported, ask, run):
    edit("out")
    assert "checker" in ask("merge", LEAD, "out", "--annotator", "Bo")["warnings"][0]
    assert ask("adjudicate", LEAD)["disputed"] == 1
    assert "needs two annotators" in run("agreement", LEAD).err


def test_a_hand_out_that_is_merged_again_under_another_name_gives_no_kappa(team, ask, run):
    team(Ada=[AND, BUT])
    assert "checker" in ask("merge", LEAD, "Ada", "--annotator", "Adda")["warnings"][0]
    assert "needs two annotators" in run("agreement", LEAD).err


def test_texts_that_were_exported_bare_come_back_as_an_annotators_work(team, ask):
    for folder in ("Bo", "done"):
        ask("export", LEAD, folder, "--format", "pdtb")
        if folder == "Bo":
            annotate(LEAD, AND, BUT)
    edit("done")
    shutil.copytree("done/ann", "Bo/ann", dirs_exist_ok=True)
    assert ask("merge", LEAD, "Bo")["annotators"]["Bo"]["added"] == 2
    assert ask("agreement", LEAD)["sense3"]["agreement"] == 0.5
