"""The dialog for the features of a relation's attribution."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from discotool.corpus.relations.relation import FEATURES
from discotool.gui.actions.keys import key_name
from discotool.gui.widgets.basics import label
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.editing import Editing


class FeaturesDialog(FormDialog):
    def __init__(self, parent: QWidget, controller: TalkController, editing: Editing) -> None:
        super().__init__(parent, "Attribution", "Set")
        self._controller = controller
        self._editing = editing
        grid = QGridLayout()
        self.boxes = []
        for x, title in enumerate(("Source", "Type", "Polarity", "Determinacy"), start=1):
            grid.addWidget(label(title, "heading"), 0, x)
        for y, title in enumerate(("Relation", "Arg1", "Arg2"), start=1):
            grid.addWidget(label(title), y, 0)
        for number, (values, current) in enumerate(zip(FEATURES, editing.relation.features, strict=True)):
            self.boxes.append(choice({value: value for value in (*values, current)}))
            self.boxes[-1].setCurrentText(current)
            grid.addWidget(self.boxes[-1], 1 + number // 4, 1 + number % 4)
        self.form.addRow(grid)
        self.say(
            "Source: the writer (Wr), another (Ot), anyone (Arb), or as the relation (Inh). "
            "Type: saying (Comm), believing (PAtt), knowing (Ftv) or intending (Ctrl). "
            f"{key_name('talk.attribution')} marks the words that attribute it."
        )
        self.lay_out(None)

    def submit(self) -> None:
        relation = replace(self._editing.relation, features=tuple(box.currentData() for box in self.boxes))
        self._controller.perform(partial(self._editing.save, relation, "Set the attribution"))
