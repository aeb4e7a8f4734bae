"""How actions and menus are declared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Spec:
    id: str
    title: str
    keys: tuple[str, ...] = ()
    # What must hold for it to be enabled: "project", "text", "undo", "redo", or a workspace's `holding`.
    needs: str = ""
    # Its short name in the bar under the text, if it is shown there.
    hint: str = ""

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
