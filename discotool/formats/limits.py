"""Size limits on input, set well above real use. docs/formats.md lists them."""

import gzip
from pathlib import Path
from zipfile import ZipFile

from discotool.corpus.disk.sharing import noticing_use
from discotool.corpus.errors import DiscotoolError

_MB = 10**6
# For a file that is read line by line, a file that is read whole, and one document, which every edit reads.
STREAMED, WHOLE, ONE_TEXT = 1000 * _MB, 300 * _MB, 10 * _MB
# In characters. Aligning two sentences takes memory in proportion to the product of their lengths.
LINE, PAIRED_SENTENCE = 1_000_000, 20_000
ROWS = 1_048_576
# Text compresses to about a tenth of its size, and a sheet of short cells to a fiftieth.
_UNPACKS_TO, _ALWAYS_UNPACKED = 200, 20 * _MB


def require_size(path: Path, most: int = STREAMED) -> None:
    """Refuses a file larger than `most`. Compressed files, including Word and Excel, count as unpacked."""
    size = path.stat().st_size
    if size > most:
        raise DiscotoolError(
            f"{path} has {size / _MB:,.0f} MB, and the limit for such a file is {most // _MB:,} MB. Split it."
        )
    allowed = min(most, max(_ALWAYS_UNPACKED, _UNPACKS_TO * size))
    with noticing_use(path):
        is_too_large = _unpacks_past(path, allowed)
    if is_too_large:
        raise DiscotoolError(
            f"{path} unpacks to more than {allowed // _MB:,} MB, the limit for such a file of its size. If "
            "it really is text, save it uncompressed, in several parts if necessary."
        )


def too_long(where: str, most: int) -> DiscotoolError:
    return DiscotoolError(
        f"{where} is longer than the limit of {most:,} characters. Check that the file has line ends."
    )


def _unpacks_past(path: Path, allowed: int) -> bool:
    if path.suffix.lower() == ".gz":
        with gzip.open(path) as file:
            return file.seek(allowed + 1) > allowed
    if path.suffix.lower() in (".xlsx", ".docx", ".zip"):
        # Reading stops at the size that an entry states.
        with ZipFile(path) as archive:
            return sum(entry.file_size for entry in archive.infolist()) > allowed
    return False
