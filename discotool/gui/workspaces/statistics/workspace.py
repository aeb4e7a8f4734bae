"""The Statistics workspace's pages."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent

from discotool.corpus.relations import tallies
from discotool.corpus.relations.translation import Translated
from discotool.gui.services.context import Context
from discotool.gui.workspaces.paged import Paged
from discotool.gui.workspaces.statistics.agreement_page import AgreementPage
from discotool.gui.workspaces.statistics.bias_page import BiasPage
from discotool.gui.workspaces.statistics.narrowing_bar import NarrowingBar, keys_to_compare
from discotool.gui.workspaces.statistics.overview import Overview
from discotool.gui.workspaces.statistics.statistics_loader import StatisticsLoader
from discotool.gui.workspaces.statistics.tally_page import TallyPage, language_options, layer_options
from discotool.gui.workspaces.statistics.translation_page import TranslationPage
from discotool.project.documents.narrowing import SPLIT


class StatisticsWorkspace(Paged):
    def __init__(
        self,
        context: Context,
        open_cases: Callable[[Sequence[int]], None],
        open_translated: Callable[[Translated], None],
    ) -> None:
        project = context.project
        bar = NarrowingBar(project)
        loader = StatisticsLoader(project, context.tasks, lambda: bar.narrowing)
        usual = {"layer": layer_options, "language": language_options}
        translation = TranslationPage(loader, open_translated)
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
                "Translation": translation,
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
                "Bias": BiasPage(loader, context.scheduler),
            },
            bar,
        )
        self._loader = loader
        self._translation = translation
        self.bar = bar
        bar.changed.connect(self.refresh)
        context.feed.changed.connect(self.follow)

    def refresh(self, *_: object) -> None:
        self.bar.refresh()
        self._translation.forget()
        super().refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._loader.load_libraries()
