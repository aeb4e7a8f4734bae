"""The arguments that Pairs shows for each connective, and those that a key would store."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.arguments import argument_choices, stepped
from discotool.corpus.relations.edges import Edges
from discotool.corpus.relations.passages import candidates_of
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Place, Span, overlaps
from discotool.gui.services.context import Context
from discotool.gui.services.model_answers import Question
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


class PairArguments:
    def __init__(self, context: Context) -> None:
        self.is_on = False
        self._project = context.project
        self._scheduler = context.scheduler
        self._answers = context.answers
        # By a sentence's place, the text around it.
        self._outlines: dict[Place, Outline] = {}
        # By a connective's side and span, what the curator has stepped to in this pair.
        self._tried: dict[tuple[int, Span], Arguments] = {}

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
        if len(self._outlines) > _MOST_KEPT:
            self._outlines = dict(list(self._outlines.items())[-_MOST_KEPT // 2 :])
        questions = []
        for pair in pairs:
            marks = [mark for match in match_pair(pair) for mark in match.sure]
            for number, side in enumerate(pair.sides):
                learned = self._answers.known.learned(side.document_id)
                if unasked := [_relation(m) for m in marks if m.side == number and m.span not in learned]:
                    questions.append(Question(side.document_id, self._outline(side), unasked))
        if questions:
            self._answers.ask_for_guesses(questions)

    def leave_pair(self) -> None:
        self._tried.clear()

    def forget(self) -> None:
        """Forgets the model's answers, after the text or the model has changed."""
        self._outlines.clear()
        self._tried.clear()

    def _of(self, pair: Pair, mark: Mark) -> Arguments | None:
        return self._tried.get((mark.side, mark.span)) or self._first(pair, mark)

    def _first(self, pair: Pair, mark: Mark) -> Arguments | None:
        side = pair.sides[mark.side]
        if given := mark.arguments if mark.has_arguments else _imported(pair, mark):
            return given
        if self._scheduler.available and mark.span not in self._answers.known.learned(side.document_id):
            return None
        arg1, arg2 = next(iter(self._choices(side, mark)), NONE)
        both = mark.arguments[0] or arg1, mark.arguments[1] or arg2
        return both if all(both) else NONE

    def _choices(self, side: Side, mark: Mark) -> list[Arguments]:
        outline = self._outline(side)
        learned = self._answers.known.learned(side.document_id)
        inside = project_scheme(self._project).is_connective_inside(side.language)
        found = candidates_of(learned.get(mark.span))
        relation, edges = _relation(mark), Edges(outline, (), (m.span for m in side.marks if not m.tentative))
        choices = argument_choices(relation, outline, inside=inside, learned=found)
        tidied = (edges.tidied(replace(relation, arg1=arg1, arg2=arg2)) for arg1, arg2 in choices)
        return [(choice.arg1, choice.arg2) for choice in tidied]

    def _outline(self, side: Side) -> Outline:
        place = side.document_id, *side.extent
        if place not in self._outlines:
            self._outlines[place] = browsing.outline_around(self._project, side)
        return self._outlines[place]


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
