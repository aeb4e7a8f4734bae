"""The arguments that Pairs shows for each connective, and those that a key would store."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.projection import match_pair
from discotool.corpus.relations.arguments import argument_choices, stepped
from discotool.corpus.relations.edges import Edges
from discotool.corpus.relations.passages import Learned, candidates_of
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece, Span, overlaps
from discotool.gui.services.suggestion_scheduler import SuggestionScheduler
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs import browsing

Arguments = tuple[Span, Span]
NONE: Arguments = ((), ())
_MOST_KEPT = 16


class Shown(NamedTuple):
    mark: Mark
    # None while the model's are on their way.
    arguments: Arguments | None

    @property
    def is_new(self) -> bool:
        """Whether accepting would store them."""
        is_stored = self.mark.accepted and self.arguments == self.mark.arguments
        return self.arguments is not None and all(self.arguments) and not is_stored


class PairArguments(QObject):
    # The model has answered.
    arrived = Signal()

    def __init__(self, project: ProjectFile, scheduler: SuggestionScheduler) -> None:
        super().__init__()
        self.is_on = False
        self._project, self._scheduler = project, scheduler
        # By a sentence's place: the text around it, and the model's answers by signal.
        self._known: dict[tuple[int, Piece], tuple[Outline, dict[Span, Learned | None]]] = {}
        # By a connective's side and span, what the curator has stepped to in this pair.
        self._tried: dict[tuple[int, Span], Arguments] = {}
        scheduler.related.connect(self._on_related)

    def shown(self, pair: Pair, marks: Iterable[Mark]) -> list[Shown]:
        """Imported arguments always show, since accepting would else leave them behind."""
        wanted = (m for m in marks if not m.tentative and (self.is_on or _imported(pair, m)))
        return [Shown(mark, self._of(pair, mark)) for mark in wanted]

    def step(self, pair: Pair, mark: Mark, by: int) -> str:
        """Returns what to tell the curator."""
        if (first := self._first(pair, mark)) is None:
            raise DiscotoolError("The arguments are still on their way.")
        last = [] if mark.accepted and mark.has_arguments else [NONE]
        choices = (
            list(dict.fromkeys(filter(all, [first, *self._choices(pair.sides[mark.side], mark)]))) + last
        )
        following = stepped(choices, self._tried.get((mark.side, mark.span), first), by)
        self._tried[mark.side, mark.span] = following
        if following == NONE:
            return "No arguments: the connective is accepted alone."
        return f"Arguments {choices.index(following) + 1} of {len(choices) - len(last)}."

    def ask(self, pairs: Iterable[Pair]) -> None:
        """Asks the model for the arguments in these pairs: the one on screen, and the next."""
        if len(self._known) > _MOST_KEPT:
            self._known = dict(list(self._known.items())[-_MOST_KEPT // 2 :])
        requests = []
        for pair in pairs:
            marks = [mark for match in match_pair(pair) for mark in match.sure]
            for number, side in enumerate(pair.sides):
                outline, learned = self._at(side)
                if unasked := [_relation(m) for m in marks if m.side == number and m.span not in learned]:
                    requests.append((learned, outline, unasked))
        if requests:
            self._scheduler.relate(*requests)

    def leave_pair(self) -> None:
        self._tried.clear()

    def forget(self) -> None:
        """Forgets the model's answers, after the text or the model has changed."""
        self._known.clear()
        self._tried.clear()

    def _of(self, pair: Pair, mark: Mark) -> Arguments | None:
        return self._tried.get((mark.side, mark.span)) or self._first(pair, mark)

    def _first(self, pair: Pair, mark: Mark) -> Arguments | None:
        side = pair.sides[mark.side]
        if given := mark.arguments if mark.has_arguments else _imported(pair, mark):
            return given
        if self._scheduler.available and mark.span not in self._at(side)[1]:
            return None
        arg1, arg2 = next(iter(self._choices(side, mark)), NONE)
        both = mark.arguments[0] or arg1, mark.arguments[1] or arg2
        return both if all(both) else NONE

    def _choices(self, side: Side, mark: Mark) -> list[Arguments]:
        outline, learned = self._at(side)
        inside = project_scheme(self._project).is_connective_inside(side.language)
        found = candidates_of(learned.get(mark.span))
        relation, edges = _relation(mark), Edges(outline, (), (m.span for m in side.marks if not m.tentative))
        choices = argument_choices(relation, outline, inside=inside, learned=found)
        tidied = (edges.tidied(replace(relation, arg1=arg1, arg2=arg2)) for arg1, arg2 in choices)
        return [(choice.arg1, choice.arg2) for choice in tidied]

    def _at(self, side: Side) -> tuple[Outline, dict[Span, Learned | None]]:
        if (side.document_id, side.extent) not in self._known:
            self._known[side.document_id, side.extent] = browsing.outline_around(self._project, side), {}
        return self._known[side.document_id, side.extent]

    def _on_related(self, answer: tuple[dict[Span, Learned | None], dict[Span, Learned | None]]) -> None:
        learned, found = answer
        if any(learned is answers for _, answers in self._known.values()):
            # What is on screen stays, even if it was asked for twice.
            learned.update(found | learned)
            self.arrived.emit()


def _imported(pair: Pair, mark: Mark) -> Arguments | None:
    """Returns the arguments of the imported suggestion at `mark`, unless it has stored ones."""
    near = (
        suggestion
        for suggestion in pair.sides[mark.side].suggestions
        if suggestion.has_arguments and overlaps(suggestion.span, mark.span)
    )
    return (
        None
        if mark.accepted and mark.has_arguments
        else next((suggestion.arguments for suggestion in near), None)
    )


def _relation(mark: Mark) -> Relation:
    return Relation(mark.type, mark.span, (mark.sense,) if mark.sense else ())
