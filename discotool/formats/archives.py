"""Zip files."""

import lzma
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from discotool.corpus.errors import DiscotoolError
from discotool.formats import limits

SUFFIX = ".zip"
# What zipfile raises for a damaged file, a password, or a compression method that it lacks.
DAMAGE = BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError

_NAMED_IN_UTF8 = 0x800


def unpack(path: Path, folder: Path) -> None:
    try:
        limits.require_size(path)
        with ZipFile(path) as archive:
            for entry in archive.infolist():
                if not entry.flag_bits & _NAMED_IN_UTF8:
                    # macOS writes names in UTF-8 without saying so.
                    with suppress(UnicodeError):
                        entry.filename = entry.filename.encode("cp437").decode()
                entry.filename = entry.filename.replace("\\", "/")
                archive.extract(entry, folder)
    except (*DAMAGE, IndexError) as error:
        raise DiscotoolError(
            f"{path} cannot be unpacked: it is not a zip file, is damaged, or needs a password."
        ) from error
