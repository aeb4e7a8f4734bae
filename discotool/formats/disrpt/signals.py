"""Which tagged connective belongs to which row of a `.rels` file. The format itself does not say."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from discotool.corpus.relations.relation import SIGNALLED, Relation
from discotool.corpus.text.spans import Span, without


class Stated(NamedTuple):
    """A connective, and the units of its row."""

    signal: Span
    units: frozenset[Span]


def with_signals(
    relations: Sequence[Relation], tags: Sequence[Relation], stated: Sequence[Stated]
) -> list[Relation]:
    """The tags that no relation takes stay, as connectives without arguments."""
    by_start = {tag.signal[0][0]: tag for tag in tags}
    signals = _as_stated(relations, by_start, stated) if stated else _by_place(relations, tags)
    result = list(relations)
    for index, signal in signals.items():
        tag = by_start.get(signal[0][0], result[index])
        result[index] = replace(result[index], signal=signal, type=result[index].type or tag.type)
    taken = {piece for signal in signals.values() for piece in signal}
    return result + [
        replace(tag, source_line=None) for tag in tags if not taken.issuperset(_joined(tag, taken))
    ]


def _joined(tag: Relation, taken: set[tuple[int, int]]) -> Span:
    """Its pieces. Two that touch are one range in a row."""
    whole = tag.signal[0][0], tag.signal[-1][1]
    return (whole,) if whole in taken else tag.signal


def _may_have_one(relation: Relation) -> bool:
    return relation.type in (None, *SIGNALLED)


def _as_stated(
    relations: Sequence[Relation], tags: dict[int, Relation], stated: Sequence[Stated]
) -> dict[int, Span]:
    waiting, signals = defaultdict(list), {}
    for index, relation in enumerate(relations):
        if _may_have_one(relation):
            waiting[frozenset((relation.arg1, relation.arg2))].append(index)
    for signal, units in stated:
        if signal and waiting[units]:
            # Rows with the same units are told apart by their senses, else by their order.
            senses = set(tags[signal[0][0]].senses if signal[0][0] in tags else ())
            index = next(
                (n for n in waiting[units] if senses.issuperset(relations[n].senses)), waiting[units][0]
            )
            waiting[units].remove(index)
            signals[index] = signal
    return signals


def _by_place(relations: Sequence[Relation], tags: Sequence[Relation]) -> dict[int, Span]:
    """A relation takes the tag that opens its Arg2; failing that, the only free tag inside that argument."""
    tags, signals = sorted(tags, key=lambda tag: tag.signal), dict[int, Span]()
    starts, taken = [tag.signal[0][0] for tag in tags], set[int]()
    order = sorted(range(len(relations)), key=lambda n: sum(end - start for start, end in relations[n].arg2))
    for opening in (True, False):
        for index in order:
            one = relations[index]
            if index in signals or not (one.arg2 and _may_have_one(one) and (opening or one.type)):
                continue
            pieces = [(one.arg2[0][0], one.arg2[0][0] + 1)] if opening else one.arg2
            near = {
                n
                for start, end in pieces
                for n in range(bisect_left(starts, start), bisect_left(starts, end))
            }
            # A tag with other senses is a connective of its own.
            fitting = [
                n
                for n in near - taken
                if not without(tags[n].signal, one.arg2)
                and set(tags[n].senses or one.senses) >= set(one.senses)
            ]
            if len(fitting) == 1:
                signals[index] = tags[fitting[0]].signal
                taken.update(fitting)
    return signals
