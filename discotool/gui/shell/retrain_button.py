"""One click retrains the language on screen; the arrow beside it offers the others, and thorough training."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.gui.actions.keys import follow, key_name
from discotool.gui.widgets.basics import button, row, set_role
from discotool.project.reports import counted
from discotool.project.training.retraining import MINIMUM_SENTENCES, Readiness


class RetrainButton(QWidget):
    def __init__(self, retrain: Callable[[str], None], train_thoroughly: Callable[[], None]) -> None:
        super().__init__()
        self._retrain, self._train_thoroughly = retrain, train_thoroughly
        self._language: str | None = None
        self.button = button("Retrain", self.start, focus=False)
        follow(self, lambda: self.button.setToolTip(f"Learn from your decisions ({key_name('retrain')})"))
        self._menu = QMenu(self)
        self._more = button("▾", self._offer_all, focus=False)
        self._more.setToolTip("Retrain another language, or train thoroughly")
        self._more.setAccessibleName("More ways to train")
        self._more.setStyleSheet("padding: 5px 8px")
        self._ready: Sequence[Readiness] = ()
        self.setLayout(row(self.button, self._more, spacing=3))

    def refresh(self, ready: Sequence[Readiness], on_screen: int, *, busy: bool) -> None:
        """The first `on_screen` of `ready` are the languages of the pair on screen."""
        self._ready = ready
        candidates = ready[:on_screen] or ready
        chosen = next(
            (candidate for candidate in candidates if candidate.new and not candidate.missing),
            candidates[0] if ready else None,
        )
        self._language = chosen.language if chosen else None
        self.button.setText("Retraining…" if busy else _title(chosen) if chosen else "Retrain")
        set_role(self.button, "primary" if chosen and chosen.new and not chosen.missing else "")
        self.setEnabled(bool(chosen) and not busy)

    def start(self) -> None:
        if self._language is None:
            raise DiscotoolError("There is nothing to train on yet. Import some text and review it.")
        self._retrain(self._language)

    def _offer_all(self) -> None:
        self._menu.clear()
        for ready in self._ready:
            self._menu.addAction(_title(ready), partial(self._retrain, ready.language))
        self._menu.addSeparator()
        self._menu.addAction("Train thoroughly…", self._train_thoroughly)
        self._menu.popup(
            self.mapToGlobal(QPoint(self.width() - self._menu.sizeHint().width(), self.height()))
        )


def _title(ready: Readiness) -> str:
    if ready.missing:
        done = "decided" if ready.partly_decided else "reviewed"
        count = ready.reviewed + ready.partly_decided
        return f"Retrain {ready.language}: {count} of {MINIMUM_SENTENCES} sentences {done}"
    return f"Retrain {ready.language}: {counted(ready.new, 'new sentence') if ready.new else 'nothing new'}"
