"""Who a relation and each of its arguments are attributed to: the spans that say so, and the features."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from discotool.corpus.relations.relation import DEFAULT_FEATURES, FEATURES, Relation, Role
from discotool.corpus.text.spans import span_text
from discotool.gui.actions.keys import follow, key_name, keyed
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import Elided, button, column, label, row
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.editing import Editing

# What can be attributed, in the order of the features. Each has four of them.
_PARTS = {Role.ATTRIBUTION: "Relation", Role.ARG1_ATTRIBUTION: "Arg1", Role.ARG2_ATTRIBUTION: "Arg2"}


class AttributionButtons(QWidget):
    """Buttons that mark the selection as an attribution, and the features that are not the usual ones."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._buttons = {
            f"talk.{id_}": button(title, actions[f"talk.{id_}"].trigger, focus=False)
            for id_, title in (*_PARTS.items(), ("features", "Who…"))
        }
        for part_button in self._buttons.values():
            part_button.setStyleSheet("padding: 3px 6px")
        self.features = label(role="quiet", wrap=True)
        buttons = row(label("Attribution", "quiet"), *self._buttons.values(), None, spacing=4)
        self.setLayout(column(buttons, self.features, spacing=3))
        follow(self, self._name_keys)

    def show_for(self, relation: Relation) -> None:
        lines = []
        for number, title in enumerate(_PARTS.values()):
            of_part = slice(4 * number, 4 * number + 4)
            if relation.features[of_part] != DEFAULT_FEATURES[of_part]:
                values = (value for value in relation.features[of_part] if value not in ("", "Null"))
                lines.append(f"{title}: {', '.join(values)}.")
        self.features.setText(" ".join(lines))
        self.features.setVisible(bool(lines))

    def _name_keys(self) -> None:
        for id_, part_button in self._buttons.items():
            purpose = f"Mark or unmark the selection as the attribution of {part_button.text()}"
            if id_ == "talk.features":
                purpose = "Set the source, type, polarity and determinacy"
            part_button.setToolTip(f"{purpose} ({key_name(id_)})")


class FeaturesDialog(FormDialog):
    def __init__(self, parent: QWidget, controller: TalkController, editing: Editing) -> None:
        super().__init__(parent, "Attribution", "Set")
        self._controller = controller
        self._editing = editing
        grid = QGridLayout()
        self.boxes = []
        for x, title in enumerate(("Source", "Type", "Polarity", "Determinacy"), start=1):
            grid.addWidget(label(title, "heading"), 0, x)
        grid.addWidget(label("Attributed by the words", "heading"), 0, 5)
        grid.setColumnStretch(5, 1)
        for y, (role, title) in enumerate(_PARTS.items(), start=1):
            words = Elided()
            words.set_full_text(span_text(getattr(editing.relation, role), controller.here.talk.text))
            grid.addWidget(label(title), y, 0)
            grid.addWidget(words, y, 5)
        for number, (values, current) in enumerate(zip(FEATURES, editing.relation.features, strict=True)):
            self.boxes.append(choice({value: value for value in (*values, current)}))
            self.boxes[-1].setCurrentText(current)
            grid.addWidget(self.boxes[-1], 1 + number // 4, 1 + number % 4)
        self.form.addRow(grid)
        self.say(
            "Source: the writer (Wr), another (Ot), anyone (Arb), or as the relation (Inh). "
            "Type: saying (Comm), believing (PAtt), knowing (Ftv) or intending (Ctrl). "
            + keyed(
                "To mark the words, select them in the text and press {talk.attribution} for the relation, "
                "{talk.arg1_attribution} for Arg1 or {talk.arg2_attribution} for Arg2."
            )
        )
        self.lay_out(None)

    def submit(self) -> None:
        relation = replace(self._editing.relation, features=tuple(box.currentData() for box in self.boxes))
        self._controller.perform(partial(self._editing.save, relation, "Set the attribution"))
