"""The senses and inserted connectives that are offered for a relation without a signal."""

from dataclasses import replace

from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.relations.passages import NOTHING, GapGuess
from discotool.corpus.relations.relation import IMPLICIT, Relation

# A sense, its chance, and the connective to insert with it.
Offer = tuple[str, float | None, str]
_FROM_THE_MODEL, _OFFERS = 3, 9


def gap_offers(guess: GapGuess | None, insertions: Insertions) -> list[Offer]:
    """Returns the model's best senses, then the commonest ones, each with a connective to insert."""
    chances = dict(guess.senses[:_FROM_THE_MODEL]) if guess else {}
    senses = list(dict.fromkeys([*chances, *insertions.senses]))[:_OFFERS]
    likeliest = guess.inserted if guess else ()
    return [(sense, chances.get(sense), insertions.word_for(sense, likeliest)) for sense in senses]


def as_guessed(relation: Relation, guess: GapGuess, insertions: Insertions) -> Relation:
    """Applies the model's guess to the relation, which is unchanged if the model sees no relation there."""
    kind = guess.types[0][0]
    if kind != IMPLICIT or not guess.senses:
        return relation if kind in (NOTHING, IMPLICIT) else relation.with_type(kind)
    sense, _, word = gap_offers(guess, insertions)[0]
    return replace(relation, type=IMPLICIT, senses=(sense,), inserted=(word,) if word else ())
