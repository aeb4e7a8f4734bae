"""Every trained version with its data, settings and scores; and the settings of the models."""

import time
from functools import partial

from PySide6.QtWidgets import QFileDialog, QMessageBox, QSpinBox

from discotool.corpus.disk.paths import LongPath
from discotool.corpus.training.report import CONNECTIVES, SENSES, TrainingReport
from discotool.gui.widgets.basics import button, column, label, language_name, named, plain_tip, row
from discotool.gui.widgets.fields import choice
from discotool.gui.widgets.model_changes import ChangesDialog, wrapping_table
from discotool.gui.workspaces.models.page import ModelsContext, ModelsPage
from discotool.project.file.opening import languages
from discotool.project.models import outcomes, pruning, versions
from discotool.project.models.encoders import (
    ENCODERS,
    LINK_METHODS,
    current_encoder,
    link_method,
    locate,
    runs_compact,
    set_link_method,
)
from discotool.project.reports import counted
from discotool.project.training import retraining

_MEASURES = (CONNECTIVES, SENSES)
_HEADERS = (
    "Language",
    "Version",
    "State",
    "Made",
    "Trained on",
    "Compared on",
    *(outcomes.NAMES[measure] for measure in _MEASURES),
    "Method",
)
_ARCHIVES = "discotool models (*.zip)"
_ABOUT = (
    f"Review {retraining.MINIMUM_SENTENCES} sentences or more and press Retrain. Each version is compared "
    "with the one that was in use, on sentences that neither learned from. Those sentences differ from "
    f"row to row, so compare scores only within a row. {pruning.RULE}"
)
_FOR_A_TARGET, _REGULARLY, _NEVER = "While a target is set", "After every", "Never"


class VersionsPage(ModelsPage):
    def __init__(self, context: ModelsContext) -> None:
        super().__init__(context, _ABOUT)
        # For each row its language, and its version or None for the starter heads.
        self._rows: list[tuple[str, versions.ModelVersion | None]] = []
        self.table = wrapping_table()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.itemSelectionChanged.connect(self._show_selected)
        self.use = button("Use this version", partial(self.perform, self._use))
        self.table.activated.connect(self.use.click)
        self._delete = button("Delete…", self._ask_to_delete)
        self._export = button("Export…", partial(self.perform, self._ask_to_export))
        self._changes = button("Show what changed", self._show_changes)
        self._encoders = {name: button("", partial(context.scheduler.use_encoder, name)) for name in ENCODERS}
        self._encoder = label()
        every = context.trainer.every
        self.when = choice({title: title for title in (_FOR_A_TARGET, _REGULARLY, _NEVER)})
        self.when.setCurrentIndex(
            self.when.findData(_REGULARLY if every else _NEVER if every == 0 else _FOR_A_TARGET)
        )
        self.every = named(QSpinBox(minimum=1, maximum=10_000, singleStep=25, value=every or 50), "Interval")
        self.every.setKeyboardTracking(False)
        self.every.setSuffix(" reviewed sentences")
        self.when.currentIndexChanged.connect(self._set_every)
        self.every.valueChanged.connect(self._set_every)
        self.links = choice(
            {"With neighbours (best)": LINK_METHODS[0]} | {f"SimAlign {m}": m for m in LINK_METHODS[1:]}
        )
        self.links.setToolTip("Changing this links the words of unseen pairs again")
        self.links.activated.connect(self._set_links)
        importing = button("Import a model…", partial(self.perform, self._ask_to_import))
        folder = button("Pick a folder…", context.scheduler.pick_folder)
        self.setLayout(
            column(
                self.table,
                self.message,
                row(self.use, self._changes, self._delete, self._export, None, importing),
                label("Settings", "heading"),
                row(
                    label("Retrain by itself"),
                    self.when,
                    self.every,
                    label("     Link words"),
                    self.links,
                    None,
                ),
                row(self._encoder, *self._encoders.values(), folder, None),
                spacing=10,
            )
        )
        self.every.setVisible(bool(every))

    def _set_every(self) -> None:
        when = self.when.currentData()
        self.every.setVisible(when == _REGULARLY)
        self.context.trainer.set_every({_FOR_A_TARGET: None, _REGULARLY: self.every.value(), _NEVER: 0}[when])

    def refresh(self) -> None:
        project, before = self.context.project, self._selected
        every = versions.all_versions(project)
        rows = []
        self._rows = []
        for language in dict.fromkeys([*languages(project), *(version.language for version in every)]):
            trained = [version for version in every if version.language == language]
            for version in trained:
                state = "in use" if version.active else "" if version.report.promoted else "held back"
                made = time.strftime("%Y-%m-%d %H:%M", time.localtime(version.made))
                rows.append(
                    [language_name(language), f"v{version.number}", state, made, *_figures(version.report)]
                )
            replaced = any(version.active for version in trained)
            rows.append(
                [
                    language_name(language),
                    "starter",
                    "" if replaced else "in use",
                    *[""] * (len(_HEADERS) - 3),
                ]
            )
            self._rows += [(language, version) for version in (*trained, None)]
        self.table.fill([f"{title}   " for title in _HEADERS], rows)
        if before in self._rows:
            self.table.selectRow(self._rows.index(before))
        self._show_selected()
        self.links.setCurrentIndex(self.links.findData(link_method(project)))
        encoder = current_encoder(project)
        folder = locate(encoder)
        title = f"{encoder.title}, compact copy" if runs_compact(encoder) else encoder.title
        self._encoder.setText(f"Encoder: {title}{'' if folder else ', not on this computer yet'}   ")
        self._encoder.setToolTip(plain_tip(str(folder or "")))
        for name, use in self._encoders.items():
            info = ENCODERS[name]
            use.setText(f"Use {info.title}" if locate(info) else f"Download {info.title} ({info.size_text})")
            use.setToolTip("Each encoder has its own versions. Decisions and links stay as they are.")
            use.setVisible(not (folder and info is encoder))

    @property
    def _selected(self) -> tuple[str, versions.ModelVersion | None] | None:
        rows = self.table.selectionModel().selectedRows()
        return self._rows[rows[0].row()] if rows and rows[0].row() < len(self._rows) else None

    @property
    def _chosen(self) -> tuple[str, int]:
        language, version = self._selected or ("", None)
        return language, version.number if version else 0

    def _show_selected(self) -> None:
        language, version = self._selected or ("", None)
        active = next(
            (listed for tag, listed in self._rows if tag == language and listed and listed.active), None
        )
        self.use.setEnabled(bool(language) and version is not active)
        self._delete.setEnabled(bool(version and not version.active))
        self._export.setEnabled(bool(version))
        self._changes.setEnabled(bool(version and version.report.changes))
        self.say(f"{version.name}: {outcomes.outcome_text(version.report)}" if version else _ABOUT)

    def _show_changes(self) -> None:
        if self._selected and (version := self._selected[1]):
            ChangesDialog(self, {version.name: version.report}).open()

    def _use(self) -> None:
        self.context.notice.report(versions.use(self.context.project, *self._chosen))

    def _ask_to_delete(self) -> None:
        chosen, choices = self._chosen, QMessageBox.StandardButton
        text = "Delete {} v{}? This cannot be undone.".format(*chosen)
        box = QMessageBox(QMessageBox.Icon.Question, "Delete a Version", text, choices.Cancel, self)
        box.addButton("Delete", QMessageBox.ButtonRole.AcceptRole)

        def delete() -> None:
            # In a thread, since giving the room back may rewrite the whole file.
            work = partial(versions.delete, self.context.project, *chosen)
            self.say(self.context.tasks.wait_for("Deleting the version", work).summary)

        box.accepted.connect(partial(self.perform, delete))
        box.open()

    def _ask_to_export(self) -> None:
        if name := QFileDialog.getSaveFileName(
            self, "Export a Model", "{}-v{}.zip".format(*self._chosen), _ARCHIVES
        )[0]:
            work = partial(versions.export_model, self.context.project, *self._chosen, LongPath(name))
            self.start("Exporting the model", lambda _: work(), lambda report: self.say(report.summary))

    def _ask_to_import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import a Model", "", _ARCHIVES)[0]:
            work = partial(
                versions.import_model, self.context.project, self.context.scheduler.worker, LongPath(name)
            )
            self.start("Importing the model", lambda _: work(), self.context.notice.report)

    def _set_links(self) -> None:
        set_link_method(self.context.project, self.links.currentData())


def _figures(report: TrainingReport) -> list[str]:
    return [
        counted(report.trained_on, "sentence"),
        outcomes.compared_sentences(report),
        *(_scores(report, measure) for measure in _MEASURES),
        versions.settings_text(report),
    ]


def _scores(report: TrainingReport, measure: str) -> str:
    """Returns the old and the new score with their cases. The sentences have a column of their own."""
    if not (both := outcomes.scores(report, measure)):
        return ""
    before, after = both
    cases = counted(after.scope.cases, after.scope.unit)
    return f"{before.number} → {after.number} on {cases}" if after.is_known else f"{after.number} ({cases})"
