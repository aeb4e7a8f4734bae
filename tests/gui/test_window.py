"""The window with its dialogs, the download and the worker."""

import psutil
from helpers import connectives, sample, shown
from PySide6.QtWidgets import QProgressBar

import discotool
from discotool.project.importing.demo import create_demo


def test_the_whole_loop_by_keyboard(app, encoder, tmp_path):
    app.keys("Ctrl+I")
    dialog = app.dialog
    dialog.source.edit.setText(str(sample("en")))
    dialog.target.edit.setText(str(sample("tr")))
    dialog.project.edit.setText(str(tmp_path / "talk"))
    app.wait(lambda: dialog.table.rowCount() == 40)
    assert dialog.table.item(39, 1).text() == "Teşekkür ederim."
    app.press(dialog, "Import")
    app.settle()
    app.activate()
    accepted = []
    for _ in range(30):
        app.wait(lambda: not app.pair.unread)
        accepted += [mark for mark in app.cursor.marks if mark.side == 1 and not mark.tentative]
        app.keys("Return")
    app.wait(lambda: app.view.retrain.button.text() == "Retrain tr: 30 new sentences")

    app.keys("Ctrl+R")
    app.wait(lambda: "tr v1 is now in use" in app.window.notice.text)
    app.settle()
    assert {mark.origin for mark in app.pair.sides[1].suggestions} <= {"tr v1"}
    app.keys("Ctrl+5")
    assert "in use" in [app.view.models.versions.table.item(row, 2).text() for row in range(3)]
    app.keys("Ctrl+E")
    app.press(app.dialog, "Export")
    app.settle()

    exported = tmp_path / "talk-disrpt" / "tur.pdtb.talk_train.conllu"
    assert len(connectives(exported)) == sum(len(mark.span) for mark in accepted) > 10
    with discotool.Project(tmp_path / "again.discotool", create=True) as again:
        again.import_files(exported.parent, lang="tr")
        again.export(tmp_path / "again")
    assert connectives(tmp_path / "again" / "tur.pdtb.again_train.conllu") == connectives(exported)


def test_files_of_unequal_length_keep_the_import_dialog_open(app, write, tmp_path):
    app.keys("Ctrl+I")
    dialog = app.dialog
    dialog.source.edit.setText(str(write("a.en.txt", "x\n" * 100)))
    dialog.target.edit.setText(str(write("a.tr.txt", "y\n" * 99)))
    dialog.project.edit.setText(str(tmp_path / "p"))
    app.press(dialog, "Import")
    assert "has 100 lines" in dialog.message.text() and "has 99" in dialog.message.text()
    assert dialog.isVisible() and not list(tmp_path.glob("*.discotool"))


def test_without_a_network_the_window_says_why_and_marking_by_hand_works(app, no_network):
    app.open(create_demo())
    app.wait(lambda: "could not be downloaded" in app.view.models_notice.text)
    app.keys("C", "Return", "P")
    assert (app.pair.status, shown(app.pair)) == ("reviewed", [("Six", None, None)])
    app.press(app.view.models_notice, "multilingual BERT (0.7 GB)")
    app.wait(lambda: app.view.models_notice.text.startswith("multilingual BERT (0.7 GB) could not"))


def test_a_cancelled_download_is_not_started_again_unasked(app, slow_hub):
    path = create_demo()
    app.open(path)
    app.wait(lambda: "LaBSE (1.9 GB)" in app.view.models_notice.text)
    app.wait(lambda: any(bar.value() > 0 for bar in app.window.tasks.findChildren(QProgressBar)))
    app.press(app.window.tasks, "Stop")
    assert "cancelled" in app.view.models_notice.text
    app.window.close_project()
    app.open(path).settle()
    assert "not on this computer yet" in app.view.models_notice.text


def test_a_killed_worker_loses_nothing_and_can_be_restarted(app, encoder):
    app.open(create_demo())
    app.wait(lambda: app.view.scheduler.worker.pid)
    app.keys("C")
    psutil.Process(app.view.scheduler.worker.pid).kill()
    app.wait(lambda: "Your work is saved" in app.view.models_notice.text)
    app.press(app.view.models_notice, "Restart")
    app.settle()
    assert app.pair.sides[0].accepted
    app.keys("N", "N")
    assert shown(app.pair)[0][:2] == ("But", "Ama")
