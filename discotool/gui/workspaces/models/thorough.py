"""Thorough training: its settings, the time it will take, and its curve as it runs."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QLineEdit, QSpinBox

from discotool.corpus.errors import BaseMissing, DiscotoolError
from discotool.gui.widgets.basics import button, column, label, named, row
from discotool.gui.widgets.chart import Chart
from discotool.gui.widgets.fields import choice
from discotool.gui.widgets.theme import Theme
from discotool.gui.workspaces.models.page import ModelsContext, ModelsPage
from discotool.project.models import versions
from discotool.project.reports import Report
from discotool.project.training import thorough
from discotool.project.training.curves import Curve

_ABOUT = (
    "Fine-tunes a whole BERT model. That is slow without a GPU, but you can go on annotating "
    "meanwhile. The new model is used if it passes the same check as a quick retrain."
)


class ThoroughPage(ModelsPage):
    def __init__(self, context: ModelsContext) -> None:
        super().__init__(context, _ABOUT)
        self.learns = choice({"Connectives": thorough.CONNECTIVES, "Senses": thorough.SENSES}, "Learns")
        self.also, self.base = QLineEdit(placeholderText="also: en, de"), QLineEdit()
        self.also.setMaximumWidth(160)
        self.epochs = named(QSpinBox(maximum=200, prefix="At most ", suffix=" epochs"), "Epochs")
        self.epochs.setSpecialValueText("Epochs: automatic")
        self.estimate = button("Estimate the time", partial(self.perform, self._estimate), "primary")
        self.begin = button(
            "Start", partial(self.perform, lambda: context.trainer.fine_tune(self._request)), "primary"
        )
        self.resume = button("Resume", partial(self.perform, self._resume), "primary")
        self.discard = button("Discard it", partial(self.perform, self._discard))
        self.multilingual = button("Use multilingual BERT", self._use_multilingual)
        self.chart = Chart("The loss and the score appear here as training goes on.")
        self._shown: object = None
        self._estimated: thorough.Request | None = None
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(self._show_curve)
        self._settings = self.learns, self.language, self.also, self.base, self.epochs
        for box in (self.learns, self.language):
            box.activated.connect(self._offer)
        for signal in (self.also.textChanged, self.base.textChanged, self.epochs.valueChanged):
            signal.connect(self._offer)
        self.setLayout(
            column(
                row(self.learns, label("in"), self.language, label("and"), self.also, self.epochs, None),
                row(label("Start from"), self.base, button("Folder…", self._pick_folder)),
                self.message,
                row(self.estimate, self.begin, self.resume, self.discard, self.multilingual, None),
                self.chart,
                spacing=10,
            )
        )
        self.multilingual.hide()

    def refresh(self) -> None:
        super().refresh()
        running, left = self.context.trainer.fine_tuning, thorough.unfinished(self.context.project)
        if running:
            self._estimated = None
            self.say(
                "Training. Stop it from the status bar; it can be resumed, with two minutes lost at most."
            )
        elif left:
            self.say(f"Unfinished: {left.title}.")
        elif self._watch.isActive():
            self.say(_ABOUT)
        if running:
            self._watch.start()
        else:
            self._watch.stop()
        self._offer()
        self._show_curve()

    def fail(self, error: DiscotoolError) -> None:
        super().fail(error)
        if isinstance(error, BaseMissing):
            self.say(
                f"{error.reason} Multilingual BERT serves for any language. Or pick a folder with a copy.",
                problem=True,
            )
            self.multilingual.show()

    @property
    def _request(self) -> thorough.Request:
        tags = self.language.value, *self.also.text().replace(",", " ").split()
        base, epochs = self.base.text().strip() or None, self.epochs.value() or None
        return thorough.Request(
            languages=tags,
            learns=self.learns.currentData(),
            base=base,
            epochs=epochs,
            bulk_accepted=self.context.trainer.on_bulk,
        )

    def _offer(self, *_: object) -> None:
        running = self.context.trainer.fine_tuning
        left = thorough.unfinished(self.context.project) is not None
        ready = self._estimated == self._request
        self.base.setPlaceholderText(f"{self._request.base_name}, or another name on huggingface.co")
        for setting in self._settings:
            setting.setEnabled(not (running or left))
        self.estimate.setVisible(not (running or left or ready))
        self.begin.setVisible(ready and not (running or left))
        for choice_ in (self.resume, self.discard):
            choice_.setVisible(left and not running)

    def _estimate(self) -> None:
        request = self._request

        def show(report: Report) -> None:
            self._estimated = request
            self.say(report.summary)
            self._offer()
            self.begin.setFocus()

        self.multilingual.hide()
        work = self.context.trainer.apart(
            lambda runner, progress: thorough.estimate(
                self.context.project, runner, request, progress, prefer=self.context.disputes.prefer
            )
        )
        self.start("Estimating", work, show)

    def _use_multilingual(self) -> None:
        self.base.setText(thorough.MULTILINGUAL)
        self.perform(self._estimate)

    def _pick_folder(self) -> None:
        self.base.setText(QFileDialog.getExistingDirectory(self, "A model's folder") or self.base.text())

    def _resume(self) -> None:
        if request := thorough.unfinished(self.context.project):
            self.context.trainer.fine_tune(request)

    def _discard(self) -> None:
        thorough.discard(self.context.project)
        self.say(_ABOUT)
        self.refresh()

    def _show_curve(self) -> None:
        """Draws the curve of the unfinished training, or else that of the last finished one."""
        curve, title = thorough.curve(self.context.project), ""
        if not (curve.points or self.context.trainer.fine_tuning):
            for last in versions.all_versions(self.context.project):
                if last.report.fine_tuning:
                    curve, title = Curve.of(last.report), last.name
                    break
        if self.isVisible() and curve != self._shown:
            self._shown = curve
            self.chart.show_plot(partial(_plot, curve, title) if curve.points else None)


def _plot(curve: Curve, name: str, axes: Any, colours: Theme) -> None:
    epochs, losses, _ = zip(*curve.points, strict=True)
    scores = curve.scores
    best = max(scores.values(), key=lambda figure: figure.value or 0, default=None)
    titles = [name] if name else []
    if best:
        titles.append(f"At best, {best}" if best.is_known else str(best))
    axes.set(xlabel="Epoch", xlim=(0, curve.epochs * 1.02), title="\n".join(titles))
    axes.grid(True)
    loss_axes = axes
    if best and best.is_known:
        axes.plot(list(scores), [figure.value for figure in scores.values()], marker="o", color=colours.blue)
        axes.set_ylabel(best.name, color=colours.blue)
        loss_axes = axes.twinx()
    loss_axes.plot(epochs, losses, color=colours.amber, linewidth=1)
    loss_axes.set_ylim(bottom=0)
    loss_axes.set_ylabel("Training loss", color=colours.amber)
