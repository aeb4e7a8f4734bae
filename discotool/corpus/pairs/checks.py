"""A check is a sentence that is drawn at random and then reviewed. Its labels before and after are compared.

Labels are noted as word ranges, so that they survive corrections of the text.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from discotool.corpus.pairs import risk
from discotool.corpus.pairs.corpus_labels import AG
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.origins import COLON, PROJECTION, State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import same_at_level_2
from discotool.corpus.text.spans import Piece, Span, char_span, split_tokens, token_range

# The letters and digits of Arg1 and of Arg2, so that a space or a comma at an edge makes no difference.
ArgumentTexts = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Label:
    """A connective as an export would have it."""

    words: Span
    # Its text, if it is only a part of those words.
    part: str = ""
    sense: str | None = None
    # Whether a person had accepted it, so that no standing rule applies to it.
    is_accepted: bool = False
    # Whether its sense came from a standing rule.
    has_ruled_sense: bool = False
    # Whether it is a projection or a colon, which is exported only while the curator's verdicts make it sure.
    is_learnt: bool = False
    arguments: ArgumentTexts | None = None
    # The arguments that were first on screen while it was checked. Without `arguments`, they are a guess.
    shown_arguments: ArgumentTexts | None = None


@dataclass(frozen=True, kw_only=True)
class Noted:
    """A sentence as it was when it was drawn."""

    labels: tuple[Label, ...]
    status: Status = Status.UNSEEN
    rejected: tuple[Span, ...] = ()
    # How many words it had, if that is known. With another number, the word ranges mean nothing.
    size: int | None = None
    expected: risk.Errors = risk.Errors()  # noqa: RUF009

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Noted":
        labels = (
            Label(**{key: _tuples(value) for key, value in label.items()}) for label in stored["labels"]
        )
        return cls(
            labels=tuple(labels),
            status=Status(stored["status"]),
            rejected=_tuples(stored["rejected"]),
            size=stored["size"],
            expected=risk.Errors(*stored["expected"]),
        )

    def with_shown(self, side: Side, shown: Mapping[Span, tuple[Span, Span]]) -> "Noted":
        """Notes which arguments are on screen, by their connective's span. The first that were shown stay."""
        texts = {_words(side, span): _argument_texts(side, both) for span, both in shown.items()}
        labels = []
        for label in self.labels:
            now = texts.get(label.words)
            first = label.shown_arguments or label.arguments or now
            labels.append(replace(label, shown_arguments=first if label.words in texts else None))
        return replace(self, labels=tuple(labels))


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What the review of one drawn sentence found."""

    pair_id: int
    words: int
    # The connectives before the review, after it, and both before and after.
    labelled: int
    true: int
    kept: int
    # For each kept connective with a sense, whether that was kept too, at level 2.
    senses: tuple[bool, ...]
    # For each kept connective whose arguments were on screen, whether both were kept.
    arguments: tuple[bool, ...]
    has_guessed_arguments: bool
    # Wrong and missed pieces of connectives, and how many of them were expected.
    errors: int
    expected: risk.Errors

    @property
    def faults(self) -> int:
        return self.errors + self.senses.count(False)


def side_number(pair: Pair, language: str) -> int | None:
    return next((number for number, side in enumerate(pair.sides) if side.language == language), None)


def note(pair: Pair, number: int, *, method: str) -> Noted:
    """Notes one side's labels. With a `method`, tentative suggestions count, and in PJ all projections."""
    side = pair.sides[number]
    labels = _labels(pair, number, built=bool(method))
    return Noted(
        labels=tuple(label for label in labels if not (method == AG and label.is_learnt)),
        status=side.status,
        rejected=tuple(sorted(_words(side, span) for span in side.rejected)),
        size=len(side.tokens),
        expected=risk.outlooks(pair)[number].expected,
    )


@dataclass(frozen=True, kw_only=True)
class Reviewed:
    """A drawn sentence after its review."""

    noted: Noted
    pair: Pair
    # The pair without its decisions, and with the project's present verdicts.
    unread: Pair
    side: int
    # Whether the standing rules differ from those that it was drawn under, and whether its model does.
    has_other_rules: bool
    has_other_model: bool
    is_built: bool


def outcomes(checks: Iterable[Reviewed]) -> Iterator[Outcome]:
    """Scores the labels that the present model and rules would give each sentence if it were still unread.

    A rule gets no credit for the first error that it mends. That error may be why the rule was made, and
    stands for the errors of its kind that no check has shown.
    """
    charged: set[str] = set()
    for check in checks:
        truth = list(_labels(check.pair, check.side, built=False))
        noted = _under_present_verdicts(check, truth)
        as_drawn = _compared(check, noted, truth)
        if not (check.has_other_rules or check.has_other_model) or check.noted.status != Status.UNSEEN:
            yield as_drawn
            continue
        present = _as_at_present(check, noted)
        rescored = _compared(check, present, truth)
        ruled = _ruled(check, noted, present)
        if rescored.faults < as_drawn.faults and not ruled <= charged:
            charged |= ruled
            yield replace(as_drawn, expected=rescored.expected)
        else:
            yield rescored


def _ruled(check: Reviewed, noted: Noted, present: Noted) -> set[str]:
    """Returns the lexicon's keys for the labels that a rule may have changed since the draw."""
    if not check.has_other_rules:
        return set()
    side = check.pair.sides[check.side]
    differing = _senses_by_words(noted.labels).items() ^ _senses_by_words(present.labels).items()
    entries = (side.lexicon.head(side.text_of(char_span(words, side.tokens))) for words, _ in differing)
    return {entry.key for entry in entries if entry.has_rule or not check.has_other_model}


def _under_present_verdicts(check: Reviewed, truth: Sequence[Label]) -> Noted:
    """Counts what verdicts have spoilt since the draw. They get no credit, as they learnt from the check."""
    if check.is_built or check.noted.status != Status.UNSEEN:
        return check.noted
    right = {label.words for label in truth}
    learnt = {
        label.words: label for label in _labels(check.unread, check.side, built=False) if label.is_learnt
    }
    labels = {
        label.words: label
        for label in check.noted.labels
        if not (label.is_learnt and label.words in right and label.words not in learnt)
    }
    wrong = {words: label for words, label in learnt.items() if words not in right}
    return replace(check.noted, labels=tuple((wrong | labels).values()))


def _as_at_present(check: Reviewed, noted: Noted) -> Noted:
    """Returns the labels that the sentence's present suggestions and the present rules would give."""
    side = check.pair.sides[check.side]
    known = {label.words: label for label in noted.labels}
    unread = replace(
        side,
        status=Status.UNSEEN,
        closed=(),
        accepted=tuple(
            Mark(side=check.side, span=char_span(label.words, side.tokens), state=State.ACCEPTED)
            for label in noted.labels
            if label.is_accepted
        ),
        rejected=frozenset(char_span(words, side.tokens) for words in noted.rejected),
    )
    learnt = (label for label in noted.labels if label.is_learnt)
    labels = {label.words: label for label in learnt if not side.lexicon.forbids(_text(side, label))}
    for mark in unread.marks:
        if mark.tentative or mark.wording:
            continue
        words = _words(side, mark.span)
        label = replace(known.get(words, Label(words=words)), part=_part(side, mark.span))
        if not label.is_accepted:
            likeliest, _ = max(mark.ranking, key=lambda ranked: ranked[1], default=(None, 0))
            unruled = (
                likeliest if label.has_ruled_sense or check.has_other_model else label.sense or likeliest
            )
            by_rule = side.lexicon.default_sense(side.text_of(mark.span))
            label = replace(label, sense=by_rule or unruled)
        labels[words] = label
    return replace(noted, labels=tuple(labels.values()), expected=risk.outlook(unread, unread.marks).expected)


def _compared(check: Reviewed, noted: Noted, truth: Sequence[Label]) -> Outcome:
    reviewed = {(label.words, label.part): label for label in truth}
    kept = [(label, after) for label in noted.labels if (after := reviewed.get((label.words, label.part)))]
    shown = [(before, after) for before, after in kept if before.shown_arguments]
    return Outcome(
        pair_id=check.pair.id,
        words=len(check.pair.sides[check.side].tokens),
        labelled=len(noted.labels),
        true=len(truth),
        kept=len(kept),
        senses=tuple(
            same_at_level_2(before.sense, after.sense)
            for before, after in kept
            if before.sense and after.sense
        ),
        arguments=tuple(before.shown_arguments == after.arguments for before, after in shown),
        has_guessed_arguments=any(not before.arguments for before, _ in shown),
        errors=len(_pieces(noted.labels) ^ _pieces(truth)),
        expected=noted.expected,
    )


def _labels(pair: Pair, number: int, *, built: bool) -> Iterator[Label]:
    side = pair.sides[number]
    matches = match_pair(pair.as_tagged() if built else pair)
    marks = (mark for match in matches if (mark := match.on(number)) and (built or not mark.tentative))
    for mark in marks:
        by_rule = side.lexicon.default_sense(side.text_of(mark.span))
        yield Label(
            words=_words(side, mark.span),
            part=_part(side, mark.span),
            sense=mark.sense,
            is_accepted=mark.accepted,
            is_learnt=not mark.accepted and mark.origin in (PROJECTION, COLON),
            has_ruled_sense=bool(by_rule) and mark.sense == by_rule,
            arguments=_argument_texts(side, mark.arguments),
        )


def _words(side: Side, span: Span) -> Span:
    return tuple(token_range(piece, side.tokens) for piece in span)


def _part(side: Side, span: Span) -> str:
    return side.text_of(span) if split_tokens(side.tokens, [span]) != side.tokens else ""


def _text(side: Side, label: Label) -> str:
    return label.part or side.text_of(char_span(label.words, side.tokens))


def _argument_texts(side: Side, arguments: tuple[Span, Span]) -> ArgumentTexts | None:
    if not all(arguments):
        return None
    arg1, arg2 = ("".join(filter(str.isalnum, side.text_of(span))) for span in arguments)
    return arg1, arg2


def _pieces(labels: Iterable[Label]) -> set[tuple[Piece, str]]:
    return {(piece, label.part) for label in labels for piece in label.words}


def _senses_by_words(labels: Iterable[Label]) -> dict[Span, str | None]:
    return {label.words: label.sense for label in labels}


def _tuples(stored: Any) -> Any:
    return tuple(map(_tuples, stored)) if isinstance(stored, list | tuple) else stored
