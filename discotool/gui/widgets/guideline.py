"""What the team has said about a sense, with examples."""

import html
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QWidget

from discotool.corpus.relations.relation import Role
from discotool.corpus.team.guidelines import Example, Guidelines
from discotool.corpus.text.direction import is_right_to_left
from discotool.gui.widgets.basics import column, label
from discotool.gui.widgets.shortening import shortened_html
from discotool.gui.widgets.text_block import one_line
from discotool.gui.widgets.theme import ROLES, colour
from discotool.project.file.opening import ProjectFile
from discotool.project.team.guidelines import project_guidelines

_MOST_SHOWN = 2
# In characters. A longer run of one role loses its middle.
_LONGEST_RUN = 90


def example_label() -> QLabel:
    result = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
    result.setMinimumWidth(120)
    return result


def marked(example: Example, heading: str = "") -> str:
    """Rich text, with the signal and the arguments in their colours."""
    relation, text, parts = example.relation, one_line(example.text), [html.escape(heading)]
    roles: list[Role | None] = [None] * len(text)
    for role in (Role.ARG1, Role.ARG2, Role.SIGNAL):
        for start, end in getattr(relation, role):
            roles[start:end] = [role] * len(roles[start:end])
    for run_role, run in groupby(enumerate(text), lambda letter: roles[letter[0]]):
        offsets, letters = zip(*run, strict=True)
        words = shortened_html("".join(letters), _LONGEST_RUN)
        if relation.inserted and not relation.signal and offsets[0] == relation.anchor[0]:
            parts.append(f"<i>({html.escape(relation.inserted[0])})</i> ")
        wash = colour(ROLES[run_role], 0.16).name(QColor.NameFormat.HexArgb) if run_role else "transparent"
        weight = 600 if run_role == Role.SIGNAL else 400
        parts.append(f'<span style="background-color: {wash}; font-weight: {weight}">{words}</span>')
    return f'<div dir="{"rtl" if is_right_to_left(text, example.language) else "ltr"}">{"".join(parts)}</div>'


class GuidelineView(QWidget):
    def __init__(self, project: ProjectFile) -> None:
        super().__init__()
        self._project = project
        self._guidelines: Guidelines | None = None
        self._sense: str | None = None
        self.text, self.examples = label(wrap=True), [example_label() for _ in range(_MOST_SHOWN)]
        self.text.setMinimumWidth(120)
        self.setLayout(column(self.text, *self.examples, spacing=4))

    @property
    def sense(self) -> str:
        return self._sense or ""

    def show_sense(self, sense: str) -> None:
        """The example that comes with discotool gives way to the team's."""
        if sense == self._sense:
            return
        self._sense, self._guidelines = sense, self._guidelines or project_guidelines(self._project)
        every = self._guidelines.examples(sense) if sense else []
        shown = [example for example in every if example.id] or every
        self.text.setText(self._guidelines.texts.get(sense, ""))
        self.text.setVisible(bool(self.text.text()))
        for number, line in enumerate(self.examples):
            line.setText(marked(shown[number], "Example: ") if number < len(shown) else "")
            line.setVisible(number < len(shown))
        self.setVisible(bool(shown or self.text.text()))

    def forget(self) -> None:
        self._guidelines = self._sense = None
