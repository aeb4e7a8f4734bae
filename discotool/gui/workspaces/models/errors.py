"""The model's errors by connective, and the senses that it confuses."""

from collections import Counter
from functools import partial

from discotool.gui.widgets.basics import button, column, row
from discotool.gui.widgets.case_table import CaseTable
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.workspaces.models.page import ModelsContext, ModelsPage
from discotool.project.training import mistakes

_MOST_ROWS = 300


class ErrorsPage(ModelsPage):
    def __init__(self, context: ModelsContext) -> None:
        super().__init__(context, "Checks the model in use against the reviewed sentences.")
        self.connectives, self.senses = CaseTable(), CaseTable()
        for table in (self.connectives, self.senses):
            table.opened.connect(
                lambda places: context.curate(mistakes.send_to_queue(context.project, places))
            )
        Placeholder(self.connectives, "Press Check to see the connectives that the model gets wrong.")
        Placeholder(self.senses, "The senses that it confuses appear here.")
        check = button("Check", partial(self.perform, self._check), "primary")
        tables = row(self.connectives, self.senses, spacing=12)
        tables.setStretch(0, 5)
        tables.setStretch(1, 6)
        self.setLayout(column(row(self.language, check, None), self.message, tables, spacing=10))

    def _check(self) -> None:
        work = partial(
            mistakes.mistakes,
            self.context.project,
            self.context.scheduler.worker,
            self.language.value,
            prefer=self.context.disputes.prefer,
        )
        self.start("Checking", work, self._show)

    def _show(self, found: mistakes.Mistakes) -> None:
        errors: Counter[str] = Counter()
        for (name, outcome), cases in found.by_connective.items():
            errors[name] += len(cases) * (outcome != mistakes.FOUND)
        names = [name for name, _ in errors.most_common(_MOST_ROWS)]
        self.connectives.show_cases("Connective", found.by_connective, names, mistakes.OUTCOMES)
        self.senses.show_confusion("Reviewed ↓   model →", found.confusion)
        self.say(f"{found.about} Double-click a count to open its cases in Pairs.")
