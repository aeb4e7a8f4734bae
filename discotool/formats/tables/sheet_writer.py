"""Writes tables as xlsx or CSV, in such a way that a spreadsheet never runs text as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, TextIO

from discotool.corpus.errors import DiscotoolError
from discotool.formats.atomic_write import draft_of
from discotool.formats.files import UNWRITABLE
from discotool.formats.limits import ROWS

Rows = Iterable[Sequence[str | float]]

# Without it, Excel reads a CSV file in the computer's old code page.
BOM = "\ufeff"

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_LONGEST_CELL = 32_767


def write_table(path: Path, rows: Rows) -> None:
    with draft_of(path) as draft:
        write_draft(draft, rows)


def write_draft(draft: Path, rows: Rows) -> None:
    """Writes the table row by row, as CSV or xlsx according to the suffix. The first row is the header."""
    if draft.suffix.lower() == ".xlsx":
        write_workbook(draft, {"Table": rows})
    elif draft.suffix.lower() == ".csv":
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(BOM)
            _write_csv(file, rows)
    else:
        raise DiscotoolError(f"A table is saved as .csv or .xlsx, and {draft.name} is neither.")


def csv_text(rows: Rows) -> str:
    text = io.StringIO()
    _write_csv(text, rows)
    return text.getvalue()


def _write_csv(file: TextIO, rows: Rows) -> None:
    csv.writer(file).writerows(
        [_in_csv(cell) if cell and isinstance(cell, str) else cell for cell in row] for row in rows
    )


def _in_csv(cell: str) -> str:
    """Makes a cell safe for CSV: no NUL, at which many readers stop, and no text read as a formula."""
    cell = cell.replace("\0", " ")
    return f"'{cell}" if _FORMULA.match(cell) else cell


def write_workbook(target: Path | BinaryIO, sheets: Mapping[str, Rows]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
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
        book.save(target)
