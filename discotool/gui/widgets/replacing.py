"""Asks before an export replaces several files or deletes any."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from discotool.gui.widgets.basics import label, named
from discotool.gui.widgets.fields import FormDialog
from discotool.gui.widgets.notice import Notice
from discotool.project.exporting import InTheWay
from discotool.project.reports import counted


def ask_to_replace(
    notice: Notice, folder: Path, error: InTheWay, agree: Callable[[frozenset[Path]], object]
) -> None:
    """Says what is in the way. `agree` gets the files that may go, and exports again."""

    def go_on() -> None:
        agree(frozenset([*error.replaced, *error.deleted]))

    def show() -> None:
        ReplaceDialog(notice, folder, error, go_on).open()

    # No file is deleted unless its name was on screen.
    choices = {"Replace…": show} if error.deleted else {"Show the files…": show, "Replace": go_on}
    notice.say(error.headline, choices, problem=True)


class ReplaceDialog(FormDialog):
    def __init__(self, parent: QWidget, folder: Path, error: InTheWay, go_on: Callable[[], object]) -> None:
        verb = "Replace"
        if error.deleted:
            verb = "Replace and delete" if error.replaced else "Delete and export"
        super().__init__(parent, "Replace an Earlier Export", verb)
        self._go_on = go_on
        parts = []
        for paths, heading in (
            (error.deleted, "Delete {} that an earlier export wrote, and that this one does not have:"),
            (error.replaced, "Replace {}. Any changes that you have made there are lost:"),
        ):
            if paths:
                names = (f"    {path.relative_to(folder)}" for path in paths)
                parts.append("\n".join([heading.format(counted(len(paths), "file")), *names]))
        self.files = named(QPlainTextEdit("\n\n".join(parts), readOnly=True), "Files")
        self.files.setTabChangesFocus(True)
        self.message.hide()
        self.lay_out(label(f"In {folder}", wrap=True), self.files)
        # A stray Enter must not delete anything, so it cancels.
        for choice in self.findChildren(QPushButton):
            choice.setDefault(choice is not self.confirm)
        self.resize(680, 400)

    def submit(self) -> None:
        self._go_on()
