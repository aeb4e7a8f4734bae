"""Reading and writing text files."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

import webencodings

from discotool.corpus.errors import DiscotoolError


@contextmanager
def decoding(path: Path, lines_read: Callable[[], int] = int) -> Iterator[None]:
    """Words the failures of reading `path` as text."""
    try:
        yield
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise DiscotoolError(f"{path} is not a gzip file, or it is cut short.") from error
    except OSError as error:
        raise DiscotoolError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = lines_read() + error.object[: error.start].count(b"\n") + 1
        raise DiscotoolError(
            f"{path}, line {line}: this is not {error.encoding.upper()} text. "
            "Save the file as UTF-8, or name its encoding (--encoding)."
        ) from error
    except KeyError:
        raise
    except LookupError as error:
        raise DiscotoolError(f"{path} cannot be read: {error}. Try utf-8, cp1254 or gb18030.") from error


def decode(data: bytes, encoding: str) -> tuple[str, str]:
    """The text and its codec. A BOM overrides `encoding` and is dropped."""
    text, used = webencodings.decode(data, webencodings.Encoding(encoding, codecs.lookup(encoding)), "strict")
    return text, used.codec_info.name


def bare_name(path: Path) -> Path:
    """Without `.gz`."""
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def open_bytes(path: Path) -> io.BufferedIOBase:
    return path.open("rb") if bare_name(path) == path else gzip.open(path)


def _iter_text(path: Path, encoding: str) -> Iterator[str]:
    """The file's text in parts, with LF line ends."""
    line_ends, lines = io.IncrementalNewlineDecoder(None, translate=True), [0]
    with decoding(path, lambda: lines[0]), open_bytes(path) as file:
        fallback = webencodings.Encoding(encoding, codecs.lookup(encoding))
        for part in webencodings.iter_decode(iter(partial(file.read, 2**16), b""), fallback, "strict")[0]:
            text = line_ends.decode(part)
            if "\0" in text:
                line = lines[0] + text.count("\n", 0, text.index("\0")) + 1
                raise DiscotoolError(
                    f"{path}, line {line}: this is not plain text. "
                    "Save the file as UTF-8 text, or name its encoding (--encoding)."
                )
            lines[0] += text.count("\n")
            yield text
        yield line_ends.decode("", final=True)


def read_text(path: Path, encoding: str = "utf-8") -> str:
    return "".join(_iter_text(path, encoding))


def iter_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Only LF and CR end a line: U+2028, U+0085 and form feeds are text."""
    rest = ""
    for part in _iter_text(path, encoding):
        *lines, rest = (rest + part).split("\n")
        yield from lines
    if rest:
        yield rest


def read_lines(path: Path, encoding: str = "utf-8") -> list[str]:
    return list(iter_lines(path, encoding))


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    with draft_of(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        yield file


def write_bytes(path: Path, data: bytes) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(data)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Writing goes to a temporary name, so that a failure leaves an earlier file whole."""
    draft = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DiscotoolError(f"{path} cannot be written: {error.strerror}.") from error
