"""The team's text and examples for each sense."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from discotool.corpus.team.guidelines import Example
from discotool.gui.actions.keys import key_name
from discotool.gui.widgets.basics import button, clear, column, label, named, row
from discotool.gui.widgets.fields import FormDialog
from discotool.gui.widgets.guideline import example_label, marked
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.team import guidelines

_SENSE = Qt.ItemDataRole.UserRole


class GuidelinesDialog(FormDialog):
    def __init__(self, parent: QWidget, project: ProjectFile, sense: str = "") -> None:
        self._is_fixed = annotators.is_hand_out(project)
        super().__init__(parent, "Guidelines", "Close" if self._is_fixed else "Save")
        self._project = project
        self._scheme = project_scheme(project)
        self._guidelines = guidelines.project_guidelines(project)
        self._sense = ""
        self._written: dict[str, str] = {}
        self._unpinned: list[int] = []
        self.filter = QLineEdit(placeholderText="Find a sense")
        self.senses = named(QListWidget(), "Senses")
        self._title = label(role="title", wrap=True)
        self._definition = label(role="quiet", wrap=True)
        self.text = named(QPlainTextEdit(readOnly=self._is_fixed, tabChangesFocus=True), "Guideline")
        self.text.setPlaceholderText("" if self._is_fixed else "What your team has decided about this sense")
        self._examples = QVBoxLayout()
        paper = QWidget()
        scroll = QScrollArea(widgetResizable=True)
        paper.setLayout(column(self._examples, None))
        scroll.setWidget(paper)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        right = column(self._title, self._definition, self.text, label("Examples", "heading"), scroll)
        right.setStretch(2, 2)
        right.setStretch(4, 3)
        both = row(column(self.filter, self.senses), right, spacing=16)
        both.setStretch(0, 2)
        both.setStretch(1, 5)
        self.say(
            "These come from the lead's project."
            if self._is_fixed
            else "Guidelines are shown beside each sense, and go with hand-outs. In Talk and Pairs, "
            f"{key_name('talk.pin')} "
            "pins the relation in focus as an example."
        )
        self.lay_out(both)
        self.resize(940, 580)
        self.filter.textChanged.connect(self._list)
        self.senses.currentItemChanged.connect(self._turn)
        self.text.textChanged.connect(lambda: self._written.update({self._sense: self.text.toPlainText()}))
        self._list("", sense)
        (self.text if sense else self.filter).setFocus()

    def accept(self) -> None:
        """Saves the guidelines, unless Enter was pressed in the filter, which moves on to the text."""
        if self.filter.hasFocus() and self.filter.text() and not self.confirm.underMouse():
            self.text.setFocus()
        else:
            super().accept()

    def submit(self) -> None:
        if not self._is_fixed:
            guidelines.change(self._project, self._written, self._unpinned)

    def _list(self, typed: str, chosen: str = "") -> None:
        senses = self._scheme.search(typed)
        described = self._guidelines.described
        self.senses.clear()
        for sense in senses:
            title = sense if typed.strip() else "    " * sense.count(".") + sense.rpartition(".")[2]
            if sense in described:
                title += "  •"
            QListWidgetItem(title, self.senses).setData(_SENSE, sense)
        self.senses.setCurrentRow(senses.index(chosen) if chosen in senses else 0)

    def _turn(self, item: QListWidgetItem | None) -> None:
        if item:
            self._sense = sense = item.data(_SENSE)
            self._title.setText(sense.replace(".", ".\u200b"))
            self._definition.setText(self._scheme.definitions[sense])
            self.text.setPlainText(self._written.get(sense, self._guidelines.texts.get(sense, "")))
            self._show_examples()

    def _show_examples(self) -> None:
        clear(self._examples)
        for example in self._guidelines.examples(self._sense):
            if example.id not in self._unpinned:
                self._examples.addWidget(self._example(example))

    def _example(self, example: Example) -> QWidget:
        passage = example_label()
        passage.setText(marked(example))
        source = label(example.source or "Comes with discotool; model-labelled", "quiet", wrap=True)
        layout = row(column(passage, source, spacing=0))
        layout.setStretch(0, 1)
        if example.id and not self._is_fixed:
            layout.addWidget(button("Unpin", partial(self._unpin, example.id)))
        line = QWidget()
        line.setLayout(layout)
        return line

    def _unpin(self, id_: int) -> None:
        self._unpinned.append(id_)
        self._show_examples()
