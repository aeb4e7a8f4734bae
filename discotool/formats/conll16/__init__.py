"""The folders of the CoNLL 2016 shared task: relations.json, parses.json, and the texts in raw/."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.coverage import cut_as_reviewed
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.notes import Note, listed
from discotool.corpus.text.segmentation import cut_text
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import touches, trimmed
from discotool.formats import limits
from discotool.formats.conll16 import parses, raw, records, remainder, values
from discotool.formats.conll16.folders import RAW, RELATIONS, Folder
from discotool.formats.conll16.parses import Parse
from discotool.formats.conll16.raw import RawText
from discotool.formats.conll16.records import Origin, Record
from discotool.formats.conll16.remainder import Stated
from discotool.formats.files import bare_name, iter_lines


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One text, with what the folder's other files say about it."""

    raw: Path
    name: str
    # Known only of discotool's own exports.
    split: str | None
    parse: Parse | None
    # The name of the file of relations.
    source: str
    records: list[Record]
    # None unless these are the relations that discotool exported.
    stated: Stated | None


def list_entries(folder: Folder, language: str, scheme: Scheme, warnings: list[str]) -> list[Entry]:
    words = parses.read(folder.parses) if folder.parses else {}
    stated = remainder.read(folder.remainder) if folder.remainder else {}
    found = list(_records(folder.relations, words, scheme, language)) if folder.relations else []
    is_export = _is_export(folder, found)
    if is_export:
        # Decisions about imported suggestions go by line numbers, so these need some of their own.
        lines = count(max((record.relation.source_line or 0 for record in found), default=0) + 1)
        for doc_id, document in stated.items():
            for number, fields in enumerate(document.relations, start=1):
                where = f"{folder.remainder}, document {doc_id}, relation {number}"
                found.append(records.read(fields, words, scheme, language, where=where, line=next(lines)))
    elif stated:
        warnings.append(
            f"The statuses and relations in {folder.remainder} were left out, since they belong to the "
            f"{RELATIONS} that discotool wrote."
        )
    warnings += _notes(folder, words, found, scheme)

    places = {doc_id: str(folder.remainder) for doc_id in stated}
    places |= {doc_id: str(folder.parses) for doc_id in words}
    places |= {record.doc_id: record.where for record in reversed(found)}
    by_document = defaultdict(list)
    for record in found:
        by_document[record.doc_id].append(record)
    return [
        Entry(
            raw=path,
            name=(doc_id in stated and stated[doc_id].name) or doc_id,
            split=stated[doc_id].split if doc_id in stated else None,
            parse=words.get(doc_id),
            source=folder.relations.name if folder.relations else parses.NAME,
            records=by_document[doc_id],
            stated=stated.get(doc_id) if is_export else None,
        )
        for doc_id, path in _texts(folder, places).items()
    ]


def read(
    entry: Entry,
    language: str,
    warnings: list[str],
    *,
    encoding: str = "utf-8",
    tokenized: bool = False,
    force: bool = False,
) -> Document:
    given = raw.read(entry.raw, entry.parse, entry.records, warnings, encoding=encoding, force=force)
    sentences = _sentences(entry.parse, given, warnings) if entry.parse else []
    document = Document(
        entry.name,
        language,
        given.text,
        sentences or cut_text(given.text, language, tokenized=tokenized),
        source=entry.source,
        origin="conllu" if sentences else "pdtb",
    )
    if not document.sentences:
        raise DiscotoolError(f"{entry.raw} holds no text.")
    for record in entry.records:
        relation = record.relation.with_spans_moved(given.span)
        if record.is_parser_output or record.origin == Origin.MODEL:
            document.suggestions.append(replace(relation, guessed_arguments=False))
        else:
            document.relations.append(relation)
    if document.relations:
        document.covers = Covers.ALL

    if entry.stated:
        document.reviews = [
            Review(*given.piece((review.start, review.end)), review.status, review.covers)
            for review in entry.stated.reviews
        ]
        document.left_out = given.span(entry.stated.left_out)
        if not sentences:
            document.sentences = cut_as_reviewed(document.sentences, document.reviews)
    elif document.relations and any(record.origin for record in entry.records):
        document.reviews = _unreviewed(document.sentences, entry.records, given)
        about = (
            f"No {remainder.NAME} says which sentences of {entry.raw} were reviewed, so none counts as such."
        )
        warnings.append(Note(about, "no statuses", entry.name))
    return document


def _records(path: Path, words: Mapping[str, Parse], scheme: Scheme, language: str) -> Iterator[Record]:
    for number, line in enumerate(iter_lines(path, most=limits.WHOLE, stray_cr=False), start=1):
        if line.strip():
            fields = values.parsed(line, path, number)
            yield records.read(fields, words, scheme, language, where=f"{path}, line {number}", line=number)


def _is_export(folder: Folder, found: Sequence[Record]) -> bool:
    """Whether the relations are those that discotool wrote, and not what a parser has put in their place."""
    if not folder.relations or bare_name(folder.relations).name.lower() != RELATIONS:
        return False
    return not found or any(record.origin and not record.is_parser_output for record in found)


def _texts(folder: Folder, places: Mapping[str, str]) -> dict[str, Path]:
    """Returns the files of raw/ by their document's id. `places` says where each id is first used."""
    texts = {
        name if name in places else name.removesuffix(".txt"): path for name, path in folder.texts.items()
    }
    if len(texts) < len(folder.texts):
        texts = folder.texts
    for doc_id, where in places.items():
        if doc_id not in texts:
            raise DiscotoolError(
                f"{where}: the document “{doc_id}” has no text. Put it into {folder.root / RAW}."
            )
    return texts


def _notes(
    folder: Folder, words: Mapping[str, Parse], found: Sequence[Record], scheme: Scheme
) -> Iterator[str]:
    for record in found:
        yield from scheme.unknown(record.relation.senses, record.where)
    if folder.relations and not (found or folder.remainder):
        yield f"{folder.relations} holds no relation, so only the texts are read."
    if any(record.is_parser_output for record in found):
        yield (
            f"{folder.relations} gives tokens by their numbers, as a parser's output does. So its "
            "relations are read as suggestions."
        )
    if coarser := Counter(filter(None, (records.coarsened(record.relation) for record in found))):
        names = listed([f"{change} ({number:,})" for change, number in coarser.items()])
        yield f"The scheme divides some senses otherwise, so only their class is certain: {names}."
    if keys := sorted({key for record in found for key in record.unread_keys}):
        yield f"Left out of the relations in {folder.root}: {listed([f'“{key}”' for key in keys])}."
    if any(parse.has_syntax for parse in words.values()):
        yield f"Of {folder.parses}, the words and sentences are kept, but not their syntax."


def _sentences(parse: Parse, given: RawText, warnings: list[str]) -> list[Sentence]:
    sentences = []
    end = 0
    for words in parse.sentences:
        tokens = []
        for word in words:
            # After an abbreviation, a tokenizer may count one full stop twice.
            start, word_end = given.piece(word.piece)
            token = trimmed((max(start, end), word_end), given.text)
            if token[0] < token[1]:
                tokens.append(token)
                end = token[1]
        if tokens:
            sentences.append(Sentence(tokens[0][0], end, tuple(tokens)))
    if lost := len(parse.tokens) - sum(len(sentence.tokens) for sentence in sentences):
        about = (
            f"{parse.where}: {lost:,} of the words have no characters of their own, and were left out. An "
            "export numbers the later ones differently."
        )
        warnings.append(Note(about, "empty words", parse.where))
    return sentences


def _unreviewed(sentences: Sequence[Sentence], found: Sequence[Record], given: RawText) -> list[Review]:
    """Returns the statuses that the relations alone vouch for."""
    in_bulk = [
        given.piece(record.relation.anchor) for record in found if record.origin == Origin.BULK_ACCEPTED
    ]
    reviews = []
    for sentence in sentences:
        is_accepted = any(touches(sentence.extent, anchor) for anchor in in_bulk)
        status = Status.BULK_ACCEPTED if is_accepted else Status.UNSEEN
        reviews.append(Review(*sentence.extent, status, Covers.ALTLEX))
    return reviews
