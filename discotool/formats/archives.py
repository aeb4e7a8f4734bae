"""Zip files."""

import lzma
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from discotool.corpus.disk import names
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.notes import listed
from discotool.formats import limits

SUFFIX = ".zip"
# What zipfile raises for a damaged file, a password, or a compression method that it lacks.
DAMAGE = BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError

_NAMED_IN_UTF8 = 0x800


def unpack(path: Path, folder: Path, warnings: list[str]) -> None:
    # By their names in the zip file. Of two entries with exactly the same name, the later one counts.
    unpacked: dict[str, str] = {}
    try:
        limits.require_size(path)
        with ZipFile(path) as archive:
            for entry in archive.infolist():
                if not entry.flag_bits & _NAMED_IN_UTF8:
                    # macOS writes names in UTF-8 without saying so.
                    with suppress(UnicodeError):
                        entry.filename = entry.filename.encode("cp437").decode()
                name = _inside(entry.filename)
                if entry.filename.endswith(("/", "\\")):
                    entry.filename = f"{_possible(name)}/"
                else:
                    unpacked[name] = unpacked.get(name) or _free_name(name, folder)
                    entry.filename = unpacked[name]
                archive.extract(entry, folder)
    except (*DAMAGE, IndexError) as error:
        raise DiscotoolError(
            f"{path} cannot be unpacked: it is not a zip file, is damaged, or needs a password."
        ) from error
    if renamed := [f"{name} as {given}" for name, given in unpacked.items() if name != given]:
        warnings.append(
            f"{path} has names that this computer cannot use or tell apart. It reads {listed(renamed)}."
        )


def _inside(name: str) -> str:
    """Returns an entry's name without the parts that would lead out of the folder."""
    return "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))


def _possible(name: str) -> str:
    return "/".join(map(names.portable, name.split("/"))) if names.IS_WINDOWS else name


def _free_name(name: str, folder: Path) -> str:
    """Returns a name that replaces no file, as “a.txt” would replace “A.txt” on Windows and macOS."""
    taken: set[str] = set()
    while True:
        free = names.unused(_possible(name), taken)
        if not (folder / free).is_file():
            return free
