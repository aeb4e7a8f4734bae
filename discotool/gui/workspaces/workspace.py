"""What the frame asks of a workspace. Each follows the project's changes by itself."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from discotool.corpus.changes import Changes


class Workspace:
    """Mixed into a widget. While it is hidden it may ignore changes, since entering refreshes it."""

    # By the id of each of its actions.
    commands: Mapping[str, Callable[[], object]] = MappingProxyType({})
    is_entered = False

    def enter(self) -> None:
        self.is_entered = True
        self.refresh()

    def leave(self) -> None:
        self.is_entered = False

    def follow(self, changes: Changes) -> None:
        if self.is_entered and not changes.is_only_suggestions:
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def holding(self) -> set[str]:
        """Returns the actions' needs that are met. With "text", `resize_text` is offered."""
        return set()

    def in_view(self) -> Sequence[object]:
        """Returns what a deciding key would act on. Such a key waits a moment after any of it is new.

        This is called at every paint, so it must not read the project.
        """
        return ()

    def on_screen(self) -> list[str]:
        """Returns the languages shown, the one being worked on first."""
        return []

    def focus_text(self) -> None:
        """Takes the keyboard, if it has keys of its own."""

    def resize_text(self, by: int) -> None:
        raise NotImplementedError

    def shut(self) -> None:
        """Stores what is typed, and where it was left. The frame then silences it and all its children."""
