"""Reading text files."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import webencodings

from discotool.corpus.errors import DiscotoolError
from discotool.formats import limits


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


def open_bytes(path: Path, most: int = limits.STREAMED) -> io.BufferedIOBase:
    limits.require_size(path, most)
    return path.open("rb") if bare_name(path) == path else gzip.open(path)


def _iter_text(path: Path, encoding: str, most: int) -> Iterator[str]:
    """The file's text in parts, with LF line ends."""
    line_ends, lines = io.IncrementalNewlineDecoder(None, translate=True), [0]
    with decoding(path, lambda: lines[0]), open_bytes(path, most) as file:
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
    """For a file that is one document."""
    return "".join(_iter_text(path, encoding, limits.ONE_TEXT))


def iter_lines(path: Path, encoding: str = "utf-8", most: int = limits.STREAMED) -> Iterator[str]:
    """Only LF and CR end a line: U+2028, U+0085 and form feeds are text."""
    rest, number = "", 1
    for part in _iter_text(path, encoding, most):
        *lines, rest = (rest + part).split("\n")
        # A part is far shorter than the limit, so only its first line can be too long.
        if len(lines[0] if lines else rest) > limits.LINE:
            raise limits.too_long(f"{path}, line {number}", limits.LINE)
        number += len(lines)
        yield from lines
    if rest:
        yield rest


def read_lines(path: Path, encoding: str = "utf-8") -> list[str]:
    return list(iter_lines(path, encoding, limits.WHOLE))
