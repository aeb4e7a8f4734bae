"""What every workspace of an open project is given."""

from dataclasses import dataclass

from discotool.gui.actions import Actions
from discotool.gui.assistant import Assistant
from discotool.gui.change_feed import ChangeFeed
from discotool.gui.disputes import Disputes
from discotool.gui.notice import Notice
from discotool.gui.tasks import Tasks
from discotool.project.opening import ProjectFile


@dataclass(frozen=True)
class Context:
    db: ProjectFile
    feed: ChangeFeed
    actions: Actions
    tasks: Tasks
    notice: Notice
    assistant: Assistant
    disputes: Disputes
