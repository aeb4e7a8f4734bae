"""The bar above the talk: which talk, which translation, and how far the work has come."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFrame, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.reviews import Covers, Review
from discotool.gui.widgets.basics import label, let_shrink, row
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.gui.widgets.titles import talk_title
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.project.documents import finding
from discotool.project.talks import talk_views
from discotool.project.talks.talk_views import DocumentInfo


class Chooser(QFrame):
    def __init__(
        self, controller: TalkController, pair: Callable[[DocumentInfo, DocumentInfo], None]
    ) -> None:
        super().__init__()
        self._controller = controller
        self._pair = pair
        self._titles: dict[int, DocumentInfo] = {}
        self._pairings: list[Sequence[int]] = []
        self._shown: object = None
        # The reviews that were last counted, and how many of them are complete. Most edits change none.
        self._reviews: Sequence[Review] = ()
        self._reviewed = 0
        self.talks = QComboBox()
        self.translations = QComboBox()
        for box, name in ((self.talks, "Talk"), (self.translations, "Translation")):
            box.setAccessibleName(name)
            box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            box.setMaxVisibleItems(24)
            box.setStyleSheet("combobox-popup: 0")
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(30)
        self.progress = let_shrink(label(role="quiet"))
        self.progress.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.progress.setToolTip("Sentences reviewed for all relations, not only for connectives")
        self._boxes = row(self.talks, label("beside", "quiet"), self.translations)
        layout = row(self._boxes, self.progress)
        layout.setStretch(1, 1)
        layout.setContentsMargins(12, 7, 14, 5)
        self.setLayout(layout)
        self.setProperty("role", "paper")
        self.talks.activated.connect(
            lambda: controller.perform(partial(controller.open, self.talks.currentData()))
        )
        self.translations.activated.connect(lambda index: controller.perform(partial(self._translate, index)))

    def by_action(self) -> dict[str, Callable[[], object]]:
        return {"choose": self.talks.showPopup, "pair": self._ask_to_pair}

    def relist(self) -> None:
        titles = {title.id: title for title in finding.titles(self._controller.project)}
        if titles != self._titles:
            self._titles = titles
            self.talks.clear()
            for title in titles.values():
                self.talks.addItem(talk_title(title), title.id)
        self._shown = None

    def refresh(self) -> None:
        cursor = self._controller.here
        talk = cursor.talk
        documents = cursor.talk_view.documents
        if ((chosen := self._controller.chosen), documents) != self._shown:
            self.relist()
            self._shown = chosen, documents
            self._pairings = [(chosen,), *talk_views.pairings(self._controller.project, chosen)]
            self.talks.setCurrentIndex(self.talks.findData(chosen))
            # Each box stands over its talk text.
            way = QBoxLayout.Direction
            self._boxes.setDirection(way.RightToLeft if documents.index(chosen) else way.LeftToRight)
            self.translations.clear()
            others = (self._titles[sum(both) - chosen] for both in self._pairings[1:])
            self.translations.addItems(
                ["no translation", *map(talk_title, others), "Pair with a translation…"]
            )
        if not self.translations.view().isVisible():
            self.translations.setCurrentIndex(self._pairings.index(documents))
        if talk.sentence_reviews is not self._reviews:
            self._reviews = talk.sentence_reviews
            self._reviewed = sum(
                review.status.curated and review.covers == Covers.ALL for review in self._reviews
            )
        left = cursor.talk_side.open_count
        self.progress.setText(
            f"{left:,} to decide  ·  {self._reviewed:,} of {len(self._reviews):,} sentences fully reviewed"
        )

    def _translate(self, index: int) -> None:
        if index == len(self._pairings):
            self._ask_to_pair()
            return
        talk_id = self._controller.chosen
        here = self._controller.here
        at = here.selections[here.talk_view.documents.index(talk_id)].piece[0]
        self._controller.open(talk_id, self._pairings[index])
        self._controller.here.select_word_at(at)

    def _ask_to_pair(self) -> None:
        talk = self._titles[self._controller.chosen]
        others = [title for title in self._titles.values() if title.language != talk.language]
        if not others:
            raise DiscotoolError("Import the translation first: the project has no talk in another language.")
        PairDialog(self, talk, others, self._pair).open()


class PairDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        talk: DocumentInfo,
        others: Sequence[DocumentInfo],
        pair: Callable[[DocumentInfo, DocumentInfo], None],
    ) -> None:
        super().__init__(parent, "Pair with a Translation", "Align sentences")
        self._talk = talk
        self._others = others
        self._pair = pair
        self.other = QComboBox()
        self.other.addItems([talk_title(title) for title in others])
        self.original = choice({"This talk": True, "The other one": False})
        self.form.addRow("This talk", label(talk_title(talk)))
        self.form.addRow("The other one", self.other)
        self.form.addRow("The original is", self.original)
        self.say(
            "The pairs appear beside the talk and in Pairs. Any earlier pairs of these two are replaced."
        )
        self.lay_out(None)

    def submit(self) -> None:
        both = self._talk, self._others[self.other.currentIndex()]
        self._pair(*(both if self.original.currentData() else both[::-1]))
