"""Reading text files."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

import webencodings

from discotool.corpus.disk.sharing import explained, noticing_use
from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.formats import limits

# In bytes: so much of a file shows its format.
HEAD = 20_000
_SYSTEM_FILES = ("desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r", "__macosx")
_WINDOWS_LINE_END = re.compile(r"\r+\n")


class Undecodable(DiscotoolError):
    """A file is not in the encoding that it was read in."""

    def __init__(self, path: Path, line: int, encoding: str) -> None:
        super().__init__(
            f"{path}, line {line}: this is not {encoding.upper()} text.", Remedy.UNKNOWN_ENCODING
        )
        self.path = path


@contextmanager
def decoding(path: Path, encoding: str = "utf-8", lines_read: Callable[[], int] = int) -> Iterator[None]:
    """Turns errors from reading `path` as text into messages for the user."""
    try:
        yield
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise DiscotoolError(f"{path} is not a gzip file, or it is cut short.") from error
    except OSError as error:
        raise explained(error, f"{path} cannot be read", path) from error
    except UnicodeDecodeError as error:
        line = lines_read() + error.object[: error.start].count(b"\n") + 1
        # A BOM may have selected a UTF codec. Other codecs report unhelpful names such as "charmap".
        raise Undecodable(path, line, error.encoding if "utf" in error.encoding else encoding) from error
    except KeyError:
        raise
    except (LookupError, UnicodeError) as error:
        raise DiscotoolError(
            f"{path} cannot be read as “{encoding}”. Try utf-8, cp1254 or gb18030."
        ) from error


def decode(data: bytes, encoding: str) -> tuple[str, str]:
    """Returns the text and its codec. A BOM overrides `encoding` and is dropped."""
    text, used = webencodings.decode(data, _codec(encoding), "strict")
    return text, used.codec_info.name


def _codec(encoding: str) -> webencodings.Encoding:
    # Raises LookupError for a codec that is not a text encoding, such as hex.
    "".encode(encoding)
    return webencodings.Encoding(encoding, codecs.lookup(encoding))


def bare_name(path: Path) -> Path:
    """Returns the path without a `.gz` suffix."""
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def is_system_file(name: str) -> bool:
    """Whether this is the name of a hidden, backup or lock file from the operating system or an editor."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_FILES


def loops(folder: Path) -> bool:
    """Whether `folder` is a link to a folder above it."""
    return folder.parent.resolve().is_relative_to(folder.resolve())


def require_not_in_use(path: Path) -> None:
    """Raises if another program keeps the file from being read. Any other obstacle is left to its reader."""
    with suppress(OSError), noticing_use(path), path.open("rb") as file:
        file.read(1)


def open_bytes(path: Path, most: int = limits.STREAMED) -> io.BufferedIOBase:
    limits.require_size(path, most)
    return _unzipped(path)


def _unzipped(path: Path) -> io.BufferedIOBase:
    return path.open("rb") if bare_name(path) == path else gzip.open(path)


def head_of(path: Path) -> str:
    """Returns the start of a file in any encoding. It is for telling formats, whose signs are in ASCII."""
    if not path.is_file():
        return ""
    try:
        with _unzipped(path) as file:
            start = file.read(HEAD)
    except (OSError, EOFError, zlib.error):
        # Reading the file will say what is wrong with it.
        return ""
    return re.sub(r"\r+\n?", "\n", webencodings.decode(start, webencodings.UTF8)[0])


def iter_decoded(path: Path, encoding: str, most: int = limits.STREAMED) -> Iterator[str]:
    """Yields the file's text in chunks."""
    lines = [0]
    with decoding(path, encoding, lambda: lines[0]), open_bytes(path, most) as file:
        parts = iter(partial(file.read, 2**16), b"")
        for text in webencodings.iter_decode(parts, _codec(encoding), "strict")[0]:
            if "\0" in text:
                line = lines[0] + text.count("\n", 0, text.index("\0")) + 1
                raise DiscotoolError(
                    f"{path}, line {line}: this is not plain text, since it has a NUL character. "
                    "If it is text, it may be UTF-16.",
                    Remedy.ENCODING,
                    value="utf-16-le",
                )
            lines[0] += text.count("\n")
            yield text


def _iter_text(path: Path, encoding: str, most: int, *, stray_cr: bool = False) -> Iterator[str]:
    """Yields the file's text in chunks, with line ends converted to LF."""
    parts, held = iter_decoded(path, encoding, most), ""
    head = "".join(islice(parts, 2))
    lone_cr = " " if stray_cr and "\n" in head.rstrip() else "\n"
    for part in chain([head], parts):
        text = (held + part).rstrip("\r")
        # Hold back a trailing CR, since its LF may be in the next chunk.
        held = (held + part)[len(text) :]
        yield (_WINDOWS_LINE_END.sub("\n", text) if stray_cr else text.replace("\r\n", "\n")).replace(
            "\r", lone_cr
        )
    yield held.replace("\r", lone_cr)


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """Reads a whole file that holds one document."""
    return "".join(_iter_text(path, encoding, limits.ONE_TEXT))


def iter_lines(
    path: Path, encoding: str = "utf-8", most: int = limits.STREAMED, *, stray_cr: bool = True
) -> Iterator[str]:
    """Yields the file's lines. U+2028, U+0085 and form feeds do not end a line.

    With `stray_cr`, a lone CR becomes a space in a file whose lines end with LF.
    """
    rest, number = "", 1
    for part in _iter_text(path, encoding, most, stray_cr=stray_cr):
        *lines, rest = (rest + part).split("\n")
        # A part is far shorter than the limit, so only its first line can be too long.
        if len(lines[0] if lines else rest) > limits.LINE:
            raise limits.too_long(f"{path}, line {number}", limits.LINE)
        number += len(lines)
        yield from lines
    if rest:
        yield rest


def read_lines(path: Path, encoding: str = "utf-8") -> list[str]:
    return list(iter_lines(path, encoding, limits.WHOLE, stray_cr=False))


# XML cannot hold these, even escaped.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
