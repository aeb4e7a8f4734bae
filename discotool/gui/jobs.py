"""The jobs that bring text into the open project and take files out of it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from discotool.corpus.errors import DiscotoolError, Exists
from discotool.gui.notice import Notice
from discotool.gui.tasks import Tasks
from discotool.gui.team import fail_or_ask
from discotool.project import exporting, importing, pairing, tagging
from discotool.project.inputs import ImportRequest
from discotool.project.opening import ProjectFile
from discotool.project.runners import Runner
from discotool.project.spreads import Title


class Jobs(QObject):
    imported = Signal(object)
    # The report, and the ids of the two talks.
    paired = Signal(object, int, int)

    def __init__(self, db: ProjectFile, runner: Runner, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self._db, self._runner, self._tasks, self._notice = db, runner, tasks, notice

    def start_import(self, request: ImportRequest) -> None:
        work = partial(importing.import_paths, self._db, request, runner=self._runner)
        self._tasks.start("Importing", work, self.imported.emit, self._notice.fail)

    def add_pasted(self, name: str, text: str, language: str, split: str) -> None:
        self.imported.emit(importing.import_pasted(self._db, name, text, language, split))

    def start_pairing(self, source: Title, target: Title) -> None:
        work = partial(pairing.pair_documents, self._db, self._runner, source, target)
        self._tasks.start(
            "Aligning sentences",
            work,
            lambda report: self.paired.emit(report, source.id, target.id),
            self._notice.fail,
        )

    def start_export(self, request: exporting.ExportRequest) -> None:
        def failed(error: DiscotoolError) -> None:
            if isinstance(error, Exists):
                self._notice.fail(error, partial(self.start_export, replace(request, overwrite=True)))
            else:
                fail_or_ask(self._db, self._notice, partial(self.start_export, request), error)

        self._tasks.start(
            "Exporting", partial(exporting.export, self._db, request), self._notice.report, failed
        )

    def start_tagging(self, request: tagging.TagRequest) -> None:
        work = partial(tagging.tag, self._db, self._runner, request)
        overwrite = partial(self.start_tagging, replace(request, overwrite=True))
        self._tasks.start(
            "Tagging", work, self._notice.report, partial(self._notice.fail, overwrite=overwrite)
        )
