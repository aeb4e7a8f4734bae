"""The model's doubts about reviewed labels, as problems that hold until the label changes."""

from collections.abc import Iterable, Iterator

from discotool.corpus.talks.talk import Talk
from discotool.corpus.text.spans import Span, overlaps, span_text
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.validation.problems import Problem
from discotool.corpus.validation.rules import Rule

# Below these, the model was more often wrong than the annotator on dev data. It is far better at finding
# overlooked connectives than at judging marked ones.
_LEAST_IF_UNMARKED, _LEAST_IF_MARKED = 0.75, 0.97


def is_worth_a_look(doubt: Problem) -> bool:
    if doubt.item is None:
        return doubt.certainty >= _LEAST_IF_UNMARKED
    # Any words can be an AltLex, so the model knows few of them.
    return not doubt.item.relation.is_altlex and doubt.certainty >= _LEAST_IF_MARKED


def doubt_at(talk: Talk, span: Span, message: str, certainty: float) -> Problem:
    item = next((item for item in talk.relations if overlaps(item.relation.signal, span)), None)
    facts = [entry_key(span_text(span, talk.text))]
    if item:
        facts += [entry_key(span_text(item.relation.signal, talk.text)), *item.relation.senses]
    return Problem(
        rule=Rule.DOUBTED,
        document_id=talk.id,
        span=span,
        message=message,
        facts="|".join(facts),
        item=item,
        certainty=certainty,
    )


def still_doubted(talk: Talk, doubts: Iterable[Problem]) -> Iterator[Problem]:
    """Yields those of the doubts whose words and labels are as they were."""
    for old in doubts:
        new = doubt_at(talk, old.span, old.message, old.certainty)
        if new.facts == old.facts:
            yield new
