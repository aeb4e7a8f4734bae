"""Which old model versions are deleted so that retrains do not fill the disk, and what the user is told."""

from collections.abc import Sequence
from contextlib import suppress

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.training.report import TrainingReport
from discotool.project.file.opening import ProjectFile
from discotool.store.training.versions import ModelVersion

KEPT = 3
RULE = (
    f"Of the quick retrains that were held back or ran automatically, only the last {KEPT} are kept. "
    "A version that you put in use yourself is kept until you delete it."
)


def is_prunable(report: TrainingReport, *, automatic: bool) -> bool:
    """Returns whether the version may be deleted unasked.

    A fine-tuned one may not: it may have taken hours, and no backup holds it.
    """
    return (automatic or not report.promoted) and not report.fine_tuning


def give_room_back(project: ProjectFile) -> None:
    """Shrinks the project file if that needs no rewrite, which would hold up the curator.

    An older file keeps its size and reuses the room.
    """
    with suppress(DiscotoolError):
        project.store.shrink(rewrite=False)


def summary(deleted: Sequence[ModelVersion]) -> str:
    if not deleted:
        return ""
    names = " and ".join(version.name for version in deleted)
    return f"Deleted {names} to save room: only the last {KEPT} held-back or automatic versions are kept."
