"""Finds which connectives of a pair translate each other, and gives counterparts one sense."""

from collections.abc import Sequence
from operator import itemgetter

from discotool.corpus.pairs.pair import SOURCE, TARGET, Flag, Mark, Pair
from discotool.corpus.relations.evidence import with_sense_of
from discotool.corpus.relations.senses import Ranking, same_at_level_2
from discotool.corpus.text.spans import Span, is_punctuation, token_indices, token_range
from discotool.corpus.text.splits import families


def linked_marks(pair: Pair) -> list[tuple[Mark, Mark]]:
    """Gives each connective at most one counterpart: the one that it shares the most links with."""
    source_side, target_side = pair.sides
    targets = [
        (mark, set(token_indices(mark.span, target_side.tokens)))
        for mark in target_side.marks
        if mark.span not in target_side.alone
    ]
    candidates = []
    for source in source_side.marks:
        if source.span in source_side.alone:
            continue
        for target, words in targets:
            if shared := words.intersection(pair.linked_words(SOURCE, source.span)):
                candidates.append((_closeness(source, target, len(shared)), source, target))
    chosen: list[tuple[Mark, Mark]] = []
    for _, source, target in sorted(candidates, key=itemgetter(0), reverse=True):
        if all(source is not taken[SOURCE] and target is not taken[TARGET] for taken in chosen):
            chosen.append((source, target))
    return chosen


def _closeness(source: Mark, target: Mark, links: int) -> float:
    """Returns the number of links, but a correlative counts each piece once and then goes by its sense.

    So 一方面…但 as a Concession belongs with “but”, and not with the longer “On the one hand”.
    """
    if len(source.span) == len(target.span) == 1:
        return links
    agreeing = (
        chance
        for mark, other in ((source, target), (target, source))
        for sense, chance in other.ranking
        if mark.sense and same_at_level_2(sense, mark.sense)
    )
    return min(links, len(source.span), len(target.span)) + sum(agreeing) / 2


def stray_words(pair: Pair, mark: Mark, counterpart: Mark) -> Span:
    """The words that `mark` is linked to, outside its counterpart. An affix has none of its own."""
    side = pair.sides[counterpart.side]
    inside = token_indices(counterpart.span, side.tokens)
    stray = []
    for index in pair.linked_words(mark.side, mark.span):
        if index not in inside and not is_punctuation(side.text_of((side.tokens[index],))):
            stray.append(side.tokens[index])
    return () if stray and pair.sides[mark.side].is_affix(mark.span) else tuple(stray)


def comparison(source: Mark, target: Mark, stray: tuple[Span, Span]) -> tuple[Flag, ...]:
    flags = []
    if any(stray):
        flags.append(Flag.SPAN_DIFFERS)
    if _senses_differ(source, target):
        flags.append(Flag.SENSE_DIFFERS)
    return tuple(flags) or (Flag.AGREE,)


def with_shared_senses(marks: Sequence[Mark], couples: Sequence[tuple[int, int]]) -> list[Mark]:
    """Returns `marks` with one sense for all counterparts that agree at level 2.

    `couples` has the indices of counterparts. A sense that a person chose is evidence for the model's
    sense in the other language, and is never changed itself.
    """
    marks = list(marks)
    for first, second in couples:
        marks[first] = _with_evidence(marks[first], marks[second])
        marks[second] = _with_evidence(marks[second], marks[first])
    agreeing = [couple for couple in couples if not _senses_differ(marks[couple[0]], marks[couple[1]])]
    for group in families((first for first, _ in agreeing), agreeing):
        indices = sorted(group)
        for index, mark in zip(indices, _with_one_sense([marks[i] for i in indices]), strict=True):
            marks[index] = mark
    return marks


def with_evidence_for(mark: Mark, sense: str) -> Mark:
    """Raises the model's odds of a sense that a person chose in the other language."""
    if _is_settled(mark) or not mark.ranking:
        return mark
    ranking = with_sense_of(mark.ranking, sense)
    return mark.changed(sense=ranking[0][0], ranking=ranking)


def implicit_sense(pair: Pair, mark: Mark) -> str | None:
    """The sense of an implicit relation on the other side, if `mark` opens its later argument here."""
    side = pair.sides[mark.side]
    first, end = token_range(mark.span[0], side.tokens)
    for argument, sense in pair.sides[1 - mark.side].implicit.items():
        for opening in pair.linked_words(1 - mark.side, (argument,))[:1]:
            # A comma may follow the connective. Any other punctuation puts it in another clause.
            between = side.tokens[end + 1 : opening] if first <= opening else side.tokens[opening:first]
            if not any(is_punctuation(side.text_of((token,))) for token in between):
                return sense
    return None


def _senses_differ(first: Mark, second: Mark) -> bool:
    return bool(first.sense and second.sense and not same_at_level_2(first.sense, second.sense))


def _is_settled(mark: Mark) -> bool:
    return mark.confirmed or mark.prescribed


def _with_evidence(mark: Mark, counterpart: Mark) -> Mark:
    return with_evidence_for(mark, counterpart.sense) if counterpart.confirmed and counterpart.sense else mark


def _with_one_sense(marks: Sequence[Mark]) -> Sequence[Mark]:
    """A curator's sense leads, then a rule's or a file's, then the likeliest for all."""
    with_sense = [mark for mark in marks if mark.sense]
    if not with_sense:
        return marks
    ranking = _mean([mark.ranking for mark in marks if mark.ranking])
    chances = dict(ranking)
    leader = max(
        with_sense, key=lambda mark: (mark.confirmed, mark.prescribed, chances.get(mark.sense or "", 0))
    )
    return [
        mark.changed(ranking=ranking)
        if _is_settled(mark)
        else mark.changed(ranking=ranking, sense=leader.sense, further_senses=leader.further_senses)
        for mark in marks
    ]


def _mean(rankings: Sequence[Ranking]) -> Ranking:
    sums: dict[str, float] = {}
    for ranking in rankings:
        for sense, chance in dict(ranking).items():
            sums[sense] = sums.get(sense, 0) + chance
    likeliest_first = sorted(sums.items(), key=itemgetter(1), reverse=True)
    return tuple([(sense, chance / len(rankings)) for sense, chance in likeliest_first])
