"""The Models workspace's pages."""

from discotool.gui.workspaces.models.errors import ErrorsPage
from discotool.gui.workspaces.models.experiments import ExperimentsPage
from discotool.gui.workspaces.models.learning import LearningPage
from discotool.gui.workspaces.models.page import ModelsContext
from discotool.gui.workspaces.models.thorough import ThoroughPage
from discotool.gui.workspaces.models.versions import VersionsPage
from discotool.gui.workspaces.paged import Paged


class ModelsWorkspace(Paged):
    def __init__(self, context: ModelsContext) -> None:
        versions, errors, learning = VersionsPage(context), ErrorsPage(context), LearningPage(context)
        thorough, experiments = ThoroughPage(context), ExperimentsPage(context)
        super().__init__(
            {
                "Versions": versions,
                "Errors": errors,
                "Learning curve": learning,
                "Thorough training": thorough,
                "Experiments": experiments,
            }
        )
        self.versions, self.errors, self.learning = versions, errors, learning
        self.thorough, self.experiments = thorough, experiments
        context.feed.changed.connect(self.follow)
        context.trainer.changed.connect(self._refresh_if_entered)
        context.scheduler.changed.connect(self._refresh_if_entered)

    def _refresh_if_entered(self) -> None:
        if self.is_entered:
            self.refresh()
