"""What every workspace of an open project is given."""

from dataclasses import dataclass

from discotool.gui.actions.registry import Actions
from discotool.gui.services.change_feed import ChangeFeed
from discotool.gui.services.disputes import Disputes
from discotool.gui.services.model_answers import ModelAnswers
from discotool.gui.services.problems import Problems
from discotool.gui.services.suggestion_scheduler import SuggestionScheduler
from discotool.gui.services.tasks import Tasks
from discotool.gui.widgets.notice import Notice
from discotool.project.file.opening import ProjectFile


@dataclass(frozen=True)
class Context:
    project: ProjectFile
    feed: ChangeFeed
    actions: Actions
    tasks: Tasks
    notice: Notice
    scheduler: SuggestionScheduler
    answers: ModelAnswers
    disputes: Disputes
    problems: Problems
