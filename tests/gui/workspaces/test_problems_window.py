"""The lists of problems in Search and in Talk, and the question before a release."""

import pytest
from flawed_talk import AND, BUT, NIGHT, SO, TEXT, pdtb_project, rules_of
from team_helpers import opened

import discotool
from discotool.project.file import annotators
from discotool.project.file.opening import set_setting

PUNCTUATION = "connective-punctuation"
ALL = ["equal-arguments", PUNCTUATION, PUNCTUATION, "broad-sense"]


@pytest.fixture
def flawed(tmp_path, no_network):
    path = pdtb_project(tmp_path, TEXT, [SO, BUT, AND, NIGHT])
    with discotool.Project(path) as project:
        project.validate(off="missing-relation")
    with opened(path) as db:
        set_setting(db, "download declined", True)
    return path


def listed(app):
    app.settle()
    return [problem.rule for problem in app.view.search.problems.table.problems]


def test_the_corpus_is_mended_dismissed_and_opened_by_keyboard(app, flawed):
    app.open(flawed).keys("Ctrl+4", "Ctrl+P")
    assert listed(app) == ALL
    app.keys("Down", "Shift+M")
    assert (listed(app), app.said) == (["equal-arguments", "broad-sense"], "Saved: Mend 2 problems")
    app.keys("D")
    app.dialog.reason.setText("Nothing finer fits")
    app.dialog.accept()
    app.activate()
    assert listed(app) == ["equal-arguments"]
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert listed(app) == ALL
    app.keys("Return")
    assert app.view.talk.isVisible() and app.view.talk.controller.here.relation.signal == AND.signal


def test_a_doubled_key_mends_only_what_was_seen(app, flawed):
    app.open(flawed).keys("Ctrl+4", "Ctrl+P")
    app.settle()
    app.keys("Down", "M")
    app.keys("M", pause=0.02)
    assert listed(app).count(PUNCTUATION) == 1


def test_the_lead_mends_the_gold_and_not_the_annotators_work(app, flawed):
    with opened(flawed) as db:
        annotators.rename(db, "Ada")
        annotators.work_as(db, "Lead")
    app.open(flawed).keys("Ctrl+4", "Ctrl+P")
    assert listed(app) == ALL
    app.keys("Down", "M")
    assert (listed(app).count(PUNCTUATION), annotators.current(app.view.project)) == (1, "gold")
    assert rules_of(flawed, annotator="Ada") == ALL


def test_talk_lists_the_same_problems_and_mends_them(app, flawed):
    app.open(flawed).keys("Ctrl+2", "F4")
    assert app.said.startswith("Choose a problem in the list first")
    app.keys("Ctrl+P")
    table = app.view.talk.lists.problems
    assert [problem.rule for problem in table.rows] == ALL
    app.keys("Down", "F4")
    assert app.view.talk.controller.here.relation.signal == BUT.signal
    app.keys("Down", "F6")
    app.dialog.reason.setText("As meant")
    app.dialog.accept()
    assert [problem.rule for problem in table.rows] == rules_of(flawed) == ALL[:2]
    assert table.current.rule == PUNCTUATION


def test_a_release_with_errors_is_written_only_if_the_lead_says_so(app, flawed, tmp_path):
    def release():
        app.activate()
        app.keys("Ctrl+E")
        app.dialog.format.setCurrentIndex(app.dialog.format.findData("release"))
        app.dialog.folder.edit.setText(str(tmp_path / "out"))
        app.dialog.accept()
        app.settle()
        assert [problem.rule for problem in app.dialog.table.problems] == ["equal-arguments"]

    app.open(flawed)
    release()
    app.dialog.accept()
    assert (listed(app), (tmp_path / "out").exists()) == (["equal-arguments"], False)
    release()
    app.press(app.dialog, "Release anyway")
    app.settle()
    assert (tmp_path / "out" / "README.md").exists()
