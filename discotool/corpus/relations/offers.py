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


def offers_for(relation: Relation, guess: GapGuess | None, insertions: Insertions) -> list[Offer]:
    """Returns the offers for a relation that may have an inserted connective already.

    That word goes with the relation's present sense. It also goes with every other sense that it fits if a
    person chose it, that is, if it is not simply the word on offer.
    """
    offers = gap_offers(guess, insertions)
    if not relation.inserted:
        return offers
    present_word = relation.inserted[0]
    present_sense = relation.senses[0] if relation.senses else ""
    likeliest = guess.inserted if guess else ()
    is_chosen = not present_sense or present_word != insertions.word_for(present_sense, likeliest)

    def keeps_word(sense: str) -> bool:
        return sense == present_sense or (is_chosen and insertions.fits(present_word, sense))

    return [(sense, chance, present_word if keeps_word(sense) else word) for sense, chance, word in offers]


def as_guessed(relation: Relation, guess: GapGuess, insertions: Insertions) -> Relation:
    """Applies the model's guess to the relation, which is unchanged if the model sees no relation there."""
    kind = guess.types[0][0]
    if kind == NOTHING:
        return relation
    if kind != IMPLICIT or not guess.senses:
        return relation.with_type(kind)
    sense, _, word = gap_offers(guess, insertions)[0]
    return replace(relation, type=IMPLICIT, senses=(sense,), inserted=(word,) if word else ())
