"""A strip under the workspace that says something without interrupting."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QPlainTextEdit

from discotool.corpus.errors import Cancelled, DiscotoolError, Exists
from discotool.gui.widgets.basics import button, clear, column, label, named, row, set_role
from discotool.project.reports import Report, counted

# The cause of an error that says why a command did nothing. It is withdrawn at the next command.
LAST_COMMAND = "the last command"


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._buttons = row()
        # What the problem on show comes from, if it is to leave with that.
        self._cause: str | None = None
        layout = row(self._text, self._buttons)
        layout.setStretch(0, 1)
        layout.setContentsMargins(14, 7, 10, 7)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def say(
        self, text: str, choices: Mapping[str, Callable[[], object]] | None = None, *, problem: bool = False
    ) -> None:
        self._cause = None
        self._text.setText(text)
        set_role(self, "problem" if problem else "info")
        clear(self._buttons)
        for title, chosen in {**(choices or {}), "Close": self.hide}.items():
            self._buttons.addWidget(button(title, chosen, focus=False))
        self.show()

    def drop_news(self) -> None:
        """Hides the notice, unless it tells of a problem."""
        if self.property("role") == "info":
            self.hide()

    def fail_while(self, cause: str, error: DiscotoolError) -> None:
        """Shows the error until `cause` is withdrawn."""
        self.fail(error)
        self._cause = cause

    def withdraw(self, cause: str) -> None:
        """Hides the error that came from `cause`. Any other notice stays."""
        if self._cause == cause:
            self._cause = None
            self.hide()

    def report(self, report: Report, choices: Mapping[str, Callable[[], object]] | None = None) -> None:
        if len(report.warnings) > 1:
            title = f"Show {counted(len(report.warnings), 'note')}"
            self.say(report.summary, {**(choices or {}), title: lambda: self._list(report.warnings)})
        else:
            self.say(" ".join([report.summary, *report.warnings]), choices, problem=report.failed)

    def fail(self, error: DiscotoolError, overwrite: Callable[[], object] | None = None) -> None:
        """`overwrite` does the job again, and replaces the files that were in its way."""
        if isinstance(error, Cancelled):
            self.say("Stopped. Nothing was changed.")
        elif isinstance(error, Exists) and overwrite:
            self.say(error.reason, {"Replace": overwrite}, problem=True)
        else:
            self.say(str(error), problem=True)

    def _list(self, lines: list[str]) -> None:
        text = named(QPlainTextEdit("\n\n".join(lines), readOnly=True), "Notes")
        dialog = QDialog(self)
        dialog.setWindowTitle("Notes")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLayout(column(text, row(None, button("Close", dialog.accept)), margin=14))
        dialog.resize(720, 380)
        dialog.open()
