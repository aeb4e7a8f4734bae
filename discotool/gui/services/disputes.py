"""Whose version counts in open disputes, for the jobs that the window starts."""

from collections.abc import Callable
from functools import partial

from discotool.corpus.errors import DiscotoolError, Disputed
from discotool.gui.widgets.notice import Notice


class Disputes:
    def __init__(self, notice: Notice) -> None:
        self._notice = notice
        self.prefer: str | None = None

    def choose(self, name: str | None) -> None:
        self.prefer = name

    def fail_or_ask(self, again: Callable[[], object], error: DiscotoolError) -> None:
        """Shows the error. If it is an open dispute, asks whose version to use, and then calls `again`."""

        def use(name: str) -> None:
            self.choose(name)
            again()

        if not isinstance(error, Disputed):
            self._notice.fail(error)
            return
        choices: dict[str, Callable[[], object]] = {
            f"Use {name}'s".replace("&", "&&"): partial(use, name) for name in error.names
        }
        self._notice.say(
            f"{error.reason} Adjudicate first, or say whose version counts there.", choices, problem=True
        )
