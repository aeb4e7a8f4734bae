"""Chooses which files of a folder or zip file to import, and reports the others as left out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from discotool.corpus.disk.paths import children, in_order, temporary_folder
from discotool.corpus.errors import DiscotoolError, reworded
from discotool.corpus.text.notes import condensed, listed
from discotool.formats import archives, markup, pcc, pdtb, subtitles
from discotool.formats.conll16 import folders as conll16_folders
from discotool.formats.files import bare_name, is_system_file, iter_decoded, loops, require_not_in_use
from discotool.formats.parallel import iwslt
from discotool.formats.registry import IMPORTS
from discotool.project.file.opening import SUFFIX
from discotool.project.importing.encodings import advising
from discotool.project.importing.request import ImportRequest

_ABOUT_THE_FOLDER = re.compile(r"readme|licen[cs]e|copying|changelog", re.IGNORECASE)
# Files with these suffixes may be subtitles, but other programs use the suffixes too.
_UNSURE_SUFFIXES = (".json", ".sub", ".xml")
_MOST_NAMED = 50
# Of the files that are left out, so many are opened to tell their format.
_MOST_OPENED = 500


@dataclass(frozen=True, kw_only=True)
class Contents:
    pdtb_texts: list[pdtb.Entry]
    conll16_folders: list[conll16_folders.Folder]
    files: list[Path]


@contextmanager
def opened(request: ImportRequest, warnings: list[str]) -> Iterator[ImportRequest]:
    """Yields the request with each zip file unpacked into a temporary folder.

    On exit, errors and `warnings` are rewritten to name the zip files instead of those folders, and repeated
    warnings are condensed.
    """
    if not any(map(_is_zip, request.paths)):
        with advising(request):
            yield request
        warnings[:] = condensed(warnings)
        return
    if request.is_parallel:
        raise DiscotoolError(
            f"{next(filter(_is_zip, request.paths))}: parallel text cannot be read from a zip file. Unpack "
            "it, and import the files inside."
        )
    with temporary_folder() as temporary:
        paths = [
            temporary / str(n) / path.stem if _is_zip(path) else path for n, path in enumerate(request.paths)
        ]
        folders = {
            folder: given for folder, given in zip(paths, request.paths, strict=True) if folder != given
        }

        def renamed(text: str) -> str:
            for folder, given in folders.items():
                text = text.replace(str(folder), str(given))
            return text

        try:
            for folder, given in folders.items():
                folder.mkdir(parents=True, exist_ok=True)
                archives.unpack(given, folder, warnings)
            with advising(request := replace(request, paths=paths)):
                yield request
        except DiscotoolError as error:
            error.reason = renamed(error.reason)
            error.args = (error.reason,)
            raise
        warnings[:] = [reworded(warning, renamed) for warning in condensed(warnings)]


def contents(folder: Path, format: str | None, warnings: list[str]) -> Contents:
    """Returns what to import from `folder` and its subfolders."""
    every = list(_walk(folder))
    for path in every:
        # What these are is told from their content, so one that cannot be opened would just be left out.
        if bare_name(path).suffix.lower() in _UNSURE_SUFFIXES and path.is_file():
            require_not_in_use(path)
    roots = pdtb.find_roots(folder) if format in (None, "pdtb") else []
    entries = [entry for root in roots for entry in pdtb.list_entries(root)]
    conll16 = conll16_folders.find(folder) if format in (None, "conll16") else []
    files = _of_kinds(every, {"disrpt"} & {format or "disrpt"})
    if format in (None, "pcc"):
        files += [path for path in every if not is_system_file(path.name) and pcc.is_pcc(path)]
    # A plain text beside an annotated corpus is documentation or a copy, so it is not imported.
    if not (roots or conll16 or files):
        files = _of_kinds(every, {"subtitles", "text", "word"} & ({format} if format else set(IMPORTS)))
        files += [path for path in every if path.suffix.lower() == ".xml" and format in (None, "subtitles")]
        files = in_order(path for path in files if _holds_a_text(path))
        if format in (None, "iwslt"):
            talks = (path for path in every if not is_system_file(path.name) and iwslt.is_iwslt(path))
            files = in_order({*files, *talks})
    used = {*files, *(path for entry in entries for path in entry.paths)}
    used.update(path for found in conll16 for path in found.paths)
    left_out = [path for path in every if path not in used]
    unread = listed([path.relative_to(folder).as_posix() for path in left_out], _MOST_NAMED)
    advice = list(_about_markup(folder, left_out))
    if advice and not used:
        raise DiscotoolError(" ".join([f"{folder} holds nothing to import, only {unread}.", *advice]))
    if not used:
        raise DiscotoolError(
            f"{folder} holds nothing to import{f', only {unread}' if unread else ''}. A folder needs .txt, "
            "Word, subtitle, DISRPT or PCC files, or raw/ beside the ann/ or gold/ of a PDTB corpus or the "
            "relations.json of CoNLL 2016."
        )
    if unread:
        warnings.append(" ".join([f"Left out of {folder}: {unread}.", *advice]))
    return Contents(pdtb_texts=entries, conll16_folders=conll16, files=files)


def _about_markup(folder: Path, paths: Sequence[Path]) -> Iterator[str]:
    """Yields, for each other tool's format among `paths`, its name and what to do with such a file."""
    by_format = defaultdict(list)
    for path in paths[:_MOST_OPENED]:
        # Closing a file that SQLite has open would release the locks on it.
        if is_system_file(path.name) or path.suffix.lower() == SUFFIX:
            continue
        if found := markup.unreadable_in(path):
            by_format[found].append(path)
    for found, (first, *others) in by_format.items():
        more = f", like {len(others):,} more" if others else ""
        yield f"{first.relative_to(folder).as_posix()} is {found.name}{more}. {found.advice}"


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == archives.SUFFIX and path.is_file()


def _walk(folder: Path) -> Iterator[Path]:
    """Yields every file below `folder`. A system folder or a looping link is yielded but not entered."""
    for path in children(folder):
        if path.is_dir() and not is_system_file(path.name) and not loops(path):
            yield from _walk(path)
        else:
            yield path


def _of_kinds(paths: Sequence[Path], kinds: set[str]) -> list[Path]:
    suffixes = [suffix for kind in kinds for suffix in IMPORTS[kind].suffixes]
    fitting = (path for path in paths if bare_name(path).suffix.lower() in suffixes)
    return [path for path in fitting if path.is_file() and not is_system_file(path.name)]


def _holds_a_text(path: Path) -> bool:
    if _ABOUT_THE_FOLDER.fullmatch(bare_name(path).stem) or not path.is_file() or not path.stat().st_size:
        return False
    if bare_name(path).suffix.lower() not in _UNSURE_SUFFIXES:
        return True
    # Only the file's syntax matters here, so latin-1, which decodes any bytes, is enough.
    try:
        return subtitles.kind_of(next(iter_decoded(path, "latin-1"), "")) not in (None, "transcript")
    except DiscotoolError:
        return False
