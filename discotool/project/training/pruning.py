"""Deletes old model versions that nobody asked to keep, so that retrains do not fill the disk."""

from collections.abc import Sequence
from contextlib import suppress

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.training.report import TrainingReport
from discotool.project.file.opening import ProjectFile
from discotool.store.training import versions
from discotool.store.training.versions import ModelVersion

KEPT = 3
RULE = (
    f"Of the quick retrains that were held back or ran automatically, only the last {KEPT} are kept. "
    "A version that you put in use yourself is kept until you delete it."
)


def is_prunable(report: TrainingReport, *, automatic: bool) -> bool:
    """A fine-tuned version never is: it may have taken hours, and no backup holds it."""
    return (automatic or not report.promoted) and not report.fine_tuning


def prune(project: ProjectFile, language: str, encoder: str) -> list[ModelVersion]:
    """Returns the versions that it deleted."""
    with project.store.write() as connection:
        in_use = versions.active_version(connection, language, encoder)
        # The one to go back to, if the version in use turns out badly.
        replaced = in_use and in_use.report.compared_with
        older = versions.prunable_versions(connection, language, encoder)[KEPT:]
        surplus = [version for version in older if version.name != replaced]
        for version in surplus:
            versions.delete(connection, version)
    if surplus:
        # No rewrite, which would hold up the curator. An older file reuses the room for the next version.
        with suppress(DiscotoolError):
            project.store.shrink(rewrite=False)
    return surplus


def summary(deleted: Sequence[ModelVersion]) -> str:
    if not deleted:
        return ""
    names = " and ".join(version.name for version in deleted)
    return f"Deleted {names} to save room: only the last {KEPT} held-back or automatic versions are kept."
