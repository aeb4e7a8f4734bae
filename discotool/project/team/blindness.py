"""Which work was done blind, and which with a model's suggestions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from discotool.corpus.team.layers import DocumentAnnotations
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import STARTER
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
