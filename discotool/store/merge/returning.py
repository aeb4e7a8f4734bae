"""Recognises a PDTB folder that began as this project's own work, and so is no second opinion."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from sqlalchemy import Connection, select

from discotool.corpus.relations.documents import Document
from discotool.corpus.team.matching import content
from discotool.store.core import tables as t
from discotool.store.core.settings import read_setting
from discotool.store.merge.texts import Home
from discotool.store.team.layers import load_annotations

# Independent annotators do not agree in every part on this share of this many finished relations.
_ALIKE_SHARE, _ALIKE_LEAST = 0.8, 5


@dataclass(frozen=True, kw_only=True)
class Likeness:
    """How a folder's files on one text compare with what the project has."""

    records: int
    # By annotator, how many of the records are exactly their relations.
    shared: Counter[str]
    # How many records are finished, and are exactly somebody's relations.
    finished_alike: int
    # Whether this project wrote or imported the files, and they still hold much of what they did.
    is_from_here: bool

    def is_work_of(self, name: str) -> bool:
        return self.is_from_here and self.shared[name] == max(self.shared.values(), default=0)


class Provenance:
    """What the project knows about one folder."""

    def __init__(self, connection: Connection, folder: Path) -> None:
        self._connection = connection
        folder = folder.resolve()
        written = [(path, digest) for path, digest in _exported(connection) if digest != sha256().hexdigest()]
        self._digests = {digest for _, digest in written}
        # By their last parts, the paths that were written into this folder.
        self._written_there: dict[str, list[str]] = defaultdict(list)
        for path, _ in written:
            if path.is_relative_to(folder):
                self._written_there[path.name].append(path.as_posix())
        # An import records the last parts of each path, and a merge the path as it was given.
        imported = connection.scalars(select(t.imports.c.paths).where(t.imports.c.finished))
        self._was_imported = any("/".join(folder.parts[-3:]) in paths for paths in imported)

    def likeness(self, home: Home, talks: Sequence[Document]) -> Likeness:
        records = [home.relation(relation) for talk in talks for relation in talk.relations]
        (annotations,) = load_annotations(self._connection, [home.id])
        layers = {name: set(map(content, layer.relations)) for name, layer in annotations.layers.items()}
        alike = [record for record in records if any(content(record) in held for held in layers.values())]
        annotated = [talk for talk in talks if talk.relations]
        is_unchanged = any(sha256(talk.files[talk.source]).hexdigest() in self._digests for talk in annotated)
        is_in_place = any(self._was_imported or self._was_written(talk.source) for talk in annotated)
        return Likeness(
            records=len(records),
            shared=Counter(name for record in alike for name in layers if content(record) in layers[name]),
            finished_alike=sum(not record.lacks for record in alike),
            is_from_here=is_unchanged or (is_in_place and 2 * len(alike) >= len(records)),
        )

    def _was_written(self, name: str) -> bool:
        namesakes = self._written_there.get(name.rpartition("/")[2], ())
        return any(path.endswith(f"/{name}") for path in namesakes)


def looks_like_ours(texts: Sequence[Likeness]) -> bool:
    """Whether a folder came from this project, or has more of its relations than a second person would."""
    alike = sum(text.finished_alike for text in texts)
    records = sum(text.records for text in texts)
    return any(text.is_from_here for text in texts) or alike >= max(_ALIKE_LEAST, _ALIKE_SHARE * records)


def likeliest_author(texts: Sequence[Likeness]) -> str | None:
    shared = sum((text.shared for text in texts), Counter[str]())
    return max(sorted(shared), key=shared.__getitem__, default=None)


def _exported(connection: Connection) -> Iterator[tuple[Path, str]]:
    """Yields each file that a recent export wrote, with its SHA-256."""
    for export in read_setting(connection, "exports") or ():
        for name, digest in export["files"].items():
            yield Path(export["folder"], name), digest
