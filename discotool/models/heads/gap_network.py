"""Predicts the type, sense and connective to insert between two stretches of text that have no signal."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from discotool.corpus.relations.passages import NOTHING, Passage
from discotool.corpus.relations.relation import ENTREL, HYPOPHORA, IMPLICIT, NOREL
from discotool.models.encoder.catalog import ENCODER_WIDTH, VIEWS
from discotool.models.heads.layers import LAST_LAYER, Vectors, narrowed

TYPES = (IMPLICIT, ENTREL, NOREL, HYPOPHORA, NOTHING)

_PARTS, _WIDTH, _COUNTS = 6, 192, 8


class GapNetwork(nn.Module):
    def __init__(self, languages: int, senses: int, inserted: int) -> None:
        super().__init__()
        self.project = nn.Linear((2 * VIEWS + _PARTS - 2) * ENCODER_WIDTH, _WIDTH)
        self.counts = nn.Linear(_COUNTS, _WIDTH)
        self.language = nn.Embedding(languages + 1, _WIDTH)
        self.signalled = nn.Embedding(2, _WIDTH)
        self.kind = nn.Linear(_WIDTH, len(TYPES))
        self.sense = nn.Linear(_WIDTH, senses)
        self.inserted = nn.Linear(_WIDTH, inserted)
        self.dropout = nn.Dropout(0.4)
        for table in (self.language, self.signalled):
            nn.init.zeros_(table.weight)

    def forward(
        self, summaries: Tensor, languages: Tensor, signalled: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of the types, the senses and the connectives."""
        words, counts = summaries[:, :-_COUNTS], summaries[:, -_COUNTS:].float()
        # One mask for the batch costs far less than one for each row.
        kept = nn.functional.dropout(torch.ones(words.shape[1]), 0.6, self.training).half()
        hidden = (
            narrowed(self.project, words * kept)
            + self.counts(counts)
            + self.language(languages)
            + self.signalled(signalled)
        )
        # The senses are linear in the vectors, since on dev data a hidden layer only overfitted.
        return self.kind(self.dropout(nn.functional.gelu(hidden))), self.sense(hidden), self.inserted(hidden)


def summaries(passages: Sequence[Passage], vectors: Vectors) -> Tensor:
    """Returns a feature row for each passage. It has no learned parts, so training computes it once."""
    sentences = list(dict.fromkeys(words for passage in passages for words in passage.sentences))
    rows = dict(zip(sentences, vectors(sentences), strict=True))
    return torch.stack(
        [_summary(passage, torch.cat([rows[s] for s in passage.sentences]).float()) for passage in passages]
    )


def _summary(passage: Passage, rows: Tensor) -> Tensor:
    (a, b), (c, d) = passage.extents
    earlier, later, deep = rows[a:b].mean(0), rows[c:d].mean(0), rows[:, LAST_LAYER]
    closing = [min(end, len(rows) - 1) for end in (b, d)]
    likeness = deep[a:b] @ deep[c:d].T / ENCODER_WIDTH
    starts = torch.tensor([0, *map(len, passage.sentences)]).cumsum(0)
    counts = [
        (b - a).bit_length() / 3,
        (d - c).bit_length() / 3,
        *(
            float(((starts >= low) & (starts <= high)).any())
            for low, high in ((b, c), (a - 1, a), (d, d + 2))
        ),
        float(any(mark in "".join(passage.words[b:c]) for mark in "?？؟")),
        float(likeness.max()),
        float(likeness.amax(0).mean()),
    ]
    parts = [earlier, later, deep[c], *deep[closing], (earlier * later)[LAST_LAYER] * 2]
    return torch.cat([*parts, torch.tensor(counts)]).half()
