"""The Models workspace: every retrain with its figures, going back to one, and the encoder."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from discotool.gui.assistant import Assistant
from discotool.gui.widgets import Table, button, column, label, language_name, row
from discotool.project import training
from discotool.project.encoders import ENCODERS, current_encoder, locate
from discotool.project.opening import ProjectFile, languages

_HEADERS = (
    "Language",
    "Version",
    "State",
    "Trained",
    "Sentences",
    "Connective F1",
    "Senses right",
    "Compared on",
)


class ModelsView(QWidget):
    def __init__(self, db: ProjectFile, assistant: Assistant, restore: Callable[[str, int], None]) -> None:
        super().__init__()
        self._db, self._restore = db, restore
        # For each row, the language and version that it would restore.
        self._restorable: list[tuple[str, int] | None] = []
        self.table = Table(len(_HEADERS) - 1)
        self.table.itemSelectionChanged.connect(self._refresh_button)
        self.table.activated.connect(self._restore_selected)
        self.restore = button("Use the selected version", self._restore_selected)
        self._encoders = {name: button("", partial(assistant.use_encoder, name)) for name in ENCODERS}
        self._encoder = label(role="quiet", wrap=True)
        about = label(
            f"Review {training.MINIMUM_SENTENCES} sentences or more and press Retrain. Each retrain is "
            "compared with the model then in use, on reviewed sentences that neither learned from. "
            "Figures in different rows come from different sentences.",
            "quiet",
            wrap=True,
        )
        self.setLayout(
            column(
                label("Versions", "title"),
                about,
                self.table,
                row(self.restore, None),
                label(),
                label("Encoder", "title"),
                self._encoder,
                row(*self._encoders.values(), button("Pick a folder…", assistant.pick_folder), None),
                margin=22,
                spacing=10,
            )
        )

    def refresh(self) -> None:
        encoder = current_encoder(self._db)
        versions = [version for version in training.all_versions(self._db) if version.encoder == encoder.name]
        rows, self._restorable = [], []
        for language in languages(self._db):
            own = [version for version in versions if version.language == language]
            for version in own:
                state = "in use" if version.active else "" if version.number else "not promoted"
                made = time.strftime("%Y-%m-%d %H:%M", time.localtime(version.made))
                name = f"v{version.number}" if version.number else ""
                rows.append([language_name(language), name, state, made, *_figures(version.report)])
                self._restorable.append((language, version.number) if version.number and not state else None)
            replaced = any(version.active for version in own)
            rows.append([language_name(language), "starter", "" if replaced else "in use", *[""] * 5])
            self._restorable.append((language, 0) if replaced else None)
        self.table.fill(_HEADERS, rows)
        self.table.setFocus()
        self._refresh_button()

        folder = locate(encoder)
        place = f"read from {folder}" if folder else "not on this computer yet"
        self._encoder.setText(
            f"This project uses {encoder.title}, {place}. Each encoder has its own versions. Changing it "
            "refreshes the undecided suggestions, and keeps every decision and link."
        )
        for name, choice in self._encoders.items():
            info = ENCODERS[name]
            choice.setText(
                f"Use {info.title}" if locate(info) else f"Download {info.title} ({info.size_text})"
            )
            choice.setEnabled(not (folder and info is encoder))

    def _selected(self) -> tuple[str, int] | None:
        rows = self.table.selectionModel().selectedRows()
        return self._restorable[rows[0].row()] if rows else None

    def _refresh_button(self) -> None:
        self.restore.setEnabled(self._selected() is not None)

    def _restore_selected(self) -> None:
        if selected := self._selected():
            self._restore(*selected)


def _figures(report: dict[str, Any]) -> list[str]:
    size = f"{report['trained_on']:,}"
    if report["before"] is None:
        return [size, "", "", "not compared"]
    senses = f"{report['senses_before']:.0%} → {report['senses_after']:.0%}" if report["senses"] else ""
    sample = (
        f"{report['compared_on']:,} {report['comparison']} sentences, {report['connectives']:,} connectives, "
        f"against {report['compared_with']}"
    )
    return [size, f"{report['before'] * 100:.1f} → {report['after'] * 100:.1f}", senses, sample]
