"""Under the inspector: the type, connective and sense of the counterpart, and the keys for the link."""

from PySide6.QtWidgets import QFrame, QPushButton

from discotool.corpus.relations.counterparts import Absence
from discotool.corpus.relations.senses import brief_name, short_name
from discotool.corpus.text.spans import span_text
from discotool.gui.actions.keys import key_name
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import Elided, button, column, label, language_name, row, set_role
from discotool.gui.widgets.text_block import one_line
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.linking import Linking

_ABSENCES = {
    Absence.NONE: "No counterpart",
    Absence.NO_CONNECTIVE: "No connective in the translation",
    Absence.NOT_LINKED: "Not linked to the translation's connective",
    Absence.NOT_ANNOTATED: "The translation is not annotated here yet",
    Absence.NOT_ALIGNED: "The words are not linked here yet",
}
_BUTTONS = {"confirm_counterpart": "Confirm", "next_counterpart": "Other", "no_counterpart": "None"}


class CounterpartPanel(QFrame):
    def __init__(self, controller: TalkController, actions: Actions) -> None:
        super().__init__()
        self._controller = controller
        self.heading = label(role="heading")
        self.state = label(role="quiet")
        self.relation = Elided()
        self.senses = Elided()
        self._buttons: dict[str, QPushButton] = {
            id_: button("", actions[f"talk.{id_}"].trigger, focus=False) for id_ in _BUTTONS
        }
        self.give = button("", actions["talk.give_sense"].trigger, focus=False)
        line = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        parts = column(
            row(self.heading, None, self.state),
            self.relation,
            self.senses,
            self.give,
            row(*self._buttons.values(), spacing=4),
            spacing=4,
        )
        parts.setContentsMargins(12, 4, 12, 8)
        self.setLayout(column(line, parts, spacing=0))
        self.hide()

    def refresh(self) -> None:
        cursor = self._controller.cursor
        linking = self._controller.linking if cursor and cursor.talk_view.two_sided else None
        if not (cursor and linking and (linking.couple or linking.shown)):
            self.hide()
            return
        translation = cursor.talk_view.outlines[1 - cursor.side]
        self.heading.setText(f"Counterpart in {language_name(translation.language)}")
        self.state.setText(_state(linking))
        self._show_relation(linking, translation.text)
        sense = linking.offered_sense
        set_role(self.senses, "warning" if sense else "")
        self.give.setText(f"Give it {brief_name(sense)} too ({key_name('talk.give_sense')})")
        self.give.setVisible(sense is not None)
        for id_, title in _BUTTONS.items():
            self._buttons[id_].setText(f"{title} ({key_name(f'talk.{id_}')})")
            self._buttons[id_].setVisible(linking.couple is not None)
        self.show()

    def _show_relation(self, linking: Linking, text: str) -> None:
        counterpart = linking.shown
        self.senses.setVisible(bool(counterpart and counterpart.relation.senses))
        if counterpart is None:
            couple = linking.couple
            self.relation.set_full_text(_ABSENCES[(couple and couple.absence) or Absence.NONE])
            return
        relation = counterpart.relation
        words = span_text(relation.signal, text) or "".join(f"({word})" for word in relation.inserted)
        self.relation.set_full_text(" · ".join(filter(None, (relation.type, one_line(words)))))
        self.senses.set_full_text("; ".join(map(short_name, relation.senses)))


def _state(linking: Linking) -> str:
    if linking.candidate:
        return "a candidate"
    if couple := linking.couple:
        return "confirmed" if couple.confirmed else "unconfirmed"
    return "carried from it"
