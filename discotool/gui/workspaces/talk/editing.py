"""What the annotator's keys do to the relation in focus. Editing a proposal accepts it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.arguments import before_and_after
from discotool.corpus.relations.offers import WordChoice, word_with
from discotool.corpus.relations.origins import COLON, CURATOR, State
from discotool.corpus.relations.relation import (
    ALTLEX,
    ENTREL,
    EXPLICIT,
    HYPOPHORA,
    IMPLICIT,
    NOREL,
    SENSELESS,
    SIGNALLED,
    Relation,
    Role,
)
from discotool.corpus.relations.selecting import selected_argument
from discotool.corpus.relations.senses import short_name
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.direction import is_right_to_left
from discotool.corpus.text.shortening import shortened
from discotool.corpus.text.spans import COLONS, Span, clipped, is_punctuation, span_text, toggled
from discotool.gui.actions.keys import keyed
from discotool.gui.actions.menus.talk import DIGITS
from discotool.gui.widgets.arrows import LEFT, RIGHT
from discotool.gui.workspaces.talk.canvas import TalkCanvas
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.cursor import is_gap, is_open
from discotool.project.reports import counted
from discotool.project.talks import annotating
from discotool.project.team import guidelines

_MAIN_ROLES = (Role.SIGNAL, Role.ARG1, Role.ARG2)
# How many characters are kept at each end of a long signal in a step's name.
_KEPT = 20


class Editing:
    def __init__(self, controller: TalkController, canvas: TalkCanvas) -> None:
        self._controller = controller
        self._canvas = canvas
        # Whether a sense, or a type without one, goes on to the next open place as Enter does.
        self.goes_on = False

    def by_action(self) -> dict[str, Callable[[], object]]:
        on_the_focus: dict[str, Callable[[], object]] = {
            "reject": self.reject,
            "swap": lambda: self.save(self.relation.swapped(), "Swap the arguments"),
            "grow_start": partial(self._move_edge, LEFT, edge=LEFT),
            "grow_end": partial(self._move_edge, RIGHT, edge=RIGHT),
            "shrink_start": partial(self._move_edge, RIGHT, edge=LEFT),
            "shrink_end": partial(self._move_edge, LEFT, edge=RIGHT),
            **{f"sense_{number}": partial(self.take_offer, number - 1) for number in DIGITS},
            "cycle_type": self._cycle_type,
            **{kind.lower(): partial(self.set_type, kind) for kind in (ENTREL, NOREL, HYPOPHORA)},
            "unsure": lambda: self.save(
                replace(self.relation, unsure=not self.relation.unsure), "Change “unsure”"
            ),
        }
        return {
            **{id_: partial(self._if_in_view, command) for id_, command in on_the_focus.items()},
            "accept": self._accept,
            "take": self._take,
            "add_connective": self._add_connective,
            "add_implicit": self._add_implicit,
            **{role.value: partial(self._toggle_piece, role) for role in Role},
            **{role.value: partial(self._set_span, role) for role in _MAIN_ROLES},
            **{f"{role}_piece": partial(self._toggle_piece, role) for role in _MAIN_ROLES},
            "pin": self._pin,
            "reviewed": self._mark_reviewed,
            "reopen": self._reopen,
        }

    @property
    def relation(self) -> Relation:
        """The relation in focus, as it is drawn."""
        if (relation := self._controller.here.relation) is None:
            raise DiscotoolError(
                keyed("No relation is in focus. {talk.next_open} goes to the next open place.")
            )
        return relation

    def save(self, relation: Relation, name: str) -> None:
        """Stores `relation` in place of the focus. The inserted connective follows a change of sense."""
        here = self._controller.here
        before = here.relation
        if before and before.inserted == relation.inserted and _label(before) != _label(relation):
            guess = here.guess
            relation = self._controller.insertions.fitted(relation, guess.inserted if guess else ())
        self._store(relation, name, here.focus)

    def _store(self, relation: Relation, name: str, item: Item | None) -> None:
        """Stores `relation` exactly as given: in place of `item`, or without one as a new relation."""
        here = self._controller.here
        item = item or Item(relation, State.SUGGESTED, CURATOR)
        changes = annotating.save(self._controller.project, here.talk, item, relation, name)
        id_ = changes.relation_id if changes else item.id
        here.hold(id_)
        self._controller.after_edit(changes, id_)

    def _if_in_view(self, command: Callable[[], object]) -> None:
        self._require_in_view(self.relation)
        command()

    def _require_in_view(self, relation: Relation) -> None:
        """Refuses a key, and scrolls back to the focus, if no part of `relation` is on screen."""
        here = self._controller.here
        pieces = (*relation.signal, *relation.arg1, *relation.arg2)
        # Spans that an import left past the end of the text can never be in view.
        drawn = clipped(pieces, (0, len(here.talk.text)))
        if here.focus and drawn and not self._canvas.shows(drawn):
            here.select_item(here.focus)
            self._canvas.scroll_to_selection()
            raise DiscotoolError("Nothing was saved, as the relation was out of view. Look, and try again.")

    def set_type(self, kind: str) -> None:
        self.save(self.relation.with_type(kind), f"Make the relation {kind}")
        if kind in SENSELESS:
            self._go_on_if_wanted()

    def clear(self, role: Role) -> None:
        self.save(self.relation.with_span(role, ()), f"Clear {role.label}")

    def take_offer(self, rank: int) -> None:
        offers = self._controller.offers()
        if rank >= len(offers):
            raise DiscotoolError(
                keyed("No sense is offered under this key. Press {talk.find_sense} to find one.")
            )
        sense, _, _ = offers[rank]
        self.set_sense(sense)

    def set_sense(self, sense: str) -> None:
        """Makes `sense` the first one. An implicit relation gets the connective that goes with it."""
        self._require_in_view(self.relation)
        here = self._controller.here
        relation = self._with_sense(sense)
        if relation.type not in SIGNALLED and not relation.signal:
            word = word_with(sense, self.relation, here.guess, self._controller.insertions)
            relation = replace(relation, inserted=(word, *relation.inserted[1:]) if word else ())
        self._store(relation, f"Set the sense {short_name(sense)}", here.focus)
        self._go_on_if_wanted()

    def toggle_sense(self, sense: str) -> None:
        self._require_in_view(self.relation)
        senses = self.relation.senses
        kept = tuple(other for other in senses if other != sense) if sense in senses else (*senses, sense)
        name = f"{'Remove' if sense in senses else 'Add'} the sense {short_name(sense)}"
        self.save(replace(self._able_to_have_senses(), senses=kept), name)

    def insert(self, choice: WordChoice) -> None:
        relation = self.relation if self.relation.signal else self.relation.with_type(IMPLICIT)
        name = f"Insert “{'; '.join(choice.words)}”" if choice.words else "Remove the inserted connective"
        relation = replace(relation, inserted=choice.words, senses=choice.senses)
        self._store(relation, name, self._controller.here.focus)

    def set_note(self, note: str) -> None:
        if note != self.relation.note:
            self.save(replace(self.relation, note=note), "Change the note")

    def _pin(self) -> None:
        here = self._controller.here
        relation = here.focus.relation if here.focus and here.focus.accepted else Relation(None)
        self._controller.announce(guidelines.toggle_pin(self._controller.project, here.talk.id, relation))

    def _able_to_have_senses(self) -> Relation:
        return self.relation.with_type(IMPLICIT) if self.relation.type in SENSELESS else self.relation

    def _with_sense(self, sense: str) -> Relation:
        further = (other for other in self.relation.senses[1:] if other != sense)
        return replace(self._able_to_have_senses(), senses=(sense, *further))

    def _accept(self) -> None:
        here = self._controller.here
        if (focus := here.focus) and (is_open(focus) or here.tried) and (relation := here.relation):
            self._require_in_view(relation)
            if here.proposes_no_relation:
                self.reject()
                return
            if is_gap(focus) and relation.lacks:
                raise DiscotoolError(
                    keyed("Choose a sense by its key, or a type. {talk.next_open} skips this gap.")
                )
            self._store(relation, "Accept the relation", focus)
        self._go_on()

    def _go_on_if_wanted(self) -> None:
        focus = self._controller.here.focus
        # The offer to change the counterpart's sense holds only while this relation is in focus.
        if self.goes_on and focus and not is_open(focus) and not self._controller.linking.offered_sense:
            self._go_on()

    def _go_on(self) -> None:
        here = self._controller.here
        if not here.step(1, here.is_due):
            self._controller.said.emit(
                keyed("Nothing is open from here on. {talk.reviewed} marks it as reviewed."), False
            )

    def _take(self) -> None:
        here = self._controller.here
        if (item := here.nearest_tentative) is None:
            raise DiscotoolError("Nothing is tentative near the selection.")
        signal = shortened(span_text(item.relation.signal, here.talk.text), _KEPT)
        name = f"Take “{signal}”" if signal else "Take the relation"
        if item is here.focus:
            self._if_in_view(partial(self.save, self.relation, name))
            return
        here.go_to(item)
        if item.faint:
            self._controller.said.emit(keyed("This one is very unlikely. {talk.take} again takes it."), False)
            return
        if not signal:
            self._controller.said.emit(keyed("These are its arguments. {talk.take} again takes it."), False)
            return
        # Only its signal and type were drawn. The rest is proposed next, but a colon's sense is a fixed rule.
        senses = item.relation.senses if item.origin == COLON else ()
        drawn = replace(item.relation, senses=senses, arg1=(), arg2=())
        self._require_in_view(drawn)
        self._store(drawn, name, item)

    def reject(self) -> None:
        here = self._controller.here
        if focus := here.focus:
            changes = annotating.remove(self._controller.project, here.talk, focus)
            here.go_to(focus)
            here.hold(None)
            self._controller.after_edit(changes, focus.id if focus.accepted else None)
            if not focus.accepted:
                here.step(1, here.is_due)

    def _add_connective(self) -> None:
        """Stores the selection as a signal. Arguments and a sense are then proposed for it."""
        signal = self._controller.selected
        here = self._controller.here
        text = span_text(signal, here.talk.text)
        scheme = here.talk_view.scheme
        sense = scheme.nearest(scheme.colon_sense) if text in COLONS else None
        relation = Relation(ALTLEX if is_punctuation(text) else EXPLICIT, signal, (sense,) if sense else ())
        twin = any(item.relation.signal == signal for item in here.talk.relations)
        self._store(relation, f"Add “{shortened(text, _KEPT)}”", None)
        if twin:
            self._controller.warn("This connective now has a second relation. Undo if you meant the first.")

    def _add_implicit(self) -> None:
        relation = before_and_after(self._controller.selected[0], self._controller.here.outline)
        self._store(relation, "Add an implicit relation", None)

    def _set_span(self, role: Role) -> None:
        here = self._controller.here
        span = self._controller.selected
        relation = self.relation if here.focus else Relation(IMPLICIT)
        if role != Role.SIGNAL:
            inside = here.talk_view.scheme.is_connective_inside(here.talk.language)
            span = selected_argument(span, relation.signal, here.outline, inside=inside)
        self._save_span(relation, role, span)

    def _toggle_piece(self, role: Role) -> None:
        text = self._controller.here.talk.text
        self._save_span(
            self.relation, role, toggled(getattr(self.relation, role), self._controller.selected[0], text)
        )

    def _save_span(self, relation: Relation, role: Role, span: Span) -> None:
        if role == Role.SIGNAL and span and relation.type not in SIGNALLED:
            relation = relation.with_type(EXPLICIT)
        self.save(relation.with_span(role, span), f"Set {role.label}")

    def _move_edge(self, way: int, *, edge: int) -> None:
        here = self._controller.here
        onward = LEFT if is_right_to_left(here.talk.text, here.talk.language) else RIGHT
        moved = here.with_edge_moved(self.relation, way * onward, start=edge != onward)
        if moved == self.relation:
            raise DiscotoolError(
                keyed("This edge cannot move by a clause. Select, and press {talk.arg1} or {talk.arg2}.")
            )
        self.save(moved, "Move an argument's edge")

    def _cycle_type(self) -> None:
        kind = self.relation.type
        following = SIGNALLED[(SIGNALLED.index(kind) + 1) % len(SIGNALLED)] if kind in SIGNALLED else EXPLICIT
        self.set_type(following if self.relation.signal else IMPLICIT)

    def _mark_reviewed(self) -> None:
        here = self._controller.here
        upto = self._controller.selected[0][1] - 1
        end = here.talk.review_at(upto).end
        unread = self._controller.unread_before(end)
        undecided = here.undecided_before(upto)
        spared = (*unread, *(item.relation.anchor for item in undecided))
        before = self._passed_over()
        reviewed = annotating.mark_reviewed(self._controller.project, here.talk, upto, sparing=spared)
        self._controller.after_review(reviewed.changes)
        notes = [f"Marked {counted(reviewed.sentences, 'sentence')} as reviewed."]
        if left_out := before - self._passed_over():
            notes.append(f"That left out {' and '.join(counted(n, noun) for noun, n in left_out.items())}.")
        if undecided:
            here.go_to(undecided[0])
            notes.append(
                f"Sentences with {counted(len(undecided), 'undecided proposal')} stay open, from here on."
            )
        if unread:
            notes.append("Those that the models have not read yet stay open.")
        if undecided or unread:
            self._controller.warn(" ".join(notes), lambda: bool(undecided or here.unread_before(end)))
        else:
            self._controller.said.emit(" ".join(notes), False)

    def _passed_over(self) -> Counter[str]:
        """Counts the drawn proposals that Space and Enter skip, by the noun for their kind."""
        here = self._controller.here
        drawn = (item for item in here.talk_side.items if not item.faint)
        items = (item for item in drawn if is_open(item) and not here.is_due(item))
        return Counter("tentative proposal" if item.tentative else "empty gap" for item in items)

    def _reopen(self) -> None:
        controller = self._controller
        changes = annotating.reopen(controller.project, controller.here.talk, controller.selected[0])
        controller.after_review(changes)


def _label(relation: Relation) -> tuple[str | None, tuple[str, ...]]:
    return relation.type, relation.senses[:1]
