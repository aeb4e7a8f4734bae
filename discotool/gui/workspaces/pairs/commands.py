"""What each action of the Pairs workspace does to the pair on screen."""

from collections.abc import Callable, Sequence
from functools import partial

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import SOURCE, TARGET, Mark, Pair, Side
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT, Role
from discotool.corpus.text.direction import is_right_to_left
from discotool.corpus.text.spans import Piece, overlaps, tidy, touches, without
from discotool.gui.actions.keys import keyed
from discotool.gui.widgets.arrows import LEFT, RIGHT
from discotool.gui.widgets.basics import language_name
from discotool.gui.widgets.selection import Selection, words
from discotool.gui.workspaces.pairs.argument_list import ArgumentList
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.pairs.cursor import Cursor
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import curating
from discotool.project.pairs.curating import ShownArguments
from discotool.project.talks.other_senses import give_senses


class Commands:
    def __init__(
        self,
        controller: PairsController,
        both_sides: Callable[[], bool],
        require_text_seen: Callable[[], None],
        argument_list: ArgumentList,
    ) -> None:
        """`require_text_seen` raises if some lines of the pair have been out of view."""
        self._controller = controller
        self._both_sides = both_sides
        self._require_text_seen = require_text_seen
        self._argument_list = argument_list

    def by_action(self) -> dict[str, Callable[[], object]]:
        return {
            "accept_pair": self._accept_pair,
            "discard_pair": partial(self._finish_pair, curating.discard_pair),
            "reopen_pair": self._reopen,
            "accept": self._accept,
            "take": self._take,
            "reject": partial(self._reject, both=False),
            "reject_both": partial(self._reject, both=True),
            "no_counterpart": self._deny_counterpart,
            "unsure": self._toggle_unsure,
            "next_arguments": partial(self._try_arguments, 1),
            "previous_arguments": partial(self._try_arguments, -1),
            "arg1": partial(self._set_argument, Role.ARG1, as_piece=False),
            "arg2": partial(self._set_argument, Role.ARG2, as_piece=False),
            "arg1_piece": partial(self._set_argument, Role.ARG1, as_piece=True),
            "arg2_piece": partial(self._set_argument, Role.ARG2, as_piece=True),
            "toggle_type": lambda: self.set_type(EXPLICIT if self._focus.type == ALTLEX else ALTLEX),
            **{f"sense_{rank + 1}": partial(self._pick_sense, rank) for rank in range(3)},
            "give_sense": self._give_sense,
            "add": lambda: self._went(curating.add(*self._at, self._here.side, self._selected)),
            "colon": self._add_colon,
            "piece": partial(self._reshape, curating.toggle_piece),
            "resize": partial(self._reshape, curating.resize),
            "grow_start": partial(self._move_edge, LEFT, edge=LEFT),
            "grow_end": partial(self._move_edge, RIGHT, edge=RIGHT),
            "shrink_start": partial(self._move_edge, RIGHT, edge=LEFT),
            "shrink_end": partial(self._move_edge, LEFT, edge=RIGHT),
            "link": lambda: self.toggle_link(*(selection.piece for selection in self._here.selections)),
            "next_pair": lambda: self._controller.go_to_row(self._controller.row + 1),
            "previous_pair": lambda: self._controller.go_to_row(self._controller.row - 1),
            "next_connective": lambda: self._here.step(1),
            "previous_connective": lambda: self._here.step(-1),
            "other_side": lambda: self._here.switch_side(),
        }

    def set_type(self, kind: str) -> None:
        self._warn_once(self._focus)
        self._controller.after_edit(curating.set_type(*self._at, self._focus, kind))

    def set_sense(self, sense: str) -> None:
        marks, note = self._unshared(self._with_counterpart if self._both_sides() else [self._focus], sense)
        changes = curating.set_sense(*self._at, marks, sense)
        self._controller.after_sense(changes, marks[0], note)

    def _give_sense(self) -> None:
        self._controller.after_edit(give_senses(*self._at, self._controller.other_senses))

    def toggle_link(self, source: Piece, target: Piece) -> None:
        for side, piece in zip(self._pair.sides, (source, target), strict=True):
            _require_within(side, piece)
        self._here.selections[SOURCE], self._here.selections[TARGET] = Selection(source), Selection(target)
        self._controller.after_edit(curating.toggle_link(*self._at, source, target))

    def _accept_pair(self) -> None:
        self._stop_at_dispute()
        self._controller.require_answers()
        self._require_text_seen()
        arguments = self._arguments_of(self._here.curated_marks)
        self._finish_pair(partial(curating.accept_pair, arguments=arguments))

    def _stop_at_dispute(self) -> None:
        """A dispute is a decision of its own, so the key that accepts a whole pair only goes to it."""
        for mark in self._here.curated_marks:
            if mark.dispute:
                self._here.go_to(mark.side, mark.span)
                raise DiscotoolError(
                    f"Nothing was saved, as the annotators differ at {self._quoted(mark)}. "
                    + keyed("Press {accept} to take this version, or {reject} to rule it out.")
                )

    def _set_argument(self, role: Role, *, as_piece: bool) -> None:
        """Stores the selection as an argument, together with the other argument if that is on screen."""
        controller = self._controller
        mark = self._here.focus_on_this_side
        if mark is None:
            raise DiscotoolError(keyed("Go to a connective in this sentence first, with {next_connective}."))
        selected = tidy((self._here.selection.piece,), self._side.text)
        if not (as_piece and selected) and not without(selected, mark.span):
            raise DiscotoolError(f"Select the words of {role.label} first.")
        shown = next((shown for shown in controller.shown_arguments if shown.mark == mark), None)
        is_seen = shown is not None and self._argument_list.has_shown(shown)
        before = shown.arguments if shown and shown.arguments and is_seen else mark.arguments
        arguments = controller.arguments.with_selected(
            self._side, mark, before, role, selected, as_piece=as_piece
        )
        if any(mark.arguments):
            self._warn_once(mark)
        changes = curating.set_arguments(*self._at, mark, arguments, role)
        controller.arguments.stop_trying(mark)
        self._here.hold(mark)
        notes = [". Arg1 and Arg2 overlap"] if overlaps(*arguments) else []
        if not controller.arguments.is_on:
            controller.show_arguments(True)
            notes.append(keyed(". From here on, {accept_pair} accepts the arguments shown too"))
        controller.after_edit(changes, note="".join(notes))

    def _arguments_of(self, marks: Sequence[Mark]) -> ShownArguments:
        shown = [entry for entry in self._controller.shown_arguments if entry.mark in marks]
        if any(entry.arguments is None for entry in shown):
            self._controller.ask_for_arguments()
            raise DiscotoolError(
                "Nothing was saved, as the arguments are still on their way. Look, and try again."
            )
        self._argument_list.require_seen()
        return {
            (entry.mark.side, entry.mark.span): entry.arguments
            for entry in shown
            if entry.is_new and entry.arguments
        }

    def _try_arguments(self, by: int) -> None:
        controller, mark = self._controller, self._focus
        if mark.tentative:
            raise DiscotoolError(
                keyed("This one is tentative. {take} takes it, and its arguments come next.")
            )
        if any(shown.mark == mark for shown in controller.shown_arguments):
            controller.said.emit(controller.arguments.step(self._here, mark, by), False)
        else:
            controller.show_arguments(True)

    def _toggle_unsure(self) -> None:
        self._controller.after_edit(curating.toggle_unsure(*self._at, self._focus))

    def set_note(self, note: str) -> None:
        self._controller.after_edit(curating.set_note(*self._at, self._focus, note))

    def _finish_pair(self, finish: Callable[[ProjectFile, Pair], Changes | None]) -> None:
        row = self._controller.row
        changes = finish(*self._at)
        if row + 1 < len(self._controller.queue.ids):
            self._controller.after_edit(changes, leaving=True)
            self._controller.go_to_row(row + 1)
        else:
            self._controller.after_edit(changes, note=". That was the last pair in this list.")

    def _reopen(self) -> None:
        self._controller.after_edit(curating.reopen_pair(*self._at))
        self._controller.go_to_row(self._controller.row)

    def _accept(self) -> None:
        marks = self._with_counterpart
        self._controller.after_edit(curating.accept(*self._at, marks, self._arguments_of(marks)))
        self._here.step(1, to_faint=False)

    def _take(self) -> None:
        if not (marks := self._here.to_take):
            raise DiscotoolError("Nothing is tentative here.")
        self._went(curating.accept(*self._at, marks))

    def _reject(self, *, both: bool) -> None:
        mark, other = self._focus, self._here.counterpart
        along = self._here.undisputed_counterpart if both else None
        marks, note = self._unshared([mark, along] if along else [mark])
        for rejected in marks:
            self._warn_once(rejected, deleting=True)
        self._controller.after_edit(curating.reject(*self._at, marks), note=note)
        left = other and self._here.mark_at(other.side, other.span)
        if other and left and not left.faint and other.side in self._pair.curated_sides:
            self._here.go_to(other.side, other.span)
        else:
            later = (m for m in self._here.noticeable if m.side == mark.side and m.span > mark.span)
            if following := next(later, None):
                self._here.go_to(following.side, following.span)

    def _deny_counterpart(self) -> None:
        if len(self._pair.sides) == 1:
            raise DiscotoolError("This sentence has no translation.")
        mark, other = self._focus, self._here.counterpart
        is_projection = mark.state == State.PROJECTED
        if self._pair.has_evidence_side:
            if is_projection:
                self._reject(both=False)
                return
            other = None
        elif other and is_projection:
            mark, other = other, mark
        self._went(curating.deny_counterpart(*self._at, mark, other))

    def _pick_sense(self, rank: int) -> None:
        if rank >= len(self._focus.ranking):
            raise DiscotoolError(
                keyed("The model has ranked no senses here. Press {find_sense} to find one.")
            )
        self.set_sense(self._focus.ranking[rank][0])

    def _add_colon(self) -> None:
        self._went(curating.add_colon(*self._at, self._here.side, self._here.selection.piece[0]))

    def _reshape(self, reshape: Callable[[ProjectFile, Pair, Mark, Piece], Changes | None]) -> None:
        under = self._here.mark_at(self._here.side, (self._selected,)) if reshape is curating.resize else None
        mark = under or self._here.nearest_mark()
        if mark is None:
            raise DiscotoolError(keyed("This side has no connective yet. Press {add} to mark the selection."))
        for touched in (mark, *filter(None, [self._here.mark_at(mark.side, (self._selected,))])):
            self._warn_once(touched, deleting=touched != mark)
        self._went(reshape(*self._at, mark, self._selected))

    def _move_edge(self, way: int, *, edge: int) -> None:
        mark = self._focus
        side = self._pair.sides[mark.side]
        onward = LEFT if is_right_to_left(side.text, side.language) else RIGHT
        start = edge != onward
        self._warn_once(mark)
        selected = self._here.selections[mark.side].piece
        piece = next((piece for piece in mark.span if touches(piece, selected)), mark.span[0])
        moved = Selection(piece, backward=start).extended(words(side), way * onward).piece
        # A one-word piece cannot shrink: extending would turn round and grow it.
        if moved[int(start)] == piece[int(start)]:
            self._went(curating.resize(*self._at, mark, moved))
            self._here.select(mark.side, Selection(moved))

    def _unshared(self, marks: list[Mark], sense: str | None = None) -> tuple[list[Mark], str]:
        """Returns `marks` without one that was accepted with another translation, and a note saying so."""
        shared = [
            (mark, other)
            for mark in marks
            if (other := self._shared_with(mark)) and not (sense and mark.sense == sense)
        ]
        if len(shared) == 1 < len(marks):
            mark, other = shared[0]
            note = f". {self._quoted(mark)} stays as it is, since the pair with {other} has it too."
            return [other_mark for other_mark in marks if other_mark != mark], note
        for mark, _ in shared:
            self._warn_once(mark)
        return marks, ""

    def _warn_once(self, mark: Mark, *, deleting: bool = False) -> None:
        """Refuses the first try at a change that reaches beyond the screen."""
        if mark.relation_id not in self._here.earlier:
            return
        if other := self._shared_with(mark):
            reach = f"stands in the pair with {other} too, and would change there"
        elif deleting and mark.has_arguments:
            reach = "has arguments, which would be deleted with it"
        else:
            return
        self._here.earlier.discard(mark.relation_id)
        raise DiscotoolError(f"{self._quoted(mark)} {reach}. Do it again to go ahead.")

    def _shared_with(self, mark: Mark) -> str:
        if mark.relation_id not in self._here.earlier:
            return ""
        return " and ".join(map(language_name, curating.other_translations(*self._at, mark.side)))

    def _quoted(self, mark: Mark) -> str:
        return f"“{self._pair.sides[mark.side].text_of(mark.span)}”"

    @property
    def _with_counterpart(self) -> list[Mark]:
        other = self._here.companion
        return [self._focus, other] if other and not other.tentative else [self._focus]

    def _went(self, changes: Changes | None) -> None:
        """Shows an edit, with the focus on the connective that it made."""
        self._controller.after_edit(changes)
        if changes and changes.place:
            self._here.go_to_place(changes.place)

    @property
    def _here(self) -> Cursor:
        return self._controller.here

    @property
    def _pair(self) -> Pair:
        return self._here.pair

    @property
    def _at(self) -> tuple[ProjectFile, Pair]:
        return self._controller.project, self._pair

    @property
    def _side(self) -> Side:
        return self._pair.sides[self._here.side]

    @property
    def _selected(self) -> Piece:
        """The selection, for the keys that act only within the pair."""
        _require_within(self._side, self._here.selection.piece)
        return self._here.selection.piece

    @property
    def _focus(self) -> Mark:
        if self._here.focus is None:
            raise DiscotoolError(keyed("No connective is in focus. Press {next_connective} to go to one."))
        return self._here.focus


def _require_within(side: Side, piece: Piece) -> None:
    if without((piece,), (side.extent,)):
        raise DiscotoolError("The selection reaches outside this pair, which only an argument can.")
