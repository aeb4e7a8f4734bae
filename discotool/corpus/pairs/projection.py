"""Matches connectives across a pair through its word links, projects the rest, and flags each."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from discotool.corpus.pairs.odds import Clues, Verdicts, Wording, log_odds
from discotool.corpus.pairs.pair import SOURCE, TARGET, Flag, Mark, Pair
from discotool.corpus.relations.evidence import with_sense_of
from discotool.corpus.relations.origins import COLON, PROJECTION, State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import Ranking, same_at_level_2
from discotool.corpus.text.spans import COLONS, Span, is_punctuation, overlaps, tidy, token_indices
from discotool.corpus.text.spelling import entry_key


@dataclass(frozen=True)
class Match:
    """A connective with its counterpart, if any. It has no flags if the pair is one-sided or unaligned."""

    source: Mark | None
    target: Mark | None
    flags: tuple[Flag, ...] = ()
    # The linked words that lie outside the counterpart, on each side.
    stray: tuple[Span, Span] = ((), ())

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in (self.source, self.target) if mark)

    @property
    def sure(self) -> tuple[Mark, ...]:
        """The marks that are not tentative, and so may be accepted together with others."""
        return tuple(mark for mark in self.marks if not mark.tentative)

    def on(self, side: int) -> Mark | None:
        return self.target if side == TARGET else self.source


def match_pair(pair: Pair) -> list[Match]:
    """Every connective of the pair, with what is proposed for it, in the order of the source."""
    matches = _matches(pair)
    if not any(side.candidates for side in pair.sides):
        return matches
    for number, side in enumerate(pair.sides):
        taken = tuple(mark for match in matches for mark in match.marks if mark.side == number)
        for mark in side.candidates:
            if side.is_open_at(mark.span, taken):
                matches.append(_one_sided(_with_likeliest_sense(mark)))
                taken += (mark,)
    return sorted(matches, key=_place)


def _place(match: Match) -> tuple[int, Span]:
    return match.marks[0].side, match.marks[0].span


def _matches(pair: Pair) -> list[Match]:
    marks = [[_with_likeliest_sense(mark) for mark in side.marks] for side in pair.sides]
    if len(marks) == 1 or not pair.aligned:
        return [_one_sided(mark) for side in marks for mark in side]
    matches = [_compared(pair, source, target) for source, target in _linked(pair, marks)]
    matched = {(mark.side, mark.span) for match in matches for mark in match.marks}
    taken = [tuple(side) for side in marks]
    for mark in (*marks[SOURCE], *marks[TARGET]):
        if (mark.side, mark.span) not in matched:
            matches.append(_projected(pair, mark, taken[1 - mark.side]))
            taken[1 - mark.side] += tuple(m for m in matches[-1].marks if m.side != mark.side)
    return sorted(matches, key=_place)


def pair_flags(pair: Pair, matches: list[Match]) -> list[Flag]:
    flags = [flag for match in matches for flag in match.flags]
    if any(mark.tentative for match in matches for mark in match.marks):
        flags.append(Flag.TENTATIVE)
    return [*flags, Flag.WEAK_PAIR] if pair.weak else flags


def is_ruled(pair: Pair) -> bool:
    """Whether a standing rule hides a proposal of this pair, so that lifting it would change the pair."""
    for number, side in enumerate(pair.sides):
        if side.lexicon.forbids_any and side.status != Status.REVIEWED:
            facing = pair.sides[1 - number].marks if len(pair.sides) > 1 else ()
            spans = (
                *(mark.span for mark in (*side.suggestions, *side.candidates)),
                *(linked_span(pair, mark.side, mark.span, side.rejected) for mark in facing),
            )
            if any(side.lexicon.forbids(side.text_of(span)) for span in spans):
                return True
    return False


def _with_likeliest_sense(mark: Mark) -> Mark:
    return replace(mark, sense=mark.ranking[0][0]) if mark.sense is None and mark.ranking else mark


def _one_sided(mark: Mark, *flags: Flag) -> Match:
    return Match(mark, None, flags) if mark.side == SOURCE else Match(None, mark, flags)


def _linked(pair: Pair, marks: list[list[Mark]]) -> list[tuple[Mark, Mark]]:
    """Pairs each connective with at most one counterpart: the one that it shares the most links with."""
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
    source, target = _with_evidence(pair, source, target), _with_evidence(pair, target, source)
    differ = source.sense and target.sense and not same_at_level_2(source.sense, target.sense)
    if not differ:
        source, target = _with_shared_sense(pair, source, target)
    found = {Flag.SPAN_DIFFERS: any(stray), Flag.SENSE_DIFFERS: differ}
    return Match(source, target, tuple(flag for flag in found if found[flag]) or (Flag.AGREE,), stray)


def _is_settled(pair: Pair, mark: Mark) -> bool:
    """Whether a person chose the mark's sense, either directly or through a standing rule."""
    side = pair.sides[mark.side]
    return mark.confirmed or (
        bool(mark.sense) and mark.sense == side.lexicon.default_sense(side.text_of(mark.span))
    )


def _with_evidence(pair: Pair, mark: Mark, counterpart: Mark) -> Mark:
    is_the_models = mark.ranking and mark.sense == mark.ranking[0][0] and not _is_settled(pair, mark)
    if not (is_the_models and counterpart.confirmed and counterpart.sense):
        return mark
    ranking = with_sense_of(mark.ranking, counterpart.sense)
    return replace(mark, sense=ranking[0][0], ranking=ranking)


def _stray(pair: Pair, mark: Mark, counterpart: Mark) -> Span:
    side = pair.sides[counterpart.side]
    own = token_indices(counterpart.span, side.tokens)
    reached = (side.tokens[i] for i in pair.linked_words(mark.side, mark.span) if i not in own)
    return tuple(token for token in reached if not is_punctuation(side.text_of((token,))))


def _with_shared_sense(pair: Pair, source: Mark, target: Mark) -> tuple[Mark, Mark]:
    """Gives two counterparts one sense: the curator's if there is one, else the likeliest for both.

    A sense that a person chose is never changed.
    """
    ranking = _mean(source.ranking, target.ranking)
    chances = dict(ranking)
    with_sense = [mark for mark in (source, target) if mark.sense]
    if not with_sense:
        return source, target
    sense = max(
        with_sense, key=lambda m: (m.confirmed, _is_settled(pair, m), chances.get(m.sense or "", 0))
    ).sense
    source, target = (
        replace(m, sense=m.sense if _is_settled(pair, m) else sense, ranking=ranking)
        for m in (source, target)
    )
    return source, target


def _mean(*rankings: Ranking) -> Ranking:
    given = [ranking for ranking in rankings if ranking]
    sums: Counter[str] = Counter()
    for ranking in given:
        sums.update(dict(ranking))
    return tuple((sense, chance / len(given)) for sense, chance in sums.most_common())


def _projected(pair: Pair, mark: Mark, taken: tuple[Mark, ...]) -> Match:
    own, other = pair.sides[mark.side], pair.sides[1 - mark.side]
    span = linked_span(pair, mark.side, mark.span, other.rejected)
    # Colons are proposed by rule on each side, so an unaccepted one is not projected.
    closed = mark.span in own.alone or (mark.origin == COLON and not mark.accepted)
    if not span or closed or not other.is_open_at(span, taken):
        return _one_sided(mark, Flag.UNLINKED if mark.side == SOURCE else Flag.TARGET_ONLY)
    words_there = other.text_of(span)
    sense = other.lexicon.default_sense(words_there) or mark.sense
    about = mark.type, sense, other.lexicon.ranked(words_there, mark.ranking), mark.confidence
    projection = Mark(1 - mark.side, span, State.PROJECTED, *about, PROJECTION)
    # If the curator drew the link, the projection keeps the connective's own confidence.
    if not any(overlaps((link[mark.side],), mark.span) for link in pair.drawn):
        words, estimate = wording(pair, mark.side, mark.span, span), clues(pair, mark, span).chance
        confidence = pair.verdicts.get(words, Verdicts()).applied_to(estimate)
        projection = replace(projection, confidence=confidence, wording=words, estimate=estimate)
    if mark.side == SOURCE:
        return Match(mark, projection, (Flag.PROJECTED,))
    return Match(projection, mark, (Flag.TARGET_ONLY,))


def linked_span(pair: Pair, side: int, span: Span, without: Collection[Span] = ()) -> Span:
    """The words of the other side that a connective would be projected onto."""
    other = pair.sides[1 - side]
    # Punctuation is never a counterpart, except that a colon may correspond to a colon.
    colon = pair.sides[side].text_of(span) in COLONS
    linked = (other.tokens[i] for i in pair.linked_words(side, span))
    words = [(token, other.text_of((token,))) for token in linked]
    kept = [token for token, word in words if not is_punctuation(word) or (colon and word in COLONS)]
    kept = [token for token in kept if not any(overlaps((token,), one) for one in without)]
    return tidy(kept, other.text, join=True)


def wording(pair: Pair, side: int, span: Span, projected: Span) -> Wording:
    own, other = pair.sides[side], pair.sides[1 - side]
    return Wording.of(other.language, entry_key(own.text_of(span)), entry_key(other.text_of(projected)))


def clues(pair: Pair, mark: Mark, projected: Span) -> Clues:
    own, other = pair.sides[mark.side], pair.sides[1 - mark.side]
    words = (other.tokens[i] for i in token_indices(projected, other.tokens))
    back = set(pair.linked_words(1 - mark.side, projected))
    return Clues(
        log_odds(min(other.chances.get(word, 0) for word in words)),
        all(entry_key(other.text_of((piece,))) in other.listed for piece in projected),
        len(projected) == 1 and back == set(token_indices(mark.span, own.tokens)),
        1 if mark.confidence is None else mark.confidence,
    )
