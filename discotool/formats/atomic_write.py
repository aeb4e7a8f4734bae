"""Writing so that a file, or a set of them, appears whole or not at all, and replaces nothing unasked."""

import filecmp
import shutil
import stat
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import TextIO
from uuid import uuid4

from discotool.corpus.disk import sync_files, sync_folders
from discotool.corpus.disk.names import name_key, require_possible
from discotool.corpus.disk.paths import in_order
from discotool.corpus.disk.sharing import explained, move
from discotool.corpus.errors import DiscotoolError, Exists
from discotool.formats import swapping
from discotool.formats.swapping import digest_of as digest_of

_STAGE = ".discotool-{}.part"
_ABANDONED_AFTER_SECONDS = 24 * 3600
_PROJECT_HEADER = b"SQLite format 3"


class InTheWay(Exists):
    """Writing would replace several files, or delete some. The message names every one of them."""

    def __init__(self, replaced: Sequence[Path], deleted: Sequence[Path]) -> None:
        super().__init__([*replaced, *deleted])
        self.replaced = in_order(replaced)
        self.deleted = in_order(deleted)
        effects = []
        lines = []
        if replaced:
            effects.append(f"replace {_number_of(replaced)}")
            lines += ["To be replaced:", *(f"  {path}" for path in self.replaced)]
        if deleted:
            effects.append(f"delete {_number_of(deleted)} of an earlier export")
            lines += ["To be deleted:", *(f"  {path}" for path in self.deleted)]
        self.headline = f"Nothing was written, since that would {' and '.join(effects)}."
        self.reason = "\n".join([self.headline, *lines])


def _number_of(paths: Sequence[Path]) -> str:
    return "1 file" if len(paths) == 1 else f"{len(paths):,} files"


class AtomicWriter:
    """A context manager that writes files to a hidden folder, and moves them all into `folder` on success."""

    def __init__(self, folder: Path, *, overwrite: bool, agreed: frozenset[Path] | None = None) -> None:
        """If `agreed` is given, `overwrite` applies only to those files."""
        self._folder = folder
        self._overwrite = overwrite
        self._agreed = agreed
        self._is_new = not folder.is_dir()
        self._stage = (folder.parent if self._is_new else folder) / _STAGE.format(uuid4().hex[:8])
        # The innermost folder that exists already. Those below it are made on the way.
        self._root = next((path for path in (folder, *folder.parents) if path.is_dir()), folder)
        self._drafts: dict[Path, Path] = {}
        # Files of an earlier export. Those that are not written anew go, in the same step.
        self.earlier: list[Path] = []
        # Called with those that go, once that is allowed and before it happens.
        self.before_deleting: Callable[[Sequence[Path]], None] | None = None
        # Files that are named like an earlier export's, whoever made them. They stay, but are reported.
        self.namesakes: list[Path] = []
        # After the exit, the files that were put in place. One that was there with the same content was not.
        self.written: set[Path] = set()

    @property
    def stale(self) -> list[Path]:
        return [path for path in self.earlier if path not in self._drafts]

    def digests(self) -> dict[Path, str]:
        """Returns the hashes of the files that have been written and closed so far."""
        return {path: digest_of(draft) for path, draft in self._drafts.items()}

    def __enter__(self) -> "AtomicWriter":
        with suppress(OSError):
            for stage in self._folder.glob(_STAGE.format("*")):
                swapping.take_back(stage)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        try:
            if error is None:
                self._deliver()
        except OSError as failure:
            error = failure
        finally:
            if not swapping.is_unfinished(self._stage):
                _remove(self._stage)
        if isinstance(error, OSError):
            what = next(iter(self._drafts)) if len(self._drafts) == 1 else self._folder
            raise explained(error, f"{what} cannot be written") from error

    def draft(self, path: Path) -> Path:
        """Returns where to write the file that will become `path`."""
        # Parts of the path may come from data, and Windows takes more characters for separators.
        inner = path.relative_to(self._folder) if path.is_relative_to(self._folder) else Path("..")
        if ".." in (windows := PureWindowsPath(inner)).parts or inner.anchor or windows.root:
            raise DiscotoolError(f"{path} would lie outside {self._folder}, so nothing was written.")
        require_possible(path)
        draft = self._drafts[path] = self._stage / inner
        draft.parent.mkdir(parents=True, exist_ok=True)
        return draft

    def open(self, path: Path) -> TextIO:
        return self.draft(path).open("w", encoding="utf-8", newline="\n")

    def _deliver(self) -> None:
        sync_files(self._drafts.values())
        if self._drafts and self._is_new and not self._folder.exists():
            sync_folders(self._folders_above(self._drafts.values()))
            move(self._stage, self._folder)
            self.written = set(self._drafts)
            sync_folders([self._folder.parent])
            return
        # Where the case of a name does not count, a stale file may be the very one that is written anew.
        going = {name_key(str(path)) for path in self.stale}
        changed = {
            path: draft
            for path, draft in self._drafts.items()
            if name_key(str(path)) in going
            or not (path.is_file() and filecmp.cmp(path, draft, shallow=False))
        }
        self._require_consent(_taken(changed))
        if self.stale and self.before_deleting:
            self.before_deleting(in_order(self.stale))
        for path, draft in changed.items():
            if path.exists():
                shutil.copymode(path, draft)
        swapping.swap(self._stage, self._folder, changed, self.stale)
        self.written = set(changed)
        # The stage too: if its plan came back after a power cut, the next writer would undo this swap.
        sync_folders([self._stage, *self._folders_above([*changed, *self.stale])])
        with suppress(OSError):
            for stage in self._stage.parent.glob(_STAGE.format("*")):
                if (
                    stage.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS
                    and not swapping.is_unfinished(stage)
                ):
                    _remove(stage)

    def _require_consent(self, replaced: Sequence[Path]) -> None:
        affected = {*replaced, *self.stale}
        if not affected or (self._overwrite and (self._agreed is None or affected <= self._agreed)):
            return
        raise InTheWay(replaced, self.stale) if self.stale or len(replaced) > 1 else Exists(replaced)

    def _folders_above(self, paths: Iterable[Path]) -> set[Path]:
        return {folder for path in paths for folder in path.parents} - set(self._root.parents)


def _remove(stage: Path) -> None:
    shutil.rmtree(stage, ignore_errors=True)
    # Windows deletes no file that is marked as read-only.
    with suppress(OSError):
        for path in stage.rglob("*"):
            path.chmod(stat.S_IRWXU)
    shutil.rmtree(stage, ignore_errors=True)


def require_free(paths: Iterable[Path], *, overwrite: bool) -> None:
    """Raises unless the paths may be written to."""
    if (taken := _taken(paths)) and not overwrite:
        raise Exists(taken)


def _taken(paths: Iterable[Path]) -> list[Path]:
    """Returns the paths that have content to lose. Raises at a folder, a link or a project."""
    taken = []
    for path in paths:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            raise DiscotoolError(f"{path} is a folder, a link or a device. Choose another name.")
        if path.exists() and path.stat().st_size:
            if _is_project(path):
                raise DiscotoolError(f"{path} is a project. Choose another name.")
            taken.append(path)
    return taken


def _is_project(path: Path) -> bool:
    # Closing any file of a project would drop this process's locks on it, so its name comes first.
    if path.suffix.lower() == ".discotool":
        return True
    with path.open("rb") as file:
        return file.read(len(_PROJECT_HEADER)) == _PROJECT_HEADER


@contextmanager
def draft_of(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Yields where to write one file. By default it overwrites, so the caller must have asked already."""
    with AtomicWriter(path.parent, overwrite=overwrite) as output_files:
        yield output_files.draft(path)


@contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[TextIO]:
    with AtomicWriter(path.parent, overwrite=overwrite) as output_files, output_files.open(path) as file:
        yield file


def write_bytes(path: Path, data: bytes) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(data)
