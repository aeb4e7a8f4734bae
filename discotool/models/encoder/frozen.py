"""The frozen encoder. One pass over a sentence serves the heads and the aligner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import layer_norm, normalize

from discotool.corpus.errors import EncoderMissing
from discotool.corpus.progress import silent
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spelling import composed
from discotool.models.encoder.bert import Bert, linear_maker
from discotool.models.encoder.cache import VectorCache
from discotool.models.encoder.catalog import DEPTH, ENCODER_WIDTH, VIEWS, EncoderInfo, is_compact
from discotool.models.encoder.copies import checked_folder
from discotool.models.encoder.linear import Precision

_LAYERS = (2, 4, 6, 8)
_WINDOW, _MARGIN = 510, 64
_BATCH_PIECES = 2048


@dataclass(frozen=True)
class Reading:
    # A row per word, for the heads.
    words: Tensor
    # For the aligner, layers 6 and 8 with a row per word piece, and the word that each belongs to.
    pieces: Tensor
    piece_words: list[int]


class Encoder:
    """Encodes sentences. The weights are loaded only when a sentence is not in the cache."""

    def __init__(self, info: EncoderInfo, precision: Precision) -> None:
        self.info, self._precision = info, precision

    def vectors(self, sentences: Sequence[Words]) -> list[Tensor]:
        """Returns the word vectors, from the cache where it has them."""
        if not sentences:
            return []
        found = {
            words: torch.frombuffer(bytearray(data), dtype=torch.half).view(len(words), -1)
            for words, data in self._cache.get(sentences).items()
        }
        missing = self.read([words for words in sentences if words not in found])
        return [found[words] if words in found else missing[words].words for words in sentences]

    @torch.no_grad()
    def read(self, sentences: Sequence[Words]) -> dict[Words, Reading]:
        if not sentences:
            return {}
        encodings = {
            words: self._tokenizer.encode(
                # The vocabulary has accented letters as one character each.
                list(map(composed, words)),
                is_pretokenized=True,
                add_special_tokens=False,
            )
            for words in sentences
        }
        states = self._piece_states([encoding.ids for encoding in encodings.values()])
        readings = {
            words: _reading(len(words), [word or 0 for word in encoding.word_ids], layers)
            for (words, encoding), layers in zip(encodings.items(), states, strict=True)
        }
        self._cache.put({words: reading.words.numpy().tobytes() for words, reading in readings.items()})
        return readings

    def _piece_states(self, sentences: list[list[int]]) -> list[list[Tensor]]:
        """Returns a row per piece for each sentence and layer. A long one is read in overlapping windows."""
        windows = [(n, *window) for n, ids in enumerate(sentences) for window in _windows(len(ids))]
        batches: list[list[tuple[int, int, int, slice]]] = []
        room = 0
        for window in sorted(windows, key=lambda window: window[2] - window[1]):
            room -= window[2] - window[1] + 2
            if room < 0:
                batches.append([])
                room = _BATCH_PIECES - (window[2] - window[1] + 2)
            batches[-1].append(window)
        opening, closing = (self._tokenizer.token_to_id(mark) or 0 for mark in ("[CLS]", "[SEP]"))
        parts: list[list[list[Tensor]]] = [[] for _ in sentences]
        for batch in batches:
            ids = [[opening, *sentences[n][start:end], closing] for n, start, end, _ in batch]
            layers = [rows.cpu() for n, rows in enumerate(self._bert.layers(ids), start=1) if n in _LAYERS]
            offset = 1
            for n, start, end, kept in batch:
                parts[n].append(
                    [rows[offset + kept.start - start : offset + kept.stop - start] for rows in layers]
                )
                offset += end - start + 2
        nothing = [torch.empty(0, ENCODER_WIDTH)] * len(_LAYERS)
        return [
            windows_read[0]
            if len(windows_read) == 1
            else [torch.cat(layer) for layer in zip(nothing, *windows_read, strict=True)]
            for windows_read in parts
        ]

    @cached_property
    def _folder(self) -> Path:
        folder = checked_folder(self.info, silent)
        if folder is None:
            raise EncoderMissing(f"{self.info.title} ({self.info.size_text}) is not on this computer.")
        return folder

    @cached_property
    def _cache(self) -> VectorCache:
        """The compact copy gives slightly different vectors, and so has a cache of its own."""
        name = self.info.fingerprint
        if is_compact(self._folder) and self.info.compact:
            name += f"-{self.info.compact.sha256[:8]}"
        return VectorCache(f"{name}-{'float32' if self._precision == Precision.FLOAT32 else 1}")

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer

    @cached_property
    def _bert(self) -> Bert:
        return Bert(self._folder, DEPTH, linear_maker(self._precision, self.info.ranges))


def _windows(length: int) -> Iterator[tuple[int, int, slice]]:
    """Yields each window's start and end, and the part of the sentence that is taken from it."""
    kept = 0
    while kept < length:
        start = max(0, min(kept - _MARGIN, length - _WINDOW))
        end = min(start + _WINDOW, length)
        upto = length if end == length else end - _MARGIN
        yield start, end, slice(kept, upto)
        kept = upto


def _reading(length: int, piece_words: list[int], states: Sequence[Tensor]) -> Reading:
    """A word with no pieces, such as U+200B, keeps its place with a vector of zeros."""
    layer = dict(zip(_LAYERS, states, strict=True))
    owners = torch.tensor(piece_words, dtype=torch.long)
    words = torch.zeros(length, VIEWS, ENCODER_WIDTH)
    words[:, 0].index_add_(0, owners, layer[2])
    words[:, 1].index_add_(0, owners, layer[8])
    last_pieces = {word: piece for piece, word in enumerate(piece_words)}
    words[list(last_pieces), 2] = layer[4][list(last_pieces.values())]
    pieces = normalize(torch.stack([layer[6], layer[8]]), dim=-1)
    return Reading(layer_norm(words, (ENCODER_WIDTH,)).flatten(1).half(), pieces, piece_words)
