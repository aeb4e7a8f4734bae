"""The gaps between clauses and sentences that no relation leads across yet."""

from collections.abc import Sequence
from functools import lru_cache

from discotool.corpus.relations.arguments import across_gap
from discotool.corpus.relations.gaps import offered_gaps
from discotool.corpus.relations.origins import GAP, State
from discotool.corpus.relations.relation import EXPLICIT, Relation
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.talks.joints import bridged
from discotool.corpus.talks.suggestions import offsets
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.outline import Gap, Outline
from discotool.corpus.text.spans import Piece


def open_gaps(talk: Talk, likely: Sequence[Relation]) -> list[Item]:
    """Returns a proposal for each undecided gap. `likely` are the accepted and sure relations."""
    crossed = bridged(offered_gaps(talk.outline), likely)
    signals = {at for relation in likely if relation.type == EXPLICIT for at in offsets(relation.signal)}

    def is_signal(piece: Piece) -> bool:
        return piece[0] in signals and signals.issuperset(range(*piece))

    items = []
    for index, (gap, sentence, item) in enumerate(_gaps(talk.outline)):
        if index in crossed or item.place in talk.refused or is_signal(gap.before) or is_signal(gap.after):
            continue
        # Most commas have no relation, so a review settles them. Adjacent sentences always need a relation.
        if gap.between_sentences or not talk.sentence_reviews[sentence].has_settled(Covers.ALL):
            items.append(item)
    return items


# Cached, since every edit needs them.
@lru_cache(maxsize=2)
def _gaps(outline: Outline) -> list[tuple[Gap, int, Item]]:
    """Returns each gap with its sentence's index and its proposal."""
    return [
        (gap, outline.sentence_index(gap.after[0]), Item(across_gap(gap, outline), State.SUGGESTED, GAP))
        for gap in offered_gaps(outline)
    ]
