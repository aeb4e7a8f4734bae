"""An experiment's table as CSV, xlsx, Markdown or LaTeX."""

from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.training.results import Results
from discotool.formats.atomic_write import replacing
from discotool.formats.tables.markdown import table
from discotool.formats.tables.sheet_writer import write_table

SUFFIXES = (".csv", ".xlsx", ".md", ".tex")


def check_name(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise DiscotoolError(f"Results are saved as {', '.join(SUFFIXES)}, and {path.name} is none of these.")


def write(path: Path, results: Results) -> None:
    check_name(path)
    if path.suffix.lower() in (".csv", ".xlsx"):
        records = results.records
        rows = (["" if cell is None else cell for cell in record.values()] for record in records)
        write_table(path, [list(records[0]), *rows])
        return
    with replacing(path) as file:
        file.write(markdown(results) if path.suffix.lower() == ".md" else _latex(results))


def markdown(results: Results) -> str:
    return f"{table(results.shown, _sides(results))}\n\n{results.caption}\n"


def _latex(results: Results) -> str:
    from tabulate import tabulate

    header, *rows = results.shown
    body = tabulate(rows, header, "latex_booktabs", disable_numparse=True, colalign=_sides(results))
    body = body.replace("±", r"$\pm$")
    return f"% {' '.join(results.caption.split())}\n% Needs \\usepackage{{booktabs}}.\n{body}\n"


def _sides(results: Results) -> list[str]:
    return ["left" if isinstance(cell, str) else "right" for cell in results.rows[0]]
