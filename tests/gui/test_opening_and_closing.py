"""Where a new project goes and whose it is, and that nothing runs on after one is closed."""

import threading
from pathlib import Path

import pytest
from helpers import CONTRAST, Script, parallel_project, sample
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from discotool.project.file import annotators
from discotool.project.importing.demo import create_demo

pytestmark = pytest.mark.usefixtures("no_network")


@pytest.mark.parametrize("workspace", range(1, 10))
def test_nothing_reads_a_project_after_it_is_closed(app, tmp_path, monkeypatch, workspace):
    script = Script({"but": CONTRAST, "ama": CONTRAST}, {"but": "ama"})
    with parallel_project(tmp_path, "sad but true", "üzücü ama doğru", script) as db:
        pass
    view = app.open(db.path).view
    app.keys(f"Ctrl+{workspace}")
    controllers = [part.controller for part in (view.pairs, view.talk, view.groups, view.adjudicate)]

    def answer():
        for part in (view.scheduler, view.trainer, *controllers):
            part.changed.emit()

    # As if jobs had just answered from their threads, and every timer were due.
    thread = threading.Thread(target=answer)
    thread.start()
    thread.join()
    timers = [timer for part in (view, *controllers) for timer in part.findChildren(QTimer)]
    app.window.close_project()
    used = []
    for name in ("read", "write"):
        monkeypatch.setattr(view.project.store, name, lambda name=name: used.append(name))
    for timer in timers:
        timer.start(0)
    QApplication.processEvents()
    app.settle()
    assert used == []


def test_a_note_that_is_being_typed_is_saved_when_the_project_closes(app, tmp_path):
    with parallel_project(tmp_path, "sad but true", "üzücü ama doğru", Script({"but": CONTRAST})) as db:
        pass
    app.open(db.path).keys("M")
    app.type("ask")
    app.keys("Ctrl+W")
    assert [mark.note for mark in app.open(db.path).cursor.marks] == ["ask"]


def test_the_name_typed_for_a_new_project_is_its_annotators(app, tmp_path):
    app.keys("Ctrl+I")
    dialog = app.dialog
    dialog.source.edit.setText(str(sample("en")))
    dialog.project.edit.setText(str(tmp_path / "bees"))
    dialog.annotator.setText("Ayşe Kaya")
    app.wait(dialog.table.rowCount)
    app.press(dialog, "Import")
    app.settle()
    assert annotators.current(app.view.project) == "Ayşe Kaya"


def test_a_new_project_is_proposed_in_a_folder_of_its_own_in_the_home_folder(app, tmp_path, monkeypatch):
    proposed = []

    def ask(parent, title, path, *_, **__):
        proposed.append(Path(path))
        return "", ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", ask)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    with monkeypatch.context() as patch:
        patch.delenv("DISCOTOOL_HOME")
        app.keys("Ctrl+N")
    assert (
        proposed == [tmp_path / "discotool-projects" / "corpus-1.discotool"] and proposed[0].parent.is_dir()
    )


def test_the_demo_lies_in_that_folder_too_so_that_its_exports_can_be_found(app):
    app.open(create_demo())
    app.keys("Ctrl+E")
    assert app.dialog.folder.path.parent.name == "discotool-projects"
    app.dialog.reject()


def test_an_import_proposes_its_project_in_that_folder_too(app):
    app.keys("Ctrl+I")
    assert app.dialog.project.path.parent.name == "discotool-projects"
    app.dialog.reject()
