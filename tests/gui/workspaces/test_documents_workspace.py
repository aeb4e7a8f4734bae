"""The Documents workspace, and how the other workspaces follow it."""

import pytest
from helpers import RESULT, Script, parallel_project, sample
from PySide6.QtCore import Qt

import discotool


@pytest.fixture
def lead(app, tmp_path):
    # Ten documents of a hundred lines.
    source, target = (
        "\n".join(f"{n} {word} x" if n % 101 else "" for n in range(1010)) for word in ("so", "yani")
    )
    with parallel_project(tmp_path, source, target, Script({"so": RESULT}, {"so": "yani"})) as db:
        pass
    app.open(db.path).keys("Ctrl+8")
    return app


def column(app, key):
    return [getattr(one, key) for one in app.view.documents.table.rows]


def fill(app, *texts):
    app.wait(lambda: app.dialog)
    app.dialog.activateWindow()
    app.bot.waitUntil(app.dialog.isActiveWindow)
    for number, text in enumerate(texts):
        app.keys(*["Tab"][:number])
        app.type(text)
    app.keys("Return")
    app.wait(lambda: not app.dialog)
    app.activate()


def test_rename_metadata_filter_and_sort_by_keys(lead):
    table = lead.view.documents.table
    lead.keys("F2")
    fill(lead, "<b>first</b>")
    lead.keys("Shift+Down", "Shift+Down", "M")
    fill(lead, "speaker", "Ada")
    assert (column(lead, "name")[0], len(table.chosen)) == ("<b>first</b>", 3)
    lead.keys("Ctrl+F")
    lead.type("ada en")
    assert column(lead, "id") == [1, 3]
    table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    assert column(lead, "id") == [3, 1]
    lead.keys("Return", "Ctrl+Z")
    assert column(lead, "id") == []


@pytest.mark.slow
def test_every_workspace_follows_a_removal_and_its_undo(lead):
    view = lead.view
    lead.keys("Return")
    assert (view.workspace, view.talk.controller.here.talk.id) == ("talk", 1)
    lead.keys("Ctrl+4")
    lead.type("so")
    lead.keys("Return")
    lead.wait(lambda: len(view.search.table.hits) == 1000 and lead.window.tasks.idle)
    lead.keys("Ctrl+8", "Shift+Down", "Del")
    assert "200 sentences, with no work" in lead.dialog.text.text()
    fill(lead)
    assert (len(column(lead, "id")), len(view.search.table.hits), lead.pair.id) == (18, 900, 101)
    lead.keys("Ctrl+2")
    assert view.talk.controller.here.talk.id == 3
    lead.keys("Ctrl+3")
    assert view.groups.controller.groups[0][1] == 900
    lead.keys("Ctrl+Z")
    assert (view.groups.controller.groups[0][1], len(view.pairs.controller.queue.ids)) == (1000, 1000)


def test_the_corpus_is_split_and_the_table_follows_a_command_from_elsewhere(lead):
    lead.keys("Ctrl+Shift+S")
    fill(lead)
    assert sorted(column(lead, "split")) == ["dev"] * 2 + ["test"] * 2 + ["train"] * 16
    with discotool.Project(lead.view.project.path) as project:
        project.undo()
    lead.wait(lambda: set(column(lead, "split")) == {"train"})


def test_a_wrong_language_is_asked_about_and_its_import_can_be_undone(lead):
    lead.keys("Ctrl+I")
    dialog = lead.dialog
    for letter in "ted-cdb/dev":
        dialog.source.edit.insert(letter)
    assert dialog.source_language.currentText() == ""
    dialog.source_language.setCurrentText("German")
    dialog.source.paths = [sample("zh")]
    dialog.accept()
    assert dialog.message.text().startswith("talk.zh reads as zh, not as de")
    dialog.anyway.click()
    dialog.accept()
    lead.wait(lambda: "de" in column(lead, "language"))
    lead.activate()
    lead.keys("Ctrl+Z")
    assert "de" not in column(lead, "language")


def test_chosen_documents_open_in_pairs(lead):
    lead.keys("Down", "Down", "P")
    assert (lead.view.workspace, lead.view.pairs.controller.queue.ids) == ("pairs", list(range(101, 201)))
