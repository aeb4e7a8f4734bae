"""Records which files each export wrote, so that the next export can remove those that are out of date."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.recipes import METHODS
from discotool.corpus.text.languages import pick_language
from discotool.formats.atomic_write import digest_of
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile, get_setting, languages, set_setting

_EXPORTS = "exports"
_MOST_KEPT = 40


class EarlierExports:
    """The earlier exports that `request` replaces. Exports of another language or split do not count."""

    def __init__(self, project: ProjectFile, request: ExportRequest, folder: Path) -> None:
        self._project, self._folder, self._split = project, folder, request.split
        self._kind = _kind(project, request)
        # Each has the `kind`, `split` and `folder` of an export, and its `files` with their digests.
        self._all: list[dict[str, Any]] = get_setting(project, _EXPORTS) or []

    def files(self) -> tuple[list[Path], list[Path]]:
        """Returns the unchanged earlier files, even if their folder has moved, and those edited since."""
        same, changed = dict[Path, None](), dict[Path, None]()
        for record in filter(self._is_replaced, self._all):
            for name, digest in record["files"].items():
                if (path := self._folder / name).is_file() and not path.is_symlink() and path not in same:
                    if digest_of(path) == digest:
                        same[path] = None
                    elif self._is_here(record):
                        changed[path] = None
        return list(same), [path for path in changed if path not in same]

    @property
    def are_known(self) -> bool:
        """Whether the project has a record of any export of this kind into this folder."""
        return any(record["kind"] == self._kind and self._is_here(record) for record in self._all)

    def note(self, digests: Mapping[Path, str]) -> None:
        files = {path.relative_to(self._folder).as_posix(): digest for path, digest in digests.items()}
        new = {
            "kind": self._kind,
            "split": self._split,
            "folder": str(self._folder.resolve()),
            "files": files,
        }
        others = [record for record in self._all if not (self._is_replaced(record) and self._is_here(record))]
        # A project that cannot be written to can still be exported.
        with suppress(DiscotoolError):
            if (records := [*others, new][-_MOST_KEPT:]) != self._all:
                set_setting(self._project, _EXPORTS, records)

    def _is_replaced(self, record: Mapping[str, Any]) -> bool:
        is_whole = self._split is None or self._kind[0] not in ("disrpt", "pdtb")
        return record["kind"] == self._kind and (is_whole or record["split"] == self._split)

    def _is_here(self, record: Mapping[str, Any]) -> bool:
        return record["folder"] == str(self._folder.resolve())


def _kind(project: ProjectFile, request: ExportRequest) -> list[str]:
    if not request.is_folder:
        return ["file", request.output.name]
    if request.format == "release":
        return ["release"]
    present = languages(project)
    language = pick_language(request.language, present) if request.language else ",".join(present)
    # A build's DISRPT files have names of their own.
    method = request.subset if request.format == "disrpt" and request.subset in METHODS else ""
    return [request.format, language, method or ""]
