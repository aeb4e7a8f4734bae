"""The frame and the fields that the dialogs share."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import DiscotoolError, Doubtful
from discotool.corpus.text.languages import language_in_name, language_tag
from discotool.gui.widgets.accessibility import name_fields
from discotool.gui.widgets.basics import Part, button, column, label, language_name, named, row, set_role

# Offered by name. Any other can be typed as a code.
_LANGUAGES = "en zh tr pt de ru ar cs nl fa fr hi it ja ko lt pl es th uk".split()  # noqa: SIM905
# Between several chosen files.
_AND = " | "
# Room for the title bar and the borders.
_FRAME = QSize(8, 40)


class FormDialog(QDialog):
    """Stays open, with the reason shown, when `submit` raises `DiscotoolError`."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(600)
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setLabelAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.form.setSpacing(8)
        self.message = label(role="quiet", wrap=True)
        self.anyway = QCheckBox("It is right as it is: go on anyway")
        self.anyway.hide()
        self._buttons = QDialogButtonBox()
        self.confirm = self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        self._buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

    def lay_out(self, *below: Part) -> None:
        self.setLayout(
            column(self.form, self.message, self.anyway, *below, self._buttons, margin=18, spacing=12)
        )
        name_fields(self)

    def add_button(self, extra: QPushButton) -> None:
        """Adds a button that stands apart from those that close the dialog."""
        self._buttons.addButton(extra, QDialogButtonBox.ButtonRole.ResetRole)

    def showEvent(self, event: QShowEvent) -> None:
        size = self.size()
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized) and self.hasHeightForWidth():
            # Qt measures the wrapped message at a smaller width, which leaves a gap.
            size.setHeight(self.heightForWidth(size.width()))
        self.resize(size.boundedTo(self.screen().availableSize() - _FRAME))
        super().showEvent(event)

    def say(self, text: str, *, problem: bool = False) -> None:
        self.message.setText(text)
        set_role(self.message, "problem" if problem else "quiet")

    def refuse(self, error: DiscotoolError) -> None:
        self.say(error.reason if isinstance(error, Doubtful) else str(error), problem=True)
        if isinstance(error, Doubtful):
            self.anyway.show()

    def submit(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.submit()
        except DiscotoolError as error:
            self.refuse(error)
        else:
            super().accept()


class PathField(QWidget):
    def __init__(self, what: str, *kinds: str, beside: "PathField | None" = None) -> None:
        """`kinds` are its buttons, of "file", "files", "folder" and "new".

        While it is empty, its chooser opens in the folder of the file in `beside`.
        """
        super().__init__()
        self._what, self._beside = what, beside
        self.edit = QLineEdit(placeholderText=what[0].upper() + what[1:])
        pickers: dict[str, tuple[str, Callable[[], str]]] = {
            "file": ("Choose…", lambda: QFileDialog.getOpenFileName(self, dir=self._start())[0]),
            "files": ("Files…", lambda: _AND.join(QFileDialog.getOpenFileNames(self)[0])),
            "folder": ("Folder…", lambda: QFileDialog.getExistingDirectory(self, dir=self.edit.text())),
            "new": ("Choose…", lambda: QFileDialog.getSaveFileName(self, dir=self.edit.text())[0]),
        }
        layout = row(self.edit, spacing=6)
        for title, pick in (pickers[kind] for kind in kinds):
            layout.addWidget(button(title, partial(self._pick, pick)))
        self.setLayout(layout)
        self.setFocusProxy(self.edit)
        # The line itself would take a file as its URL.
        self.edit.setAcceptDrops(False)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.paths = [LongPath(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()

    def _start(self) -> str:
        if self._beside and self._beside.edit.text().strip() and not self.edit.text():
            return str(self._beside.path.parent)
        return self.edit.text()

    def _pick(self, pick: Callable[[], str]) -> None:
        self.edit.setText(pick() or self.edit.text())

    @property
    def paths(self) -> list[Path]:
        if not self.edit.text().strip():
            raise DiscotoolError(f"Choose {self._what}.")
        # Windows copies paths in quotes.
        return [LongPath(part.strip().strip('"')).expanduser() for part in self.edit.text().split(_AND)]

    @paths.setter
    def paths(self, paths: list[Path]) -> None:
        self.edit.setText(_AND.join(map(str, paths)))

    @property
    def path(self) -> Path:
        return self.paths[0]


class LanguageField(QComboBox):
    def __init__(self, first: Sequence[str] = ()) -> None:
        super().__init__()
        self._guessed = ""
        self.setAccessibleName("Language")
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completion would turn the code "es" into a language whose name begins so.
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setMinimumWidth(150)
        self.activated.connect(self._keep_choice)
        for tag in dict.fromkeys([*first, *sorted(_LANGUAGES, key=language_name)]):
            self.addItem(language_name(tag), tag)
        self.setCurrentIndex(0 if first else -1)
        if edit := self.lineEdit():
            edit.setPlaceholderText("Language or code")

    def _keep_choice(self) -> None:
        self._guessed = ""

    @property
    def tag(self) -> str:
        text = self.currentText().strip()
        if not text:
            raise DiscotoolError("Choose the language, or type its code.")
        index = self.findText(text, Qt.MatchFlag.MatchFixedString)
        return self.itemData(index) if index >= 0 else language_tag(text)

    @property
    def chosen(self) -> str | None:
        """The language that the user has chosen, and not one that was proposed."""
        try:
            return None if self.currentText() == self._guessed else self.tag
        except DiscotoolError:
            return None

    def guess_from(self, path: str) -> None:
        """A guess from a half-typed path, such as German for ted-cdb/de, does not outlive it."""
        self.propose(language_in(path))

    def propose(self, tag: str | None) -> None:
        """Shows the language, unless the user has chosen one."""
        if self.currentText() not in ("", self._guessed):
            return
        if tag and self.findData(tag) < 0:
            self.addItem(language_name(tag), tag)
        self.setCurrentIndex(self.findData(tag) if tag else -1)
        self._guessed = self.currentText()


def language_in(path: str) -> str | None:
    """Guesses the language from names such as talk.tr.txt, tur.pdtb.tedm_dev.tok or tr/dev."""
    return language_in_name(Path(path), _LANGUAGES)


def choice(options: dict[str, object], name: str = "") -> QComboBox:
    """A list of titles; `currentData()` is the chosen one's value. `name` is for want of a label."""
    box = named(QComboBox(), name)
    for title, value in options.items():
        box.addItem(title, value)
    return box
