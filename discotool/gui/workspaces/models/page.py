"""What the pages of the Models workspace share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QWidget

from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.progress import Progress
from discotool.gui.services.context import Context
from discotool.gui.services.tasks import Task
from discotool.gui.services.trainer import Trainer
from discotool.gui.widgets.basics import label, language_name, set_role
from discotool.gui.widgets.filter_box import FilterBox
from discotool.project.file.opening import languages


@dataclass(frozen=True)
class ModelsContext(Context):
    trainer: Trainer
    curate: Callable[[QueueFilter], None]


class ModelsPage(QWidget):
    """A page with a language to choose and a line that says how things stand. It runs one job at a time."""

    def __init__(self, context: ModelsContext, about: str) -> None:
        super().__init__()
        self.context = context
        self.message = label(about, "quiet", wrap=True)
        self._task: Task | None = None
        self._language: FilterBox | None = None

    @property
    def language(self) -> FilterBox:
        if self._language is None:
            self._language = FilterBox("Language")
            self._language.setMinimumWidth(140)
        return self._language

    def refresh(self) -> None:
        if (box := self._language) is not None:
            tags = languages(self.context.project)
            ready = max(tags, key=lambda tag: self.context.trainer.readiness(tag).reviewed, default="")
            box.offer(
                {language_name(tag): tag for tag in tags} or {"No text yet": ""},
                (box.count() and box.value) or ready,
            )

    def say(self, text: str, *, problem: bool = False) -> None:
        self.message.setText(text)
        set_role(self.message, "problem" if problem else "quiet")

    def perform(self, command: Callable[[], object]) -> None:
        try:
            command()
        except DiscotoolError as error:
            self.fail(error)

    def start(self, title: str, work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        self.context.trainer.require_encoder()
        if self._task:
            self._task.abandon()
        self.say(f"{title}…")
        self._task = self.context.tasks.start(title, work, done, self.fail)

    def fail(self, error: DiscotoolError) -> None:
        stopped = isinstance(error, Cancelled)
        self.say("Stopped." if stopped else str(error), problem=not stopped)
