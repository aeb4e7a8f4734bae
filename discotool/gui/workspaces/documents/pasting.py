"""The dialog for a talk that comes from the clipboard."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from discotool.corpus.text.splits import SPLITS
from discotool.gui.widgets.basics import label, row
from discotool.gui.widgets.fields import FormDialog, LanguageField, choice


class PasteDialog(FormDialog):
    def __init__(
        self, parent: QWidget, languages: Sequence[str], add: Callable[[str, str, str, str, bool], None]
    ) -> None:
        """`add` takes the name, the text, the language, the split, and whether to trust the language."""
        super().__init__(parent, "Paste a Talk", "Add")
        self._add = add
        self.name, self.language = QLineEdit(placeholderText="Such as talk_1971"), LanguageField(languages)
        self.split = choice({split: split for split in SPLITS})
        self.text = QPlainTextEdit(placeholderText="The talk's text", tabChangesFocus=True)
        self.text.setPlainText(QGuiApplication.clipboard().text())
        self.form.addRow(
            "Name", row(self.name, label("  Language"), self.language, label("  Split"), self.split)
        )
        self.say("Wrapped lines are joined, and the times of a transcript are kept as timings.")
        self.lay_out(self.text)
        self.resize(760, 520)

    def submit(self) -> None:
        self._add(
            self.name.text(),
            self.text.toPlainText(),
            self.language.tag,
            self.split.currentData(),
            self.anyway.isChecked(),
        )
