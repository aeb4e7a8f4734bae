"""How actions and menus are declared."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass

from PySide6.QtGui import QAction


@dataclass(frozen=True)
class Spec:
    id: str
    title: str
    keys: tuple[str, ...] = ()
    # What must hold for it to be enabled: "project", "text", "undo", "redo", or a workspace's `holding`.
    needs: str = ""
    # Its short name in the bar under the text, if it is shown there.
    hint: str = ""
    _: KW_ONLY
    # Whether a key that is held down does it again and again.
    repeats: bool = False
    # Whether it records a decision on what is shown, and so waits until that could have been seen.
    decides: bool = False
    # Whether a workspace's action works from its fields too, and not only from its text.
    anywhere: bool = False
    # For an action that switches something on and off, whether that is on at first.
    checked: bool | None = None
    # Of the actions with the same group, only one is checked at a time.
    group: str = ""
    # Its place in the application's menu on macOS, which would else be guessed from its words.
    mac_role: QAction.MenuRole = QAction.MenuRole.NoRole

    @property
    def name(self) -> str:
        return self.title.replace("&", "").rstrip("…")

    def matches(self, typed: str, more: str = "") -> bool:
        """Whether each typed word is in its name, or in `more`."""
        return all(word in f"{self.name} {more}".casefold() for word in typed.casefold().split())


@dataclass(frozen=True)
class Menu:
    title: str
    # None is a separator.
    entries: Sequence["Spec | Menu | None"]
    # Set for a menu that is shown in one workspace only, and whose keys work only in its text.
    workspace: str = ""

    @property
    def name(self) -> str:
        return self.title.replace("&", "")

    def specs(self) -> Iterator[Spec]:
        for entry in filter(None, self.entries):
            yield from entry.specs() if isinstance(entry, Menu) else [entry]
