"""The arguments that are offered for a relation, in keeping with the scheme's conventions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from discotool.corpus.relations.connective_lists import TURKISH_CONVERB, starter_keys
from discotool.corpus.relations.extents import leading_up_to, offered_extents
from discotool.corpus.relations.relation import HYPOPHORA, IMPLICIT, Relation, Role
from discotool.corpus.text.affixes import word_cut_at
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.outline import Gap, Outline
from discotool.corpus.text.spans import (
    Piece,
    Span,
    is_blank,
    is_punctuation,
    overlaps,
    span_text,
    tidy,
    without,
)
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.text.variants import is_inflected

# Pairs of Arg1 and Arg2, the likeliest first.
Candidates = tuple[tuple[Piece, Piece], ...]


# Cached, since every open proposal of a talk is completed again after each edit.
@lru_cache(maxsize=4096)
def with_guessed_arguments(
    relation: Relation, outline: Outline, *, inside: bool, learned: Candidates = ()
) -> Relation:
    """Fills in the arguments that a relation with a signal lacks, with the first of `argument_choices`."""
    if not relation.signal or (relation.arg1 and relation.arg2):
        return relation
    arg1, arg2 = next(argument_choices(relation, outline, inside=inside, learned=learned), ((), ()))
    return replace(relation, arg1=relation.arg1 or arg1, arg2=relation.arg2 or arg2)


def argument_choices(
    relation: Relation, outline: Outline, *, inside: bool, learned: Candidates = ()
) -> Iterator[tuple[Span, Span]]:
    """Yields Arg1 and Arg2 for a signal: the model's, likeliest first, then the guess by rule.

    `inside` puts the signal in Arg2. Where the rules find no Arg1, as in a first sentence, it stays empty.
    """
    if not (outline.statements and relation.signal):
        return
    seen: set[tuple[Span, Span]] = set()
    for first, second in offered_extents(relation, outline, learned):
        arg1 = tuple(filter(None, map(outline.content, without((first,), (second,)))))
        guess = replace(relation, arg1=arg1, arg2=_span(second, outline))
        guess = _with_stems(by_convention(guess, outline, inside=inside), outline)
        arg1 = guess.arg1 if _says_more(guess.arg1, relation.signal, outline) else ()
        arg2 = guess.arg2 if _says_more(guess.arg2, relation.signal, outline) else ()
        if (arg1, arg2) not in seen and ((arg1 and arg2) or not seen):
            seen.add((arg1, arg2))
            yield arg1, arg2


def stepped(choices: Sequence[tuple[Span, Span]], shown: tuple[Span, Span], by: int) -> tuple[Span, Span]:
    """Returns the choice after or before the one shown, wrapping around at the ends."""
    index = choices.index(shown) + by if shown in choices else min(by, 0)
    return choices[index % len(choices)]


def _with_stems(relation: Relation, outline: Outline) -> Relation:
    """Gives the word that a connective is an affix of to the argument on that side of it."""
    start = relation.signal[0][0]
    end = relation.signal[-1][1]
    if word := word_cut_at(start, outline.words, outline.language):
        relation = _joined_to_neighbour(relation, (word[0], start), outline.text, before=True)
    if word := word_cut_at(end, outline.words, outline.language):
        relation = _joined_to_neighbour(relation, (end, word[1]), outline.text, before=False)
    return relation


def _joined_to_neighbour(relation: Relation, stem: Piece, text: str, *, before: bool) -> Relation:
    for role, other in ((Role.ARG1, Role.ARG2), (Role.ARG2, Role.ARG1)):
        span = getattr(relation, role)
        gaps = ((end, stem[0]) if before else (stem[1], start) for start, end in span)
        if any(start <= end and is_blank(text[start:end]) for start, end in gaps):
            rest = tidy(without(getattr(relation, other), (stem,)), text)
            return relation.with_span(role, tidy((*span, stem), text, join=True)).with_span(other, rest)
    return relation


def _says_more(argument: Span, signal: Span, outline: Outline) -> bool:
    """Whether the argument has more in it than a connective. A verb with a connective suffix is a clause."""
    text = span_text(argument, outline.text)
    if is_inflected(text, outline.language):
        return True
    return any(map(outline.content, without(argument, signal))) and not is_connective_alone(
        text, outline.language
    )


def is_connective_alone(text: str, language: str) -> bool:
    return entry_key(text, language) in starter_keys(language) and not is_inflected(text, language)


def by_convention(relation: Relation, outline: Outline, *, inside: bool) -> Relation:
    """Removes the signal from the arguments, or with `inside` adds it to an Arg2 that directly follows."""
    signal = relation.signal
    text = outline.text
    if not signal or not relation.arg2:
        return relation
    start, end = hull(relation.arg2) or (0, 0)
    first = signal[0]
    last = signal[-1]
    # A Turkish converb stays in Arg2, since it is that clause's verb.
    converb = base_language(outline.language) == "tr" and TURKISH_CONVERB.fullmatch(text, *last)
    if converb and start < last[0] and last[1] >= end and is_punctuation(text[end : last[0]]):
        arg2 = tidy((*without(relation.arg2, signal[:-1]), last), text, join=True)
        return replace(relation, arg1=tidy(without(relation.arg1, signal), text), arg2=arg2)
    if not inside:
        arg1, arg2 = (
            tuple(filter(None, map(outline.content, without(argument, signal))))
            for argument in (relation.arg1, relation.arg2)
        )
        return replace(relation, arg1=arg1, arg2=arg2 or relation.arg2)
    if first[0] < start and not overlaps(relation.arg1, (first,)) and is_punctuation(text[first[1] : start]):
        return replace(relation, arg2=((first[0], relation.arg2[0][1]), *relation.arg2[1:]))
    return relation


def across_gap(gap: Gap, outline: Outline) -> Relation:
    """Returns the relation that would hold between a gap's neighbours, as yet without a sense."""
    asked = any(mark in outline.text[slice(*gap.extent)] for mark in "?？؟")
    return Relation(HYPOPHORA if asked else IMPLICIT, arg1=(gap.before,), arg2=(gap.after,))


def before_and_after(piece: Piece, outline: Outline) -> Relation:
    """Returns an implicit relation with `piece` as Arg2, and the text that leads up to it as Arg1."""
    arg1 = _span(leading_up_to(piece[0], outline), outline) if outline.statements else ()
    return Relation(IMPLICIT, arg1=arg1, arg2=tidy((piece,), outline.text))


def with_outer_edge_moved(relation: Relation, outline: Outline, step: int, *, start: bool) -> Relation:
    """Moves the start of the earlier argument, or the end of the later one, by one clause."""
    role = Role.ARG1 if (relation.arg1 <= relation.arg2) == start else Role.ARG2
    if not (span := getattr(relation, role)):
        return relation
    first, end = span[0 if start else -1]
    at = first if start else end
    edges = (clause[0 if start else 1] for clause in outline.clauses[::step])
    edge = next((edge for edge in edges if (edge - at) * step > 0), at)
    moved = ((edge, end), *span[1:]) if start else (*span[:-1], (first, edge))
    return relation.with_span(role, moved) if (edge < end if start else first < edge) else relation


def _span(piece: Piece, outline: Outline) -> Span:
    return (content,) if (content := outline.content(piece)) else ()
