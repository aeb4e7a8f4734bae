"""Writes tables as xlsx or CSV, in such a way that a spreadsheet never runs text as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.formats.atomic_write import write_bytes
from discotool.formats.files import UNWRITABLE
from discotool.formats.limits import ROWS

Rows = Iterable[Sequence[str | float]]

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_LONGEST_CELL = 32_767


def write_table(path: Path, rows: Rows) -> None:
    write_bytes(path, table_bytes(path, rows))


def table_bytes(path: Path, rows: Rows) -> bytes:
    """Returns the table as CSV or xlsx, according to `path`'s suffix. The first row is the header."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise DiscotoolError(f"A table is saved as .csv or .xlsx, and {path.name} is neither.")
    if path.suffix.lower() == ".xlsx":
        return workbook({"Table": rows})
    text = io.StringIO()
    csv.writer(text).writerows(
        [_in_csv(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without the BOM, Excel reads the file in the computer's old code page.
    return text.getvalue().encode("utf-8-sig")


def _in_csv(cell: str) -> str:
    """Makes a cell safe for CSV: no NUL, at which many readers stop, and no text read as a formula."""
    cell = cell.replace("\0", " ")
    return f"'{cell}" if _FORMULA.match(cell) else cell


def workbook(sheets: Mapping[str, Rows]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book, data = Workbook(write_only=True), io.BytesIO()
    try:
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.freeze_panes = "A2"
            for number, row in enumerate(rows, start=1):
                if number > ROWS or any(len(str(cell)) > _LONGEST_CELL for cell in row):
                    raise DiscotoolError(
                        f"Row {number:,} does not fit in an xlsx file: there are too many rows, or a cell "
                        "is too long. Choose another format."
                    )
                cells = [
                    WriteOnlyCell(sheet, UNWRITABLE.sub(" ", c) if isinstance(c, str) else c) for c in row
                ]
                for cell in cells:
                    cell.data_type = "s" if isinstance(cell.value, str) else cell.data_type
                sheet.append(cells)
    finally:
        # Also after a failure, since this is what removes the sheets' temporary files.
        book.save(data)
    return data.getvalue()
