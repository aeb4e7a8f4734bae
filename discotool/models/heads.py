"""A trained network with what it needs to be used: its encoder, languages, senses and history."""

import json
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

import safetensors.torch
import torch
from torch import Tensor, nn

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.examples import Prediction, Words, sentence_hashes
from discotool.corpus.languages import base_language
from discotool.corpus.relations import ALTLEX, EXPLICIT
from discotool.corpus.senses import Ranking
from discotool.corpus.spans import Piece, Span
from discotool.models.network import B_ALTLEX, B_EXPLICIT, I_ALTLEX, I_EXPLICIT, OUTSIDE, TAGS, Network

_FORMAT = 1
_RANKED = 5
# Added to the score of "no connective". Chosen on dev data.
OUTSIDE_BIAS = -0.3


@dataclass(frozen=True)
class Heads:
    network: Network
    encoder: str
    languages: tuple[str, ...]
    senses: tuple[str, ...]
    seen: frozenset[int] = frozenset()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            tensors = safetensors.torch.load(data)
            about = json.loads(tensors.pop("about").numpy().tobytes())
            if about["format"] > _FORMAT:
                raise DiscotoolError("These heads were trained by a newer discotool. Upgrade to use them.")
            seen = frozenset(tensors.pop("seen").tolist())
            network = Network(len(about["languages"]), len(about["senses"]))
            network.load_state_dict(tensors)
        except (safetensors.SafetensorError, KeyError, RuntimeError) as error:
            raise DiscotoolError("This is not a file of discotool heads, or it is damaged.") from error
        return cls(network.eval(), about["encoder"], tuple(about["languages"]), tuple(about["senses"]), seen)

    def to_bytes(self) -> bytes:
        about = {
            "format": _FORMAT,
            "encoder": self.encoder,
            "languages": self.languages,
            "senses": self.senses,
        }
        tensors = {name: tensor.half() for name, tensor in self.network.state_dict().items()}
        # As a tensor, since safetensors gives its metadata to readers of files only.
        tensors["about"] = torch.tensor(list(json.dumps(about).encode()), dtype=torch.uint8)
        tensors["seen"] = torch.tensor(sorted(self.seen), dtype=torch.int64)
        return safetensors.torch.save(tensors)

    def has_seen(self, words: Words) -> bool:
        return not self.seen.isdisjoint(sentence_hashes(words))

    def copy_with_senses(self, senses: Iterable[str]) -> Self:
        """A copy to train further, with an output for each of `senses` that is new."""
        new = sorted(set(senses) - set(self.senses))
        network = deepcopy(self.network)
        if new:
            old = network.sense
            network.sense = nn.Linear(old.in_features, old.out_features + len(new))
            with torch.no_grad():
                network.sense.weight[: old.out_features] = old.weight
                network.sense.bias[: old.out_features] = old.bias
        return replace(self, network=network, senses=(*self.senses, *new))

    def language_ids(self, languages: Iterable[str]) -> Tensor:
        rows = {language: row for row, language in enumerate(self.languages, start=1)}
        return torch.tensor([rows.get(base_language(language), 0) for language in languages])

    @torch.no_grad()
    def predict(self, vectors: Sequence[Tensor], language: str) -> list[list[Prediction]]:
        states, mask = self.network.read(vectors, self.language_ids([language] * len(vectors)))
        emissions = self.network.emit(states)
        emissions[..., OUTSIDE] += OUTSIDE_BIAS
        paths = self.network.crf.decode(emissions, mask)
        marginals = self._marginals(emissions, mask)
        found = [(row, ranges) for row, path in enumerate(paths) for ranges in self._tie(states, row, path)]
        results: list[list[Prediction]] = [[] for _ in vectors]
        for (row, ranges), senses in zip(found, self._rank(states, mask, vectors, found), strict=True):
            kind = ALTLEX if paths[row][ranges[0][0]] == B_ALTLEX else EXPLICIT
            confidence = min(_confidence(marginals[row, : len(paths[row])], piece) for piece in ranges)
            results[row].append(Prediction(ranges, kind, round(confidence, 3), senses))
        return results

    @torch.no_grad()
    def rank_senses(
        self, vectors: Sequence[Tensor], language: str, connectives: Sequence[tuple[int, Span]]
    ) -> list[Ranking]:
        """The likeliest senses of given connectives, each a sentence's index and word ranges."""
        states, mask = self.network.read(vectors, self.language_ids([language] * len(vectors)))
        return self._rank(states, mask, vectors, connectives)

    @torch.no_grad()
    def confidences(
        self, vectors: Sequence[Tensor], language: str, connectives: Sequence[tuple[int, Span]]
    ) -> list[float]:
        """How sure the tagger is of given connectives, whether or not it would find them."""
        states, mask = self.network.read(vectors, self.language_ids([language] * len(vectors)))
        marginals = self._marginals(self.network.emit(states), mask)
        return [
            min(_confidence(marginals[row, : len(vectors[row])], piece) for piece in ranges)
            for row, ranges in connectives
        ]

    def _rank(
        self, states: Tensor, mask: Tensor, vectors: Sequence[Tensor], connectives: Sequence[tuple[int, Span]]
    ) -> list[Ranking]:
        if not connectives:
            return []
        best = self.network.sense_scores(states, mask, vectors, connectives).softmax(-1).topk(_RANKED)
        return [
            tuple(
                (self.senses[index], round(chance, 3)) for index, chance in zip(indices, chances, strict=True)
            )
            for indices, chances in zip(best.indices.tolist(), best.values.tolist(), strict=True)
        ]

    def _marginals(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """pytorch-crf has no marginals, but they are the one-hot tags minus the likelihood's gradient."""
        tags = torch.zeros_like(mask, dtype=torch.long)
        with torch.enable_grad():
            scores = emissions.clone().requires_grad_()
            (gradient,) = torch.autograd.grad(self.network.crf(scores, tags, mask), scores)
        return (nn.functional.one_hot(tags, TAGS) - gradient).clamp(0, 1)

    def _tie(self, states: Tensor, row: int, path: Sequence[int]) -> list[Span]:
        """Groups a sentence's tagged pieces into connectives, surest ties first."""
        pieces: list[Piece] = []
        for index, tag in enumerate(path):
            if tag in (B_EXPLICIT, B_ALTLEX):
                pieces.append((index, index + 1))
            elif tag != OUTSIDE:
                pieces[-1] = (pieces[-1][0], index + 1)
        candidates = [(row, pieces, i, j) for i, j in tie_candidates(pieces)]
        scores = self.network.tie_scores(states, candidates).tolist() if candidates else []
        follower: dict[int, int] = {}
        for score, (_, _, i, j) in sorted(zip(scores, candidates, strict=True), reverse=True):
            if score > 0 and i not in follower and j not in follower.values():
                follower[i] = j
        chains = [[i] for i in range(len(pieces)) if i not in follower.values()]
        for chain in chains:
            while chain[-1] in follower:
                chain.append(follower[chain[-1]])
        return [tuple(pieces[i] for i in chain) for chain in chains]


def tie_candidates(pieces: Sequence[Piece]) -> list[tuple[int, int]]:
    """Pairs of pieces with at most three others between them."""
    return [(i, j) for i, j in combinations(range(len(pieces)), 2) if j - i <= 4]


def _confidence(marginals: Tensor, piece: Piece) -> float:
    """The least sure of the steps that make this span: it begins, goes on and stops where it does."""
    begins = marginals[:, B_EXPLICIT] + marginals[:, B_ALTLEX]
    goes_on = marginals[:, I_EXPLICIT] + marginals[:, I_ALTLEX]
    first, end = piece
    steps = torch.cat([begins[first : first + 1], goes_on[first + 1 : end], 1 - goes_on[end : end + 1]])
    return float(steps.min().clamp(0, 1))
