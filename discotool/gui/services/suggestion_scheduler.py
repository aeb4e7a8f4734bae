"""Keeps the models ahead of the curator, and says why when they cannot be."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from discotool.corpus.changes import Cause, Changes, Kind
from discotool.corpus.errors import Cancelled, DiscotoolError, EncoderMissing
from discotool.corpus.progress import Progress
from discotool.gui.services.change_feed import ChangeFeed
from discotool.gui.services.tasks import Task, Tasks, is_running
from discotool.gui.widgets.mirror_dialog import MirrorDialog
from discotool.gui.widgets.notice import Notice
from discotool.project.file.annotators import is_blind
from discotool.project.file.opening import ProjectFile, get_setting, set_setting
from discotool.project.models.encoders import (
    ENCODERS,
    EncoderInfo,
    current_encoder,
    locate,
    prepare_encoder,
    source,
)
from discotool.project.pairs import browsing, suggesting
from discotool.project.worker import Worker

# Small, so that the pairs on screen never wait long behind the backlog.
_BACKLOG_BATCH = 16
_DECLINED = "download declined"
_NEED_READING = Kind.DOCUMENTS, Kind.TEXT, Kind.SCHEME, Kind.ANNOTATORS


class _Screen(Enum):
    """What a new model does to the row on screen."""

    FOLLOWS = auto()
    # A retrain that the curator did not ask for is running.
    WILL_STAY = auto()
    # Its model is reading the other rows.
    STAYS = auto()


class SuggestionScheduler(QObject):
    changed = Signal()
    _warned = Signal(str)

    def __init__(self, project: ProjectFile, feed: ChangeFeed, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self.worker = Worker(self._warned.emit)
        self._warned.connect(notice.say)
        # Whether the encoder is here and nothing has gone wrong.
        self.available = False
        self._project, self._tasks, self._notice = project, tasks, notice
        self._backlog: Task | None = None
        self._urgent: Task | None = None
        self._download: Task | None = None
        self._backlog_stopped = False
        self._upcoming: Sequence[int] = ()
        self._before_pairs: Callable[[], None] | None = None
        self._after_pairs: Callable[[], None] | None = None
        self._position = 0
        self._screen = _Screen.FOLLOWS
        # Whether models are to be expected, and whether the curator has chosen not to wait for them.
        self._expected = not is_blind(project) and locate(current_encoder(project)) is not None
        self._by_hand = False
        feed.changed.connect(self._follow)

    @property
    def is_awaited(self) -> bool:
        """Whether text that the models have not read should wait for them."""
        return self.available or ((self._expected or is_running(self._download)) and not self._by_hand)

    def wait_or_ask(self) -> None:
        """Refuses to accept an unread pair while the models are expected, and offers to go on by hand."""
        if self.is_awaited:
            self.offer_going_by_hand()
            raise DiscotoolError(
                "Nothing was saved, as the models had not read this pair yet. Try again once they have."
            )

    def offer_going_by_hand(self) -> None:
        if not self.available:
            choices = {"Annotate by hand": self.go_by_hand}
            self._notice.say(
                "The models are not running yet. Wait for them, or mark every connective yourself.",
                choices if is_running(self._download) else choices | {"Start the models": self.wake},
                problem=True,
            )

    def go_by_hand(self) -> None:
        self._by_hand = True
        self._notice.hide()

    def wake(self) -> None:
        """Starts whatever has become possible: after opening, an import, or a change of model."""
        encoder = current_encoder(self._project)
        self._backlog_stopped = False
        if is_running(self._download) or is_blind(self._project):
            return
        if locate(encoder):
            self.available = self._expected = True
            self._notice.hide()
            self.worker.start()
            self.carry_on()
        elif get_setting(self._project, _DECLINED):
            self._offer("Suggestions need an encoder, which is not on this computer yet.")
        elif browsing.waiting_count(self._project):
            self.use_encoder(encoder.name)
        self.changed.emit()

    def look_ahead(self, ids: Sequence[int]) -> None:
        """`ids` are the pair on screen and those next in the queue."""
        self._upcoming = ids
        self._position = ids[0] if ids else 0
        if self._screen == _Screen.STAYS:
            suggesting.keep_suggestions(self._project, self._position)
        self._serve_screen()

    def keep_screen(self, keeps: bool) -> None:
        """Says whether the next new model leaves the row on screen as it is.

        It cannot while rows are waiting, since one of them may have no suggestions at all.
        """
        if keeps and not browsing.waiting_count(self._project):
            self._screen = _Screen.WILL_STAY
        elif self._screen == _Screen.WILL_STAY:
            self._screen = _Screen.FOLLOWS

    def before_pairs(self, work: Callable[[], None]) -> None:
        """Has `work` done for the screen, ahead of reading its pairs. It replaces one that has not begun."""
        self._before_pairs = work
        self._serve_screen()

    def after_pairs(self, work: Callable[[], None]) -> None:
        """Like `before_pairs`, for work that can wait until the pairs on screen are read."""
        self._after_pairs = work
        self._serve_screen()

    def use_encoder(self, choice: str) -> None:
        """`choice` is an encoder's name or a folder."""
        if self._download:
            self._download.abandon()
        set_setting(self._project, _DECLINED, False)
        info = ENCODERS.get(choice)
        if info and not locate(info):
            self._notice.say(
                f"Downloading the encoder {info.title} ({info.size_text}) from {source()}. This happens "
                "once. You can annotate by hand meanwhile.",
                self._choices(without=info),
            )
        work = partial(prepare_encoder, None, choice)
        self._download = self._tasks.start(
            "Preparing the encoder", work, self._adopt, self._not_adopted, self._decline
        )

    def pick_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self._notice, "The folder that holds model.safetensors"
        ):
            self.use_encoder(folder)

    def pick_mirror(self) -> None:
        MirrorDialog(self._notice.window(), self._download_again).open()

    def _download_again(self) -> None:
        if not is_blind(self._project) and not locate(encoder := current_encoder(self._project)):
            self.use_encoder(encoder.name)

    def close(self) -> None:
        self.available = False
        self.worker.close()

    def _follow(self, changes: Changes) -> None:
        if changes.cause == Cause.ELSEWHERE or changes.touches(*_NEED_READING):
            self._screen = _Screen.FOLLOWS
        elif changes.touches(Kind.MODELS):
            self._screen = _Screen.STAYS if self._screen == _Screen.WILL_STAY else _Screen.FOLLOWS
            if self._screen == _Screen.STAYS:
                suggesting.keep_suggestions(self._project, self._position)
        if changes.cause == Cause.ELSEWHERE:
            return
        if changes.touches(Kind.DOCUMENTS, Kind.SCHEME, Kind.MODELS) and not changes.is_replay:
            self.wake()
        elif changes.touches(Kind.TEXT, Kind.ANNOTATORS) or changes.is_replay:
            self.carry_on()

    def _adopt(self, info: EncoderInfo) -> None:
        prepare_encoder(self._project, info.name)
        self.wake()

    def _not_adopted(self, error: DiscotoolError) -> None:
        self._offer(error.reason if isinstance(error, EncoderMissing) else str(error))

    def _decline(self) -> None:
        if self._download:
            self._download.abandon()
        set_setting(self._project, _DECLINED, True)
        self._offer("The download was cancelled.")

    def _offer(self, reason: str) -> None:
        consequence = (
            "" if self.available else " There are no suggestions until then; annotating by hand works."
        )
        self._notice.say(
            f"{reason} Choose an encoder to go on with.{consequence}", self._choices(), problem=True
        )

    def _choices(self, without: EncoderInfo | None = None) -> dict[str, Callable[[], object]]:
        choices: dict[str, Callable[[], object]] = {
            f"{info.title} ({'on this computer' if locate(info) else info.size_text})": partial(
                self.use_encoder, name
            )
            for name, info in ENCODERS.items()
            if info is not without
        }
        return choices | {"Use a mirror…": self.pick_mirror, "Pick a folder…": self.pick_folder}

    def carry_on(self, _: object = None) -> None:
        """Takes up whatever waits, unless suggesting was stopped."""
        self._serve_screen()
        idle = self.available and not self._backlog_stopped and not is_running(self._backlog)
        if idle and browsing.waiting_count(self._project):
            work = partial(
                suggesting.suggest,
                self._project,
                self.worker,
                batch_size=_BACKLOG_BATCH,
                position=lambda: self._position,
            )
            self._backlog = self._tasks.start("Suggesting", work, self.carry_on, self._failed)
        elif idle and self._screen == _Screen.STAYS:
            self._screen = _Screen.FOLLOWS

    def _serve_screen(self, _: object = None) -> None:
        if not self.available or is_running(self._urgent):
            return
        read_pairs = partial(suggesting.suggest_now, self._project, self.worker, self._upcoming)
        steps = [
            step
            for step in (self._before_pairs, read_pairs if self._upcoming else None, self._after_pairs)
            if step
        ]
        if not steps:
            return
        self._upcoming = ()
        self._before_pairs = self._after_pairs = None

        def work(_: Progress) -> None:
            for step in steps:
                step()

        self._urgent = self._tasks.start("", work, self._serve_screen, self._failed)

    def _failed(self, error: DiscotoolError) -> None:
        if isinstance(error, Cancelled):
            self._backlog_stopped = True
            self._notice.say(
                "Suggesting is stopped, except for the pairs you come to.", {"Resume": self.wake}
            )
            return
        self.available = False
        # The other job is about to fail too, and must not undo a restart.
        for task in filter(None, (self._backlog, self._urgent)):
            task.abandon()
        self._notice.say(f"{error} Suggestions are paused.", {"Restart the models": self.wake}, problem=True)
        self.changed.emit()
