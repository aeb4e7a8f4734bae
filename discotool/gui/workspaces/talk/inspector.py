"""The relation in focus: its type, senses, inserted connective, spans and note."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QScrollArea, QWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.relations.offers import WordChoice, word_choices
from discotool.corpus.relations.origins import COLON, DISPUTE, LEXICON, NEAR_MISS, State
from discotool.corpus.relations.passages import NOTHING
from discotool.corpus.relations.relation import RELATION_TYPES, Relation, Role
from discotool.corpus.talks.talk import Item
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.shortening import shortened
from discotool.corpus.text.spans import span_text
from discotool.corpus.validation.parts import remarks_on
from discotool.gui.actions.keys import key_name, keyed, with_key
from discotool.gui.actions.menus.talk import DIGITS
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import Elided, button, column, label, let_shrink, row
from discotool.gui.widgets.fields import choice
from discotool.gui.widgets.guideline import GuidelineView
from discotool.gui.widgets.line_field import Field
from discotool.gui.widgets.origins import suggested_by
from discotool.gui.widgets.precedents import PrecedentsView
from discotool.gui.widgets.sense_button import SenseButton
from discotool.gui.widgets.sense_finder import SenseFinder
from discotool.gui.widgets.sense_keys import SenseKeys
from discotool.gui.widgets.text_block import one_line
from discotool.gui.workspaces.talk.attribution import AttributionButtons, FeaturesDialog
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.cursor import TalkCursor, is_gap
from discotool.gui.workspaces.talk.editing import Editing
from discotool.gui.workspaces.talk.painting import clock
from discotool.gui.workspaces.talk.word_field import WordField
from discotool.project.file.opening import get_setting, set_setting

_PLACES = "first", "second", "third", "fourth"
_MOST_SENSES = len(_PLACES)
_GOES_ON = "talk goes on"
# How many characters are kept at each end of a long signal, and of a long word beside a digit.
_TITLE_ENDS = 16
_WORD_ENDS = 6


class TalkInspector(QScrollArea):
    # The keyboard should go back to the text.
    left = Signal()

    def __init__(self, controller: TalkController, editing: Editing, actions: Actions) -> None:
        super().__init__(widgetResizable=True)
        self._controller = controller
        self._editing = editing
        self._actions = actions
        self._adding = False
        self.title = let_shrink(label(role="title"))
        self.origin = label(role="quiet", wrap=True)
        self.warning = label(role="warning", wrap=True)
        self.type = choice({kind: kind for kind in RELATION_TYPES})
        self.type.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.type.activated.connect(self._choose_type)
        self.unsure = with_key(QCheckBox("Unsure"), "talk.unsure")
        self.unsure.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.unsure.clicked.connect(actions["talk.unsure"].trigger)
        self._sense_heading = label(role="heading")
        self._definition = label(role="quiet", wrap=True)
        self.offered = [SenseButton(str(number)) for number in DIGITS]
        for rank, sense_button in enumerate(self.offered):
            sense_button.clicked.connect(lambda _=False, rank=rank: self._do(editing.take_offer, rank))
        self.chosen = [SenseButton("•") for _ in range(_MOST_SENSES)]
        for sense_button in self.chosen:
            sense_button.clicked.connect(
                lambda _=False, clicked=sense_button: self._do(editing.toggle_sense, clicked.sense)
            )
        self.sense_keys = SenseKeys(self, actions, "talk.all_senses")
        self.sense_keys.chosen.connect(partial(self._do, editing.set_sense))
        self.go_on = QCheckBox("Go on after choosing")
        self.go_on.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.go_on.setToolTip("A sense, EntRel, NoRel or Hypophora also goes to the next open place")
        self.go_on.clicked.connect(actions["talk.go_on"].trigger)
        self._show_going_on(bool(get_setting(controller.project, _GOES_ON)))
        self.finder = SenseFinder("talk.find_sense", folded=True)
        self.finder.chosen.connect(
            lambda sense: self._do(editing.toggle_sense if self._adding else editing.set_sense, sense)
        )
        self.finder.pointed.connect(self._define)
        self.finder.unfolded.connect(self._make_room)
        self.finder.left.connect(partial(setattr, self, "_adding", False))
        self.inserted = WordField(self._word_choices, partial(self._do, editing.insert))
        self.inserted.unfolded.connect(self._make_room_for_words)
        self.note = with_key(Field("Add a note", partial(self._do, editing.set_note)), "talk.note")
        for part in (self.finder, self.inserted, self.note):
            part.left.connect(self.left)
        self._spans = {role: self._span_row(role) for role in Role}
        self.attribution = AttributionButtons(actions)
        self.precedents = PrecedentsView(controller.project)
        self._precedents_of: int | None = None
        self.guideline = GuidelineView(controller.project)

        self._senses = QWidget()
        self._rest = QWidget()
        self._details = QWidget()
        self._senses.setLayout(column(*self.offered, *self.chosen, self.sense_keys.legend, spacing=2))
        rest = [line for line, _ in self._spans.values()]
        self._rest.setLayout(
            column(
                _named("Word", self.inserted),
                self.inserted.list,
                _named("Note", self.note),
                column(*rest, spacing=0),
                self.attribution,
                self.precedents,
                None,
                spacing=6,
            )
        )
        self._details.setLayout(
            column(
                row(self.type, self.unsure, spacing=14),
                row(self._sense_heading, None, self.go_on),
                self._senses,
                self.finder,
                self._definition,
                self.guideline,
                self._rest,
                spacing=6,
            )
        )
        content = QWidget()
        layout = column(self.title, self.origin, self.warning, self._details, None, margin=12, spacing=5)
        layout.setStretch(3, 1000)
        content.setLayout(layout)
        self.setWidget(content)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(330)

    def by_action(self) -> dict[str, Callable[[], object]]:
        return {
            "all_senses": self.sense_keys.ask,
            "further_sense": lambda: self.sense_keys.ask(
                "Press the key of a sense to add or remove", partial(self._do, self._editing.toggle_sense)
            ),
            "go_on": self._switch_going_on,
            "find_sense": partial(self._find, adding=False),
            "another_sense": partial(self._find, adding=True),
            "insert": self.inserted.begin,
            "note": self.note.begin,
            "features": lambda: FeaturesDialog(self, self._controller, self._editing).open(),
        }

    def keep_what_is_typed(self) -> None:
        for field in (self.inserted, self.note):
            field.commit()

    def follow(self, changes: Changes) -> None:
        # A relation is no precedent of its own, so editing it leaves those on show as they are.
        is_of_focus = changes.relation_id is not None and changes.relation_id == self._precedents_of
        if changes.touches(Kind.HISTORY, Kind.ANNOTATORS) and not is_of_focus:
            self.precedents.forget()
        if changes.touches(Kind.GUIDELINES, Kind.SCHEME):
            self.guideline.forget()

    def refresh(self) -> None:
        cursor = self._controller.cursor
        item = cursor.focus if cursor else None
        relation = cursor.relation if cursor else None
        self._details.setVisible(item is not None)
        if cursor:
            self.sense_keys.set_scheme(cursor.talk_view.scheme)
        if not (cursor and item and relation):
            self.title.setText("No relation in focus" if cursor else "")
            self.origin.setText(keyed(_ADVICE) if cursor else "")
            self.warning.hide()
            return
        talk = cursor.talk
        scheme = cursor.talk_view.scheme
        signal = span_text(relation.signal, talk.text)
        title = shortened(one_line(signal), _TITLE_ENDS)
        self.title.setText(title or ("Gap" if is_gap(item) else relation.type or "Relation"))
        self.origin.setText(_origin(item, cursor))
        notes = remarks_on(relation, len(talk.text), scheme) if item.accepted else []
        if item.tentative:
            notes = [keyed("Tentative: likelier wrong than right. {talk.accept} takes it all the same")]
        self.warning.setText("".join(f"{note}. " for note in notes))
        self.warning.setVisible(bool(notes))
        self._show_type(NOTHING if cursor.proposes_no_relation else relation.type)
        self.unsure.setChecked(relation.unsure)
        self.finder.set_scheme(scheme, self._controller.ranking())
        self._show_senses(item, relation)
        self._show_inserted(relation)
        self.note.show_stored(relation.note)
        self.precedents.setVisible(bool(signal))
        if signal:
            self._precedents_of = item.id if item.accepted else None
            self.precedents.show_for(talk.language, signal, self._precedents_of)
        for role, (line, text) in self._spans.items():
            span = getattr(relation, role)
            line.setVisible(bool(span))
            text.set_full_text(one_line(span_text(span, talk.text)))
        self.attribution.show_for(relation)

    def _switch_going_on(self) -> None:
        self._show_going_on(not self._editing.goes_on)
        set_setting(self._controller.project, _GOES_ON, self._editing.goes_on)

    def _show_going_on(self, goes_on: bool) -> None:
        self._editing.goes_on = goes_on
        self._actions["talk.go_on"].setChecked(goes_on)
        self.go_on.setChecked(goes_on)

    def _show_type(self, kind: str | None) -> None:
        """Shows the type. Having no relation is a choice only while the model proposes that."""
        index = self.type.findData(NOTHING)
        if kind == NOTHING and index < 0:
            self.type.addItem("No relation needed", NOTHING)
        elif kind != NOTHING and index >= 0:
            self.type.removeItem(index)
        self.type.setCurrentIndex(self.type.findData(kind))

    def _choose_type(self) -> None:
        if (kind := self.type.currentData()) == NOTHING:
            self._do(self._editing.reject)
        else:
            self._do(self._editing.set_type, kind)

    def _word_choices(self, typed: str) -> list[WordChoice]:
        cursor = self._controller.cursor
        if not (cursor and (relation := cursor.relation)):
            return []
        return word_choices(
            typed, relation, cursor.guess, self._controller.insertions, cursor.talk_view.scheme
        )

    def _show_inserted(self, relation: Relation) -> None:
        self.inserted.show_stored("; ".join(relation.inserted))
        purpose = "Head of the connective" if relation.signal else "Insert a connective"
        self.inserted.setPlaceholderText(f"{purpose} ({key_name('talk.insert')})")

    def _show_senses(self, item: Item, relation: Relation) -> None:
        scheme = self._controller.here.talk_view.scheme
        offers = self._controller.offers()
        stored = item.accepted and item.relation.senses
        heading = "Senses" if len(relation.senses) > 1 else "Sense"
        self._sense_heading.setText(heading if stored or not relation.senses else f"{heading}, suggested")
        for rank, sense_button in enumerate(self.offered):
            sense, chance, word = offers[rank] if rank < len(offers) else ("", None, "")
            word = shortened(word, _WORD_ENDS)
            detail = word if chance is None else f"{word}  {chance:.2f}".strip()
            sense_button.offer(sense, detail, scheme, chosen=sense in relation.senses)
        others = [sense for sense in relation.senses if all(sense != offer[0] for offer in offers)]
        for sense_button, sense in zip(self.chosen, [*others, *[""] * _MOST_SENSES], strict=False):
            sense_button.offer(sense, "", scheme, chosen=True)
        places = dict(zip(relation.senses, _PLACES, strict=False)) if len(relation.senses) > 1 else {}
        for sense_button in (*self.offered, *self.chosen):
            sense_button.set_place(places.get(sense_button.sense, ""))
        self.sense_keys.highlight(relation.senses)
        self._define("")

    def _span_row(self, role: Role) -> tuple[QWidget, Elided]:
        line = QWidget()
        text = Elided()
        name = label(role.label, role.value)
        name.setMinimumWidth(44)
        clear = button("×", partial(self._do, self._editing.clear, role), "bare", focus=False)
        clear.setToolTip(f"Clear {role.label}")
        layout = row(name, text, clear, spacing=6)
        layout.setStretch(1, 1)
        line.setLayout(layout)
        return line, text

    def _find(self, *, adding: bool) -> None:
        self._adding = adding
        self.finder.field.setFocus()

    def _make_room(self, finding: bool) -> None:
        for part in (self._senses, self._rest):
            part.setVisible(not finding)

    def _make_room_for_words(self, choosing: bool) -> None:
        for part in (self._senses, self.finder):
            part.setVisible(not choosing)

    def _define(self, sense: str) -> None:
        if (cursor := self._controller.cursor) and cursor.relation:
            sense = sense or next(iter(cursor.relation.senses), "")
            self._definition.setText(cursor.talk_view.scheme.definitions.get(sense, ""))
            self._definition.setVisible(bool(self._definition.text()))
            self.guideline.show_sense(sense)

    def _do(self, command: Callable[..., object], *arguments: object) -> None:
        self._controller.perform(partial(command, *arguments))


def _named(name: str, field: Field) -> QBoxLayout:
    title = label(name, "quiet")
    title.setMinimumWidth(44)
    return row(title, field, spacing=6)


_ADVICE = (
    "Press {talk.next_open} to go to the next suggestion or gap, or click a mark in the margin.\n\n"
    "For a relation of your own, select text with the arrow keys or the mouse. Then press "
    "{talk.add_connective} if it is a connective, {talk.add_implicit} if it is the Arg2 of an implicit "
    "relation, or {talk.arg1} or {talk.arg2} to begin with an argument."
)
_AT_A_GAP = (
    "A key below picks a sense; {talk.entrel} is EntRel, {talk.norel} NoRel, {talk.hypophora} Hypophora"
)


def _origin(item: Item, cursor: TalkCursor) -> str:
    """Returns a few sentences on where the item comes from, and which keys decide it."""
    sure = f", confidence {item.confidence:.2f}" if item.confidence else ""
    if is_gap(item) and (guess := cursor.guess):
        kind, chance = guess.types[0]
        seen = "no relation here" if kind == NOTHING else kind
        can_accept = cursor.proposes_no_relation or (cursor.relation and not cursor.relation.lacks)
        advice = f"{{talk.accept}} accepts that. {_AT_A_GAP}" if can_accept else _AT_A_GAP
        text = keyed(f"Likeliest: {seen} ({chance:.2f}). {advice}.")
    elif is_gap(item):
        text = keyed(f"No relation here yet. {_AT_A_GAP}; {{talk.reject}} says that none is needed.")
    elif item.accepted:
        advice = keyed("The dashed parts are guesses. {talk.accept} accepts them.")
        by = "Settled in the gold." if item.author == GOLD else f"Annotated by {item.author}."
        text = by if cursor.relation == item.relation else advice
    elif item.origin == DISPUTE:
        advice = keyed("{talk.accept} or an edit makes it the gold, and {talk.reject} rules it out.")
        text = f"In dispute, and not in the gold yet. This is {item.author}'s version. {advice}"
    elif item.state == State.PROJECTED:
        text = f"Projected from the other language{sure}."
    elif item.origin == COLON:
        text = f"A colon between clauses{sure}."
    elif item.origin in (NEAR_MISS, LEXICON):
        text = f"{'Almost marked by the tagger' if item.origin == NEAR_MISS else 'In the lexicon'}{sure}."
    else:
        by = suggested_by(item.origin)
        text = f"{by[0].upper()}{by[1:]}{sure}."
    cues = cursor.talk.cues_at(item.relation.anchor)
    return text + (f" Spoken {clock(cues[0].shown)}–{clock(cues[-1].hidden)}." if cues else "")
