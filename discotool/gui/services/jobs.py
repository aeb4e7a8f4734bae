"""The jobs that bring text into the open project and take files out of it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import Advised, DiscotoolError, Doubtful, Exists, Remedy, worded
from discotool.corpus.team.layers import GoldPolicy
from discotool.gui.services.context import Context
from discotool.gui.widgets.replacing import ask_to_replace
from discotool.project import exporting
from discotool.project.exporting.release_problems import HasErrors
from discotool.project.importing import importing
from discotool.project.importing.inputs import ImportRequest
from discotool.project.reports import Report, counted
from discotool.project.talks import pairing
from discotool.project.talks.talk_views import DocumentInfo
from discotool.project.training import tagging


class Jobs(QObject):
    """Starting a job takes away the notice, which may tell why the last try failed."""

    imported = Signal(object)
    # The report, and the ids of the two talks.
    paired = Signal(object, int, int)
    # The errors in the annotations, and a function that releases them all the same.
    release_stopped = Signal(object, object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._project, self._runner, self._tasks = context.project, context.scheduler.worker, context.tasks
        self._notice, self._disputes = context.notice, context.disputes

    def start_import(self, request: ImportRequest) -> None:
        def failed(error: DiscotoolError) -> None:
            if isinstance(error, Doubtful):
                anyway = partial(self.start_import, replace(request, force=True))
                self._notice.say(
                    f"{error.reason} Nothing was imported.", {"Import anyway": anyway}, problem=True
                )
            else:
                self._notice.fail(error)

        self._notice.hide()
        work = partial(importing.import_paths, self._project, request, runner=self._runner)
        self._tasks.start("Importing", work, self.imported.emit, failed)

    def add_pasted(self, name: str, text: str, language: str, split: str, force: bool) -> None:
        self.imported.emit(importing.import_pasted(self._project, name, text, language, split, force=force))

    def start_pairing(self, source: DocumentInfo, target: DocumentInfo) -> None:
        self._notice.hide()
        work = partial(pairing.pair_documents, self._project, self._runner, source, target)
        self._tasks.start(
            "Aligning sentences",
            work,
            lambda report: self.paired.emit(report, source.id, target.id),
            self._notice.fail,
        )

    def start_export(self, request: exporting.ExportRequest) -> None:
        def replacing(agreed: frozenset[Path]) -> None:
            self.start_export(replace(request, overwrite=True, agreed=agreed))

        def failed(error: DiscotoolError) -> None:
            if isinstance(error, exporting.InTheWay):
                ask_to_replace(self._notice, request.folder, error, replacing)
            elif isinstance(error, HasErrors):
                anyway = partial(self.start_export, replace(request, stop_at_errors=False))
                self.release_stopped.emit(error.errors, anyway)
            elif isinstance(error, Exists):
                self._notice.fail(
                    error, partial(self.start_export, replace(request, overwrite=True, agreed=None))
                )
            else:
                self._disputes.fail_or_ask(partial(self.start_export, request), error)

        self._notice.hide()
        with_gold = replace(request, gold=GoldPolicy(self._disputes.prefer))
        work = partial(exporting.export, self._project, with_gold, runner=self._runner)
        self._tasks.start("Exporting", work, partial(self._exported, request), failed)

    def _exported(self, request: exporting.ExportRequest, report: Report) -> None:
        advised = (warning for warning in report.warnings if isinstance(warning, Advised))
        if not any(Remedy.GUESS_ARGUMENTS in warning.remedies for warning in advised):
            self._notice.report(report)
            return
        written = {path: _time_and_size(path) for path in map(LongPath, report.figures["files"])}

        def guess() -> None:
            # Only a file that somebody has changed since is worth a question.
            unchanged = frozenset(path for path, state in written.items() if _time_and_size(path) == state)
            self.start_export(replace(request, guess_arguments=True, overwrite=True, agreed=unchanged))

        title = f"Guess the arguments of {counted(report.figures[exporting.LACKING], 'relation')}"
        warnings = [worded(warning, {Remedy.GUESS_ARGUMENTS: ""}) for warning in report.warnings]
        self._notice.report(replace(report, warnings=warnings), {title: guess})

    def start_tagging(self, request: tagging.TagRequest) -> None:
        self._notice.hide()
        work = partial(tagging.tag, self._project, self._runner, request)
        overwrite = partial(self.start_tagging, replace(request, overwrite=True))
        self._tasks.start(
            "Tagging", work, self._notice.report, partial(self._notice.fail, overwrite=overwrite)
        )


def _time_and_size(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
