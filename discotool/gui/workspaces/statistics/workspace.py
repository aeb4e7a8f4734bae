"""The Statistics workspace's pages."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent

from discotool.corpus.relations import tallies
from discotool.gui.services.context import Context
from discotool.gui.widgets.basics import language_name
from discotool.gui.workspaces.paged import Paged
from discotool.gui.workspaces.statistics.agreement_page import AgreementPage
from discotool.gui.workspaces.statistics.narrowing_bar import NarrowingBar, keys_to_compare
from discotool.gui.workspaces.statistics.overview import Overview
from discotool.gui.workspaces.statistics.statistics_loader import StatisticsLoader
from discotool.gui.workspaces.statistics.tally_page import TallyPage, language_options, layer_options
from discotool.project.documents.narrowing import SPLIT
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing


class StatisticsWorkspace(Paged):
    def __init__(self, context: Context, open_cases: Callable[[Sequence[int]], None]) -> None:
        project = context.project
        bar = NarrowingBar(project)
        loader = StatisticsLoader(project, context.tasks, lambda: bar.narrowing)
        usual = {"layer": layer_options, "language": language_options}
        super().__init__(
            {
                "Overview": Overview(loader),
                "Types": TallyPage(
                    loader,
                    "Within a sentence: both arguments lie in one, by this project's sentence breaks.",
                    "Relations",
                    lambda survey, chosen, _: tallies.types(survey.annotated(**chosen)),
                    **usual,
                ),
                "Senses": TallyPage(
                    loader,
                    "A relation with several senses counts under each.",
                    "Relations",
                    lambda survey, chosen, _: tallies.senses(
                        survey.annotated(chosen["layer"], chosen["language"]), chosen["level"]
                    ),
                    level=lambda _: {f"Level {level}": level for level in (1, 2, 3)},
                    **usual,
                ),
                "Connectives": TallyPage(
                    loader,
                    "The commonest first, with their second-level senses.",
                    "Relations",
                    lambda survey, chosen, _: tallies.connectives(survey.annotated(**chosen)),
                    **usual,
                ),
                "Translation": TallyPage(
                    loader,
                    "Counts pairs that are reviewed on both sides. “Not linked” means that the translation "
                    "has an unlinked connective, which may be the counterpart. To settle it, link the two in "
                    "Pairs or press “No counterpart”.",
                    "Connectives",
                    lambda survey, chosen, progress: survey.translations(
                        chosen["layer"], chosen["direction"][0], chosen["direction"][1], progress
                    ),
                    direction=_directions,
                    layer=layer_options,
                ),
                "Progress": TallyPage(
                    loader,
                    "In the documents that each annotator has begun, or was handed.",
                    "Sentences",
                    lambda survey, chosen, _: survey.progress(by_document=chosen["detail"]),
                    detail=lambda _: {"By annotator": False, "By document": True},
                ),
                "Agreement": AgreementPage(loader, open_cases),
                "Comparison": TallyPage(
                    loader,
                    "Compares groups of documents. By role, originals are compared with translations. "
                    "To compare by speaker, genre or anything else, add that as metadata in Documents.",
                    "Percent of the group's relations",
                    lambda survey, chosen, _: survey.compared(**chosen),
                    key=lambda project: keys_to_compare(project) or {"By split": SPLIT},
                    level=lambda _: {"Types": 0} | {f"Senses, level {level}": level for level in (1, 2, 3)},
                    layer=layer_options,
                ),
            },
            bar,
        )
        self._loader, self.bar = loader, bar
        bar.changed.connect(self.refresh)
        context.feed.changed.connect(self.follow)

    def refresh(self, *_: object) -> None:
        self.bar.refresh()
        super().refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._loader.load_libraries()


def _directions(project: ProjectFile) -> dict[str, tuple[str, ...]]:
    both = (tags[::step] for tags in browsing.language_pairs(project) if len(tags) == 2 for step in (1, -1))
    return {" → ".join(map(language_name, tags)): tags for tags in both} or {"No translation": ("", "")}
