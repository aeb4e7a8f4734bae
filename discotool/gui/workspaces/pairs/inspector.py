"""The connective in focus: what it is, why it is flagged, and its type and sense."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPushButton, QScrollArea, QWidget

from discotool.corpus.pairs.pair import Mark
from discotool.corpus.relations.origins import COLON, LEXICON, NEAR_MISS, State
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import brief_name, short_name
from discotool.gui.actions.keys import key_name, keyed, with_key
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import button, column, label, language_name, let_shrink, row, set_role
from discotool.gui.widgets.guideline import GuidelineView
from discotool.gui.widgets.line_field import Field
from discotool.gui.widgets.origins import suggested_by
from discotool.gui.widgets.precedents import PrecedentsView
from discotool.gui.widgets.sense_button import SenseButton
from discotool.gui.widgets.sense_finder import SenseFinder
from discotool.gui.widgets.sense_keys import SenseKeys
from discotool.gui.widgets.text_block import one_line
from discotool.gui.widgets.theme import FLAGS
from discotool.gui.widgets.titles import label_title
from discotool.gui.workspaces.pairs.badges import flag_icon
from discotool.gui.workspaces.pairs.commands import Commands
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.pairs.cursor import Cursor
from discotool.project.talks.other_senses import OtherSense

_ORIGINS = {
    COLON: "a colon between clauses",
    NEAR_MISS: "almost marked by the tagger",
    LEXICON: "in the lexicon",
}


class Inspector(QScrollArea):
    def __init__(self, controller: PairsController, commands: Commands, actions: Actions) -> None:
        super().__init__(widgetResizable=True)
        self._controller = controller
        self.title, self.origin = let_shrink(label(role="title", wrap=True)), label(role="quiet", wrap=True)
        self.flag, self._icon = label(wrap=True), label()
        self.tentative = label(role="warning", wrap=True)
        self.other_senses = label(role="warning", wrap=True)
        self._give = with_key(
            button("Change it too", actions["give_sense"].trigger, focus=False), "give_sense"
        )
        self._icon.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._icon.setFixedWidth(16)
        self._icon.setContentsMargins(0, 2, 0, 0)
        self._types = {
            kind: button(kind, partial(controller.perform, partial(commands.set_type, kind)), focus=False)
            for kind in (EXPLICIT, ALTLEX)
        }
        for type_button in self._types.values():
            type_button.setCheckable(True)
        # The last is for a chosen sense that is not among the model's three.
        self.senses = [SenseButton(key) for key in ("1", "2", "3", "•")]
        for sense in self.senses:
            sense.clicked.connect(
                lambda _=False, offered=sense: controller.perform(partial(commands.set_sense, offered.sense))
            )
        self._sense_heading, self._definition = label(role="heading"), label(role="quiet", wrap=True)
        self._definition.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.further = label(wrap=True)
        self._both = with_key(QCheckBox("Set senses on both sides"), "both_sides")
        self._both.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._both.setChecked(actions["both_sides"].isChecked())
        self._both.clicked.connect(actions["both_sides"].trigger)
        actions["both_sides"].toggled.connect(self._both.setChecked)
        self.finder = SenseFinder("find_sense", folded=True)
        self.finder.chosen.connect(lambda sense: controller.perform(partial(commands.set_sense, sense)))
        self.finder.pointed.connect(self._define)
        self.sense_keys = SenseKeys(self, actions, "all_senses")
        self.sense_keys.chosen.connect(lambda sense: controller.perform(partial(commands.set_sense, sense)))
        self.finder.unfolded.connect(self.sense_keys.legend.setHidden)

        self.note = with_key(
            Field("Add a note", lambda note: controller.perform(partial(commands.set_note, note))), "note"
        )
        self.unsure = with_key(QCheckBox("Unsure"), "unsure")
        self.unsure.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.unsure.clicked.connect(actions["unsure"].trigger)
        self.precedents = PrecedentsView(controller.project)
        self.guideline = GuidelineView(controller.project)
        self._rest = QWidget()
        self._rest.setLayout(column(row(self.note, self.unsure), self.precedents, None))
        self.finder.unfolded.connect(self._rest.setHidden)

        def verb(title: str, id_: str) -> QPushButton:
            result = with_key(button(title, actions[id_].trigger, focus=False), id_)
            result.setStyleSheet("padding: 5px 7px")
            return result

        self._alone = verb("No counterpart", "no_counterpart")
        self._details = QWidget()
        self._details.setLayout(
            column(
                row(verb("Accept", "accept"), verb("Reject", "reject"), self._alone, spacing=5),
                row(
                    with_key(label("Type", "heading"), "toggle_type"),
                    None,
                    *self._types.values(),
                    spacing=5,
                ),
                self._sense_heading,
                column(*self.senses, spacing=4),
                self.other_senses,
                self._give,
                self.sense_keys.legend,
                self.further,
                self._definition,
                self._both,
                self.finder,
                self.guideline,
                self._rest,
                spacing=7,
            )
        )
        layout = column(
            self.title,
            self.origin,
            row(self._icon, self.flag, spacing=6),
            self.tentative,
            self._details,
            None,
            margin=14,
        )
        layout.setStretch(4, 1000)
        content = QWidget()
        content.setLayout(layout)
        self.setWidget(content)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(350)

    def refresh(self) -> None:
        cursor = self._controller.cursor
        mark, match = (cursor.focus, cursor.match) if cursor else (None, None)
        self._details.setVisible(mark is not None)
        self.sense_keys.set_scheme(self._controller.scheme)
        self.sense_keys.highlight([mark.sense] if mark else [])
        self.tentative.setText(_tentative_note(cursor) if cursor else "")
        self.tentative.setVisible(bool(self.tentative.text()))
        self.other_senses.setText("\n".join(map(_other_sense, self._controller.other_senses)))
        for part in (self.other_senses, self._give):
            part.setVisible(bool(self._controller.other_senses))
        offered_next = cursor.next_tentative if cursor else None
        set_role(self.tentative, "quiet" if offered_next and offered_next.faint else "warning")
        flag = next(iter(match.flags), None) if match else None
        self._icon.setVisible(flag is not None)
        self.flag.setVisible(flag is not None)
        if not (cursor and mark and match):
            self.title.setText(_emptiness(cursor) if cursor else "")
            self.origin.setText(_advice(cursor) if cursor else "")
            return
        # The isolates keep a right-to-left connective from turning the arrow round.
        members = (member for member in match.marks if member is mark or not member.faint)
        names = (one_line(cursor.pair.sides[member.side].text_of(member.span))[:60] for member in members)
        self.title.setText("\u200e" + " → ".join(f"\u2068{name}\u2069" for name in names))
        self.origin.setText(f"{_side_name(cursor, mark.side)}: {_origin(mark)}")
        if flag:
            alone = mark.span in cursor.pair.sides[mark.side].alone
            self._icon.setPixmap(flag_icon(flag).pixmap(16, 16))
            lines = (
                f"{name.capitalize()}. {'You said it has no counterpart.' if alone else FLAGS[name][2]}"
                for name in match.flags
            )
            self.flag.setText("\n".join(lines))
        self._alone.setVisible(len(cursor.pair.sides) > 1)
        self._both.setVisible(cursor.companion is not None)
        for kind, type_button in self._types.items():
            type_button.setChecked(mark.type == kind)
        self._sense_heading.setText(
            "Sense" if mark.confirmed else "Sense, suggested" if mark.sense else "No sense yet"
        )
        self.further.setText(_further_note(mark))
        self.further.setVisible(bool(mark.further_senses))
        side = cursor.pair.sides[mark.side]
        self.note.show_stored(mark.note)
        self.unsure.setChecked(mark.unsure)
        self.precedents.show_for(side.language, side.text_of(mark.span), mark.relation_id)
        ranked, ruled = dict(mark.ranking[:3]), side.lexicon.default_sense(side.text_of(mark.span))
        offered = [*ranked, *[""] * (3 - len(ranked)), "" if mark.sense in ranked else mark.sense or ""]
        for sense, sense_button in zip(offered, self.senses, strict=True):
            chance = "your rule" if sense == ruled else f"{ranked[sense]:.2f}" if sense in ranked else ""
            sense_button.offer(sense, chance, self._controller.scheme, chosen=sense == mark.sense)
        self.finder.set_scheme(self._controller.scheme, mark.ranking)
        self._define("")

    def _define(self, sense: str) -> None:
        focus = self._controller.cursor.focus if self._controller.cursor else None
        sense = sense or (focus and focus.sense) or ""
        self.guideline.show_sense(sense)
        self._definition.setText(
            self._controller.scheme.definitions.get(sense, "Not in the scheme." if sense else "")
        )


def _side_name(cursor: Cursor, side: int) -> str:
    name = language_name(cursor.pair.sides[side].language)
    return name if side in cursor.pair.curated_sides else f"{name} (evidence)"


def _origin(mark: Mark) -> str:
    if dispute := mark.dispute:
        return (
            f"in dispute, and not in the gold yet. This is {dispute.author}'s version. "
            f"The annotators differ in: {', '.join(dispute.differences)}. "
            + keyed("Accepting or editing it makes it the gold, and {reject} rules it out.")
        )
    if mark.accepted:
        return "imported." if mark.origin == "import" else "accepted."
    sure = "" if mark.confidence is None else f", confidence {mark.shown_confidence:.2f}"
    if mark.state == State.PROJECTED:
        return f"projected through the word links{sure}."
    return f"{_ORIGINS.get(mark.origin) or suggested_by(mark.origin)}{sure}."


def _other_sense(other: OtherSense) -> str:
    relation = other.member.relation
    name = f"“\u2068{one_line(other.words)[:40]}\u2069”" if other.words else f"The {relation.type} relation"
    kept = brief_name(relation.senses[0])
    return f"{name} in {language_name(other.language)} keeps {kept}, not {brief_name(other.sense)}."


def _further_note(mark: Mark) -> str:
    title = "Further senses" if mark.further_senses[1:] else "Second sense"
    names = ", ".join(map(short_name, mark.further_senses))
    return f"{title}: {names}. To change that, open Talk ({key_name('open_in_talk')})."


def _tentative_note(cursor: Cursor) -> str:
    """Returns what Y would take, with its sense, since a faint proposal has no label in the text."""
    if not (marks := cursor.to_take):
        return ""
    texts = (one_line(cursor.pair.sides[mark.side].text_of(mark.span))[:40] for mark in marks)
    names = [f"“\u2068{text}\u2069”" for text in texts]
    chance = f"{marks[0].shown_confidence:.2f}"
    enter, take = key_name("accept_pair"), key_name("take")
    if marks[0].faint:
        labels = " and ".join(dict.fromkeys(label_title(mark.type, mark.sense) for mark in marks))
        return f"Unlikely ({chance}): {take} takes {' and '.join(names)} as {labels}."
    taken = f"it and {names[1]}" if names[1:] else "it"
    return f"{names[0]} is tentative ({chance}). {enter} leaves it out, and {take} takes {taken}."


def _emptiness(cursor: Cursor) -> str:
    if cursor.noticeable:
        return "No connective in focus"
    if cursor.pair.unread:
        return "No suggestions yet"
    if cursor.pair.has_evidence_side:
        return f"No {language_name(cursor.pair.sides[cursor.side].language)} connective"
    return "No connective"


def _advice(cursor: Cursor) -> str:
    if cursor.noticeable:
        return f"Press {key_name('next_connective')} or click a connective."
    marking = f"To mark one, select it with the arrow keys or the mouse and press {key_name('add')}."
    if cursor.pair.unread:
        return (
            f"To mark a connective, select it with the arrow keys or the mouse and press {key_name('add')}."
        )
    return (
        f"If that is right, press {key_name('accept_pair')}. {marking}"
        if cursor.pair.queue_status == Status.UNSEEN and cursor.side in cursor.pair.curated_sides
        else marking
    )
