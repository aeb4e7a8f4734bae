"""The marks that say who labelled each sentence of a DISRPT file. A file without any is people's work.

A `.conllu` has them in comments and in the last column. Programs take the last column of a `.tok` for the tag
and any comment for a new document, so a `.tok` has them in its unused sixth column.
"""

import re
from collections.abc import Iterable, Sequence

from discotool.corpus.publishing import Provenance
from discotool.corpus.relations.reviews import Covers

TOK_COLUMN = 5
# In a .tok, on the first word of a sentence, or of a document whose sentences are not told apart.
STATUS, DOCUMENT_STATUS = "Status", "DocStatus"
# In a sentence with the status “model”, on the first word of a connective that a person accepted.
BY_PERSON = "ConnBy=person"
# On the first word of a person's row in .rels that reaches into such a sentence. It names rows as `ROW` does.
PERSONS_ROW = "PersonRow"
# On the first word of a connective whose arguments a model guessed. Its value is as that of `ROW`.
GUESSED_ROW = "GuessedRow"
KEYS = STATUS, DOCUMENT_STATUS, BY_PERSON.partition("=")[0], PERSONS_ROW, GUESSED_ROW
EXPLICIT_ONLY = f"# covers = {Covers.EXPLICIT}"

_STATUSES = {str(status): status for status in Provenance if status.is_labelled}
_ANY = "|".join(_STATUSES)
_COMMENT = re.compile(rf"#\s*status\s*=\s*({_ANY})\s*")
_IN_COLUMN = re.compile(rf"(?:{STATUS}|{DOCUMENT_STATUS})=({_ANY})")


def comment(status: Provenance) -> str:
    return f"# status = {status}"


def is_comment(line: str) -> bool:
    return line == EXPLICIT_ONLY or bool(_COMMENT.fullmatch(line))


def on_word(line: str) -> list[str]:
    """Returns the values in the two columns of a word's line that may hold marks."""
    columns = line.split("\t")
    return [] if line.startswith("#") else [*columns[TOK_COLUMN].split("|"), *columns[-1].split("|")]


def status_in(lines: Sequence[str]) -> Provenance | None:
    """Returns the status that a sentence's comments or its first word state."""
    for line in lines:
        if found := _COMMENT.fullmatch(line):
            return _STATUSES[found[1]]
        if line.partition("\t")[0].isdigit():
            stated = filter(None, map(_IN_COLUMN.fullmatch, on_word(line)))
            return next((_STATUSES[found[1]] for found in stated), None)
    return None


def opens_sentence(line: str) -> bool:
    return STATUS in line and any(f"{STATUS}={status}" in on_word(line) for status in _STATUSES)


def named_rows(lines: Iterable[str], key: str) -> list[str]:
    """Returns the rows of .rels that the lines name under `key`."""
    values = (value.partition("=") for line in lines if key in line for value in on_word(line))
    return [row for name, _, rows in values if name == key for row in rows.split(";")]


def in_column(column: str, marks: Sequence[str] = ()) -> str:
    """Returns the sixth column with `marks` in the place of those that it had."""
    values = column.split("|")
    others = [value for value in values if value.partition("=")[0] not in KEYS]
    if others == values and not marks:
        return column
    return "|".join(value for value in (*others, *marks) if value != "_") or "_"
