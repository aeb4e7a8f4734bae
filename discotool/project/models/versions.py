"""A project's trained models: listing, using, deleting, and carrying one to another project."""

import shutil
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.languages import language_tag, pick_language
from discotool.corpus.training.report import CONNECTIVES, SENSES, TrainingReport
from discotool.formats import model_archive
from discotool.formats.atomic_write import require_free
from discotool.models.jobs import Inspect, Model
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.models import model_folders, pruning
from discotool.project.models.encoders import current_encoder, models_folder, stored_model
from discotool.project.models.outcomes import outcome_text
from discotool.project.reports import Report
from discotool.project.runners import Priority, Runner
from discotool.store.training import versions
from discotool.store.training.versions import DamagedModel, ModelVersion

__all__ = ["ModelVersion"]


def all_versions(project: ProjectFile) -> list[ModelVersion]:
    """Returns the versions for the encoder in use, newest first, without deleted ones."""
    encoder = current_encoder(project).name
    with project.store.read() as connection:
        return [
            version
            for version in versions.versions(connection)
            if version.encoder == encoder and not version.deleted
        ]


def describe(project: ProjectFile, code: str | None = None) -> Report:
    found = [
        version
        for version in all_versions(project)
        if code is None or version.language == _language(project, code)
    ]
    lines = (
        f"{version.name}{', in use' if version.active else ''}: {settings_text(version.report)}. "
        f"{outcome_text(version.report)}"
        for version in found
    )
    about = [
        {
            **version.report.as_dict(),
            "language": version.language,
            "version": version.number,
            "active": version.active,
        }
        for version in found
    ]
    summary = "\n".join([*lines, pruning.RULE]) if found else "Only the starter heads so far."
    return Report(summary, {"versions": about})


def use(project: ProjectFile, code: str, number: int) -> Report:
    """Puts a version in use, even a held-back one, and keeps it from pruning. 0 is the starter heads."""
    language, encoder = _language(project, code), current_encoder(project).name
    version = _find(project, language, number) if number else None
    if version:
        _whole_model(project, version)
    with project.store.write() as connection:
        if version:
            if versions.is_deleted(connection, version):
                raise DiscotoolError(f"{version.name} has just been deleted. Choose another version.")
            versions.never_prune(connection, version)
        versions.activate(connection, language, encoder, number)
    name = f"{language} v{number} is" if number else f"For {language}, the starter heads are"
    return Report(f"{name} now in use.", {"language": language, "version": number})


def delete(project: ProjectFile, code: str, number: int) -> Report:
    version = _find(project, _language(project, code), number)
    before = project.path.stat().st_size
    with project.store.write() as connection:
        in_use = versions.active_version(connection, version.language, version.encoder)
        if in_use and in_use.id == version.id:
            raise DiscotoolError(f"{version.name} is in use. Put another version in use first.")
        versions.delete(connection, version)
        needed = {name for other in versions.versions(connection) for name in other.parts.values()}
    for name in set(version.parts.values()) - needed:
        shutil.rmtree(models_folder(project, name), ignore_errors=True)
    # On a full disk the file keeps its size, and later edits reuse the room.
    with suppress(DiscotoolError):
        project.store.shrink(rewrite=True)
    freed = max(0, before - project.path.stat().st_size)
    figures = {"language": version.language, "version": number, "freed_bytes": freed}
    return Report(f"Deleted {version.name}, which freed {freed / 1e6:,.1f} MB in the project file.", figures)


def export_model(
    project: ProjectFile, code: str, number: int | None, path: Path, *, overwrite: bool = True
) -> Report:
    """Writes a version to a zip file. Without `number`, it is the version in use."""
    version = _find(project, _language(project, code), number)
    require_free([path], overwrite=overwrite)
    # Its examples are the project's text, which must not travel with the model.
    report = replace(version.report, changes=None).as_dict()
    about = {"language": version.language, "encoder": version.encoder, "report": report}
    parts = {learns: models_folder(project, name) for learns, name in version.parts.items()}
    model_archive.write(path, about, _whole_model(project, version).data, parts)
    return Report(f"Exported {version.name} to {path}.", {"files": [str(path)], "version": version.number})


def import_model(project: ProjectFile, runner: Runner, path: Path, code: str | None = None) -> Report:
    """Imports a model and puts it in use, for its own language unless `code` names another."""
    encoder, started = current_encoder(project), time.time()
    names = {learns: new_part_name() for learns in (CONNECTIVES, SENSES)}
    folders = {learns: models_folder(project, name) for learns, name in names.items()}
    try:
        about, data = model_archive.read(path, folders)
        if about["encoder"] != encoder.name:
            raise DiscotoolError(
                f"{path} fits the encoder {about['encoder']}, and this project uses {encoder.name}. "
                "Change the project's encoder first."
            )
        parts = {learns: names[learns] for learns, folder in folders.items() if folder.is_dir()}
        present = {learns: folders[learns] for learns in parts}
        model = Model(
            path.name, encoder.name, data, tagger=present.get(CONNECTIVES), senses=present.get(SENSES)
        )
        if any(model_folders.is_damaged(folders[learns]) for learns in parts):
            raise DiscotoolError(f"{path} is damaged. Export the model again.")
        runner.run(Inspect(model), Priority.RETRAIN)
        for learns in parts:
            model_folders.seal(folders[learns])
        language = _language(project, code or about["language"])
        report = TrainingReport(
            promoted=True, trained_on=about["trained_on"], language=language, imported=path.name
        )
        with project.store.write() as connection:
            number = versions.add_version(connection, language, encoder.name, started, report, data, parts)
    except BaseException:
        for folder in folders.values():
            shutil.rmtree(folder, ignore_errors=True)
        raise
    return Report(
        f"{path.name} is now in use as {language} v{number}.", {"language": language, "version": number}
    )


def new_part_name() -> str:
    return uuid4().hex[:12]


def settings_text(report: TrainingReport) -> str:
    if report.imported:
        return f"imported from {report.imported}"
    bulk = f", with {report.bulk_accepted:,} bulk-accepted" if report.bulk_accepted else ""
    if tuning := report.fine_tuning:
        return f"{tuning.base} fine-tuned for {tuning.learns}, {tuning.epochs:g} epochs{bulk}"
    return f"quick{bulk}"


def _whole_model(project: ProjectFile, version: ModelVersion) -> Model:
    if any(model_folders.is_damaged(models_folder(project, name)) for name in version.parts.values()):
        raise DamagedModel(version.name)
    return stored_model(project, version)


def _language(project: ProjectFile, code: str) -> str:
    """Returns the language's tag, even if the project has no text in it: a model may be imported first."""
    try:
        return pick_language(code, languages(project))
    except DiscotoolError:
        return language_tag(code)


def _find(project: ProjectFile, language: str, number: int | None) -> ModelVersion:
    in_language = [version for version in all_versions(project) if version.language == language]
    for version in in_language:
        if version.number == number or (number is None and version.active):
            return version
    choices = ", ".join(str(version.number) for version in reversed(in_language))
    raise DiscotoolError(
        f"{language} has no version {'in use' if number is None else number}. "
        + (f"Choose from {choices}." if in_language else "Retrain first.")
    )
