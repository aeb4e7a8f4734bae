"""Takes from a release's JSON lines what its DISRPT and PDTB files do not say about who labelled them.

Releases by earlier versions of discotool have no marks but the status lines of the `.conllu`.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from discotool.corpus.disk.paths import in_order
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.publishing import Provenance, PublishedRelation
from discotool.corpus.relations.coverage import cut_as_reviewed, status_at
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.text.letters import Respelling, letters
from discotool.corpus.text.notes import Note
from discotool.corpus.text.spans import Piece, Span, overlaps
from discotool.formats import limits
from discotool.formats.files import iter_decoded

_ROLES = "signal", "arg1", "arg2"


@dataclass(frozen=True, kw_only=True)
class _Released:
    name: str
    language: str
    text: str
    sentences: dict[Piece, Provenance]
    relations: list[PublishedRelation]

    @property
    def labelled_text(self) -> str:
        """The text with spaces for the sentences that the DISRPT files lack."""
        characters = list(self.text)
        for (start, end), provenance in self.sentences.items():
            if not provenance.is_labelled:
                characters[start:end] = " " * (end - start)
        return "".join(characters)


class _Release:
    def __init__(self, folder: Path) -> None:
        # A pattern would ignore case on Windows alone.
        paths = in_order(path for path in folder.glob("jsonl/*") if path.suffix == ".jsonl")
        self.texts = [text for path in paths for text in _read(path)]
        self.has_recipe = any(path.name.endswith(".recipe.json") for path in folder.iterdir())

    def find(self, document: Document) -> tuple[_Released, Respelling] | None:
        """Returns the document as it was released, and the way from those offsets to its own."""
        alike = self._by_letters.get(letters(document.text))
        if not alike:
            return None
        released, text = max(
            alike, key=lambda found: (found[0].name == document.name, found[0].language == document.language)
        )
        return released, Respelling(text, document.text)

    @cached_property
    def _by_letters(self) -> dict[str, list[tuple[_Released, str]]]:
        found = defaultdict(list)
        for released in self.texts:
            for text in dict.fromkeys((released.text, released.labelled_text)):
                found[letters(text)].append((released, text))
        return found


class Releases:
    """The releases that the files of one import lie in. Each is read once."""

    def __init__(self, warnings: list[str]) -> None:
        self._warnings = warnings
        self._read: dict[Path, _Release] = {}

    def restored(self, document: Document, path: Path) -> Document:
        """Returns the document, which was read from `path`, with what the release around it says."""
        is_complete = document.reviews is not None and (document.origin == "pdtb" or not document.suggestions)
        if is_complete or not (folder := _release_around(path)):
            return document
        if folder not in self._read:
            self._read[folder] = _Release(folder)
        release = self._read[folder]
        if found := release.find(document):
            released, moved = found
            if document.reviews is None:
                document = _with_reviews(document, released, moved, has_recipe=release.has_recipe)
            return _with_origins(document, released, moved)
        namesakes = (released for released in release.texts if released.name == document.name)
        statuses = {status for released in namesakes for status in released.sentences.values()}
        if document.reviews is None and statuses & {Provenance.MODEL, Provenance.BULK_ACCEPTED}:
            about = (
                f"{path} has another text for {document.name} than the release around it, so it is not known "
                "which of its labels people checked. All were taken as suggestions."
            )
            self._warnings.append(Note(about, "not as released", document.name))
            return document.as_suggestions()
        return document


def _release_around(path: Path) -> Path | None:
    parts = (folder for folder in path.resolve().parents if folder.name in ("pdtb", "disrpt"))
    return next((part.parent for part in parts if (part.parent / "SHA256SUMS").is_file()), None)


def _with_reviews(
    document: Document, released: _Released, moved: Respelling, *, has_recipe: bool
) -> Document:
    covers = document.covers or Covers.ALTLEX
    if document.origin == "pdtb":
        # The JSON lines do not say what a review looked for.
        has_gaps = any(not (label.relation.signal or label.by_model) for label in released.relations)
        covers = Covers.ALL if has_gaps else Covers.ALTLEX
    reviews, left_out = [], []
    for extent, provenance in released.sentences.items():
        for start, end in moved.span((extent,)):
            status = provenance.status
            if provenance == Provenance.LEFT_OUT and has_recipe:
                left_out.append((start, end))
            elif provenance == Provenance.LEFT_OUT:
                status = Status.DISCARDED
            reviews.append(Review(start, end, status, covers if status == Status.REVIEWED else Covers.ALTLEX))
    document = replace(document, reviews=reviews, left_out=tuple(left_out))
    if document.origin == "pdtb":
        document.sentences = cut_as_reviewed(document.sentences, reviews)
    return document


def _with_origins(document: Document, released: _Released, moved: Respelling) -> Document:
    """Sorts the labels. In an unreviewed sentence, only those that the release gives a person are theirs."""
    places: dict[bool, list[Relation]] = {True: [], False: []}
    for published in released.relations:
        places[published.by_model].append(published.relation.with_spans_moved(moved.span))
    guessed = {extent for extent, provenance in released.sentences.items() if provenance == Provenance.MODEL}

    def is_among(relation: Relation, others: list[Relation]) -> bool:
        # Spans need only overlap, since DISRPT files round them to tokens.
        if relation.signal:
            return any(overlaps(other.signal, relation.signal) for other in others)
        return any(
            not other.signal and all(map(overlaps, other.arguments, relation.arguments)) for other in others
        )

    def is_models(relation: Relation) -> bool:
        is_unread = bool(guessed) and status_at(relation, document.reviews or ()) == Status.UNSEEN
        return (is_unread or is_among(relation, places[True])) and not is_among(relation, places[False])

    return document.sorted_by(document.labels, is_models)


def _read(path: Path) -> Iterator[_Released]:
    def span(pieces: list[list[int]]) -> Span:
        return tuple((int(start), int(end)) for start, end in pieces)

    for number, line in enumerate("".join(iter_decoded(path, "utf-8", limits.STREAMED)).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            text = str(record["text"])
            sentences = {
                (int(row["start"]), int(row["end"])): Provenance(row["status"]) for row in record["sentences"]
            }
            if not all(0 <= start <= end <= len(text) for start, end in sentences):
                raise ValueError(line)
            relations = []
            for row in record["relations"]:
                signal, arg1, arg2 = (span(row[role]) for role in _ROLES)
                relations.append(
                    PublishedRelation(Relation(None, signal, (), arg1, arg2), bool(row["by_model"]))
                )
            name, language = record["name"], record["language"]
        except (KeyError, TypeError, ValueError):
            raise DiscotoolError(
                f"{path}, line {number} is damaged, so it is not known which of the release's labels people "
                "checked. Get the release again."
            ) from None
        yield _Released(name=name, language=language, text=text, sentences=sentences, relations=relations)
