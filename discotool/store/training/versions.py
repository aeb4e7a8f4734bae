"""The project's trained models, a line of versions per language."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from discotool.corpus.changes import Kind, of_models
from discotool.corpus.training.report import TrainingReport
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import inserted
from discotool.store.pairs import queue

_c = t.models.c


@dataclass(frozen=True)
class ModelVersion:
    id: int
    language: str
    encoder: str
    number: int
    active: bool
    made: float
    report: TrainingReport
    # By what each has learned, the folders of its fine-tuned parts.
    parts: dict[str, str]
    deleted: bool

    @property
    def name(self) -> str:
        return f"{self.language} v{self.number}"


def versions(connection: Connection) -> list[ModelVersion]:
    """Newest first."""
    about = _c.id, _c.language, _c.encoder, _c.version, _c.active, _c.made, _c.report, _c.parts
    query = select(*about, func.typeof(_c.weights) == "null").order_by(_c.id.desc())
    return [
        ModelVersion(
            id_, language, encoder, number, active, made, TrainingReport.from_dict(report), parts, deleted
        )
        for id_, language, encoder, number, active, made, report, parts, deleted in connection.execute(query)
    ]


def active_version(connection: Connection, language: str, encoder: str) -> ModelVersion | None:
    own = (v for v in versions(connection) if (v.language, v.encoder) == (language, encoder))
    return next((version for version in own if version.active), None)


def weights(connection: Connection, version_id: int) -> bytes:
    return connection.execute(select(_c.weights).where(_c.id == version_id)).scalar_one()


def add_version(
    connection: Connection,
    language: str,
    encoder: str,
    made: float,
    report: TrainingReport,
    data: bytes,
    parts: dict[str, str],
) -> int:
    """Returns its number. It comes into use if the report says that it is promoted."""
    number = (connection.scalar(select(func.max(_c.version)).where(_c.language == language)) or 0) + 1
    fields = {"language": language, "encoder": encoder, "version": number, "made": made}
    inserted(connection, t.models, {**fields, "report": report.as_dict(), "parts": parts, "weights": data})
    if report.promoted:
        activate(connection, language, encoder, number)
    else:
        announce(connection, of_models(Kind.MODELS))
    return number


def activate(connection: Connection, language: str, encoder: str, number: int) -> None:
    """Number 0 goes back to the starter heads."""
    own = (_c.language == language) & (_c.encoder == encoder)
    connection.execute(t.models.update().where(own).values(active=_c.version == number))
    queue.make_stale(connection, language)
    announce(connection, of_models(Kind.MODELS))


def delete(connection: Connection, version: ModelVersion) -> None:
    """The row stays, since suggestions and relations name their model by its number."""
    connection.execute(t.models.update().where(_c.id == version.id).values(weights=None, parts={}))
    announce(connection, of_models(Kind.MODELS))
