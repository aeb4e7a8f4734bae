"""Which work was done blind, and which with a model's suggestions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from discotool.corpus.relations.tallies import share
from discotool.corpus.team.layers import DocumentAnnotations, Layer
from discotool.corpus.text.spans import Span, token_indices
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import STARTER
from discotool.project.reports import counted
from discotool.store.documents.documents import sentence_extents
from discotool.store.team.annotators import assignments
from discotool.store.team.origins import relation_origins
from discotool.store.training import versions


@dataclass(frozen=True, kw_only=True)
class Annotated:
    """One annotator's work on one document."""

    document: DocumentAnnotations
    annotator: str
    is_blind: bool
    # The name of the model whose suggestions they took most often.
    model: str | None


def blind_and_assisted(project: ProjectFile, documents: Sequence[DocumentAnnotations]) -> list[Annotated]:
    """Returns the independent, reviewed work of which it is known whether it had suggestions.

    That is not known of imported annotations.
    """
    with project.store.read() as connection:
        handed = assignments(connection)
        trained = {version.name for version in versions.versions(connection)}
    found = []
    for document in documents:
        for layer in document.annotators:
            if not (layer.is_independent and layer.reviews):
                continue
            with project.store.read() as connection:
                origins = relation_origins(connection, [version.id for version in layer.versions]).values()
            models = Counter(name for name in origins if name in trained or name.startswith(f"{STARTER} "))
            if models or (layer.name, document.id) in handed:
                annotated = Annotated(
                    document=document,
                    annotator=layer.name,
                    is_blind=handed.get((layer.name, document.id), False),
                    model=max(sorted(models), key=models.__getitem__, default=None),
                )
                found.append(annotated)
    return found


def blind_share(
    project: ProjectFile, documents: Sequence[DocumentAnnotations], only: str | None = None
) -> Iterator[str]:
    """Yields a data card's sentence on how much was annotated blind. `only` names the layer to count."""
    with project.store.read() as connection:
        handed = assignments(connection)
        extents = sentence_extents(connection, [document.id for document in documents])
    reviewed = 0
    wholly = 0
    partly = 0
    for document in documents:
        layers = [layer for layer in document.layers.values() if only in (None, layer.name)]
        blind: set[int] = set()
        others: set[int] = set()
        everybody: set[int] = set()
        for layer in layers:
            sentences = _curated(layer, extents[document.id])
            everybody |= sentences
            if handed.get((layer.name, document.id)):
                blind |= sentences
            elif layer is not document.gold_layer and layer.is_independent:
                others |= sentences
        reviewed += len(everybody)
        wholly += len(blind - others)
        partly += len(blind & others)
    if not reviewed:
        return
    whole = f"the {counted(reviewed, 'reviewed or bulk-accepted sentence')}"
    if not (wholly or partly):
        yield "No sentence is known to have been annotated blind, without the models' suggestions."
        return
    sentence = (
        f"Of {whole}, {wholly:,} ({share(wholly, reviewed)}) had only annotators who worked blind, without "
        "the models' suggestions."
    )
    if partly:
        sentence += f" Another {partly:,} ({share(partly, reviewed)}) had one who did, and one who did not."
    yield sentence


def _curated(layer: Layer, sentences: Span) -> set[int]:
    extents = tuple((review.start, review.end) for review in layer.reviews if review.status.curated)
    return set(token_indices(extents, sentences))
