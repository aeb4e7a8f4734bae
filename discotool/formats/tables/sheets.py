"""Reads the rows of a table: TSV, CSV, xlsx, or text separated by `|||`."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.formats.archives import DAMAGE
from discotool.formats.files import bare_name, decoding, iter_lines, open_bytes
from discotool.formats.limits import ROWS

# The number of the row's first line, and the row's cells.
SheetRow = tuple[int, list[str]]

BARS = "|||"
_SAMPLE = 200
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?')
_FIELD = re.compile(r'"((?:[^"]|"")*)"(?=\t|\Z)|[^\t]+')
# Excel writes a CR in a cell as _x000D_.
_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-Fa-f]_")


@dataclass(frozen=True)
class Sheet:
    # Empty unless the workbook has several sheets.
    name: str
    rows: Callable[[], Iterator[SheetRow]]
    hidden: bool = False


def read_sheets(path: Path, encoding: str = "utf-8") -> list[Sheet]:
    if path.suffix.lower() == ".xlsx":
        return _workbook_sheets(path)
    return [Sheet("", partial(_text_rows, path, encoding))]


def _text_rows(path: Path, encoding: str) -> Iterator[SheetRow]:
    sample = list(islice(iter_lines(path, encoding), _SAMPLE))
    separator = _separator(sample, path)
    lines = iter_lines(path, encoding)
    is_csv = bare_name(path).suffix.lower() == ".csv"
    if separator == BARS or (separator == "\t" and not is_csv and not _is_quoted(iter_lines(path, encoding))):
        return enumerate((line.split(separator) for line in lines), start=1)
    return _csv_rows(lines, separator, path)


def _separator(sample: list[str], path: Path) -> str:
    """Returns the separator that divides the most lines into the same number of cells."""
    filled = list(filter(str.strip, sample))
    if filled and (stated := _SEPARATOR_LINE.fullmatch(filled[0])):
        return stated[1]
    for sure in (BARS, "\t"):
        if 2 * sum(sure in line for line in filled) >= len(filled) > 0:
            return sure

    def evenness(separator: str) -> int:
        # Lines are shortened, since csv refuses very long cells. The real read reports those with a line
        # number.
        widths = list(map(len, csv.reader((line[:600] for line in filled), delimiter=separator)))
        width, count = max(Counter(w for w in widths if w > 1).items(), key=itemgetter(1), default=(0, 0))
        # Title lines at the top are allowed. Below them, a comma in only some sentences does not make a
        # table.
        return count if count and 3 * count >= 2 * (len(widths) - widths.index(width)) else 0

    best = max("\t;,|", key=evenness)
    if not filled:
        raise DiscotoolError(f"{path} holds no text.")
    if 3 * evenness(best) < len(filled):
        raise DiscotoolError(
            f"{path} is not a table: no tab, semicolon, comma or ||| divides its lines into the same "
            "columns. If it holds only one language, give the file with its translation too."
        )
    return best


def _is_quoted(lines: Iterable[str]) -> bool:
    """Whether the lines are quoted as a spreadsheet would quote them.

    That means either all text cells or only those that need it, with inner quotes doubled.
    """
    record, needless, bare = "", False, False
    for line in lines:
        record += line
        if record.count('"') % 2:
            record += "\n"
            if record.count("\n") > 20:
                return False
            continue
        for cell in _FIELD.finditer(record):
            if cell[1] is None and '"' in cell[0]:
                return False
            bare = bare or (cell[1] is None and not cell[0].isdigit())
            needless = needless or (cell[1] is not None and set(cell[1]).isdisjoint('"\t\n,;'))
        record = ""
    return not record and not (needless and bare)


def _csv_rows(lines: Iterable[str], separator: str, path: Path) -> Iterator[SheetRow]:
    reader, number = csv.reader((line + "\n" for line in lines), delimiter=separator, strict=True), 1
    try:
        for cells in reader:
            if not (number == 1 and _SEPARATOR_LINE.fullmatch(separator.join(cells))):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise DiscotoolError(
            f"{path}, line {number}: a quoted cell is not closed properly ({error}). "
            "Inside quotes, a quote must be doubled."
        ) from error


def _workbook_sheets(path: Path) -> list[Sheet]:
    from openpyxl import load_workbook

    # From memory, so that the file is not held open while its rows wait to be read.
    with _as_workbook(path), decoding(path), open_bytes(path) as file:
        sheets = load_workbook(io.BytesIO(file.read()), read_only=True, data_only=True).worksheets
    return [
        Sheet(
            worksheet.title if sheets[1:] else "",
            partial(_sheet_rows, path, worksheet),
            worksheet.sheet_state != "visible",
        )
        for worksheet in sheets
    ]


def _sheet_rows(path: Path, sheet: Any) -> Iterator[SheetRow]:
    with _as_workbook(path):
        # Not every program states a sheet's size, or states it rightly.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
            if number > ROWS:
                raise DiscotoolError(f"{path} has more rows than the limit of {ROWS:,}.")
            yield number, ["" if cell is None else _ESCAPED_CONTROL.sub("\n", str(cell)) for cell in cells]


@contextmanager
def _as_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, LookupError, TypeError, SyntaxError) as error:
        raise DiscotoolError(f"{path} is not an Excel workbook, or it is damaged.") from error
