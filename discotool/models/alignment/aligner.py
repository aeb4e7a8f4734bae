"""Word links, by matching word pieces on the encoder's vectors."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import conv2d, normalize

from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import COLONS, is_punctuation
from discotool.models.encoder.frozen import Reading
from discotool.models.jobs import NEIGHBOURS, Alignment

# SimAlign builds square matrices, so a longer pair is matched in stretches along its diagonal.
_STRETCH = 2000
# These four were chosen on Chinese and English gold links; see benchmarks/links.py.
_CENTRING = 0.8
_TEMPERATURE = 0.04
_SUPPORT = 0.07
_AROUND = torch.tensor(
    [
        [0.5, 0.3, 0.2, 0.2, 0.2],
        [0.3, 1.0, 0.5, 0.5, 0.2],
        [0.2, 0.5, 0.0, 0.5, 0.2],
        [0.2, 0.5, 0.5, 1.0, 0.3],
        [0.2, 0.2, 0.2, 0.3, 0.5],
    ]
)


def align(
    words: Sequence[Words], read: Sequence[Reading], method: str, *, as_paper: bool = False
) -> Alignment:
    """Links the words of a sentence pair, and scores the pair's similarity.

    The score comes from argmax on layers 6 and 8, whatever the method. With `as_paper`, it is the mean
    similarity of the links instead.
    """
    source, target = read
    lengths = len(source.piece_words), len(target.piece_words)
    if not all(lengths):
        return Alignment((), 0.0)
    parts = min(math.ceil(max(lengths) / _STRETCH), *lengths)
    links, scores = set(), []
    for rows, columns in zip(*(torch.arange(length).tensor_split(parts) for length in lengths), strict=True):
        left, right = source.pieces[:, rows], target.pieces[:, columns]
        similarity = (left @ right.mT + 1) / 2
        matched = (
            _by_neighbours(left, right) if method == NEIGHBOURS else _by_simalign(similarity[-1], method)
        )
        both = similarity.mean(0)
        scores.append(similarity[-1][matched] if as_paper else both[_mutual_best(both)])
        first = int(rows[0]), int(columns[0])
        links |= {
            (source.piece_words[first[0] + i], target.piece_words[first[1] + j])
            for i, j in matched.nonzero().tolist()
        }
    if method == NEIGHBOURS:
        links = {(i, j) for i, j in links if _can_answer(words[0][i], words[1][j])}
    return Alignment(tuple(sorted(links)), round(float(torch.cat(scores).mean()), 4))


def _mutual_best(similarity: Tensor) -> Tensor:
    return (similarity == similarity.amax(0, keepdim=True)) & (similarity == similarity.amax(1, keepdim=True))


def _by_neighbours(left: Tensor, right: Tensor) -> Tensor:
    """Matches by argmax, with most of each sentence's mean removed and support from nearby links."""
    left, right = (normalize(side - _CENTRING * side.mean(1, keepdim=True), dim=-1) for side in (left, right))
    similarity = (left @ right.mT).mean(0)
    sharp = similarity / _TEMPERATURE
    chances = (sharp.softmax(0) * sharp.softmax(1)).sqrt()
    return _mutual_best(similarity + _SUPPORT * conv2d(chances[None], _AROUND[None, None], padding=2)[0])


def _by_simalign(similarity: Tensor, method: str) -> Tensor:
    # Imported late: it takes seconds.
    from simalign import SentenceAligner

    matchers = {
        "argmax": lambda matrix: np.multiply(*SentenceAligner.get_alignment_matrix(matrix)),
        "itermax": SentenceAligner.iter_max,
        "match": SentenceAligner.get_max_weight_match,
    }
    return torch.from_numpy(matchers[method](similarity.numpy()) > 0)


def _can_answer(first: str, second: str) -> bool:
    """Whether two words may be linked.

    Punctuation links only to punctuation, but a colon may link to a word.
    """
    return is_punctuation(first) == is_punctuation(second) or first in COLONS or second in COLONS
