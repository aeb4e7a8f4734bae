"""Records which files each export wrote, so that the next export can remove those that are out of date."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from discotool.corpus.disk.paths import in_order
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.recipes import METHODS
from discotool.corpus.text.languages import pick_language, three_letter_code
from discotool.formats.atomic_write import digest_of
from discotool.project.exporting.published import chosen_languages
from discotool.project.exporting.release import PAGES
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile, get_setting, languages, set_setting
from discotool.project.reports import counted

_EXPORTS = "exports"
_MOST_KEPT = 40
_MOST_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class _Record:
    kind: list[str]
    split: str | None
    folder: str
    # The digests of the export's files, by their path in the folder.
    files: dict[str, str]
    # The folder's number on its disk, which a renamed folder keeps and a copy does not. 0 if it has none.
    inode: int = 0
    # The modification times of those files that an export wrote. The others were there with the same content,
    # as the files that the project was imported from may be. Older records do not tell the two apart.
    written: dict[str, int] | None = None

    def with_only(self, names: Collection[str]) -> "_Record":
        return replace(
            self,
            files={name: digest for name, digest in self.files.items() if name in names},
            written=self.written and {name: time for name, time in self.written.items() if name in names},
        )


class EarlierExports:
    """The earlier exports that `request` replaces. Files of another language or split do not count."""

    def __init__(self, project: ProjectFile, request: ExportRequest) -> None:
        self._project = project
        self._request = request
        self._folder = request.folder
        self._kind = _kind(project, request)
        self._records = [_Record(**stored) for stored in get_setting(project, _EXPORTS) or []]

    def removable(self) -> list[Path]:
        """Returns the files that those exports wrote in this folder, and that are unchanged since."""
        names = (
            name
            for record in filter(self._is_here, self._records)
            for name in self._replaced_in(record)
            if self._was_written(record, name)
        )
        return [self._folder / name for name in dict.fromkeys(names)]

    def notes(
        self, exported: Collection[Path], removed: Sequence[Path], namesakes: Sequence[Path]
    ) -> list[str]:
        """Returns what to tell the user about the earlier files that stay and those that were removed."""
        # Where the case of a name does not count, an earlier file may be the very one that was exported.
        current = {str(path).casefold() for path in exported}

        def stays(path: Path) -> bool:
            return str(path).casefold() not in current and path.is_file()

        doubtful = set(filter(stays, namesakes))
        changed: set[Path] = set()
        others: set[Path] = set()
        for record in self._records:
            replaced = set(self._replaced_in(record))
            is_here = self._is_here(record)
            for name, digest in record.files.items():
                if record.kind != self._kind or not stays(path := self._folder / name):
                    continue
                if name in replaced:
                    (changed if is_here and digest_of(path) != digest else doubtful).add(path)
                elif self._request.is_release:
                    others.add(path)
        return list(self._worded(doubtful - changed - others, changed, others, removed))

    def record(self, digests: Mapping[Path, str], written: Collection[Path]) -> None:
        """Stores the finished export. `written` are those of its files that were not there already."""
        files = {path.relative_to(self._folder).as_posix(): digest for path, digest in digests.items()}
        here = list(filter(self._is_here, self._records))
        # A project or folder that cannot be written to, or read, must not spoil a finished export.
        with suppress(DiscotoolError, OSError):
            times = {
                name: (self._folder / name).stat().st_mtime_ns
                for name in files
                if self._folder / name in written or any(self._was_written(record, name) for record in here)
            }
            new = _Record(
                kind=self._kind,
                split=self._request.split,
                folder=str(self._folder.resolve()),
                files=files,
                inode=self._inode(),
                written=times,
            )
            records = [*(self._rest_of(record, files) for record in self._records), new]
            records = [record for record in records if record.files][-_MOST_KEPT:]
            if records != self._records:
                set_setting(self._project, _EXPORTS, list(map(asdict, records)))

    def _worded(
        self, doubtful: set[Path], changed: set[Path], others: set[Path], removed: Sequence[Path]
    ) -> Iterator[str]:
        if doubtful:
            yield (
                f"Kept in {self._folder}, but not part of this export: {self._named(doubtful)}. discotool "
                "deletes only files that it is sure to have written there."
            )
        if others:
            yield (
                f"Kept from a release of another language or split: {self._named(others)}. The card and the "
                "checksums do not cover these files, so give each release its own folder before you publish."
            )
        for path in in_order(changed):
            yield f"{path} is from an earlier export, but has been changed, so it stays."
        if removed:
            # Whoever agreed to a list has seen all the names.
            names = self._named(removed, _MOST_NAMED if self._request.agreed else len(removed))
            yield f"Removed {counted(len(removed), 'file')} of the earlier export: {names}."

    def _named(self, paths: Collection[Path], most: int = _MOST_NAMED) -> str:
        names = ", ".join(str(path.relative_to(self._folder)) for path in in_order(paths)[:most])
        return f"{names} and {len(paths) - most:,} more" if len(paths) > most else names

    def _rest_of(self, record: _Record, exported: Collection[str]) -> _Record:
        """Returns the record without the files that are gone, or that the new export has taken over."""
        if record.kind != self._kind or not self._is_here(record):
            return record
        return record.with_only(
            {name for name in record.files if name not in exported and (self._folder / name).is_file()}
        )

    def _replaced_in(self, record: _Record) -> list[str]:
        """Returns the names of the record's files that are in the languages and the split of the request."""
        request = self._request
        if record.kind != self._kind:
            return []
        if request.is_release:
            chosen = chosen_languages(self._project, request) if request.language else None
            return _part_of_release(record.files, chosen, request.split)
        if request.is_folder and request.format != "conll16" and request.split not in (None, record.split):
            return []
        return list(record.files)

    def _was_written(self, record: _Record, name: str) -> bool:
        """Returns whether the file is the very one that the recorded export wrote, and is unchanged."""
        path = self._folder / name
        if name not in record.files or not path.is_file() or path.is_symlink():
            return False
        if record.written is None:
            # Only a release is laid out in a way that nobody's source files are.
            is_ours = record.kind == ["release"]
        else:
            is_ours = record.written.get(name) == path.stat().st_mtime_ns
        return is_ours and digest_of(path) == record.files[name]

    def _is_here(self, record: _Record) -> bool:
        return record.folder == str(self._folder.resolve()) or (
            record.inode != 0 and record.inode == self._inode()
        )

    def _inode(self) -> int:
        return self._folder.stat().st_ino if self._folder.is_dir() else 0


def _part_of_release(names: Collection[str], chosen: Collection[str] | None, split: str | None) -> list[str]:
    """Returns those of a release's files that hold nothing but the `chosen` languages and `split`."""
    others = set()
    if chosen is not None:
        others = {name.split("/")[1] for name in names if name.startswith(("data/", "pdtb/"))} - set(chosen)
    # The files in jsonl/ mix the languages.
    foreign = tuple(
        start
        for tag in others
        for start in (
            f"data/{tag}/",
            f"pdtb/{tag}/",
            f"disrpt/{three_letter_code(tag)}.",
            f"{tag}.",
            "jsonl/",
        )
    )
    # The pages go with their index, which every release replaces.
    in_split = re.compile(
        rf"{PAGES}/.*|pdtb/[^/]+/((raw|ann|comment|status)/)?{split}/.*"
        rf"|(data|jsonl|disrpt|bilingual|links).*[/_]{split}\.\w+"
    )

    def is_foreign(name: str) -> bool:
        if name.startswith(("bilingual/", "links/")):
            return not others.isdisjoint(name.split("/")[1].split("_"))
        return name.startswith(foreign)

    return [name for name in names if not is_foreign(name) and (split is None or in_split.fullmatch(name))]


def _kind(project: ProjectFile, request: ExportRequest) -> list[str]:
    if not request.is_folder:
        return ["file", request.output.name]
    # A CoNLL 2016 folder has one relations.json, so it holds one export whatever its language and split.
    if request.format in ("release", "conll16"):
        return [request.format]
    present = languages(project)
    language = pick_language(request.language, present) if request.language else ",".join(present)
    # A build's DISRPT files have names of their own.
    method = request.subset if request.format == "disrpt" and request.subset in METHODS else ""
    return [request.format, language, method or ""]
