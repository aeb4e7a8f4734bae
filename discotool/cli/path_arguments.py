"""Arguments that are paths. Windows's shells leave it to the program to expand wildcards in them."""

from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.disk import names
from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.notes import listed
from discotool.project.file import wildcards


@dataclass(frozen=True)
class Pattern:
    """The type of an argument that names files to read. One that names a file to write is a `LongPath`."""

    typed: str

    def paths(self) -> list[Path]:
        path = LongPath(self.typed)
        return wildcards.expand(path) if names.IS_WINDOWS else [path]

    def only_path(self) -> Path:
        paths = self.paths()
        if len(paths) > 1:
            raise DiscotoolError(f"{self.typed} matches {listed(paths)}. Name one of them.")
        return paths[0]


def expand_patterns(arguments: Namespace) -> None:
    """Replaces each `Pattern` among the arguments with what it names."""
    for name, value in vars(arguments).items():
        if isinstance(value, Pattern):
            setattr(arguments, name, value.only_path())
        elif isinstance(value, list) and any(isinstance(item, Pattern) for item in value):
            setattr(arguments, name, [path for pattern in value for path in pattern.paths()])
