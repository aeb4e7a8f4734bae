"""Suggests an encoding when a file cannot be read in the one given. It never picks one for the user."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from discotool.corpus.errors import DiscotoolError, Doubtful, Remedy
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.scripts import script_of
from discotool.formats.files import Undecodable, iter_decoded
from discotool.project.importing.request import ImportRequest

# The encodings that Windows saves text in, each with a title and the languages or scripts that use it.
ENCODINGS = {
    "utf-8": ("Unicode", ""),
    "utf-16": ("Unicode", ""),
    "cp1252": ("Western European", "Latn"),
    "cp1250": ("Central European", "bs cs hr hu pl ro sk sl sq"),
    "cp1257": ("Baltic", "et lt lv"),
    "cp1254": ("Turkish", "az tr"),
    "cp1251": ("Cyrillic", "Cyrl"),
    "cp1253": ("Greek", "Grek"),
    "cp1256": ("Arabic", "Arab"),
    "cp1255": ("Hebrew", "Hebr"),
    "gb18030": ("Simplified Chinese", "Hans"),
    "big5": ("Traditional Chinese", "Hant"),
    "cp932": ("Japanese", "Jpan"),
    "cp949": ("Korean", "Kore"),
    "cp874": ("Thai", "Thai"),
    "cp1258": ("Vietnamese", "vi"),
}


@contextmanager
def advising(request: ImportRequest) -> Iterator[None]:
    try:
        yield
    except Undecodable as error:
        if (index := request.index_of(error.path)) is None:
            raise
        languages = (
            request.tags if len(request.paths) == 1 else [request.tags[min(index, len(request.tags) - 1)]]
        )
        # Of a table's two languages, prefer the one that points to an encoding other than the Western one.
        language = min(languages, key=lambda tag: _usual(tag) in (None, "cp1252"))
        if not (usual := _usual(language)) or usual == request.encodings[index]:
            raise
        option = _with(request, index, usual) if request.is_parallel or "," in request.encoding else usual
        raise DiscotoolError(
            f"{error.reason} Older files in {language} are usually {usual}.", Remedy.ENCODING, value=option
        ) from error


def require_not_utf8(request: ImportRequest, file: Path) -> None:
    """Refuses to read a UTF-8 file in an older encoding, which would silently turn “It’s” into “Itâ€™s”."""
    encoding, index = request.encoding_of(file), request.index_of(file)
    if request.force or encoding.lower().startswith("utf"):
        return
    if _is_utf8_beyond_ascii(file) and not _has_bom(file):
        reason = f"{file} is UTF-8, and {encoding} would garble it."
        if index is not None and request.paths[index] == file:
            raise Doubtful(reason, Remedy.UTF8, value=_with(request, index, "utf-8"))
        raise Doubtful(reason)


def _is_utf8_beyond_ascii(file: Path) -> bool:
    try:
        return False in {part.isascii() for part in iter_decoded(file, "utf-8")}
    except DiscotoolError:
        return False


def _has_bom(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _usual(language: str) -> str | None:
    by_user = {user: name for name, (_, users) in ENCODINGS.items() for user in users.split()}
    return by_user.get(base_language(language)) or by_user.get(script_of(language))


def _with(request: ImportRequest, index: int, name: str) -> str:
    return ",".join(name if n == index else given for n, given in enumerate(request.encodings))
