"""Pressing Import does not make the window wait for what the preview has read."""

from threading import current_thread, main_thread

from discotool.project.importing import previewing


def test_files_that_the_preview_has_read_are_not_read_again_in_the_window(
    app, no_network, write, tmp_path, monkeypatch
):
    readers = []
    read = previewing.read_bitext

    def noted(*arguments):
        readers.append(current_thread())
        return read(*arguments)

    monkeypatch.setattr(previewing, "read_bitext", noted)
    app.keys("Ctrl+I")
    dialog = app.dialog
    dialog.project.edit.setText(str(tmp_path / "p"))
    dialog.offer([write("a.en", "It is cold.\n"), write("a.tr", "Hava soğuk.\n")])
    app.wait(dialog.table.rowCount)
    app.press(dialog, "Import")
    app.settle()
    assert app.pair.sides[1].sentence == "Hava soğuk."
    assert readers
    assert main_thread() not in readers
