"""The two papers' models: a whole BERT, fine-tuned to tag connectives or to choose senses."""

import json
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import astuple
from pathlib import Path
from typing import Any, Self

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.passages import Passage
from discotool.corpus.relations.relation import IMPLICIT
from discotool.corpus.relations.senses import Ranking, is_right
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Span
from discotool.corpus.training.examples import Example, counted_pieces
from discotool.corpus.training.scoring import Score, compare
from discotool.models.device import best_device
from discotool.models.encoder.linear import has_fast_bfloat16
from discotool.models.heads.calibration import Calibration
from discotool.models.heads.layers import length_mask, rankings, sense_loss
from discotool.models.heads.tags import OUTSIDE, TAGS, Tagged, decode, forbid_stray_inside_tags, tag_loss
from discotool.models.jobs import Dataset

_ABOUT, _HEAD = "discotool.json", "head.safetensors"
_MOST_PIECES = 510
# The number of words kept from each of two stretches of text, nearest to where they meet.
_MOST_WORDS = 60

TextPair = tuple[Words, Words]


class FineTuned(nn.Module):
    LEARNING_RATE: float
    # In words.
    BATCH: int

    def __init__(self, folder: Path, senses: Sequence[str], outputs: int) -> None:
        super().__init__()
        self.tokenizer, self.bert = _pretrained(folder)
        # The word table is a third to a half of the weights, and a small corpus would move few of its rows.
        self.bert.get_input_embeddings().requires_grad_(False)
        self.dropout = nn.Dropout(0.1)
        self.head = nn.ModuleDict({"linear": nn.Linear(self.bert.config.hidden_size, outputs)})
        self.senses, self.seen, self.calibration = tuple(senses), frozenset[int](), Calibration()
        self.device = best_device()

    @classmethod
    def start(cls, folder: Path, senses: Sequence[str]) -> Self:
        model = cls(folder, senses)  # type: ignore[call-arg]
        return model.to(model.device).eval()

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            about = json.loads((folder / _ABOUT).read_bytes())
            model = cls(folder, about["senses"])  # type: ignore[call-arg]
            model.head.load_state_dict(safetensors.torch.load_file(folder / _HEAD))
            model.seen, model.calibration = frozenset(about["seen"]), Calibration(*about["calibration"])
        except (OSError, ValueError, KeyError, RuntimeError, safetensors.SafetensorError) as error:
            raise DiscotoolError(f"The fine-tuned model in {folder} is damaged: {error}") from error
        # Copy the weights, since Windows cannot delete a file that is still memory-mapped.
        for weights in model.parameters():
            weights.data = weights.data.to(model.device, copy=True)
        return model.to(model.device).eval()

    def save(self, folder: Path) -> None:
        self.bert.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        safetensors.torch.save_file(self.head.state_dict(), folder / _HEAD)
        about = {"senses": self.senses, "seen": sorted(self.seen), "calibration": astuple(self.calibration)}
        (folder / _ABOUT).write_text(json.dumps(about), encoding="utf-8")

    @property
    def precision(self) -> torch.dtype | None:
        """The reduced precision for the encoder's products, or None where float32 is faster."""
        if self.device.type == "cuda":
            return (
                torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
            )
        return torch.bfloat16 if self.device.type == "cpu" and has_fast_bfloat16() else None

    def _mixed(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.device.type, self.precision, enabled=self.precision is not None)

    def _encode(self, *sides: Sequence[Words]) -> tuple[Any, Tensor]:
        encoded = self.tokenizer(
            *([list(words) for words in side] for side in sides),
            is_split_into_words=True,
            padding=True,
            padding_side="right",
            truncation=True,
            max_length=min(_MOST_PIECES + 2, self.bert.config.max_position_embeddings),
            return_tensors="pt",
        )
        with self._mixed():
            states = self.bert(**{name: value.to(self.device) for name, value in encoded.items()})[0]
        return encoded, states.float()

    def items(self, dataset: Dataset) -> list[Any]:
        """Returns the items of `dataset` that this model trains on."""
        raise NotImplementedError

    def length(self, item: Any) -> int:
        raise NotImplementedError

    def loss(self, batch: Sequence[Any]) -> Tensor:
        raise NotImplementedError

    def scores(self, batch: Sequence[Any], cases: list[tuple[float, bool, bool]]) -> list[Score]:
        """Scores a batch, and appends any calibration data to `cases`."""
        raise NotImplementedError


class Tagger(FineTuned):
    """BERT, dropout, a linear layer and a CRF, as in Chapados Muermans and Kosseim 2022."""

    LEARNING_RATE, BATCH = 5e-5, 400

    def __init__(self, folder: Path, senses: Sequence[str]) -> None:
        super().__init__(folder, (), TAGS)
        self.head["crf"] = CRF(TAGS, batch_first=True)
        forbid_stray_inside_tags(self.head["crf"])
        # Most words are no connective, and the first steps need not go into learning that.
        with torch.no_grad():
            self.head.get_parameter("linear.bias")[OUTSIDE] = 3

    @torch.no_grad()
    def tag(self, sentences: Sequence[Words]) -> list[Tagged]:
        return decode(self.head["crf"], *self._emissions(sentences), self.calibration)

    def items(self, dataset: Dataset) -> list[Example]:
        return dataset.examples

    def length(self, item: Example) -> int:
        return len(item.words)

    def loss(self, batch: Sequence[Example]) -> Tensor:
        return tag_loss(self.head["crf"], *self._emissions([example.words for example in batch]), batch)

    def scores(self, batch: Sequence[Example], cases: list[tuple[float, bool, bool]]) -> list[Score]:
        found = []
        for example, tagged in zip(batch, self.tag([example.words for example in batch]), strict=True):
            cases += tagged.calibration_cases(example)
            pieces = [piece for piece in tagged.pieces if example.looks_for(tagged.type_at(piece[0]))]
            found.append(compare(counted_pieces(example, example.labels), pieces))
        return found

    def _emissions(self, sentences: Sequence[Words]) -> tuple[Tensor, Tensor]:
        """A word's vector is the mean of its pieces', or zeros if it has none."""
        parts = [part for words in sentences for part in self._parts(words)]
        encoded, states = self._encode(parts)
        owners = torch.tensor(
            [[-1 if w is None else w for w in encoded.word_ids(n)] for n in range(len(parts))]
        )
        belongs = (owners[:, None] == torch.arange(max(map(len, parts)))[:, None]).to(states)
        words = (belongs / belongs.sum(-1, keepdim=True).clamp(min=1)) @ states
        flat = self.head["linear"](self.dropout(words[length_mask(list(map(len, parts)))]))
        lengths = list(map(len, sentences))
        return pad_sequence(list(flat.split(lengths)), batch_first=True), length_mask(lengths).to(self.device)

    def _parts(self, words: Words) -> Iterator[Words]:
        """Splits a sentence in halves until each part fits the encoder."""
        most = min(_MOST_PIECES, self.bert.config.max_position_embeddings - 4)
        if len(words) == 1 or len(self.tokenizer.tokenize(" ".join(words), verbose=False)) <= most:
            yield words
        else:
            yield from self._parts(words[: len(words) // 2])
            yield from self._parts(words[len(words) // 2 :])


class SenseClassifier(FineTuned):
    """A linear layer on BERT's reading of two stretches of text, as in Long, Webber and Xiong 2020."""

    LEARNING_RATE, BATCH = 3e-5, 400

    def __init__(self, folder: Path, senses: Sequence[str]) -> None:
        super().__init__(folder, senses, len(senses))

    @staticmethod
    def of_connective(words: Words, ranges: Span) -> TextPair:
        """The sentence, cut before the connective, since its arguments may not be known."""
        return words[: ranges[0][0]][-_MOST_WORDS:], words[ranges[0][0] :][:_MOST_WORDS]

    @staticmethod
    def of_gap(passage: Passage) -> TextPair:
        earlier, later = (passage.words[slice(*extent)] for extent in passage.extents)
        return earlier[-_MOST_WORDS:], later[:_MOST_WORDS]

    @torch.no_grad()
    def rank(self, pairs: Sequence[TextPair]) -> list[Ranking]:
        return rankings(self._logits(pairs), self.senses)

    def items(self, dataset: Dataset) -> list[tuple[TextPair, tuple[str, ...]]]:
        labels = (
            (example.words, label) for example in dataset.examples for label in example.labels if label.senses
        )
        implicit = (
            example
            for example in dataset.relation_examples
            if example.type == IMPLICIT and example.as_annotated
        )
        return [
            *((self.of_connective(words, label.ranges), label.senses) for words, label in labels),
            *((self.of_gap(example.passage), example.senses) for example in implicit),
        ]

    def length(self, item: tuple[TextPair, tuple[str, ...]]) -> int:
        return sum(map(len, item[0]))

    def loss(self, batch: Sequence[tuple[TextPair, tuple[str, ...]]]) -> Tensor:
        return sense_loss(
            self._logits([pair for pair, _ in batch]), self.senses, [senses for _, senses in batch]
        )

    def scores(self, batch: Sequence[Any], cases: list[tuple[float, bool, bool]]) -> list[Score]:
        ranked = zip(self.rank([pair for pair, _ in batch]), batch, strict=True)
        return [Score(is_right(ranking[0][0], senses), 1, 1) for ranking, (_, senses) in ranked]

    def _logits(self, pairs: Sequence[TextPair]) -> Tensor:
        return self.head["linear"](self.dropout(self._encode(*zip(*pairs, strict=True))[1][:, 0]))


def _pretrained(folder: Path) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    safely = {"local_files_only": True, "trust_remote_code": False}
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, add_prefix_space=True, **safely)
        return tokenizer, AutoModel.from_pretrained(
            folder, use_safetensors=True, dtype=torch.float32, **safely
        )
    except (OSError, ValueError, KeyError, safetensors.SafetensorError) as error:
        raise DiscotoolError(f"{folder} does not hold a model that can be fine-tuned: {error}") from error
