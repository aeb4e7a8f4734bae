"""Word links by SimAlign's argmax matching of word pieces."""

import math

import numpy as np

from discotool.models.encoder import Reading
from discotool.models.jobs import Alignment

# SimAlign builds square matrices, so a longer pair is matched in stretches along its diagonal.
_STRETCH = 2000


def align(source: Reading, target: Reading) -> Alignment:
    # Imported late: it takes seconds, and a retrain has no use for it.
    from simalign import SentenceAligner

    lengths = len(source.pieces), len(target.pieces)
    if not all(lengths):
        return Alignment((), 0.0)
    parts = min(math.ceil(max(lengths) / _STRETCH), *lengths)
    links, similarities = set(), []
    for rows, columns in zip(*(np.array_split(np.arange(length), parts) for length in lengths), strict=True):
        # With torch, since numpy's own thread pool would fight torch's for the cores.
        similarity = ((source.pieces[rows] @ target.pieces[columns].T / 2 + 1) / 2).numpy()
        forward, backward = SentenceAligner.get_alignment_matrix(similarity)
        for i, j in zip(*np.nonzero(forward * backward), strict=True):
            links.add((source.piece_words[rows[i]], target.piece_words[columns[j]]))
            similarities.append(similarity[i, j])
    return Alignment(tuple(sorted(links)), round(float(np.mean(similarities)), 4))
