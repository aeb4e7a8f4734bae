"""Matches connectives across a pair through its word links, projects the rest, and flags each."""

from collections import Counter
from dataclasses import dataclass, replace

from discotool.corpus.pairs import SOURCE, TARGET, Flag, Mark, Pair, State
from discotool.corpus.senses import Ranking, same_at_level_2
from discotool.corpus.spans import COLONS, Span, is_punctuation, overlaps, tidy, token_indices
from discotool.corpus.talks import PROJECTION


@dataclass(frozen=True)
class Match:
    """A connective with its counterpart, if any. No flag where there is nothing to compare with."""

    source: Mark | None
    target: Mark | None
    flag: Flag | None = None
    # The linked words that lie outside the counterpart, on each side.
    stray: tuple[Span, Span] = ((), ())

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in (self.source, self.target) if mark)

    def on(self, side: int) -> Mark | None:
        return self.target if side == TARGET else self.source


def match_pair(pair: Pair) -> list[Match]:
    """Every connective of the pair, with what is proposed for it, in the order of the source."""
    marks = [[_with_likeliest_sense(mark) for mark in side.marks] for side in pair.sides]
    if len(marks) == 1 or not pair.aligned:
        return [_one_sided(mark, None) for side in marks for mark in side]
    matches = [_compared(pair, source, target) for source, target in _linked(pair, marks)]
    matched = {(mark.side, mark.span) for match in matches for mark in match.marks}
    taken = [tuple(side) for side in marks]
    for mark in (*marks[SOURCE], *marks[TARGET]):
        if (mark.side, mark.span) not in matched:
            matches.append(_projected(pair, mark, taken[1 - mark.side]))
            taken[1 - mark.side] += tuple(m for m in matches[-1].marks if m.side != mark.side)
    return sorted(matches, key=lambda match: (match.marks[0].side, match.marks[0].span))


def pair_flags(pair: Pair, matches: list[Match]) -> list[Flag]:
    return [match.flag for match in matches if match.flag] + [Flag.WEAK_PAIR] * pair.weak


def _with_likeliest_sense(mark: Mark) -> Mark:
    return replace(mark, sense=mark.ranking[0][0]) if mark.sense is None and mark.ranking else mark


def _one_sided(mark: Mark, flag: Flag | None) -> Match:
    return Match(mark, None, flag) if mark.side == SOURCE else Match(None, mark, flag)


def _linked(pair: Pair, marks: list[list[Mark]]) -> list[tuple[Mark, Mark]]:
    """Each connective gets one counterpart at most: the one it shares most links with."""
    free = [[m for m in marks[side] if m.span not in pair.sides[side].alone] for side in (SOURCE, TARGET)]
    candidates = []
    for source in free[SOURCE]:
        reached = set(pair.linked_words(SOURCE, source.span))
        for target in free[TARGET]:
            if shared := reached.intersection(token_indices(target.span, pair.sides[TARGET].tokens)):
                candidates.append((len(shared), source, target))
    chosen: list[tuple[Mark, Mark]] = []
    for _, source, target in sorted(candidates, key=lambda candidate: -candidate[0]):
        if all(source is not s and target is not t for s, t in chosen):
            chosen.append((source, target))
    return chosen


def _compared(pair: Pair, source: Mark, target: Mark) -> Match:
    stray = _stray(pair, target, source), _stray(pair, source, target)
    differ = source.sense and target.sense and not same_at_level_2(source.sense, target.sense)
    if not differ:
        source, target = _with_shared_sense(source, target)
    flag = Flag.SPAN_DIFFERS if any(stray) else Flag.SENSE_DIFFERS if differ else Flag.AGREE
    return Match(source, target, flag, stray)


def _stray(pair: Pair, mark: Mark, counterpart: Mark) -> Span:
    side = pair.sides[counterpart.side]
    own = token_indices(counterpart.span, side.tokens)
    reached = (side.tokens[i] for i in pair.linked_words(mark.side, mark.span) if i not in own)
    return tuple(token for token in reached if not is_punctuation(side.text_of((token,))))


def _with_shared_sense(source: Mark, target: Mark) -> tuple[Mark, Mark]:
    """A proposal takes the curator's sense of its counterpart; two take their likeliest together."""
    ranking = _mean(source.ranking, target.ranking)
    chances = dict(ranking)
    with_sense = [mark for mark in (source, target) if mark.sense]
    if not with_sense:
        return source, target
    sense = max(with_sense, key=lambda mark: (mark.confirmed, chances.get(mark.sense or "", 0))).sense
    source, target = (
        replace(m, sense=m.sense if m.confirmed else sense, ranking=ranking) for m in (source, target)
    )
    return source, target


def _mean(*rankings: Ranking) -> Ranking:
    given = [ranking for ranking in rankings if ranking]
    sums: Counter[str] = Counter()
    for ranking in given:
        sums.update(dict(ranking))
    return tuple((sense, chance / len(given)) for sense, chance in sums.most_common())


def _projected(pair: Pair, mark: Mark, taken: tuple[Mark, ...]) -> Match:
    other = pair.sides[1 - mark.side]
    # Punctuation is no counterpart, except that a colon may answer to a colon.
    colon = pair.sides[mark.side].text_of(mark.span) in COLONS
    linked = (other.tokens[i] for i in pair.linked_words(mark.side, mark.span))
    words = [(token, other.text_of((token,))) for token in linked]
    kept = [token for token, word in words if not is_punctuation(word) or (colon and word in COLONS)]
    kept = [token for token in kept if not any(overlaps((token,), span) for span in other.rejected)]
    span = tidy(kept, other.text, join=True)
    if not span or mark.span in pair.sides[mark.side].alone or not other.is_open_at(span, taken):
        return _one_sided(mark, Flag.UNLINKED if mark.side == SOURCE else Flag.TARGET_ONLY)
    projection = Mark(
        1 - mark.side,
        span,
        State.PROJECTED,
        mark.type,
        mark.sense,
        mark.ranking,
        mark.confidence,
        PROJECTION,
    )
    if mark.side == SOURCE:
        return Match(mark, projection, Flag.PROJECTED)
    return Match(projection, mark, Flag.TARGET_ONLY)
