"""Reading and writing text files."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import webencodings

from discotool.corpus.errors import DiscotoolError


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Words the failures of reading `path` as text."""
    try:
        yield
    except OSError as error:
        raise DiscotoolError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise DiscotoolError(
            f"{path}, line {line}: this is not {error.encoding.upper()} text. "
            "Save the file as UTF-8, or name its encoding (--encoding)."
        ) from error
    except LookupError as error:
        raise DiscotoolError(f"{path} cannot be read: {error}. Try utf-8, cp1254 or gb18030.") from error


def decode(data: bytes, encoding: str) -> tuple[str, str]:
    """The text and its codec. A BOM overrides `encoding` and is dropped."""
    text, used = webencodings.decode(data, webencodings.Encoding(encoding, codecs.lookup(encoding)), "strict")
    return text, used.codec_info.name


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """The file's text with LF line ends."""
    with decoding(path):
        text, _ = decode(path.read_bytes(), encoding)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise DiscotoolError(
            f"{path}, line {line}: this is not plain text. "
            "Save the file as UTF-8 text, or name its encoding (--encoding)."
        )
    return io.StringIO(text, newline=None).read()


def read_lines(path: Path, encoding: str = "utf-8") -> list[str]:
    """Only LF and CR end a line: U+2028, U+0085 and form feeds are text."""
    text = read_text(path, encoding)
    return text.removesuffix("\n").split("\n") if text else []


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    with _draft_of(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        yield file


def write_bytes(path: Path, data: bytes) -> None:
    with _draft_of(path) as draft:
        draft.write_bytes(data)


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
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
