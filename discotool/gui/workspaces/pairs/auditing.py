"""Opens the dialog for random checks with a sample chosen."""

from collections.abc import Callable, Sequence
from typing import Any

from discotool.corpus.pairs.pair import QueueFilter
from discotool.gui.services.tasks import Tasks
from discotool.gui.workspaces.pairs.quality_dialog import QualityDialog
from discotool.project.file.opening import ProjectFile


def AuditDialog(
    view: Any,
    project: ProjectFile,
    tasks: Tasks,
    languages: Sequence[str],
    in_queue: QueueFilter,
    curate: Callable[[QueueFilter], None],
) -> QualityDialog:
    dialog = QualityDialog(view, view.pairs.controller, tasks, languages, curate)
    dialog.subset.setCurrentIndex(dialog.subset.findData("curated"))
    return dialog
