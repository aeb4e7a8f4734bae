"""What the translator did with the relations: tables and charts whose counts open their cases."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from discotool.corpus.progress import Progress
from discotool.corpus.relations import translation
from discotool.corpus.relations.tallies import Tally
from discotool.corpus.relations.translation import Translated
from discotool.gui.widgets.basics import label, language_name
from discotool.gui.widgets.couple_table import CoupleTable
from discotool.gui.workspaces.statistics.statistics_loader import StatisticsLoader
from discotool.gui.workspaces.statistics.tally_page import TallyPage, layer_options
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing
from discotool.project.reports import counted
from discotool.project.statistics.surveying import Survey

_TABLES: dict[str, Callable[[Sequence[Translated], int], Tally]] = {
    "By type": lambda cases, _: translation.by_type(cases),
    "By sense": translation.by_sense,
    "Shifts of sense": translation.by_shift,
    "By connective": translation.by_connective,
}


class TranslationPage(TallyPage):
    def __init__(self, loader: StatisticsLoader, open_case: Callable[[Translated], None]) -> None:
        super().__init__(
            loader,
            "",
            "Relations",
            self._tabulate,
            direction=_directions,
            table=lambda _: {title: title for title in _TABLES},
            level=lambda _: {"Senses at level 2": 2, "Senses at level 1": 1, "Senses at level 3": 3},
            layer=layer_options,
        )
        # What the cases were read for, and the cases. Another table of the same cases is made at once.
        self._read: tuple[object, list[Translated]] | None = None
        self.cases_title = label("Click a count or a bar to list its cases.", "quiet")
        self.cases = CoupleTable()
        self.cases.setToolTip("Double-click a case, or press Enter on it, to open it in Talk")
        self.cases.activated.connect(lambda index: open_case(self.cases.rows[index.row()]))
        self.cases.left.connect(self.cases.setFocus)
        self.add_cases(self.cases_title, self.cases)
        self.cell_chosen.connect(self._list_cases)

    def forget(self) -> None:
        self._read = None

    def _tabulate(self, survey: Survey, chosen: dict[str, Any], progress: Progress) -> Tally:
        key = chosen["layer"], chosen["direction"], survey.within
        read = self._read
        if read is None or read[0] != key:
            source, target = chosen["direction"]
            read = self._read = key, survey.translated(chosen["layer"], source, target, progress)
        known = [case for case in read[1] if case.is_known]
        tally = _TABLES[chosen["table"]](known, chosen["level"])
        return replace(tally, notes=_notes(known, len(read[1]) - len(known)))

    def _show(self, tally: Tally, disputes: int) -> None:
        super()._show(tally, disputes)
        self.cases.fill(())
        self.cases_title.setText("Click a count or a bar to list its cases.")

    def _list_cases(self, row: int, column: int) -> None:
        cases = self.tally.cases.get((row, column), ())
        self.cases.fill(cases)
        where = (
            f"{self.tally.rows[row][0]}, {self.tally.header[column]}" if column else self.tally.rows[row][0]
        )
        self.cases_title.setText(
            f"{where}: {counted(len(cases), 'case')}. Double-click one to open it in Talk."
        )


def _notes(known: Sequence[Translated], left_out: int) -> list[str]:
    notes = []
    for figure in translation.figures(known, "reviewed pairs"):
        share = f"{figure.number}% of" if figure.is_known else f"{figure.number}, with"
        notes.append(f"{figure.name}: {share} {figure.scope}.")
    linked = [case.couple for case in known if case.counterpart]
    if unconfirmed := sum(not couple.confirmed for couple in linked):
        notes.append(f"Nobody has confirmed {unconfirmed:,} of the {counted(len(linked), 'link')}.")
    if left_out:
        notes.append(f"Left out: {counted(left_out, 'relation')} in pairs that are not reviewed or aligned.")
    return notes


def _directions(project: ProjectFile) -> dict[str, tuple[str, ...]]:
    both = (tags[::step] for tags in browsing.language_pairs(project) if len(tags) == 2 for step in (1, -1))
    return {" → ".join(map(language_name, tags)): tags for tags in both} or {"No translation": ("", "")}
