"""Checks a project. Damage is data that discotool would never write; warnings are about the annotations."""

from collections import Counter
from collections.abc import Iterator

from discotool.corpus.errors import Advised, Damaged, Remedy
from discotool.corpus.progress import Progress, silent
from discotool.corpus.validation.parts import errors_in
from discotool.models.heads.checksum import is_whole
from discotool.project.documents.split_overlaps import overlap_notes
from discotool.project.file.opening import ProjectFile
from discotool.project.models import model_folders
from discotool.project.models.encoders import models_folder
from discotool.project.reports import Report, counted
from discotool.store import checking
from discotool.store.core.settings import load_scheme
from discotool.store.training import versions
from discotool.store.training.versions import DamagedModel, ModelVersion

_MOST_LISTED = 20


def check(project: ProjectFile, progress: Progress = silent) -> Report:
    damage: list[str] = []
    try:
        damage += _damage(project, progress)
    except Damaged:
        damage.append("SQLite cannot read a part of the file.")
    if not damage:
        warnings = [*_open_work(project, progress), *_missing_models(project), *overlap_notes(project)]
        return Report(f"{project.path.name} is sound.", {"ok": True, "damage": []}, warnings)
    listed = damage[:_MOST_LISTED]
    if len(damage) > _MOST_LISTED:
        listed.append(f"And {len(damage) - _MOST_LISTED:,} more.")
    summary = " ".join([f"{project.path.name} is damaged.", *listed])
    return Report(Advised(summary, Remedy.RESTORE), {"ok": False, "damage": damage}, failed=True)


def _damage(project: ProjectFile, progress: Progress) -> Iterator[str]:
    progress("Checking the file", 0, 0)
    with project.store.read() as connection:
        found = checking.file_damage(connection)
    if found:
        yield from found
        return
    with project.store.read() as connection:
        found = list(checking.project_damage(connection))
        ids = checking.document_ids(connection)
        models = [] if found else versions.versions(connection)
    yield from found
    for done, version in enumerate(models):
        progress("Checking the models", done, len(models))
        yield from _model_damage(project, version)
    for done, id_ in enumerate(ids):
        progress("Checking", done, len(ids))
        with project.store.read() as connection:
            found = list(checking.document_damage(connection, id_))
        yield from found


def _model_damage(project: ProjectFile, version: ModelVersion) -> Iterator[str]:
    if not _has_whole_heads(project, version):
        yield f"The model {version.name} is damaged."
    for folder in (models_folder(project, name) for name in version.parts.values()):
        if model_folders.is_damaged(folder):
            yield (
                f"The model {version.name} is damaged in its folder {folder}, which no backup holds. "
                "Put back a copy of that folder, or delete the version."
            )


def _has_whole_heads(project: ProjectFile, version: ModelVersion) -> bool:
    """Whether the weights match their checksum. A version that was deleted meanwhile counts as whole."""
    try:
        with project.store.read() as connection:
            return versions.is_deleted(connection, version) or is_whole(
                versions.weights(connection, version.id)
            )
    except DamagedModel:
        return False


def _open_work(project: ProjectFile, progress: Progress) -> Iterator[str]:
    with project.store.read() as connection:
        scheme, ids = load_scheme(connection), checking.document_ids(connection)
    tally: Counter[str] = Counter()
    for done, id_ in enumerate(ids):
        progress("Reading the relations", done, len(ids))
        with project.store.read() as connection:
            length, relations = checking.relations_in(connection, id_)
        tally.update(fault for relation in relations for fault in errors_in(relation, length, scheme))
    for fault, count in tally.most_common():
        yield f"{counted(count, 'relation')} to mend in Talk, under Problems: {fault}."


def _missing_models(project: ProjectFile) -> Iterator[str]:
    with project.store.read() as connection:
        found = versions.versions(connection)
    for version in found:
        for folder in (models_folder(project, name) for name in version.parts.values()):
            if not folder.is_dir():
                yield f"{version.name} is fine-tuned, and its folder {folder} is missing."
