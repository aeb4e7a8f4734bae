"""Finds the folders of the task's layout, and the files in each."""

import re
from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.disk.paths import in_order
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.spelling import composed
from discotool.formats.conll16 import parses, records, remainder
from discotool.formats.files import bare_name, is_system_file, iter_decoded, loops

RELATIONS, PARSER_OUTPUT, RAW = "relations.json", "output.json", "raw"

_OPENING = re.compile(r'\s*\[?\s*\{\s*"(?:DocID|Arg1|Arg2|Connective|Sense|Type|ID)"\s*:')


@dataclass(frozen=True, kw_only=True)
class Folder:
    root: Path
    # None if it holds only texts and their words, as the task's blind test does.
    relations: Path | None
    parses: Path | None
    remainder: Path | None
    # By the id of their document.
    texts: dict[str, Path]

    @property
    def paths(self) -> list[Path]:
        """The files that are read, and discotool's own output.json, which only repeats relations.json."""
        paths = [self.relations, self.parses, self.remainder, *self.texts.values()]
        output = self.root / PARSER_OUTPUT
        if self.remainder and output.is_file() and _is_ours(output):
            paths.append(output)
        return [path for path in paths if path]


def is_conll16(path: Path) -> bool:
    """Whether the file is a parses.json, or a JSON file of the task's relations."""
    if bare_name(path).suffix.lower() != ".json":
        return False
    return bare_name(path).name.lower() == parses.NAME or bool(_OPENING.match(_head(path)))


def find(folder: Path) -> list[Folder]:
    """Returns `folder` if it has the task's files, else those below it, such as its train, dev and test."""
    relations = _child(folder, RELATIONS)
    if _child(folder, parses.NAME) or (relations and (is_conll16(relations) or _child(folder, RAW))):
        return [_listed(folder, relations or _child(folder, PARSER_OUTPUT))]
    children = (
        path for path in in_order(folder.iterdir()) if path.is_dir() and not is_system_file(path.name)
    )
    return [found for child in children if not loops(child) for found in find(child)]


def around(file: Path) -> Folder:
    """Returns the folder that a file lies in. A file of relations stands in for the folder's own."""
    if bare_name(file).name.lower() == parses.NAME:
        return find(file.parent)[0]
    return _listed(file.parent, file)


def _listed(root: Path, relations: Path | None) -> Folder:
    raw = _child(root, RAW)
    files = in_order(raw.iterdir()) if raw and raw.is_dir() else []
    texts = [path for path in files if path.is_file() and not is_system_file(path.name)]
    if not texts:
        raise DiscotoolError(
            f"{relations or root / parses.NAME} needs its texts, in a folder raw/ beside it. Put them there, "
            "each named by its DocID."
        )
    return Folder(
        root=root,
        relations=relations,
        parses=_child(root, parses.NAME),
        remainder=_child(root, remainder.NAME),
        texts={composed(path.name): path for path in texts},
    )


def _child(folder: Path, name: str) -> Path | None:
    return next((path for path in in_order(folder.iterdir()) if bare_name(path).name.lower() == name), None)


def _is_ours(output: Path) -> bool:
    return not output.stat().st_size or f'"{records.OURS}"' in _head(output)


def _head(path: Path) -> str:
    # Only the keys matter here, so latin-1, which decodes any bytes, is enough.
    try:
        return next(iter_decoded(path, "latin-1"), "")
    except DiscotoolError:
        return ""
