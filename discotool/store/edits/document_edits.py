"""Changes to whole documents, all through the edit log."""

import time
from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from sqlalchemy import select

from discotool.corpus.relations.documents import ORIGINS, Document
from discotool.corpus.text.letters import Respelling
from discotool.corpus.text.notes import Note
from discotool.corpus.text.segmentation import cut_text, cut_words, looks_tokenized
from discotool.corpus.text.sentences import Cue, Sentence
from discotool.corpus.text.spans import Piece, Place, split_tokens, token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Fields,
    among,
    insert_rows,
    inserted,
    pair_fields,
    rows_at,
    sentences_at,
    visible,
)
from discotool.store.documents import documents
from discotool.store.edits import audits
from discotool.store.edits.recutting import Recut
from discotool.store.pairs import deriving
from discotool.store.pairs.audits import audited_pairs
from discotool.store.pairs.loading import extent_in, pairs_of_document


class DocumentEdit(Recut):
    def describe(self, fields: Mapping[int, Fields]) -> None:
        """Gives each document its new name, split or metadata."""
        self.update_all(t.documents, fields)

    def set_split(self, ids: Iterable[int], split: str) -> list[int]:
        """Moves the documents and their translations to a split. Returns the documents that moved."""
        wanted = {id_ for family in documents.families_of(self.connection, ids) for id_ in family}
        return sorted(self.update_all(t.documents, {id_: {"split": split} for id_ in wanted}))

    def set_language(self, document_id: int, language: str) -> list[Place]:
        """Changes the language.

        A plain text that nobody has worked on is split again by that language's rules.
        """
        row = self.connection.execute(select(t.documents).filter_by(id=document_id)).one()
        if not self.update_all(t.documents, {document_id: {"language": language}}):
            return []
        place = document_id, 0, len(row.text)
        if row.origin == "text" and not self._has_work(place) and not looks_tokenized(row.text):
            old = sentences_at(self.connection, place)
            new = cut_text(row.text, language)
            if any(pair.target_id for pair in pairs_of_document(self.connection, document_id)):
                new = [replace(kept, tokens=cut_words(row.text, kept.extent, language)) for kept in old]
            if new != old:
                self.replace_sentences(place, new)
        return [place]

    def stored(self, document_id: int) -> Document:
        """Returns the document with its text, sentences and cues, but without annotations."""
        row = self.connection.execute(select(t.documents).filter_by(id=document_id)).one()
        place = document_id, 0, len(row.text)
        cues = [
            Cue(cue.start, cue.end, cue.shown, cue.hidden) for cue in rows_at(self.connection, t.cues, place)
        ]
        sentences = sentences_at(self.connection, place)
        return Document(row.name, row.language, row.text, sentences, cues=cues, origin=row.origin)

    def is_untouched(self, document_id: int) -> bool:
        """Whether nobody has decided anything in it, or has been handed it."""
        (place,) = documents.whole_documents(self.connection, [document_id])
        pairs = [row.id for row in pairs_of_document(self.connection, document_id)]
        return not (
            self._has_work(place)
            or rows_at(self.connection, t.decisions, place)
            or self.connection.scalar(select(t.assignments.c.id).filter_by(document_id=document_id))
            or self.connection.scalar(select(t.link_edits.c.id).where(among(t.link_edits.c.pair_id, pairs)))
        )

    def cut_anew(self, document_id: int, old: Document, new: Document) -> list[Place]:
        """Replaces the sentences and words of `old` with those of `new`, which must have the same letters."""
        if (new.text, new.sentences) == (old.text, old.sentences):
            return []
        if new.text != old.text:
            self.correct(document_id, Respelling(old.text, new.text))
        place = document_id, 0, len(new.text)
        self.replace_sentences(place, new.sentences)
        return [place]

    def remove(self, ids: Collection[int]) -> None:
        """Removes documents. If a translation stays, its sentences get rows of their own in the queue."""
        c = t.pairs.c
        with_them = among(c.source_id, ids) | among(c.target_id, ids)
        query = select(c.id, c.source_id, c.target_id).where(with_them, visible(t.pairs))
        rows = self.connection.execute(query).all()
        staying = {side for row in rows for side in (row.source_id, row.target_id) if side} - set(ids)
        before = {id_: pairs_of_document(self.connection, id_) for id_ in sorted(staying)}
        gone = {row.id for row in rows}
        self.hide(ids, gone)
        import_id = 0
        successors: dict[int, int] = {}
        for id_, pairs in before.items():
            extents = documents.sentence_extents(self.connection, [id_])[id_]
            kept = tuple(extent_in(row, id_) for row in pairs if row.id not in gone)
            shown = set(token_indices(kept, extents))
            lost = {extent_in(row, id_): row for row in pairs if row.id in gone}
            alone = [extents[n] for n in token_indices(tuple(lost), extents) if n not in shown]
            if not alone:
                continue
            if not import_id:
                import_id = inserted(self.connection, t.imports, {"paths": [], "touched": time.time()})
            is_stale = {extent: extent not in lost or lost[extent].stale for extent in alone}
            for extent, pair_id in zip(alone, self._add_one_sided(id_, import_id, is_stale), strict=True):
                if extent in lost:
                    successors[lost[extent].id] = pair_id
        if import_id:
            self.reveal(import_id)
            audits.carry_lists(self, successors)

    def _add_one_sided(
        self, document_id: int, import_id: int, is_stale: Mapping[Piece, bool]
    ) -> Sequence[int]:
        """Adds a row of the queue for each extent in `is_stale`, and returns the rows' ids."""
        c = t.pairs.c
        language = self.connection.execute(
            select(t.documents.c.language).filter_by(id=document_id)
        ).scalar_one()
        rows = [
            pair_fields([(document_id, language, extent)]) | {"import_id": import_id, "stale": stale}
            for extent, stale in is_stale.items()
        ]
        insert_rows(self.connection, t.pairs, rows)
        query = select(c.id).filter_by(source_id=document_id, import_id=import_id).order_by(c.id)
        ids = self.connection.scalars(query).all()
        deriving.refresh_pairs(self.connection, self.annotator, ids)
        return ids

    def hide_one_sided_twins(self, ids: Iterable[int]) -> None:
        """A sentence that now has a translation needs no row of its own in the queue."""
        twins: dict[int, int | None] = {}
        for id_ in ids:
            rows = pairs_of_document(self.connection, id_)
            paired = {extent_in(row, id_): row.id for row in rows if row.target_id}
            alone = sorted((extent_in(row, id_), row.id) for row in rows if not row.target_id)
            for number in token_indices(tuple(paired), [extent for extent, _ in alone]):
                extent, pair_id = alone[number]
                twins[pair_id] = paired.get(extent)
        # An audit counts words from the start of the row, so its row stays unless a pair has the same edges.
        staying = {id_ for id_ in audited_pairs(self.connection) if not twins.get(id_)}
        audits.carry_lists(self, {old: new for old, new in twins.items() if new})
        self.hide((), twins.keys() - staying)

    def break_sentences_at(self, document_id: int, offsets: Sequence[int]) -> list[Place]:
        """Starts a sentence at each of the sorted `offsets`. Returns the places of those that were cut."""
        places = []
        for start, end in documents.sentence_extents(self.connection, [document_id])[document_id]:
            if inside := offsets[bisect_right(offsets, start) : bisect_right(offsets, end - 1)]:
                places.append(place := (document_id, start, end))
                (sentence,) = sentences_at(self.connection, place)
                tokens = split_tokens(sentence.tokens, [((at, at),) for at in inside])
                groups = groupby(tokens, lambda token: bisect_right(offsets, token[0]))
                parts = [tuple(words) for _, words in groups]
                self.replace_sentences(place, [Sentence(part[0][0], part[-1][1], part) for part in parts])
        return places

    def take_fuller_text(self, document_id: int, document: Document) -> list[str]:
        """Takes a second file's spelling, sentences or timings, if it knows them better. Returns notes."""
        row = self.connection.execute(select(t.documents).filter_by(id=document_id)).one()
        if ORIGINS.index(document.origin) <= ORIGINS.index(row.origin):
            return []
        text = row.text
        is_handed_out = self.connection.scalar(select(t.assignments.c.id).filter_by(document_id=document_id))
        notes: list[str] = []
        before = self.count
        # A PDTB file counts offsets in its own spelling, and a .tok has only guessed spaces.
        if text != document.text and not is_handed_out and (document.origin == "pdtb" or row.origin == "tok"):
            self.correct(document_id, Respelling(text, document.text))
            text = document.text
        place = document_id, 0, len(text)
        moved = Respelling(document.text, text)
        if document.origin in ("tok", "conllu") and (row.origin == "tok" or not self._has_work(place)):
            sentences = [
                Sentence(tokens[0][0], tokens[-1][1], tokens, sentence.lines)
                for sentence in document.sentences
                if (tokens := moved.span(sentence.tokens))
            ]
            self.replace_sentences(place, sentences)
            notes.append(
                Note(f"{row.name} now has the words and sentences of {document.source}.", "recut", row.name)
            )
        cues = []
        for cue in document.cues:
            start, end = moved.piece((cue.start, cue.end))
            cues.append(vars(cue) | {"document_id": document_id, "start": start, "end": end})
        self.insert_all(t.cues, cues)
        if self.count > before:
            self.update(t.documents, document_id, {"origin": document.origin})
        return notes

    def _has_work(self, place: Place) -> bool:
        return any(rows_at(self.connection, table, place) for table in (t.relations, t.reviews))
