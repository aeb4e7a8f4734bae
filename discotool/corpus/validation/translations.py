"""The rule that compares a relation with its counterpart in the original."""

from collections.abc import Iterable, Iterator

from discotool.corpus.relations.counterparts import Couple
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.senses import at_level, plain_sense, short_name
from discotool.corpus.talks.talk import Item
from discotool.corpus.validation.problems import Located, Problem
from discotool.corpus.validation.rules import Rule


def counterpart_problems(couples: Iterable[Couple], target_id: int, source_name: str) -> Iterator[Problem]:
    """Reports on the translation's relations. Translators often change the type, so that is no problem."""
    for couple in couples:
        source, target = couple.members
        if not (source and target and "sense" in couple.differences):
            continue
        there = source.relation.senses
        here = target.relation.senses
        if not _families(here).isdisjoint(_families(there)):
            continue
        located = Located(
            target_id, Item(target.relation, State.ACCEPTED, "", id=target.id, uuid=target.uuid)
        )
        message = f"{_names(here)} here, but {_names(there)} in {source_name}"
        yield located.problem(Rule.COUNTERPARTS, message, *here, "against", *there)


def _families(senses: Iterable[str]) -> set[str]:
    return {at_level(plain_sense(sense), 2) for sense in senses}


def _names(senses: Iterable[str]) -> str:
    return " and ".join(map(short_name, senses))
