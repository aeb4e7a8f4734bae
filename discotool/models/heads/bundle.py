"""Trained networks with what they need to be used: their encoder, languages, senses and history."""

import json
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import astuple, dataclass, field, replace
from itertools import combinations
from typing import Self

import safetensors.torch
import torch
from torch import Tensor, nn

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import unknown_to
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.training.examples import sentence_hashes
from discotool.models.heads.calibration import Calibration
from discotool.models.heads.checksum import checksum, is_whole
from discotool.models.heads.layers import language_ids, widened
from discotool.models.heads.relation_heads import RelationHeads
from discotool.models.heads.sense_network import SenseNetwork, summary
from discotool.models.heads.tagger_network import Network
from discotool.models.heads.tags import OUTSIDE, Tagged, decode

_FORMAT = 1
# Added to the score of "no connective". Chosen on dev data.
_OUTSIDE_BIAS = -0.3

# A sentence's index in its batch, and ranges of its words.
Connective = tuple[int, Span]


@dataclass(frozen=True, kw_only=True)
class Heads:
    network: Network
    classifier: SenseNetwork
    relations: RelationHeads
    encoder: str
    languages: tuple[str, ...]
    senses: tuple[str, ...]
    seen: frozenset[int] = frozenset()
    # By language, and under "" for any other.
    calibrations: Mapping[str, Calibration] = field(default_factory=dict)
    # The factor on the senses' logits that calibrates them.
    sharpness: float = 1.0

    @classmethod
    def untrained(cls, encoder: str, languages: Sequence[str], senses: Sequence[str], seed: int) -> Self:
        torch.manual_seed(seed)
        return cls(
            network=Network(len(languages)).eval(),
            classifier=SenseNetwork(len(senses)).eval(),
            relations=RelationHeads.untrained(languages, senses),
            encoder=encoder,
            languages=tuple(languages),
            senses=tuple(senses),
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            tensors = safetensors.torch.load(data)
            about = json.loads(tensors.pop("about").numpy().tobytes())
            if about["format"] > _FORMAT:
                raise DiscotoolError("These heads were trained by a newer discotool. Upgrade to use them.")
            if not is_whole(data):
                raise ValueError("checksum")
            heads = cls(
                network=Network(len(about["languages"])).eval(),
                classifier=SenseNetwork(len(about["senses"])).eval(),
                relations=RelationHeads.untrained(about["languages"], about["gap_senses"], about["inserted"]),
                encoder=about["encoder"],
                languages=tuple(about["languages"]),
                senses=tuple(about["senses"]),
                seen=frozenset(tensors.pop("seen").tolist()),
                calibrations={tag: Calibration(*numbers) for tag, numbers in about["calibrations"].items()},
                sharpness=about["sharpness"],
            )
            heads._networks.load_state_dict(tensors)
        except (safetensors.SafetensorError, KeyError, RuntimeError, TypeError, ValueError) as error:
            raise DiscotoolError("This is not a file of discotool heads, or it is damaged.") from error
        return heads

    def to_bytes(self) -> bytes:
        about = {
            "format": _FORMAT,
            "encoder": self.encoder,
            "languages": self.languages,
            "senses": self.senses,
            "gap_senses": self.relations.senses,
            "inserted": self.relations.inserted,
            "calibrations": {
                language: astuple(calibration) for language, calibration in self.calibrations.items()
            },
            "sharpness": self.sharpness,
        }
        tensors = {name: tensor.half() for name, tensor in self._networks.state_dict().items()}
        tensors["seen"] = torch.tensor(sorted(self.seen), dtype=torch.int64)
        about["checksum"] = checksum({name: tensor.numpy().tobytes() for name, tensor in tensors.items()})
        # As a tensor, since safetensors gives its metadata to readers of files only.
        tensors["about"] = torch.tensor(list(json.dumps(about).encode()), dtype=torch.uint8)
        return safetensors.torch.save(tensors)

    @property
    def _networks(self) -> nn.Module:
        relations = self.relations
        return nn.ModuleDict(
            {
                "tagger": self.network,
                "senses": self.classifier,
                "arguments": relations.arguments,
                "gaps": relations.gaps,
            }
        )

    def remembering(self, sentences: Iterable[Words]) -> Self:
        return replace(self, seen=self.seen | {h for words in sentences for h in sentence_hashes(words)})

    def copy_with_senses(self, senses: Iterable[str]) -> Self:
        """Returns a copy to train further, with an output for each of `senses` that is new."""
        new, classifier = unknown_to(self.senses, senses), deepcopy(self.classifier)
        classifier.sense = widened(classifier.sense, len(new))
        return replace(
            self, network=deepcopy(self.network), classifier=classifier, senses=(*self.senses, *new)
        )

    @torch.no_grad()
    def halfway_to(self, other: "Heads") -> Self:
        """Returns a copy whose tagger weights are the mean of these heads' and `other`'s."""
        network = deepcopy(self.network)
        for ours, theirs in zip(network.parameters(), other.network.parameters(), strict=True):
            ours.lerp_(theirs, 0.5)
        return replace(self, network=network)

    def calibration(self, language: str) -> Calibration:
        return self.calibrations.get(base_language(language)) or self.calibrations.get("", Calibration())

    def look_at(self, vectors: Sequence[Tensor], language: str) -> "Look":
        return Look(self, vectors, language)


class Look:
    """The tagger's network on one batch of sentences."""

    @torch.no_grad()
    def __init__(self, heads: Heads, vectors: Sequence[Tensor], language: str) -> None:
        self._heads, self._vectors, self._calibration = heads, vectors, heads.calibration(language)
        languages = language_ids(heads.languages, [language]).expand(len(vectors))
        self._states, self._mask = heads.network.read(vectors, languages)

    @torch.no_grad()
    def tag_scores(self) -> Tensor:
        return self._heads.network.emit(self._states)

    @torch.no_grad()
    def tagged(self) -> list[Tagged]:
        emissions = self.tag_scores()
        emissions[..., OUTSIDE] += _OUTSIDE_BIAS
        return decode(self._heads.network.crf, emissions, self._mask, self._calibration)

    @torch.no_grad()
    def sense_scores(self, connectives: Sequence[Connective]) -> Tensor:
        """Returns the sense logits for each connective, before calibration."""
        return self._heads.classifier(
            torch.stack([summary(self._vectors[row], ranges) for row, ranges in connectives])
        )

    @torch.no_grad()
    def tie(self, row: int, pieces: Sequence[Piece]) -> list[Span]:
        """Groups a sentence's tagged pieces into connectives, joining the most confident pairs first."""
        candidates = [(row, pieces, i, j) for i, j in tie_candidates(pieces)]
        scores = self._heads.network.tie_scores(self._states, candidates).tolist() if candidates else []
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
