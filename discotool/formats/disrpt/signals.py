"""Works out which tagged connective belongs to which row of a `.rels` file. The format does not say."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace

from discotool.corpus.relations.relation import SIGNALLED, Relation
from discotool.corpus.text.spans import Span, without


def with_signals(
    relations: Sequence[Relation], tags: Sequence[Relation], stated: Mapping[int, Span], *, is_all: bool
) -> list[Relation]:
    """Gives each relation its connective. Tags that no relation takes become relations without arguments.

    `stated` gives the signals by relation index that the file records, and `is_all` says that it records all.
    """
    signals = {index: span for index, span in stated.items() if span}
    if not is_all:
        signals = _by_place(relations, tags, signals)
    result, types = list(relations), {tag.signal[0][0]: tag.type for tag in tags}
    for index, signal in signals.items():
        result[index] = replace(
            result[index], signal=signal, type=result[index].type or types.get(signal[0][0])
        )
    # Compare edges only, since two adjacent pieces are written as one range in a row.
    starts, ends = ({piece[edge] for signal in signals.values() for piece in signal} for edge in (0, 1))
    free = (tag for tag in tags if not (tag.signal[0][0] in starts and tag.signal[-1][1] in ends))
    return result + [replace(tag, source_line=None) for tag in free]


def _by_place(
    relations: Sequence[Relation], tags: Sequence[Relation], stated: Mapping[int, Span]
) -> dict[int, Span]:
    """Returns the signals by relation index, the `stated` ones included.

    A relation takes the tag that opens its Arg2, or else the only free tag inside that argument. Other
    pieces of that tag may lie in Arg1.
    """
    tag_at = {start: index for index, tag in enumerate(tags) for start, _ in tag.signal}
    starts = sorted(tag_at)
    signals = dict(stated)
    stated_starts = {start for signal in stated.values() for start, _ in signal}
    taken = {index for start, index in tag_at.items() if start in stated_starts}
    order = sorted(range(len(relations)), key=lambda n: sum(end - start for start, end in relations[n].arg2))
    for opening in (True, False):
        for index in order:
            relation = relations[index]
            if index in signals or not (
                relation.arg2 and relation.type in (None, *SIGNALLED) and (opening or relation.type)
            ):
                continue
            pieces = [(relation.arg2[0][0], relation.arg2[0][0] + 1)] if opening else relation.arg2
            near = {
                tag_at[starts[n]]
                for start, end in pieces
                for n in range(bisect_left(starts, start), bisect_left(starts, end))
            }
            # A tag with different senses is a separate connective.
            fitting = [
                n
                for n in near - taken
                if _lies_in(tags[n].signal, relation)
                and set(tags[n].senses or relation.senses) >= set(relation.senses)
            ]
            if len(fitting) == 1:
                signals[index] = tags[fitting[0]].signal
                taken.update(fitting)
    return signals


def _lies_in(signal: Span, relation: Relation) -> bool:
    """Whether each piece lies within an argument, and at least one within Arg2."""
    outside = [piece for piece in signal if without((piece,), relation.arg2)]
    return len(outside) < len(signal) and not without(tuple(outside), relation.arg1)
