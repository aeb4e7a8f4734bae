"""The senses and inserted connectives that are offered for a relation without a signal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from discotool.corpus.relations.insertions import NO_WORD, Insertions
from discotool.corpus.relations.passages import NOTHING, GapGuess
from discotool.corpus.relations.relation import IMPLICIT, Relation
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.spelling import entry_key, folded

# A sense, its chance, and the connective to insert with it.
Offer = tuple[str, float | None, str]
OFFERS = 3
# How many words are listed besides the one that was typed.
_LISTED_WORDS = 20


@dataclass(frozen=True, kw_only=True)
class WordChoice:
    """One or two connectives to insert, and the senses that the relation has with them."""

    words: tuple[str, ...]
    senses: tuple[str, ...]


def gap_offers(guess: GapGuess | None, insertions: Insertions) -> list[Offer]:
    """Returns the model's best senses, or else the commonest ones, each with a connective to insert."""
    chances = dict(guess.senses[:OFFERS]) if guess else {}
    senses = list(dict.fromkeys([*chances, *insertions.senses]))[:OFFERS]
    likeliest = guess.inserted if guess else ()
    return [(sense, chances.get(sense), insertions.word_for(sense, likeliest)) for sense in senses]


def offers_for(relation: Relation, guess: GapGuess | None, insertions: Insertions) -> list[Offer]:
    """Returns the offers for a relation that may have an inserted connective already."""
    return [
        (sense, chance, word_with(sense, relation, guess, insertions))
        for sense, chance, _ in gap_offers(guess, insertions)
    ]


def word_with(sense: str, relation: Relation, guess: GapGuess | None, insertions: Insertions) -> str:
    """Returns the connective to insert if the relation gets this sense.

    The relation's word goes with its present sense. It also goes with every other sense that it fits if a
    person chose it, that is, if it is not simply the word on offer.
    """
    likeliest = guess.inserted if guess else ()
    if relation.inserted:
        present_word = relation.inserted[0]
        present_sense = relation.senses[0] if relation.senses else ""
        is_chosen = not present_sense or present_word != insertions.word_for(present_sense, likeliest)
        if sense == present_sense or (is_chosen and insertions.fits(present_word, sense)):
            return present_word
    return insertions.word_for(sense, likeliest)


def word_choices(
    typed: str, relation: Relation, guess: GapGuess | None, insertions: Insertions, scheme: Scheme
) -> list[WordChoice]:
    """Returns what was typed with each of its senses, and then the known words that begin so with theirs.

    A semicolon parts two words. With a signal, the word is the connective's head, and changes no sense.
    """
    words = tuple(filter(None, map(str.strip, typed.replace("；", ";").split(";", 1))))
    if relation.signal:
        return [WordChoice(words=words, senses=relation.senses)]
    is_untouched = words == relation.inserted
    beginning = folded(words[-1]) if words and not is_untouched else ""
    ranks = {entry_key(word): rank for rank, word in enumerate(guess.inserted if guess else ())}
    known = [word for word in (*scheme.connectives, *insertions.words) if folded(word).startswith(beginning)]
    known.sort(key=lambda word: ranks.get(entry_key(word), len(ranks)))
    # A person may know better than the counts which sense their word has, so the present one stays on offer.
    as_it_is = WordChoice(words=words, senses=relation.senses)
    choices = [as_it_is] if is_untouched else []
    choices += _with_senses(words, relation.senses, insertions, scheme)
    if relation.senses:
        choices.append(as_it_is)
    for word in known[:_LISTED_WORDS]:
        found = _with_senses((*words[:-1], word), relation.senses, insertions, scheme)
        # +Belief and +SpeechAct would fill the list. They show once the whole word is typed.
        choices += [found[0], *(choice for choice in found if "+" not in "".join(choice.senses))]
    return list(dict.fromkeys(choices))


def _with_senses(
    words: tuple[str, ...], present: tuple[str, ...], insertions: Insertions, scheme: Scheme
) -> list[WordChoice]:
    """Each word gives the sense at its own place. Senses beyond those places stay."""
    by_place = [
        _senses_of(word, present[place : place + 1], insertions, scheme) for place, word in enumerate(words)
    ]
    return [
        WordChoice(words=words, senses=tuple(dict.fromkeys((*senses, *present[len(senses) :]))))
        for senses in product(*filter(None, by_place))
    ]


def _senses_of(word: str, present: Sequence[str], insertions: Insertions, scheme: Scheme) -> list[str]:
    """Returns the senses that a word fits: the present one, its usual one, and then the commonest first."""
    usual = insertions.usual_sense(word)
    if usual is None or word == NO_WORD:
        return list(present)
    leaves = (sense for sense in (*insertions.senses, *scheme.leaves) if sense in scheme.leaves)
    fitting = [sense for sense in dict.fromkeys((*present, usual, *leaves)) if insertions.fits(word, sense)]
    return fitting or [usual]


def as_guessed(relation: Relation, guess: GapGuess, insertions: Insertions) -> Relation:
    """Applies the model's guess to the relation, which is unchanged if the model sees no relation there."""
    kind = guess.types[0][0]
    if kind == NOTHING:
        return relation
    if kind != IMPLICIT or not guess.senses:
        return relation.with_type(kind)
    sense, _, word = gap_offers(guess, insertions)[0]
    return replace(relation, type=IMPLICIT, senses=(sense,), inserted=(word,) if word else ())
