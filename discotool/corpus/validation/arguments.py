"""The rules on how a relation's two arguments lie to each other."""

from collections.abc import Iterator

from discotool.corpus.relations.relation import ENTREL
from discotool.corpus.text.characters import is_word_character
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import is_punctuation, overlaps, span_text, without
from discotool.corpus.validation.problems import Located, Problem
from discotool.corpus.validation.rules import Rule
from discotool.corpus.validation.wording import quoted


def argument_problems(located: Located, outline: Outline) -> Iterator[Problem]:
    relation = located.item.relation
    if not (relation.arg1 and relation.arg2):
        return
    if overlaps(relation.arg1, relation.arg2):
        yield from _overlap(located, outline.text)
    elif relation.type == ENTREL and _meet_inside_a_clause(located, outline):
        yield located.problem(Rule.ENTREL_IN_CLAUSE, "The arguments of this EntRel meet inside a clause")


def _overlap(located: Located, text: str) -> Iterator[Problem]:
    relation = located.item.relation
    only_arg1 = without(relation.arg1, relation.arg2)
    only_arg2 = without(relation.arg2, relation.arg1)
    shared = without(relation.arg1, only_arg1)
    if is_punctuation(span_text(only_arg1 + only_arg2, text)):
        yield located.problem(Rule.EQUAL_ARGUMENTS, "Arg1 and Arg2 are the same words")
    elif not is_punctuation(span_text(shared, text)):
        yield located.problem(Rule.OVERLAP, f"Arg1 and Arg2 share {quoted(shared, text)}")


def _meet_inside_a_clause(located: Located, outline: Outline) -> bool:
    earlier, later = located.item.relation.arguments
    before = outline.content(earlier[-1])
    after = outline.content(later[0])
    if not (before and after and before[1] <= after[0]):
        return False
    edge = outline.text[before[1] - 1 : after[0] + 1]
    # Punctuation or a capital may begin a clause, even where the sentences were not cut there.
    if not all(map(is_word_character, edge.replace(" ", ""))) or edge[-1].isupper():
        return False
    return outline.sentence_index(before[1] - 1) == outline.sentence_index(after[0])
