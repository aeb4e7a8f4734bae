"""The choice between a file's words and the project's, where the file is another version of a document."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QListWidget, QListWidgetItem, QSizePolicy

from discotool.gui.widgets.basics import button, column, label, named, row
from discotool.project.importing.previewing import Question
from discotool.project.reports import counted

_MOST_SHOWN = 3


class Differences(QFrame):
    """Nothing is ticked at first, so an import changes no words unless the user chooses that."""

    def __init__(self) -> None:
        super().__init__()
        self._questions: list[Question] = []
        self._heading = label(role="heading", wrap=True)
        self.places = named(QListWidget(), "Places with other words")
        self.places.setAlternatingRowColors(True)
        self.as_new = QCheckBox("It is another text: import it as a separate document")
        self._all = button("Tick all", self._tick_all)
        self._all.setAutoDefault(False)
        self.setProperty("role", "info")
        self.setLayout(
            column(self._heading, self.places, row(self.as_new, None, self._all), margin=12, spacing=6)
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    @property
    def taken(self) -> list[Question] | None:
        """The ticked places, or None if none has been shown."""
        if not self._questions:
            return None
        return [
            question
            for number, question in enumerate(self._questions)
            if self.places.item(number).checkState() == Qt.CheckState.Checked
        ]

    def ask(self, questions: Sequence[Question], *, is_other_version: bool) -> None:
        """Lists the places. One that was ticked stays so, since a preview is repeated for any setting."""
        ticked = set(self.taken or ())
        self._questions = list(questions)
        self.places.clear()
        for question in questions:
            item = QListWidgetItem(
                f"{question.there}    (in the file)\n{question.here}    (in the project: {question.document})"
            )
            item.setSizeHint(QSize(0, 2 * self.fontMetrics().lineSpacing() + 10))
            item.setCheckState(Qt.CheckState.Checked if question in ticked else Qt.CheckState.Unchecked)
            self.places.addItem(item)
        if questions:
            self._heading.setText(
                f"The project has this text, with other words in {counted(len(questions), 'place')}. Tick a "
                "place to take the file's words."
            )
            height = self.places.sizeHintForRow(0) * min(len(questions), _MOST_SHOWN)
            self.places.setFixedHeight(height + 2 * self.places.frameWidth())
        else:
            self._heading.setText("The project has another version of this text.")
        for part in (self.places, self._all):
            part.setVisible(bool(questions))
        self.setVisible(is_other_version or self.as_new.isChecked())

    def forget(self, *_: object) -> None:
        self.as_new.setChecked(False)
        self.ask([], is_other_version=False)

    def _tick_all(self) -> None:
        for number in range(self.places.count()):
            self.places.item(number).setCheckState(Qt.CheckState.Checked)
