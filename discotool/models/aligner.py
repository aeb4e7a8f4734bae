"""Word links by SimAlign's matching of word pieces."""

import math

import numpy as np

from discotool.models.encoder import Reading
from discotool.models.jobs import Alignment
from discotool.models.network import ENCODER_WIDTH

# SimAlign builds square matrices, so a longer pair is matched in stretches along its diagonal.
_STRETCH = 2000


def align(source: Reading, target: Reading, *, as_paper: bool = False) -> Alignment:
    """By argmax on layers 6 and 8, or `as_paper` by itermax on layer 8."""
    # Imported late: it takes seconds, and a retrain has no use for it.
    from simalign import SentenceAligner

    lengths = len(source.pieces), len(target.pieces)
    if not all(lengths):
        return Alignment((), 0.0)
    parts = min(math.ceil(max(lengths) / _STRETCH), *lengths)
    links, similarities = set(), []
    for rows, columns in zip(*(np.array_split(np.arange(length), parts) for length in lengths), strict=True):
        # With torch, since numpy's own thread pool would fight torch's for the cores.
        left, right = (
            own[:, ENCODER_WIDTH * as_paper :] for own in (source.pieces[rows], target.pieces[columns])
        )
        similarity = ((left @ right.T / (1 if as_paper else 2) + 1) / 2).numpy()
        if as_paper:
            matched = SentenceAligner.iter_max(similarity)
        else:
            matched = np.multiply(*SentenceAligner.get_alignment_matrix(similarity))
        for i, j in zip(*np.nonzero(matched), strict=True):
            links.add((source.piece_words[rows[i]], target.piece_words[columns[j]]))
            similarities.append(similarity[i, j])
    return Alignment(tuple(sorted(links)), round(float(np.mean(similarities)), 4))
