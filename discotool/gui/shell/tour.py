"""The demo's hints for the workspace in view. Each gives way once it has been followed."""

from PySide6.QtWidgets import QFrame

from discotool.gui.actions import keys
from discotool.gui.actions.menus.pairs import PAIRS
from discotool.gui.actions.registry import Actions
from discotool.gui.shell.tour_hints import HINTS, Hint
from discotool.gui.widgets.basics import button, label, row
from discotool.project.file.opening import ProjectFile, get_setting, set_setting
from discotool.project.importing.demo import TOUR


class Tour(QFrame):
    def __init__(self, project: ProjectFile, actions: Actions) -> None:
        super().__init__()
        self._project, self._workspace = project, PAIRS
        stored = get_setting(project, TOUR)
        # An older demo holds one number, for Pairs.
        self._steps: dict[str, int] | None = {PAIRS: stored} if isinstance(stored, int) else stored
        self.setProperty("role", "hint")
        self._count, self.text = label(role="heading"), label(wrap=True)
        self._next = button("", self._go_on, focus=False)
        layout = row(
            self._count,
            self.text,
            self._next,
            button("No more hints", self._end, "bare", focus=False),
            spacing=12,
        )
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 4, 10, 4)
        self.setLayout(layout)
        # The text below stays put, whether a hint takes one line or two.
        self.text.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.hide()
        actions.performed.connect(self._notice)
        keys.follow(self, self._word)

    def follow_workspace(self, workspace: str) -> None:
        self._workspace = workspace
        self._show()

    @property
    def _step(self) -> int:
        return (self._steps or {}).get(self._workspace, 0)

    @property
    def _hint(self) -> Hint | None:
        hints = HINTS[self._workspace]
        return hints[self._step] if self._steps is not None and self._step < len(hints) else None

    def _notice(self, id_: str) -> None:
        if self._hint and id_ in self._hint.followed_by:
            self._go_on()

    def _go_on(self) -> None:
        self._keep({**(self._steps or {}), self._workspace: self._step + 1})

    def _end(self) -> None:
        self._keep(None)

    def _keep(self, steps: dict[str, int] | None) -> None:
        self._steps = steps
        set_setting(self._project, TOUR, steps)
        self._show()

    def _show(self) -> None:
        self._word()
        self.setVisible(self._hint is not None)

    def _word(self) -> None:
        if hint := self._hint:
            count = len(HINTS[self._workspace])
            self._count.setText(f"{self._step + 1} of {count}" if count > 1 else "Hint")
            self.text.setText(keys.keyed(hint.text))
            self._next.setText("Next" if self._step + 1 < count else "Close")
