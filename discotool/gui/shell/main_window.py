"""The window's frame: menus, the status bar, and opening and closing projects."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QStackedWidget, QWidget

from discotool.corpus.disk.paths import LongPath
from discotool.corpus.disk.sharing import explained
from discotool.corpus.errors import Damaged, DiscotoolError
from discotool.corpus.relations.senses import default_scheme
from discotool.gui import preferences
from discotool.gui.actions.guard import TOO_SOON
from discotool.gui.actions.menus.pairs import PAIRS
from discotool.gui.actions.menus.window import LOOKS
from discotool.gui.actions.registry import Actions
from discotool.gui.services.tasks import Tasks
from discotool.gui.shell.dialogs.about import show_about
from discotool.gui.shell.dialogs.palette import Palette
from discotool.gui.shell.dialogs.restoring import RestoreDialog
from discotool.gui.shell.dialogs.shortcuts import ShortcutsDialog
from discotool.gui.shell.faults import FaultDialog
from discotool.gui.shell.manual import PAGE_OF_WORKSPACE, WALK, Manual
from discotool.gui.shell.project_view import ProjectView
from discotool.gui.shell.status_message import StatusMessage
from discotool.gui.shell.welcome import Welcome
from discotool.gui.widgets import theme
from discotool.gui.widgets.basics import column, label
from discotool.gui.widgets.mirror_dialog import MirrorDialog
from discotool.gui.widgets.notice import LAST_COMMAND, Notice
from discotool.gui.workspaces.documents.importing import ImportDialog
from discotool.gui.workspaces.models.tagging import ScoreDialog
from discotool.project import faults
from discotool.project.file import backing_up
from discotool.project.file.opening import SUFFIX, ProjectFile, open_to_edit, proposed_project
from discotool.project.file.schemes import project_scheme
from discotool.project.importing.demo import create_demo
from discotool.project.importing.inputs import ImportRequest
from discotool.project.training import tagging

_PROJECTS = f"discotool projects (*{SUFFIX})"


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.view: ProjectView | None = None
        self.manual: Manual | None = None
        self.actions_by_id = Actions(self, self._perform)
        self.notice, self.tasks, self.message = Notice(), Tasks(), StatusMessage()
        self.actions_by_id[f"look_{preferences.look()}"].setChecked(True)
        self.actions_by_id.held_back.connect(lambda: self.message.hint(TOO_SOON))
        self.actions_by_id.guard.in_view = lambda: self.view.in_view() if self.view else ()
        self.actions_by_id.guard.view_changed.connect(self.message.drop_problem)
        self._model = label(role="quiet")
        self._welcome = Welcome(self.actions_by_id, self.open_path)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._welcome)
        centre = QWidget()
        centre.setLayout(column(self._pages, self.notice, spacing=0))
        self.setCentralWidget(centre)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(8, 2, 8, 2)
        self.statusBar().setMinimumHeight(self.fontMetrics().height() + 16)
        self.statusBar().addWidget(self.message, 1)
        self.statusBar().addPermanentWidget(self.tasks)
        self.statusBar().addPermanentWidget(self._model)
        self.commands: dict[str, Callable[[], object]] = {
            "new": self._ask_new,
            "open": self._ask_open,
            "demo": lambda: self.open_path(create_demo()),
            "close": self.close_project,
            "import": self._ask_import,
            "restore": lambda: self._ask_restore(self.view.project.path) if self.view else None,
            "score": lambda: ScoreDialog(
                self, lambda *paths: self.notice.report(tagging.score(*paths))
            ).open(),
            "quit": self.close,
            "shortcuts": self._show_shortcuts,
            "palette": lambda: Palette(self, self.actions_by_id).open(),
            "mirror": self._ask_mirror,
            "manual": self._show_manual,
            "walk": lambda: self._show_manual(WALK),
            "about": lambda: show_about(self),
            **{f"look_{look}": partial(self._set_look, look) for look in LOOKS},
        }
        if not self.restoreGeometry(preferences.geometry()):
            # The title bar needs room too.
            self.resize((self.screen().availableSize() - QSize(8, 36)).boundedTo(QSize(1320, 820)))
        self.setAcceptDrops(True)
        self.close_project()

    def fail(self, error: BaseException) -> None:
        if isinstance(error, Damaged):
            restore = partial(self._ask_restore, error.path)
            self.notice.say(f"{error.path} is damaged.", {"Restore a backup…": restore}, problem=True)
        elif isinstance(error, DiscotoolError):
            self.notice.fail(error)
        elif isinstance(error, OSError):
            self.notice.fail(explained(error))
        else:
            self.notice.say(faults.summary(error), problem=True)
            FaultDialog.report(error)

    def reopen_last(self) -> None:
        for path in preferences.recent_projects()[:1]:
            self.open_path(path)

    def open_path(self, path: Path, *, create: bool = False, annotator: str | None = None) -> bool:
        """`annotator` names the owner of a project that this call creates."""
        if self.view and self.view.project.path.resolve() == path.resolve():
            return True
        try:
            self.show_project(open_to_edit(path, create=create, annotator=annotator))
        except DiscotoolError as error:
            self.fail(error)
            return False
        return True

    def show_project(self, project: ProjectFile) -> None:
        self.close_project()
        try:
            self.view = ProjectView(project, self.actions_by_id, self.tasks, self.notice)
        except BaseException:
            project.close()
            raise
        self.view.said.connect(self._say)
        self.view.model_status.said.connect(self._model.setText)
        self._pages.addWidget(self.view)
        self._pages.setCurrentWidget(self.view)
        self.view.begin()
        self.setWindowTitle(f"{project.path.stem} – discotool")
        self._say("Every change is saved at once.", False)
        preferences.add_recent(project.path)

    def close_project(self) -> None:
        self.tasks.abandon_all()
        if view := self.view:
            self.view = None
            view.shut()
            self._pages.removeWidget(view)
            view.deleteLater()
        self.actions_by_id.enable(set())
        self._welcome.refresh()
        self.notice.hide()
        self._model.clear()
        self._say("", False)
        self.setWindowTitle("discotool")

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.set_geometry(self.saveGeometry())
        if self.manual:
            self.manual.close()
        self.close_project()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [LongPath(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if projects := [path for path in paths if path.suffix.lower() == SUFFIX]:
            self.open_path(projects[0])
        elif paths:
            self._ask_import(paths)
        event.acceptProposedAction()

    def _perform(self, id_: str) -> None:
        commands = self.view.commands if self.view and id_ not in self.commands else self.commands
        self.message.drop_problem()
        self.notice.withdraw(LAST_COMMAND)
        try:
            commands[id_]()
        except Damaged as error:
            self.fail(error)
        except DiscotoolError as error:
            self.notice.fail_while(LAST_COMMAND, error)
        else:
            self.actions_by_id.performed.emit(id_)

    def _set_look(self, look: str) -> None:
        preferences.set_look(look)
        if isinstance(app := QApplication.instance(), QApplication):
            theme.apply(app)

    def _ask_import(self, paths: Sequence[Path] = ()) -> None:
        project = self.view.project if self.view else None
        scheme = project_scheme(project) if project else None
        dialog = ImportDialog(
            self, self.tasks, self._import, new_project=not project, scheme=scheme, open_project=project
        )
        dialog.offer(paths)
        dialog.open()

    def _show_shortcuts(self) -> None:
        scheme = project_scheme(self.view.project) if self.view else default_scheme()
        ShortcutsDialog(self, self.actions_by_id.workspace or PAIRS, scheme).open()

    def _show_manual(self, page: str | None = None) -> None:
        """A manual that is open behind the window comes back as it is."""
        self.manual = self.manual or Manual()
        if not (page or self.manual.isVisible()):
            page = PAGE_OF_WORKSPACE.get(self.actions_by_id.workspace, WALK)
        self.manual.open_at(page)

    def _ask_mirror(self) -> None:
        if self.view:
            self.view.scheduler.pick_mirror()
        else:
            MirrorDialog(self, lambda: None).open()

    def _ask_restore(self, path: Path) -> None:
        RestoreDialog(self, path, partial(self._restore, path)).open()

    def _restore(self, path: Path, backup: backing_up.Backup) -> None:
        self.close_project()
        try:
            report = backing_up.restore(path, backup)
        finally:
            self.open_path(path)
        self.notice.report(report)

    def _say(self, text: str, problem: bool) -> None:
        self.message.say(text, problem)
        if problem:
            self.actions_by_id.guard.note_warning()

    def _import(self, request: ImportRequest, new_project: Path | None) -> None:
        if new_project and not self.open_path(new_project, create=True, annotator=request.annotator):
            return
        if self.view:
            self.view.jobs.start_import(request)

    def _ask_new(self) -> None:
        options = QFileDialog.Option.DontConfirmOverwrite
        proposed = str(proposed_project())
        if name := QFileDialog.getSaveFileName(self, "New Project", proposed, _PROJECTS, options=options)[0]:
            path = LongPath(name.removesuffix(SUFFIX) + SUFFIX)
            if path.exists():
                raise DiscotoolError(f"{path} exists already. Open it, or choose another name.")
            self.open_path(path, create=True)

    def _ask_open(self) -> None:
        folder = next((str(path.parent) for path in preferences.recent_projects()), "")
        if name := QFileDialog.getOpenFileName(self, "Open Project", folder, f"{_PROJECTS};;All files (*)")[
            0
        ]:
            self.open_path(LongPath(name))
