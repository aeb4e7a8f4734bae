"""Under the versions of a case: the relation that is being combined from them, and the translations."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import short_name
from discotool.corpus.team.combining import Combination
from discotool.corpus.team.layers import GOLD, DocumentAnnotations
from discotool.corpus.text.bitext import hull
from discotool.gui.actions.keys import key_name
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import button, clear, column, label, language_name, row
from discotool.gui.workspaces.adjudicate.passages import passage, type_text
from discotool.project.team.translations import Translation

# In points: how much smaller the text is than on the cards, which need the room.
_SMALLER = 2


class _Panel(QScrollArea):
    """As high as what it shows, up to a share of its parent's height. Beyond that it scrolls."""

    def __init__(self, name: str, share: float) -> None:
        super().__init__(widgetResizable=True)
        self._share = share
        self._rows = column(spacing=6)
        self._rows.setContentsMargins(16, 4, 16, 4)
        paper = QFrame()
        paper.setProperty("role", "paper")
        paper.setLayout(self._rows)
        self.setWidget(paper)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.parentWidget():
            self._fit()
        return super().eventFilter(watched, event)

    def _fill(self, parts: Sequence[QWidget]) -> None:
        clear(self._rows)
        for part in parts:
            self._rows.addWidget(part)
            # Else it would count for the height only at the next turn of the event loop.
            part.show()
        self.setVisible(bool(parts))
        self._fit()

    def _fit(self) -> None:
        if view := self.parentWidget():
            height = self._rows.totalHeightForWidth(
                view.width() - self.verticalScrollBar().sizeHint().width()
            )
            self.setFixedHeight(max(0, min(height, int(view.height() * self._share))))


class CombinationPanel(_Panel):
    def __init__(self, actions: Actions) -> None:
        super().__init__("Combined relation", 0.35)
        self._actions = actions

    def show_combination(self, document: DocumentAnnotations, combination: Combination, size: int) -> None:
        if not combination.chosen:
            self._fill([])
            return
        relation = combination.relation
        save, drop = (
            button(f"{title} ({key_name(id_)})", self._actions[id_].trigger, role, focus=False)
            for title, id_, role in (("Save", "adjudicate.save", "primary"), ("Drop", "adjudicate.drop", ""))
        )
        save.setEnabled(not combination.fault)
        sources = (
            f"{part.label} from {'the gold' if version.author == GOLD else version.author}"
            for part, version in combination.sources.items()
            if combination.has_choice(part)
        )
        about = column(
            label(_labels(relation), wrap=True), label(", ".join(sources), "quiet", wrap=True), spacing=0
        )
        heading = row(label("Combined", "title"), about, save, drop, spacing=10)
        heading.setStretch(1, 1)
        extent = hull(relation.signal + relation.arg1 + relation.arg2) or relation.anchor
        parts = [passage(document, extent, relation, (), size - _SMALLER)]
        if combination.fault:
            parts.insert(0, label(f"{combination.fault} Choose another part.", "problem", wrap=True))
        card = QFrame()
        card.setProperty("role", "gold")
        card.setLayout(column(heading, *parts, margin=8, spacing=4))
        self._fill([card])


class TranslationPanel(_Panel):
    def __init__(self) -> None:
        super().__init__("Translation", 0.24)

    def show_translations(self, translations: Sequence[Translation], size: int) -> None:
        parts: list[QWidget] = []
        for translation in translations:
            case = translation.counterpart
            relation = (case.gold or case.fullest).relation if case else None
            heading = f"{language_name(translation.document.language)}  ·  {_counterpart(translation)}"
            parts.append(label(heading, "heading", wrap=True))
            parts.append(passage(translation.document, translation.extent, relation, (), size - _SMALLER))
        self._fill(parts)


def _labels(relation: Relation) -> str:
    return "  ·  ".join([type_text(relation), *relation.senses])


def _counterpart(translation: Translation) -> str:
    """Returns the counterpart's labels, each annotator's if they differ, or why there is no counterpart."""
    if (case := translation.counterpart) is None:
        return translation.absence or "no counterpart"
    if case.gold or not case.disputed:
        return _labels((case.gold or case.fullest).relation)
    opinions = []
    for name, version in case.versions.items():
        labels = [type_text(version.relation), *map(short_name, version.relation.senses)] if version else []
        opinions.append(f"{name}: {', '.join(labels) or 'no relation'}")
    return f"in dispute. {'; '.join(opinions)}"
