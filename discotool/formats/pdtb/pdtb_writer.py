"""Writes a document as PDTB Annotator files. What was imported and not edited comes out byte for byte."""

import io
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from javaproperties import PropertiesFile

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.coverage import status_at
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Review, Status
from discotool.corpus.team.text_merging import differences
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.spans import Span
from discotool.formats.files import decode
from discotool.formats.pdtb import ANNOTATION_FOLDERS, COMMENT_FOLDERS, marks
from discotool.formats.pdtb import pdtb_records as records
from discotool.formats.pdtb.pdtb_records import Offsets
from discotool.formats.pdtb.spellings import Spellings


@dataclass(frozen=True)
class Original:
    """A text's files as they were imported, by their path in the corpus."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    encoding: str = "utf-8"
    # The numbers of lines that were not imported as relations, and are written back unchanged.
    left_out: frozenset[int] = frozenset()

    def path_under(self, *folders: str) -> str | None:
        return next((path for path in self.files if path.partition("/")[0].lower() in folders), None)

    def data_under(self, *folders: str) -> bytes:
        return self.files.get(self.path_under(*folders) or "", b"")

    @property
    def text(self) -> str:
        return io.StringIO(self.data_under("raw").decode(self.encoding), newline=None).read()

    def without_comments(self) -> "Original":
        path = self.path_under(*COMMENT_FOLDERS)
        return replace(self, files={name: data for name, data in self.files.items() if name != path})

    @property
    def name(self) -> str:
        """The text's path below raw/."""
        return (self.path_under("raw") or "").partition("/")[2]


@dataclass(frozen=True, kw_only=True)
class Origins:
    """Who labelled a text."""

    # One for each sentence.
    reviews: Sequence[Review]
    left_out: Span
    # The relations that are a model's, without their `source_line`.
    suggestions: frozenset[Relation]
    # Whether the text gets a status file even if none of its records is a model's.
    needs_file: bool


class _Marker:
    """Keeps each record's provenance true."""

    def __init__(self, origins: Origins) -> None:
        self._origins = origins
        self.has_marked = False
        # The checksums of a model's records that were imported without a mark, and stay as they came.
        self.unmarked: set[str] = set()

    def marked(
        self, fields: list[str], relation: Relation, imported: Sequence[str] | None = None
    ) -> list[str]:
        is_unchanged = fields == imported
        provenance = fields[records.PROVENANCE]
        suggestions = self._origins.suggestions
        if suggestions and replace(relation, source_line=None) in suggestions:
            if is_unchanged and not marks.has_mark(fields):
                self.unmarked.add(marks.checksum(fields))
            else:
                provenance = marks.model_mark(fields)
        elif relation.guessed_arguments:
            provenance = marks.arguments_mark(fields, is_bulk=self._is_bulk(relation))
        elif imported is None or _may_set_provenance(fields, is_unchanged=is_unchanged):
            provenance = marks.BULK_ACCEPTED if self._is_bulk(relation) else records.DEFAULT_PROVENANCE
        result = list(fields)
        result[records.PROVENANCE] = provenance
        self.has_marked |= marks.has_mark(result)
        return result

    def _is_bulk(self, relation: Relation) -> bool:
        return status_at(relation, self._origins.reviews) == Status.BULK_ACCEPTED


def _may_set_provenance(fields: Sequence[str], *, is_unchanged: bool) -> bool:
    """Whether an export may set the provenance of a person's imported record.

    It may if the provenance is discotool's, unless it is an outdated mark on a record that stays as it came.
    """
    if is_unchanged:
        return (
            marks.is_by_model(fields) or marks.is_bulk_accepted(fields) or marks.has_guessed_arguments(fields)
        )
    return marks.has_mark(fields)


class _Text:
    """A file's decoded text, which can be written back with its original encoding and line ends."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self._data = data
        self.text, self._codec = decode(data, encoding)
        self.line_end = next(iter(re.findall(r"\r\n|\r|\n", self.text)), "\n")

    def changed_to(self, text: str) -> bytes:
        if text == self.text:
            return self._data
        return self._data.removesuffix(self.text.encode(self._codec)) + text.encode(self._codec)


def files(
    name: str,
    text: str,
    relations: Sequence[Relation],
    original: Original,
    spellings: Spellings,
    origins: Origins,
) -> dict[str, bytes]:
    """Returns the content of each file, by path.

    A relation with a `source_line` replaces that line of `original`.
    """
    raw = original.data_under("raw")
    decoded, old_text = raw.decode(original.encoding), original.text
    annotations = _Text(original.data_under(*ANNOTATION_FOLDERS), original.encoding)
    comments = _Text(original.data_under(*COMMENT_FOLDERS), original.encoding)
    notes = PropertiesFile.loads(comments.text)
    marker = _Marker(origins)
    lines = _lines(annotations, old_text, text, relations, notes, spellings, original.left_out, marker)
    try:
        if old_text != text:
            raw = text.replace("\n", "\r\n" if "\r\n" in decoded else "\n").encode(original.encoding)
        result = {f"raw/{name}": raw}
        if lines or original.path_under(*ANNOTATION_FOLDERS) or not original.files:
            result[f"ann/{name}"] = annotations.changed_to("".join(lines))
    except UnicodeEncodeError as error:
        raise DiscotoolError(
            f"{name} was imported as {original.encoding} and must be exported in that encoding, which "
            f"cannot hold “{error.object[error.start]}”."
        ) from error
    comment_path = original.path_under(*COMMENT_FOLDERS)
    if notes or comment_path:
        path = comment_path if comment_path and name == original.name else f"comment/{name}"
        result[path] = comments.changed_to(notes.dumps())
    if origins.needs_file or marker.has_marked or marker.unmarked:
        statuses = marks.Statuses(
            reviews=list(origins.reviews), left_out=origins.left_out, suggestions=marker.unmarked
        )
        result[f"{marks.FOLDER}/{name}"] = marks.written(statuses, text)
    return result


def records_in(files: Mapping[str, bytes], encoding: str) -> list[list[str]]:
    """Returns the fields of each record in a text's `files`."""
    text, _ = decode(Original(files).data_under(*ANNOTATION_FOLDERS), encoding)
    return [line.split("|") for line in re.split(r"[\r\n]", text) if records.is_record(line)]


def _lines(
    annotations: _Text,
    old_text: str,
    text: str,
    relations: Sequence[Relation],
    notes: PropertiesFile,
    spellings: Spellings,
    left_out: frozenset[int],
    marker: _Marker,
) -> list[str]:
    """Returns the lines of the annotation file, and updates `notes` in place to match."""
    old, new = Offsets(old_text), Offsets(text)
    by_line = {relation.source_line: relation for relation in relations}
    loose = [relation for relation in relations if relation.source_line is None]
    lines: list[str] = []
    old_keys: set[str] = set()
    written: list[tuple[str, str]] = []
    corrections = _corrections(old_text, text)
    for number, line in enumerate(io.StringIO(annotations.text, newline=""), start=1):
        record = line.rstrip("\r\n")
        fields = record.split("|")
        if records.is_record(record) and (records.is_rejected(fields) or number in left_out):
            fields = _moved(fields, corrections, old, new)
        elif records.is_record(record) and any(map(str.strip, fields)):
            old_keys.add(records.comment_key(fields))
            relation = by_line.get(number) or _take_same(records.read_record(fields, old, spellings), loose)
            if relation is None:
                continue
            fields = marker.marked(
                records.patched_record(fields, old, relation, new, spellings), relation, fields
            )
            written.append((records.comment_key(fields), relation.note))
        lines.append("|".join(fields) + line[len(record) :])
    if loose and lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += annotations.line_end
    for relation in sorted(loose, key=lambda relation: relation.anchor):
        fields = marker.marked(records.new_record(relation, new, spellings.write), relation)
        lines.append("|".join(fields) + annotations.line_end)
        written.append((records.comment_key(fields), relation.note))
    _update(notes, old_keys, written)
    return lines


def _take_same(record: Relation, loose: list[Relation]) -> Relation | None:
    """Removes and returns the relation in `loose` that equals `record`.

    This lets a relation from an earlier version of the file keep its line in this version.
    """
    same = next((relation for relation in loose if replace(relation, note="", unsure=False) == record), None)
    if same:
        loose.remove(same)
    return same


def _update(notes: PropertiesFile, old_keys: set[str], written: Sequence[tuple[str, str]]) -> None:
    wanted: dict[str, dict[str, None]] = {}
    for key, note in written:
        if note:
            # Records with the same type and spans share a key.
            wanted.setdefault(key, {})[note] = None
    for key in old_keys - set(wanted):
        if notes.get(key):
            del notes[key]
    for key, texts in wanted.items():
        if notes.get(key) != "\n".join(texts):
            notes[key] = "\n".join(texts)


def _corrections(old_text: str, text: str) -> list[Correction]:
    """Returns the corrections that turn `old_text` into `text`, the last one first."""
    return differences(old_text, text)[::-1] if old_text and old_text != text else []


def with_offsets_moved(lines: list[list[str]], old_text: str, text: str) -> list[list[str]]:
    """Moves the offsets in records, each a list of fields, from `old_text` to the corrected `text`."""
    corrections, old, new = _corrections(old_text, text), Offsets(old_text), Offsets(text)
    return [_moved(fields, corrections, old, new) for fields in lines]


def _moved(fields: list[str], corrections: Sequence[Correction], old: Offsets, new: Offsets) -> list[str]:
    """Moves a record's spans to follow text corrections.

    A rejected record is not stored as a relation, so its spans are not moved anywhere else.
    """
    if not corrections:
        return fields
    is_by_model = marks.is_by_model(fields)
    is_guessed = marks.has_guessed_arguments(fields)
    for index in records.SPANS.values():
        with suppress(ValueError):
            span = old.read(fields[index])
            for correction in corrections:
                span = correction.span(span)
            fields[index] = new.write(span)
    if is_by_model:
        fields[records.PROVENANCE] = marks.model_mark(fields)
    if is_guessed:
        fields[records.PROVENANCE] = marks.arguments_mark(fields, is_bulk=marks.is_bulk_accepted(fields))
    return fields
