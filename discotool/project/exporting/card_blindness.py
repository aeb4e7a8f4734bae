"""Says on a data card how much was annotated blind, without the models' suggestions."""

from collections.abc import Iterator

from discotool.corpus.relations.tallies import share
from discotool.corpus.team.layers import DocumentAnnotations, Layer
from discotool.corpus.text.spans import Span, token_indices
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.store.team.annotators import assignments


class BlindShare:
    def __init__(self, project: ProjectFile, only: str | None = None) -> None:
        """`only` names the layer to count."""
        with project.store.read() as connection:
            self._handed = assignments(connection)
        self._only = only
        self._reviewed = 0
        self._wholly = 0
        self._partly = 0

    def add(self, document: DocumentAnnotations, sentences: Span) -> None:
        blind: set[int] = set()
        others: set[int] = set()
        everybody: set[int] = set()
        for layer in document.layers.values():
            if self._only not in (None, layer.name):
                continue
            curated = _curated(layer, sentences)
            everybody |= curated
            if self._handed.get((layer.name, document.id)):
                blind |= curated
            elif layer is not document.gold_layer and layer.is_independent:
                others |= curated
        self._reviewed += len(everybody)
        self._wholly += len(blind - others)
        self._partly += len(blind & others)

    def paragraphs(self) -> Iterator[str]:
        reviewed = self._reviewed
        if not reviewed:
            return
        if not (self._wholly or self._partly):
            yield "No sentence is known to have been annotated blind, without the models' suggestions."
            return
        text = (
            f"Of the {counted(reviewed, 'reviewed or bulk-accepted sentence')}, {self._wholly:,} "
            f"({share(self._wholly, reviewed)}) had only annotators who worked blind, without the models' "
            "suggestions."
        )
        if partly := self._partly:
            text += f" Another {partly:,} ({share(partly, reviewed)}) had one who did, and one who did not."
        yield text


def _curated(layer: Layer, sentences: Span) -> set[int]:
    extents = tuple((review.start, review.end) for review in layer.reviews if review.status.curated)
    return set(token_indices(extents, sentences))
