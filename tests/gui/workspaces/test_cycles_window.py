"""A cycle in the window: dealing, the annotator's task, the grid, and reassigning."""

import pytest
from team_helpers import BUT, DENIED, TEXT, annotate


@pytest.fixture(autouse=True)
def no_models(monkeypatch, tmp_path):
    monkeypatch.setenv("DISCOTOOL_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(
        "discotool.gui.services.suggestion_scheduler.SuggestionScheduler.wake", lambda self: None
    )


def test_a_cycle_from_dealing_to_the_disputes(app, ask, write, tmp_path):
    texts = write("talk.txt", TEXT), write("other.txt", "It snowed. We skied.")
    ask("import", "p.discotool", *texts, "--lang", "en", "--annotator", "Lena")
    app.open(tmp_path / "p.discotool")
    app.window.actions_by_id["hand_out"].trigger()
    app.dialog.annotator.setCurrentText("Ada, Bo")
    app.dialog.note.setText("<b>By Friday</b>")
    assert "Bo gets 2 documents, 5 sentences" in app.dialog.message.text()
    app.press(app.dialog, "Write")
    app.settle()
    for name, relation in (("Ada", BUT), ("Bo", DENIED)):
        annotate(f"p-{name}.discotool", relation)
    ask("finish", "p-Bo.discotool", "talk")

    bar = app.open(tmp_path / "p-Ada.discotool").view.task_bar
    app.activate()
    assert (app.view.workspace, bar.message.text()) == ("talk", "<b>By Friday</b>")
    assert bar.text.text().startswith("Ada, cycle 1: annotate all relations. Left: 2 sentences")
    app.keys("Ctrl+Shift+D")
    assert app.said == "Ada has finished talk." and "1 document to finish" in bar.text.text()
    app.press(bar, "Next document")
    assert app.view.talk.controller.here.talk.name == "other"

    ask("merge", "p.discotool", "p-Ada.discotool", "p-Bo.discotool")
    grid = app.open(tmp_path / "p.discotool").view.documents.grid
    app.activate()
    app.keys("Ctrl+8", "G")
    app.settle()
    assert [row[3:] for row in grid.all_rows()] == [
        ["Ada", "Bo", "Adjudication"],
        ["finished, 3 of 3", "finished, 3 of 3", "ready: 1 dispute"],
        ["handed out, 0 of 2", "handed out, 0 of 2", "waiting for Ada, Bo"],
    ]
    grid.setCurrentCell(1, 4)
    app.press(app.view.documents, "Withdraw")
    app.dialog.successors.setText("Cem")
    app.press(app.dialog, "Reassign")
    app.settle()
    assert list(grid.all_rows())[2][4:] == ["withdrawn, 0 of 2", "handed out, 0 of 2", "waiting for Ada, Cem"]
    app.activate()
    app.keys("Up", "A")
    app.settle()
    assert (app.view.workspace, len(app.view.adjudicate.controller.rows)) == ("adjudicate", 1)


def test_a_task_in_one_language_opens_on_its_sentences_and_so_does_the_next(app, ask, write, tmp_path):
    files = []
    for name, english, turkish in (
        ("a", "So we left.", "Yani gittik."),
        ("b", "But it rained.", "Ama yağdı."),
    ):
        ask("import", "p", write(f"{name}.en", english), write(f"{name}.tr", turkish), "--lang", "en,tr")
        options = "--lang", "tr", "--task", "connectives", "--blind"
        files += ask("assign", "p", tmp_path, "--annotators", "Ada", *options)["files"]
    app.open(tmp_path / files[0])
    assert app.view.workspace == "pairs" and app.pair.curated_sides == [1]
    assert [side.text.strip() for side in app.pair.sides] == ["So we left.", "Yani gittik."]
    app.keys("Ctrl+Shift+D")
    app.press(app.view.task_bar, "Add the next")
    app.dialog.files.paths = [files[1]]
    for title in ("Preview", "Merge"):
        app.press(app.dialog, title)
        app.settle()
    assert "brings 1 document to annotate" in app.window.notice.text
    assert [side.text.strip() for side in app.pair.sides] == ["But it rained.", "Ama yağdı."]
    assert app.pair.curated_sides == [1]
