"""The project's trained models, a line of versions per language."""

from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import ColumnElement, Connection, func, select

from discotool.corpus.changes import Kind, of_models
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.training.report import TrainingReport
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import inserted
from discotool.store.pairs import queue

# Keys that are stored with a version's report. A version that lacks the second is never pruned.
_CHECKSUM, _PRUNABLE = "weights_sha256", "prunable"
_c = t.models.c
# Unlike IS NULL, this does not read the weights.
_is_deleted = func.typeof(_c.weights) == "null"


class DamagedModel(DiscotoolError):
    def __init__(self, name: str) -> None:
        super().__init__(f"The model {name} is damaged. Use another version, and delete this one.")


@dataclass(frozen=True)
class ModelVersion:
    id: int
    language: str
    encoder: str
    number: int
    active: bool
    made: float
    report: TrainingReport
    # The folders of its fine-tuned parts, by what each part has learned.
    parts: dict[str, str]
    deleted: bool

    @property
    def name(self) -> str:
        return name_of(self.language, self.number)


def versions(connection: Connection, *conditions: ColumnElement[bool]) -> list[ModelVersion]:
    """Newest first."""
    about = _c.id, _c.language, _c.encoder, _c.version, _c.active, _c.made, _c.report, _c.parts
    query = select(*about, _is_deleted).where(*conditions).order_by(_c.id.desc())
    return [
        ModelVersion(
            id_, language, encoder, number, active, made, TrainingReport.from_dict(report), parts, deleted
        )
        for id_, language, encoder, number, active, made, report, parts, deleted in connection.execute(query)
    ]


def active_version(connection: Connection, language: str, encoder: str) -> ModelVersion | None:
    return next(iter(versions(connection, _line(language, encoder), _c.active)), None)


def weights(connection: Connection, version_id: int) -> bytes:
    """Raises `DamagedModel` if they are not the bytes that were stored."""
    row = connection.execute(select(t.models).where(_c.id == version_id)).one()
    if row.weights is None:
        raise DiscotoolError(f"{name_of(row.language, row.version)} has just been deleted. Try again.")
    if not isinstance(row.weights, bytes) or row.report.get(_CHECKSUM) not in (None, _checksum(row.weights)):
        raise DamagedModel(name_of(row.language, row.version))
    return row.weights


def is_deleted(connection: Connection, version: ModelVersion) -> bool:
    return bool(connection.scalar(select(_is_deleted).where(_c.id == version.id)))


def add_version(
    connection: Connection,
    language: str,
    encoder: str,
    made: float,
    report: TrainingReport,
    data: bytes,
    parts: dict[str, str],
    *,
    prunable: bool = False,
) -> int:
    """Returns its number. It comes into use if the report says that it is promoted."""
    number = (connection.scalar(select(func.max(_c.version)).where(_c.language == language)) or 0) + 1
    fields = {"language": language, "encoder": encoder, "version": number, "made": made}
    about = report.as_dict() | {_CHECKSUM: _checksum(data), _PRUNABLE: prunable}
    inserted(connection, t.models, {**fields, "report": about, "parts": parts, "weights": data})
    if report.promoted:
        activate(connection, language, encoder, number)
    else:
        announce(connection, of_models(Kind.MODELS))
    return number


def activate(connection: Connection, language: str, encoder: str, number: int) -> None:
    """Number 0 goes back to the starter heads."""
    # Only the rows that change, since SQLite goes through the weights of every row that it updates.
    changing = _line(language, encoder) & (_c.active | (_c.version == number))
    connection.execute(t.models.update().where(changing).values(active=_c.version == number))
    queue.make_stale(connection, language)
    announce(connection, of_models(Kind.MODELS))


def prune(connection: Connection, language: str, encoder: str, *, keep: int) -> list[ModelVersion]:
    """Deletes all but the newest `keep` of the prunable versions that are not in use, and returns them."""
    in_use = active_version(connection, language, encoder)
    # It stays too, to go back to if the version in use turns out badly.
    replaced = in_use and in_use.report.compared_with
    unused = versions(connection, _line(language, encoder), _is_prunable(), ~_c.active, ~_is_deleted)
    surplus = [version for version in unused[keep:] if version.name != replaced]
    for version in surplus:
        delete(connection, version)
    return surplus


def never_prune(connection: Connection, version: ModelVersion) -> None:
    row = t.models.update().where(_c.id == version.id, _is_prunable())
    connection.execute(row.values(report=func.json_remove(_c.report, f"$.{_PRUNABLE}")))


def delete(connection: Connection, version: ModelVersion) -> None:
    """The row stays, since suggestions and relations name their model by its number."""
    connection.execute(t.models.update().where(_c.id == version.id).values(weights=None, parts={}))
    announce(connection, of_models(Kind.MODELS))


def _line(language: str, encoder: str) -> ColumnElement[bool]:
    return (_c.language == language) & (_c.encoder == encoder)


def _is_prunable() -> ColumnElement[bool]:
    return func.json_extract(_c.report, f"$.{_PRUNABLE}") == 1


def name_of(language: str, number: int) -> str:
    return f"{language} v{number}"


def _checksum(data: bytes) -> str:
    return sha256(data).hexdigest()
