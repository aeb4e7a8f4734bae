"""Carries the lead's models into hand-outs. Like all models, they are outside undo."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from discotool.corpus.training.report import TrainingReport
from discotool.store.core import tables as t
from discotool.store.training import versions
from discotool.store.training.versions import ModelVersion

# What such a model counts as imported from. So an annotator's retrain starts from it.
FROM_LEAD = "the lead's project"


@dataclass(frozen=True)
class HandedModel:
    version: ModelVersion
    weights: bytes = field(repr=False)


def in_use(connection: Connection, languages: Iterable[str], encoder: str) -> list[HandedModel]:
    active = (versions.active_version(connection, language, encoder) for language in sorted(set(languages)))
    return [HandedModel(version, versions.weights(connection, version.id)) for version in active if version]


def received(connection: Connection) -> list[ModelVersion]:
    """Returns the versions that came with hand-outs, and have not been deleted."""
    stored = versions.versions(connection)
    return [version for version in stored if version.report.imported == FROM_LEAD and not version.deleted]


def receive(connection: Connection, language: str, model: HandedModel | None) -> bool:
    """Puts the model in use, in the place of the lead's earlier one. Returns whether it is a new model.

    None stands for the starter heads.
    """
    earlier = [version for version in received(connection) if version.language == language]
    for version in earlier:
        if model and (version.made, version.parts) == (model.version.made, model.version.parts):
            return False
    for version in earlier:
        if version.active:
            versions.activate(connection, language, version.encoder, 0)
        versions.delete(connection, version)
    if model:
        _add(connection, model)
    return model is not None


def _add(connection: Connection, model: HandedModel) -> None:
    version = model.version
    # The lead's own report quotes the project's texts, with their labels.
    report = TrainingReport(True, version.report.trained_on, version.language, imported=FROM_LEAD)
    number = versions.add_version(
        connection, version.language, version.encoder, version.made, report, model.weights, version.parts
    )
    # A label names its model by the number, so that should be the same as in the lead's project.
    taken = select(t.models.c.id).filter_by(language=version.language, version=version.number)
    if connection.scalar(taken) is None:
        row = t.models.update().filter_by(language=version.language, version=number)
        connection.execute(row.values(version=version.number))
