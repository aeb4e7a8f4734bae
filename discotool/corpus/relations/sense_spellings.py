"""Gives a sense one spelling, whatever letter case a file has it in."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import caseless


class SenseSpellings:
    """Spells each level of a sense as the scheme does, or else as it was first met."""

    def __init__(self, scheme_senses: Collection[str], used: Iterable[str] = ()) -> None:
        # The last level of each sense, and of those above it, by its whole path without letter case.
        self._last_levels: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}
        for sense in scheme_senses:
            self.of(sense)
        # A scheme may tell two senses apart that would be one by `caseless`.
        self._by_spelling |= {sense: sense for sense in scheme_senses}
        for sense in used:
            self.of(sense)

    def of(self, sense: str) -> str:
        if sense not in self._by_spelling:
            levels: list[str] = []
            for level in sense.split("."):
                path = ".".join([*levels, level])
                levels.append(self._last_levels.setdefault(caseless(path), level))
            self._by_spelling[sense] = ".".join(levels)
        return self._by_spelling[sense]

    def in_relation(self, relation: Relation) -> Relation:
        senses = tuple(map(self.of, relation.senses))
        return relation if senses == relation.senses else replace(relation, senses=senses)

    def in_document(self, document: Document) -> Document:
        return replace(
            document,
            relations=list(map(self.in_relation, document.relations)),
            suggestions=list(map(self.in_relation, document.suggestions)),
        )
