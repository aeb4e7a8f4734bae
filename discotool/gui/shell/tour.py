"""The hints that teach the loop in the demo. Each gives way once it has been followed."""

from functools import partial

from PySide6.QtWidgets import QFrame

from discotool.gui.shell import keys
from discotool.gui.shell.actions import Actions
from discotool.gui.widgets.basics import button, label, row
from discotool.project.documents.demo import TOUR
from discotool.project.file.opening import ProjectFile, get_setting, set_setting

# A hint, with actions in braces for their keys, and the actions that follow it.
_STEPS = (
    (
        "The models mark connectives with a dashed outline, and link them to the translation. "
        "If all on screen is right, {accept_pair} accepts it and goes on. A faint one with a question mark "
        "is left out, unless you press {take}.",
        ("accept_pair",),
    ),
    (
        "Go on with {accept_pair} until you see a connective. Its likeliest senses are on the right: "
        "{sense_1}, {sense_2} or {sense_3} picks one, and {reject} rejects the connective.",
        ("sense_1", "sense_2", "sense_3", "find_sense", "reject"),
    ),
    (
        "If a connective was missed, select it with the arrow keys and press {add}. Try it on any word.",
        ("add", "colon"),
    ),
    ("There is no Save: every change is stored at once, and {undo} takes it back. Try that.", ("undo",)),
    (
        "You need not read it all. Press “When can I stop?” on the left, and set a target. The riskiest "
        "pairs then come first, and the panel there says when the corpus is good enough.",
        ("goal",),
    ),
    (
        "Review 20 pairs, as the button at the top right counts them. Then {retrain} retrains the models "
        "on your decisions, in seconds.",
        ("retrain",),
    ),
    (
        "{show_talk} shows the whole talk. There, {talk.next_unfinished} goes to a connective that you "
        "accepted, and {talk.accept} accepts the arguments proposed for it.",
        ("talk.accept",),
    ),
    (
        "That is the loop. {export} exports your corpus, {palette} finds any command, "
        "and {import} brings in your own text.",
        ("export", "import"),
    ),
)
_ABOUT_TALK = 6


class Tour(QFrame):
    def __init__(self, project: ProjectFile, actions: Actions) -> None:
        super().__init__()
        self._project = project
        self._step: int | None = get_setting(project, TOUR)
        self.setProperty("role", "hint")
        self._count, self.text = label(role="heading"), label(wrap=True)
        self._next = button("Next", self._go_on, focus=False)
        self._end = button("", partial(self._go_to, None), "bare", focus=False)
        layout = row(self._count, self.text, self._next, self._end, spacing=12)
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 6, 10, 6)
        self.setLayout(layout)
        if self._step is None:
            self.hide()
        else:
            actions.performed.connect(self._notice)
            keys.follow(self, self._show)

    def _notice(self, id_: str) -> None:
        if self._step is None:
            return
        if id_ in _STEPS[self._step][1]:
            self._go_on()
        elif id_ == "show_talk":
            # The hints before are about another workspace.
            self._go_to(max(self._step, _ABOUT_TALK))

    def _go_on(self) -> None:
        following = (self._step or 0) + 1
        self._go_to(following if following < len(_STEPS) else None)

    def _go_to(self, step: int | None) -> None:
        self._step = step
        set_setting(self._project, TOUR, step)
        self._show()

    def _show(self) -> None:
        if self._step is None:
            self.hide()
            return
        self._count.setText(f"{self._step + 1} of {len(_STEPS)}")
        self.text.setText(keys.keyed(_STEPS[self._step][0]))
        is_last = self._step == len(_STEPS) - 1
        self._next.setVisible(not is_last)
        self._end.setText("Close" if is_last else "No more hints")
