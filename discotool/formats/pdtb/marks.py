"""Says who labelled a PDTB text: in each record's provenance, and in a file of its sentences' statuses.

The Annotator keeps a record's provenance when it saves. So a model's mark has a checksum of the record, and
a record that no longer fits it is the work of the person who changed it. Where a model only guessed the
arguments of a person's connective, the mark has a checksum of those alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import DEFAULT_FEATURES, Role
from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.text.spans import Span
from discotool.formats.files import read_lines
from discotool.formats.pdtb import pdtb_records as records

FOLDER = "status"
BULK_ACCEPTED = "BULK-ACCEPTED"

_MARK = re.compile(rf"{BULK_ACCEPTED}|MODEL-[0-9a-f]{{8}}|({BULK_ACCEPTED},)?MODEL-ARGS-[0-9a-f]{{8}}")
_HEADER = "# discotool: how far each sentence was reviewed"
_TEXT, _SUGGESTION, _LEFT_OUT = "text", "suggestion", "left out"
_NAMES = {status: str(status) for status in Status} | {Status.UNSEEN: "unreviewed"}
_STATUSES = {name: status for status, name in _NAMES.items()} | {_LEFT_OUT: Status.UNSEEN}


@dataclass(kw_only=True)
class Statuses:
    """What a status file says."""

    # One for each sentence. None if the text has changed since, so that their offsets mean nothing.
    reviews: list[Review] | None
    left_out: Span = ()
    # The checksums of a model's records that have no mark, since they are written as they were imported.
    suggestions: set[str] = field(default_factory=set)


def checksum(fields: Sequence[str]) -> str:
    """Returns a checksum of what a record says, which saving it unchanged in the Annotator keeps."""
    said = [fields[index] for index in (0, *records.SPANS.values(), *records.SENSES, *records.INSERTED)]
    for index, default in zip(records.FEATURES, DEFAULT_FEATURES, strict=True):
        said.append(fields[index] or default)
    return _crc("|".join(map(str.strip, said)))


def model_mark(fields: Sequence[str]) -> str:
    return f"MODEL-{checksum(fields)}"


def is_by_model(fields: Sequence[str]) -> bool:
    return has_mark(fields) and fields[records.PROVENANCE].strip() == model_mark(fields)


def arguments_mark(fields: Sequence[str], *, is_bulk: bool) -> str:
    """Returns the provenance of a person's connective that has a model's arguments."""
    arguments = "|".join(fields[records.SPANS[role]].strip() for role in (Role.ARG1, Role.ARG2))
    mark = f"MODEL-ARGS-{_crc(arguments)}"
    return f"{BULK_ACCEPTED},{mark}" if is_bulk else mark


def has_guessed_arguments(fields: Sequence[str]) -> bool:
    if not has_mark(fields):
        return False
    return fields[records.PROVENANCE].strip() == arguments_mark(fields, is_bulk=is_bulk_accepted(fields))


def is_bulk_accepted(fields: Sequence[str]) -> bool:
    return has_mark(fields) and fields[records.PROVENANCE].strip().startswith(BULK_ACCEPTED)


def has_mark(fields: Sequence[str]) -> bool:
    return bool(_MARK.fullmatch(fields[records.PROVENANCE].strip()))


def written(statuses: Statuses, text: str) -> bytes:
    return "".join(f"{line}\n" for line in _lines(statuses, text)).encode()


def _lines(statuses: Statuses, text: str) -> Iterator[str]:
    yield _HEADER
    yield f"{_TEXT}|{_crc(text)}"
    offsets = records.Offsets(text)
    left_out = set(statuses.left_out)
    for review in statuses.reviews or ():
        extent = review.start, review.end
        if extent in left_out:
            yield f"{offsets.write((extent,))}|{_LEFT_OUT}"
        elif review.status.curated:
            yield f"{offsets.write((extent,))}|{_NAMES[review.status]}|{review.covers}"
        else:
            yield f"{offsets.write((extent,))}|{_NAMES[review.status]}"
    yield from (f"{_SUGGESTION}|{record}" for record in sorted(statuses.suggestions))


def is_status_file(path: Path) -> bool:
    with path.open("rb") as file:
        return _HEADER.encode() in file.read(2 * len(_HEADER))


def read(path: Path, text: str) -> Statuses:
    offsets = records.Offsets(text)
    reviews, left_out, suggestions = [], [], set()
    fits_text = False
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        key, value, covers, *_ = *map(str.strip, line.split("|")), "", ""
        if key == _TEXT:
            fits_text = value == _crc(text)
        elif key == _SUGGESTION:
            suggestions.add(value)
        else:
            try:
                (extent,) = offsets.read(key)
                reviews.append(Review(*extent, _STATUSES[value], Covers(covers or Covers.ALTLEX)))
            except (KeyError, ValueError):
                raise DiscotoolError(
                    f"{path}, line {number}: expected a sentence and its status, as in 0..21|unreviewed."
                ) from None
            if value == _LEFT_OUT:
                left_out.append(extent)
    if not fits_text:
        return Statuses(reviews=None, suggestions=suggestions)
    return Statuses(reviews=reviews, left_out=tuple(sorted(left_out)), suggestions=suggestions)


def _crc(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
