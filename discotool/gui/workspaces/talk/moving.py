"""The keys that move the selection and the focus."""

from collections.abc import Callable
from functools import partial

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.arguments import stepped
from discotool.corpus.relations.relation import Role
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.characters import characters_in
from discotool.corpus.text.spans import Span, clipped, token_range
from discotool.gui.actions.keys import keyed
from discotool.gui.widgets.arrows import LEFT, RIGHT, Arrows
from discotool.gui.widgets.selection import Selection
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.cursor import TalkCursor, is_gap, is_suggestion, is_unfinished

_KINDS: dict[str, tuple[Callable[[Item], bool], str]] = {
    "suggestion": (is_suggestion, "suggestion"),
    "gap": (is_gap, "gap without a relation"),
    "unfinished": (is_unfinished, "unfinished relation"),
    "relation": (lambda item: item.accepted, "relation"),
}
_PAGE = 10


class Moving:
    def __init__(self, controller: TalkController) -> None:
        self._controller = controller

    def by_action(self) -> dict[str, Callable[[], object]]:
        sideways = (("left", LEFT), ("right", RIGHT))
        return {
            **{
                f"{name}_{kind}": partial(self._step, by, kind)
                for name, by in (("next", 1), ("previous", -1))
                for kind in ("open", *_KINDS)
            },
            **{
                f"{verb}{unit}_{key}": partial(self._move, unit, step, extend=bool(verb))
                for verb in ("", "extend_")
                for unit in ("word", "character", "clause", "sentence")
                for key, step in ((("up", -1), ("down", 1)) if unit == "sentence" else sideways)
            },
            "next_arguments": partial(self._try_arguments, 1),
            "previous_arguments": partial(self._try_arguments, -1),
            "let_go": lambda: self._here.hold(None),
            "select_arg1": partial(self.select_span, Role.ARG1),
            "select_arg2": partial(self.select_span, Role.ARG2),
            "first_word": partial(self._to_edge_of_sentence, 0),
            "last_word": partial(self._to_edge_of_sentence, -1),
            "page_up": partial(self._leap, -_PAGE),
            "page_down": partial(self._leap, _PAGE),
            "top": lambda: self._here.select_word_at(0),
            "bottom": lambda: self._here.select_word_at(len(self._here.talk.text)),
        }

    def select_span(self, role: Role) -> None:
        here = self._here
        span = getattr(here.relation, role) if here.relation else ()
        if piece := hull(clipped(span, (0, len(here.talk.text)))):
            here.select(Selection(piece))

    def _try_arguments(self, by: int) -> None:
        here = self._here
        if (relation := here.relation) is None or (focus := here.focus) is None:
            return
        first = here.talk_side.shown(focus)
        # What the relation had stays among the choices, so that the annotator can come back to it.
        found = here.talk_view.argument_choices(here.side, first)
        untried = first.arg1, first.arg2
        choices = list(dict.fromkeys([untried, *found]))
        if len(choices) == 1:
            raise DiscotoolError(
                keyed("No other arguments are on offer. Select, and press {talk.arg1} or {talk.arg2}.")
            )
        following = stepped(choices, (relation.arg1, relation.arg2), by)
        here.tried = None if following == untried else following
        place = f"Arguments {choices.index(following) + 1} of {len(choices)}"
        self._controller.said.emit(keyed(f"{place}. {{talk.accept}} accepts them."), False)

    def _step(self, by: int, kind: str) -> None:
        wanted, noun = _KINDS.get(kind) or (self._here.is_due, "open place")
        if self._here.step(by, wanted):
            return
        found = next(filter(wanted, self._here.talk_side.items[::by]), None)
        if found is None:
            raise DiscotoolError(f"This talk has no {noun}.")
        self._here.go_to(found)
        self._controller.said.emit(f"Went round to the {'first' if by > 0 else 'last'} {noun}.", False)

    def _move(self, unit: str, step: int, *, extend: bool) -> None:
        here = self._here
        selection = here.selection
        if not (units := self._units(unit)):
            return
        arrows = Arrows(text=here.talk.text, language=here.talk.language, sentences=here.outline.extents)
        if unit == "sentence":
            here.select((selection.extended if extend else selection.widened)(units, step))
        elif extend:
            here.select(arrows.extended(selection, units, step))
        else:
            move = {"character": arrows.narrowed, "word": arrows.moved, "clause": arrows.widened}[unit]
            here.select(move(selection, units, step))

    def _units(self, unit: str) -> Span:
        outline = self._here.outline
        if unit == "character":
            first, end = token_range(self._here.selection.piece, outline.extents)
            return characters_in(outline.text, hull(outline.extents[max(0, first - 1) : end + 1]) or (0, 0))
        return (
            outline.words if unit == "word" else outline.clauses if unit == "clause" else outline.statements
        )

    def _to_edge_of_sentence(self, index: int) -> None:
        if words := self._here.outline.words_in(self._sentence):
            self._here.select(Selection(words[index]))

    def _leap(self, by: int) -> None:
        if extents := self._here.outline.extents:
            index = max(0, min(extents.index(self._sentence) + by, len(extents) - 1))
            self._here.select_word_at(extents[index][0])

    @property
    def _sentence(self) -> tuple[int, int]:
        outline = self._here.outline
        return (
            outline.extents[outline.sentence_index(self._here.selection.piece[0])]
            if outline.extents
            else (0, 0)
        )

    @property
    def _here(self) -> TalkCursor:
        return self._controller.here
