"""Finds the texts that a project already has for an import, also in another version. It writes nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection, select

from discotool.corpus.relations.documents import Document
from discotool.corpus.team.text_merging import earlier_texts
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.known_lines import RUN, KnownLines
from discotool.corpus.text.letters import letters
from discotool.corpus.text.revisions import Comparison
from discotool.corpus.text.spans import Place
from discotool.store.core import tables as t
from discotool.store.core.database import Database
from discotool.store.core.rows import among, digest, visible
from discotool.store.documents import documents
from discotool.store.documents.former_texts import FormerTexts
from discotool.store.journal import journal

# In documents.
_BATCH, _MOST_COMPARED = 50, 3
# A document is compared with a file if this share of the shorter one is in clauses that both have, or if it
# has the same name and one of the two has fewer letters than this.
_LEAST_SHARE, _SHORT = 0.2, 500
# A break or a join changes the clauses beside it.
_NEARLY_ALL = 0.9
_CLAUSE_END = re.compile(r"[.,;:!?。，；：！？،؟।]")
# In letters. A shorter clause recurs by chance, and a longer one means that the text lacks punctuation.
_SHORTEST_CLAUSE, _LONGEST_CLAUSE = 6, 400


@dataclass(frozen=True, kw_only=True)
class Question:
    """Asks whether a file's words should replace a document's at one place."""

    document_id: int
    correction: Correction
    document: str = field(compare=False)
    here: str = field(compare=False)
    there: str = field(compare=False)


class Heading(NamedTuple):
    name: str
    language: str
    digest: str


class Lines(NamedTuple):
    """Where the lines of a plain text are in the project. The place of a new line is None."""

    texts: list[str]
    places: list[Place | None]
    # Whether it is made of stored documents, or is a part of them, so that only its new lines are news.
    is_known: bool


def present_texts(connection: Connection, languages: Collection[str]) -> dict[int, Heading]:
    c = t.documents.c
    query = select(c.id, c.name, c.language, c.digest).where(c.language.in_(languages), visible(t.documents))
    rows = connection.execute(query.order_by(c.id))
    return {row.id: Heading(row.name, row.language, row.digest) for row in rows}


def compared(connection: Connection, document_id: int, document: Document) -> Comparison:
    """Compares a stored document, as it is at this moment, with a file's."""
    text = documents.texts(connection, [document_id])[document_id]
    extents = documents.sentence_extents(connection, [document_id])[document_id]
    return Comparison(text, extents, document.text, tuple(sentence.extent for sentence in document.sentences))


class KnownTexts:
    def __init__(self, db: Database, languages: Collection[str], *, only_exact: bool = False) -> None:
        """With `only_exact`, a text that differs in any letter is another text."""
        self._db, self._only_exact = db, only_exact
        with db.read() as connection:
            self.present = present_texts(connection, languages)
            self._former = FormerTexts(connection)
        self._lines: dict[str, KnownLines] = {}
        self._clauses: dict[str, dict[int, int]] = {}
        self._sizes: dict[int, int] = {}
        self._asked: dict[Question, None] = {}
        # The documents for which a file has words that have since been corrected in the project.
        self.corrected: set[int] = set()
        # The documents of which a file has another version.
        self.revised: set[int] = set()

    @property
    def questions(self) -> list[Question]:
        """The questions so far, in the order of the documents and their texts."""
        return sorted(self._asked, key=lambda question: (question.document_id, question.correction.start))

    def same_text(
        self, document: Document, *, also_of: int | None = None, but: Collection[int] = ()
    ) -> int | None:
        """Returns a document with the same letters. The hidden ones of the import `also_of` count too."""
        c = t.documents.c
        same = (
            c.letters.in_([digest(letters(text)) for text in document.readings]),
            c.language == document.language,
        )
        seen = visible(t.documents) | (c.import_id == also_of)
        query = select(c.id).where(*same, seen, ~among(c.id, but))
        with self._db.read() as connection:
            return connection.scalar(query.order_by(c.digest != digest(document.text), c.id))

    def holders(self, document: Document) -> list[int]:
        """Returns the documents that hold a text which was broken or joined after its import."""
        if not any(map(self._former.has, document.readings)) or self.same_text(document):
            return []
        shared = self._shared(document.language, document.text)
        size = sum(map(len, _clauses(document.text)))
        # If a part was removed since, the import brings it back.
        return sorted(shared) if shared.total() >= _NEARLY_ALL * size else []

    def other_version(self, document: Document) -> int | None:
        """Returns the document that the file is a version of, and notes the questions that this raises."""
        if self._only_exact:
            return None
        for text in document.readings:
            if id_ := self._by_earlier_letters.get((document.language, hash(letters(text)))):
                self.corrected.add(id_)
                self.revised.add(id_)
                return id_
        for id_ in self._candidates(document):
            with self._db.read() as connection:
                comparison = compared(connection, id_, document)
            if comparison.has_same_letters or self._adds_other_documents(comparison, id_, document):
                continue
            if comparison.is_one_text(has_same_name=self.present[id_].name == document.name):
                self.revised.add(id_)
                self.ask(id_, comparison)
                return id_
        return None

    def lines(self, language: str) -> KnownLines:
        if language not in self._lines:
            earlier = {} if self._only_exact else self._history
            self._lines[language] = KnownLines(self._texts(language), earlier, only_exact=self._only_exact)
        return self._lines[language]

    def lines_of(self, document: Document) -> Lines:
        """Finds a text line by line, since it may be stored as several documents."""
        texts = [line for line in document.text.split("\n") if letters(line)]
        known = self.lines(document.language)
        known.start_anew()
        places = [found.place for found in known.find(("", line) for line in texts)]
        stored = list(filter(None, places))
        is_mostly_known = len(stored) >= max(RUN, 2 * len(texts) / 3)
        has_grown = not self._only_exact and is_mostly_known and known.are_whole_documents(stored)
        is_known = document.origin == "text" and bool(stored) and (len(stored) == len(texts) or has_grown)
        if is_known:
            for line, place in zip(texts, places, strict=True):
                self.ask_about_line(document.language, line, place)
        return Lines(texts, places, is_known)

    def ask_about_line(self, language: str, line: str, place: Place | None) -> None:
        if place and letters(stored := self.lines(language).text_at(place)) != letters(line):
            self.ask(place[0], Comparison.of_lines(stored, line), place[1])

    def ask(self, document_id: int, comparison: Comparison, offset: int = 0) -> None:
        """Notes a question for each difference, unless it is a correction that was made in the project."""
        for difference in comparison.differences:
            self.revised.add(document_id)
            if self._was_corrected(document_id, difference.sentence):
                self.corrected.add(document_id)
                continue
            found = difference.correction
            question = Question(
                document_id=document_id,
                correction=Correction(offset + found.start, found.old, found.new),
                document=self.present[document_id].name,
                here=difference.here,
                there=difference.there,
            )
            self._asked.setdefault(question)

    def _was_corrected(self, document_id: int, sentence: str) -> bool:
        """Whether the document had a sentence with these letters, and has it no more."""
        texts = map(letters, self._history.get(document_id, [""]))
        return sentence not in next(texts) and any(sentence in text for text in texts)

    @cached_property
    def _history(self) -> dict[int, list[str]]:
        """Each corrected document's text, and then its earlier texts as far as the history goes."""
        with self._db.read() as connection:
            made = {
                id_: steps for id_, steps in journal.corrections(connection).items() if id_ in self.present
            }
            texts = documents.texts(connection, made)
        return {id_: earlier_texts(texts[id_], steps) for id_, steps in made.items()}

    @cached_property
    def _by_earlier_letters(self) -> dict[tuple[str, int], int]:
        return {
            (self.present[id_].language, hash(letters(text))): id_
            for id_, texts in self._history.items()
            for text in texts[1:]
        }

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[int]]:
        found = defaultdict(list)
        for id_, heading in self.present.items():
            found[heading.name, heading.language].append(id_)
        return found

    def _candidates(self, document: Document) -> list[int]:
        """Returns the few documents that are worth comparing word by word, the likeliest first."""
        shared = self._shared(document.language, document.text)
        size = len(letters(document.text))
        found = [
            id_ for id_, count in shared.most_common() if count >= _LEAST_SHARE * min(size, self._sizes[id_])
        ]
        namesakes = self._by_name.get((document.name, document.language), [])
        found += [id_ for id_ in reversed(namesakes) if min(size, self._sizes[id_]) < _SHORT]
        return list(dict.fromkeys(found))[:_MOST_COMPARED]

    def _adds_other_documents(self, comparison: Comparison, document_id: int, document: Document) -> bool:
        """Whether what the file adds to a document is largely in others, so that it would be there twice."""
        added = "\n".join(document.text[slice(*addition.piece)] for addition in comparison.additions)
        shared = self._shared(document.language, added)
        del shared[document_id]
        return any(count >= max(_SHORT / RUN, self._sizes[id_] / 2) for id_, count in shared.items())

    def _shared(self, language: str, text: str) -> Counter[int]:
        """Counts, by document, the letters of the text's clauses that it has too."""
        if language not in self._clauses:
            self._clauses[language] = {}
            for id_, stored in self._texts(language):
                self._sizes[id_] = len(letters(stored))
                self._clauses[language].update(dict.fromkeys(map(hash, _clauses(stored)), id_))
        shared: Counter[int] = Counter()
        for clause in _clauses(text):
            if owner := self._clauses[language].get(hash(clause)):
                shared[owner] += len(clause)
        return shared

    def _texts(self, language: str) -> Iterator[tuple[int, str]]:
        ids = [id_ for id_, heading in self.present.items() if heading.language == language]
        for start in range(0, len(ids), _BATCH):
            with self._db.read() as connection:
                some = documents.texts(connection, ids[start : start + _BATCH])
            yield from sorted(some.items())


def _clauses(text: str) -> set[str]:
    clauses = _CLAUSE_END.split(letters(text))
    if max(map(len, clauses)) > _LONGEST_CLAUSE or not clauses[1:]:
        clauses += map(letters, text.split("\n"))
    return {clause for clause in clauses if len(clause) >= _SHORTEST_CLAUSE}
