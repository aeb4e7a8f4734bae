"""The keys that move the selection, within the pair and into the sentences around it."""

from collections.abc import Callable
from functools import partial

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Side
from discotool.corpus.relations.relation import Role
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.characters import characters_in
from discotool.corpus.text.spans import Span, clipped, touches
from discotool.gui.actions.keys import keyed
from discotool.gui.widgets.arrows import LEFT, RIGHT, Arrows
from discotool.gui.widgets.selection import Selection, words
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.pairs.cursor import Cursor


class Moving:
    def __init__(self, controller: PairsController) -> None:
        self._controller = controller

    def by_action(self) -> dict[str, Callable[[], object]]:
        sideways = (
            ("word", "word", Arrows.moved),
            ("extend", "word", Arrows.extended),
            ("character", "character", Arrows.narrowed),
            ("extend_character", "character", Arrows.extended),
            ("clause", "clause", Arrows.widened),
            ("extend_clause", "clause", Arrows.extended),
        )
        return {
            **{
                f"{name}_{key}": partial(self._move_sideways, move, unit, way)
                for name, unit, move in sideways
                for key, way in (("left", LEFT), ("right", RIGHT))
            },
            **{
                f"{name}_{key}": partial(self._move_by_sentence, move, step)
                for name, move in (("sentence", Selection.widened), ("extend_sentence", Selection.extended))
                for key, step in (("up", -1), ("down", 1))
            },
            "first_word": lambda: self._select(Selection(words(self._side)[0])),
            "last_word": lambda: self._select(Selection(words(self._side)[-1])),
            "select_arg1": partial(self._select_argument, Role.ARG1),
            "select_arg2": partial(self._select_argument, Role.ARG2),
        }

    def _move_sideways(
        self, move: Callable[[Arrows, Selection, Span, int], Selection], unit: str, way: int
    ) -> None:
        side = self._side
        sentences = (side.extent,) if self._keeps_within else self._controller.arguments.outline(side).extents
        arrows = Arrows(text=side.text, language=side.language, sentences=sentences)
        if units := self._units(unit):
            self._select(move(arrows, self._here.selection, units, way))

    def _move_by_sentence(self, move: Callable[[Selection, Span, int], Selection], step: int) -> None:
        if units := self._units("sentence"):
            self._select(move(self._here.selection, units, step))

    def _units(self, unit: str) -> Span:
        side = self._side
        if self._keeps_within and unit == "word":
            return words(side)
        if self._keeps_within and unit == "character":
            return characters_in(side.text, side.extent)
        outline = self._controller.arguments.outline(side)
        if unit == "character":
            return characters_in(side.text, hull(outline.extents) or side.extent)
        if unit == "word":
            return outline.words
        return outline.clauses if unit == "clause" else outline.statements

    def _select_argument(self, role: Role) -> None:
        mark = self._here.focus_on_this_side
        arguments = mark and self._controller.arguments_shown_for(mark)
        span = arguments[0 if role == Role.ARG1 else 1] if arguments else ()
        if not span:
            raise DiscotoolError(keyed(f"No {role.label} is shown here. {{arguments}} shows the arguments."))
        near = hull(self._controller.arguments.outline(self._side).extents) or self._side.extent
        piece = hull(span)
        if piece is None or not touches(piece, near):
            raise DiscotoolError(
                keyed(f"{role.label} lies far from here. {{open_in_talk}} opens it in Talk.")
            )
        self._select(Selection(clipped((piece,), near)[0]))

    def _select(self, selection: Selection) -> None:
        self._here.select(self._here.side, selection)

    @property
    def _keeps_within(self) -> bool:
        """Words and characters stop at the sentence's ends, unless arguments are being worked on."""
        return self._here.is_selection_within and not self._controller.arguments.is_on

    @property
    def _here(self) -> Cursor:
        return self._controller.here

    @property
    def _side(self) -> Side:
        return self._here.pair.sides[self._here.side]
