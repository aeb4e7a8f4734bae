"""Projects a connective onto the words that translate it, and says how likely that is to be right."""

from collections.abc import Collection

from discotool.corpus.pairs.odds import Clues, Verdicts, Wording, log_odds
from discotool.corpus.pairs.pair import Mark, Pair
from discotool.corpus.relations.origins import COLON, PROJECTION, State
from discotool.corpus.text.spans import COLONS, Span, is_punctuation, overlaps, tidy, token_indices
from discotool.corpus.text.spelling import entry_key


def projection_of(pair: Pair, mark: Mark) -> Mark | None:
    """The proposal that `mark` makes for the other side, if its links lead to words that are open there."""
    facing = pair.sides[1 - mark.side]
    if facing.status.curated:
        return None
    # Colons are proposed by rule on each side, so an unaccepted one is not projected.
    if mark.span in pair.sides[mark.side].alone or (mark.origin == COLON and not mark.accepted):
        return None
    span = linked_span(pair, mark.side, mark.span, facing.rejected)
    if not span or not facing.is_open_at(span, (other.span for other in facing.marks)):
        return None
    projection = Mark(
        side=1 - mark.side,
        span=span,
        state=State.PROJECTED,
        type=mark.type,
        sense=mark.sense,
        ranking=mark.ranking,
        confidence=mark.confidence,
        origin=PROJECTION,
    )
    projection = facing.with_sense(projection)
    if not projection.prescribed and mark.further_senses:
        projection = projection.changed(further_senses=mark.further_senses)
    # If the curator drew the link, the projection keeps the connective's own confidence.
    if any(overlaps((link[mark.side],), mark.span) for link in pair.drawn):
        return projection
    words = wording(pair, mark.side, mark.span, span)
    estimate = clues(pair, mark, span).chance
    confidence = pair.verdicts.get(words, Verdicts()).applied_to(estimate)
    return projection.changed(confidence=confidence, wording=words, estimate=estimate)


def linked_span(pair: Pair, side: int, span: Span, without: Collection[Span] = ()) -> Span:
    """The words of the other side that a connective would be projected onto."""
    linked = pair.linked_words(side, span)
    if not linked:
        return ()
    facing = pair.sides[1 - side]
    # Punctuation is never a counterpart, except that a colon may correspond to a colon.
    is_colon = pair.sides[side].text_of(span) in COLONS
    kept = []
    for index in linked:
        start, end = facing.tokens[index]
        word = facing.text[start:end]
        if not is_punctuation(word) or (is_colon and word in COLONS):
            kept.append((start, end))
    if kept and pair.sides[side].is_affix(span):
        # The other words translate the stem.
        drawn = {link[1 - side] for link in pair.drawn}
        keys = {word: entry_key(facing.text_of((word,)), facing.language) for word in kept}
        kept = [word for word in kept if word in drawn or keys[word] in facing.listed]
    for refused in without:
        kept = [token for token in kept if not overlaps((token,), refused)]
    return facing.affixes.narrowed(tidy(kept, facing.text, join=True), facing.text)


def wording(pair: Pair, side: int, span: Span, projected: Span) -> Wording:
    facing = pair.sides[1 - side]
    source = entry_key(pair.sides[side].text_of(span), pair.sides[side].language)
    return Wording.of(facing.language, source, entry_key(facing.text_of(projected), facing.language))


def clues(pair: Pair, mark: Mark, projected: Span) -> Clues:
    facing = pair.sides[1 - mark.side]
    words = (facing.tokens[i] for i in token_indices(projected, facing.tokens))
    linked_back = set(pair.linked_words(1 - mark.side, projected))
    source_words = set(token_indices(mark.span, pair.sides[mark.side].tokens))
    return Clues(
        tagger=log_odds(min(facing.chances.get(word, 0) for word in words)),
        listed=all(
            entry_key(facing.text_of((piece,)), facing.language) in facing.listed for piece in projected
        ),
        exclusive=len(projected) == 1 and linked_back == source_words,
        source=1 if mark.confidence is None else mark.confidence,
    )
