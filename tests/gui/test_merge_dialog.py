"""The merge dialog shows what a preview found, and names only its own controls."""

from PySide6.QtCore import Qt
from team_helpers import AND, BUT, annotate, correct, handed_out, layers, text_of


def preview(app, *paths):
    app.window.actions_by_id["merge"].trigger()
    dialog = app.dialog
    dialog.files.paths = list(paths)
    app.press(dialog, "Preview")
    app.wait(lambda: dialog.confirm.text() == "Merge" or dialog.message.property("role") == "problem")
    return dialog


def test_a_tick_answers_the_question_that_was_shown_even_if_the_file_has_changed_since(app, tmp_path):
    lead, ada, _ = handed_out(tmp_path)
    annotate(ada, AND)
    for path, words in ((lead, ("content", "chilly")), (ada, ("happy",))):
        for old, new in zip(("glad", "cold"), words, strict=False):
            correct(path, old, new)
    dialog = preview(app.open(lead), ada)
    assert dialog.message.text() == "A merge would change 1 document."
    assert list(dialog.table.all_rows())[1] == ["Ada", 1, 0, 0, 3]
    assert dialog.questions.count() == 1 and "[happy]" in dialog.questions.item(0).text()
    app.bot.keyClick(dialog.files.edit, Qt.Key.Key_Return)
    assert app.dialog is dialog and dialog.focusWidget() is dialog.questions
    dialog.questions.item(0).setCheckState(Qt.CheckState.Checked)
    correct(ada, "cold", "icy")
    app.press(dialog, "Merge")
    app.wait(lambda: app.window.notice.text)
    assert "nothing was merged" in app.window.notice.text and "--" not in app.window.notice.text

    dialog = preview(app, ada)
    (item,) = dialog.questions.findItems("[happy]", Qt.MatchFlag.MatchContains)
    item.setCheckState(Qt.CheckState.Checked)
    app.press(dialog, "Merge")
    app.wait(lambda: "Merged work" in app.window.notice.text)
    assert "happy even though it was chilly" in text_of(lead)


def test_it_asks_whose_work_an_export_is(app, ask, tmp_path):
    lead, _, _ = handed_out(tmp_path)
    ask("annotator", lead, "Lena", "--rename")
    annotate(lead, AND, BUT)
    ask("export", lead, "out", "--format", "pdtb")
    dialog = preview(app.open(lead), tmp_path / "out")
    assert "Lena's work" in dialog.message.text() and "--" not in dialog.message.text()
    assert dialog.focusWidget() is dialog.annotator
    dialog.annotator.setText("Lena")
    app.press(dialog, "Preview")
    app.wait(lambda: dialog.confirm.text() == "Merge")
    app.press(dialog, "Merge")
    app.wait(lambda: app.window.notice.text)
    assert list(layers(lead)) == ["Lena"]
