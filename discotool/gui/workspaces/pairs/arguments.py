"""The arguments that Pairs shows for each connective, and those that a key would store."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.arguments import argument_choices, stepped
from discotool.corpus.relations.edges import Edges
from discotool.corpus.relations.relation import Relation, Role
from discotool.corpus.relations.selecting import argument_without, selected_argument
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Place, Span, overlaps, toggled
from discotool.gui.services.context import Context
from discotool.gui.services.model_answers import Question
from discotool.gui.workspaces.pairs.cursor import Cursor
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs import browsing
from discotool.project.pairs.reranking import Rerankers
from discotool.project.pairs.translating import translated_arguments

Arguments = tuple[Span, Span]
NONE: Arguments = ((), ())
_MOST_KEPT = 16


class Shown(NamedTuple):
    mark: Mark
    # None while the model's are on their way.
    arguments: Arguments | None
    # Whether they are a guess that translates the counterpart's.
    is_translation: bool = False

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
        self._rerankers = Rerankers(context.project)
        # By a sentence's place, the text around it.
        self._outlines: dict[Place, Outline] = {}
        # By a connective's side and span, what the curator has stepped to in this pair.
        self._tried: dict[tuple[int, Span], Arguments] = {}
        # By a connective's side and span, the arguments that the curator has stepped away from.
        self._passed: dict[tuple[int, Span], set[Arguments]] = defaultdict(set)
        # By a connective, its counterpart and the pair's links.
        self._translations: dict[object, Arguments | None] = {}

    def shown(self, cursor: Cursor) -> list[Shown]:
        """Imported and disputed arguments always show, since accepting stores them."""
        shown = []
        for mark in cursor.marks:
            if not mark.tentative and (self.is_on or mark.dispute or _imported(cursor.pair, mark)):
                arguments = self._of(cursor, mark)
                is_guess = arguments is not None and arguments != mark.arguments
                is_translation = is_guess and arguments == self._translation(cursor, mark)
                shown.append(Shown(mark, arguments, is_translation))
        return shown

    def step(self, cursor: Cursor, mark: Mark, by: int) -> str:
        """Shows other arguments for `mark`, and returns what to tell the curator."""
        if (first := self._first(cursor, mark)) is None:
            raise DiscotoolError("The arguments are still on their way.")
        key = mark.side, mark.span
        translation = self._translation(cursor, mark, of_guesses=True) or NONE
        guesses = first, translation, *self._choices(cursor.pair.sides[mark.side], mark)
        choices = list(dict.fromkeys(filter(all, guesses)))
        is_given = mark.dispute or (mark.accepted and any(mark.arguments))
        last = [mark.arguments] if is_given else [NONE]
        shown = self._tried.get(key, first)
        self._passed[key].add(shown)
        following = stepped(list(dict.fromkeys(choices + last)), shown, by)
        # The counterpart may have got its arguments since the curator began to step.
        if by > 0 and translation != NONE and translation not in self._passed[key]:
            following = translation
        self._tried[key] = following
        if not all(following):
            return "No arguments: the connective is accepted alone."
        place = f"Arguments {choices.index(following) + 1} of {len(choices)}"
        return f"{place}: the translation of the other side's." if following == translation else f"{place}."

    def with_selected(
        self, side: Side, mark: Mark, shown: Arguments, role: Role, selected: Span, *, as_piece: bool
    ) -> Arguments:
        """Returns the `shown` arguments with the selection as one of them, or as a piece of it.

        If the other one is only a guess, it gives up the words that were selected.
        """
        outline = self.outline(side)
        index = 0 if role == Role.ARG1 else 1
        if as_piece:
            argument = toggled(shown[index], selected[0], side.text)
        else:
            argument = selected_argument(selected, mark.span, outline, inside=self._is_inside(side))
        other = shown[1 - index]
        if other != mark.arguments[1 - index] and overlaps(other, argument):
            other = argument_without(other, argument, outline)
        return (argument, other) if role == Role.ARG1 else (other, argument)

    def stop_trying(self, mark: Mark) -> None:
        self._tried.pop((mark.side, mark.span), None)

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
                    questions.append(Question(side.document_id, self.outline(side), unasked))
        if questions:
            self._answers.ask_for_guesses(questions)

    def leave_pair(self) -> None:
        self._rerankers.clear()
        self._tried.clear()
        self._passed.clear()
        self._translations.clear()

    def forget(self) -> None:
        """Forgets the model's answers, after the text or the model has changed."""
        self._outlines.clear()
        self.leave_pair()

    def outline(self, side: Side) -> Outline:
        """Returns the side's sentence with those around it, in which its arguments can be selected."""
        place = side.document_id, *side.extent
        if place not in self._outlines:
            self._outlines[place] = browsing.outline_around(self._project, side)
        return self._outlines[place]

    def _of(self, cursor: Cursor, mark: Mark) -> Arguments | None:
        return self._tried.get((mark.side, mark.span)) or self._first(cursor, mark)

    def _first(self, cursor: Cursor, mark: Mark) -> Arguments | None:
        side = cursor.pair.sides[mark.side]
        if mark.has_arguments or (mark.dispute and not self.is_on):
            return mark.arguments
        if imported := _imported(cursor.pair, mark):
            return _completed(mark.arguments, [imported])
        translation = self._translation(cursor, mark)
        if translation and all(completed := _completed(mark.arguments, [translation])):
            return completed
        if self._scheduler.available and mark.span not in self._answers.known.learned(side.document_id):
            return None
        return _completed(mark.arguments, self._choices(side, mark))

    def _translation(self, cursor: Cursor, mark: Mark, *, of_guesses: bool = False) -> Arguments | None:
        """Returns the translation of the arguments that are shown for the counterpart.

        Unless `of_guesses`, a person must have stored at least one of those, and more than of `mark`'s.
        """
        other = cursor.counterpart_of(mark)
        if other is None or other.tentative:
            return None
        if of_guesses:
            given = self._of(cursor, other)
        elif other.accepted and (other.has_arguments or (any(other.arguments) and not any(mark.arguments))):
            given = self._first(cursor, other)
        else:
            return None
        if given is None or not all(given):
            return None
        other = replace(other, arguments=given)
        key = mark.side, mark.span, other.relation, cursor.pair.links
        if key not in self._translations:
            self._translations[key] = translated_arguments(self._project, cursor.pair, mark, other)
        return self._translations[key]

    def _choices(self, side: Side, mark: Mark) -> list[Arguments]:
        outline = self.outline(side)
        learned = self._answers.known.learned(side.document_id)
        found = self._rerankers.for_side(side, outline).ranked(mark.span, learned.get(mark.span))
        relation, edges = _relation(mark), Edges(outline, (), (m.span for m in side.marks if not m.tentative))
        choices = argument_choices(relation, outline, inside=self._is_inside(side), learned=found)
        tidied = (edges.tidied(replace(relation, arg1=arg1, arg2=arg2)) for arg1, arg2 in choices)
        return [(choice.arg1, choice.arg2) for choice in tidied]

    def _is_inside(self, side: Side) -> bool:
        return project_scheme(self._project).is_connective_inside(side.language)


def _completed(given: Arguments, guesses: Iterable[Arguments]) -> Arguments:
    """Returns the `given` arguments with what they lack taken from the first guess that fits beside them."""
    for guess in guesses:
        arg1 = given[0] or guess[0]
        arg2 = given[1] or guess[1]
        if arg1 and arg2 and not (any(given) and overlaps(arg1, arg2)):
            return arg1, arg2
    return given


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
