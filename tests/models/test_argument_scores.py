"""The argument network's candidates come with the scores that a reranker needs."""

import torch

from discotool.corpus.relations.passages import OFFERED, Passage, candidates_of
from discotool.models.heads.layers import WORD_WIDTH
from discotool.models.heads.relation_heads import RelationHeads


def test_more_candidates_are_scored_than_are_offered_also_far_into_a_passage():
    torch.manual_seed(0)
    heads = RelationHeads.untrained(["en"], ["Expansion"])
    words = tuple(f"w{number}" for number in range(100))
    short = Passage((words[:7],), "en", ((3, 4),), ((0, 3), (4, 7)))
    long = Passage((words,), "en", ((90, 91),), ((80, 90), (91, 100)))
    guesses = heads.find_arguments(
        [short, long], lambda sentences: [torch.randn(len(words), WORD_WIDTH) for words in sentences]
    )
    for guess in guesses:
        assert len(guess.scores) == len(guess.candidates) > OFFERED
        assert list(guess.scores) == sorted(guess.scores, reverse=True)
        assert candidates_of(guess) == guess.candidates[:OFFERED]
