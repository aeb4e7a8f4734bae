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
from discotool.corpus.text.spans import Place, split_tokens, token_indices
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
from discotool.store.pairs import queue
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
                new = [replace(one, tokens=cut_words(row.text, one.extent, language)) for one in old]
            if new != old:
                self.replace_sentences(place, new)
        return [place]

    def stored(self, document_id: int) -> Document:
        """Its text, sentences and cues."""
        row = self.connection.execute(select(t.documents).filter_by(id=document_id)).one()
        place = document_id, 0, len(row.text)
        cues = [
            Cue(one.start, one.end, one.shown, one.hidden) for one in rows_at(self.connection, t.cues, place)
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
        own = among(c.source_id, ids) | among(c.target_id, ids)
        rows = self.connection.execute(
            select(c.id, c.source_id, c.target_id).where(own, visible(t.pairs))
        ).all()
        staying = {side for row in rows for side in row[1:] if side} - set(ids)
        before = {id_: pairs_of_document(self.connection, id_) for id_ in sorted(staying)}
        gone = {row.id for row in rows}
        self.hide(ids, gone)
        home, successors = 0, dict[int, int]()
        for id_, pairs in before.items():
            extents = documents.sentence_extents(self.connection, [id_])[id_]
            shown = set(
                token_indices(tuple(extent_in(row, id_) for row in pairs if row.id not in gone), extents)
            )
            lost = {extent_in(row, id_): row for row in pairs if row.id in gone}
            alone = [extents[n] for n in token_indices(tuple(lost), extents) if n not in shown]
            if not alone:
                continue
            home = home or inserted(self.connection, t.imports, {"paths": [], "touched": time.time()})
            language = self.connection.execute(select(t.documents.c.language).filter_by(id=id_)).scalar_one()
            insert_rows(
                self.connection,
                t.pairs,
                [
                    pair_fields([(id_, language, one)])
                    | {"import_id": home, "stale": one not in lost or lost[one].stale}
                    for one in alone
                ],
            )
            new = self.connection.scalars(
                select(c.id).filter_by(source_id=id_, import_id=home).order_by(c.id)
            ).all()
            queue.refresh_pairs(self.connection, self.annotator, new)
            successors |= {lost[one].id: own for one, own in zip(alone, new, strict=True) if one in lost}
        if home:
            self.reveal(home)
            audits.carry_lists(self, successors)

    def hide_one_sided_twins(self, ids: Iterable[int]) -> None:
        """A sentence that now has a translation needs no row of its own in the queue."""
        twins: dict[int, int | None] = {}
        for id_ in ids:
            rows = pairs_of_document(self.connection, id_)
            paired = {extent_in(row, id_): row.id for row in rows if row.target_id}
            alone = sorted((extent_in(row, id_), row.id) for row in rows if not row.target_id)
            for number in token_indices(tuple(paired), [extent for extent, _ in alone]):
                twins[alone[number][1]] = paired.get(alone[number][0])
        # An audit counts words from the start of the row, so its row stays unless a pair has the same edges.
        staying = {id_ for id_ in audited_pairs(self.connection) if not twins.get(id_)}
        audits.carry_lists(self, {old: new for old, new in twins.items() if new})
        self.hide((), twins.keys() - staying)

    def break_sentences_at(self, document_id: int, offsets: Sequence[int]) -> list[Place]:
        """Returns the places of the sentences that were cut."""
        places = []
        for start, end in documents.sentence_extents(self.connection, [document_id])[document_id]:
            if inside := offsets[bisect_right(offsets, start) : bisect_right(offsets, end - 1)]:
                places.append(place := (document_id, start, end))
                (sentence,) = sentences_at(self.connection, place)
                tokens = split_tokens(sentence.tokens, [((at, at),) for at in inside])
                parts = (tuple(own) for _, own in groupby(tokens, lambda one: bisect_right(offsets, one[0])))
                self.replace_sentences(place, [Sentence(own[0][0], own[-1][1], own) for own in parts])
        return places

    def take_fuller_text(self, document_id: int, document: Document) -> list[str]:
        """Takes a second file's spelling, sentences or timings, if it knows them better. Returns notes."""
        row = self.connection.execute(select(t.documents).filter_by(id=document_id)).one()
        if ORIGINS.index(document.origin) <= ORIGINS.index(row.origin):
            return []
        text, place = row.text, (document_id, 0, len(row.text))
        is_handed_out = self.connection.scalar(select(t.assignments.c.id).filter_by(document_id=document_id))
        notes, before = list[str](), self.count
        # A PDTB file counts offsets in its own spelling, and a .tok has only guessed spaces.
        if text != document.text and not is_handed_out and (document.origin == "pdtb" or row.origin == "tok"):
            self.correct(document_id, Respelling(text, document.text))
            text, place = document.text, (document_id, 0, len(document.text))
        moved = Respelling(document.text, text)
        if document.origin in ("tok", "conllu") and (row.origin == "tok" or not self._has_work(place)):
            spans = [(moved.span(one.tokens), one.lines) for one in document.sentences]
            self.replace_sentences(
                place, [Sentence(own[0][0], own[-1][1], own, lines) for own, lines in spans if own]
            )
            notes.append(
                Note(f"{row.name} now has the words and sentences of {document.source}.", "recut", row.name)
            )
        if document.cues:
            cues = (
                vars(cue) | dict(zip(("start", "end"), moved.piece((cue.start, cue.end)), strict=True))
                for cue in document.cues
            )
            self.insert_all(t.cues, [cue | {"document_id": document_id} for cue in cues])
        if self.count > before:
            self.update(t.documents, document_id, {"origin": document.origin})
        return notes

    def _has_work(self, place: Place) -> bool:
        return any(rows_at(self.connection, table, place) for table in (t.relations, t.reviews))
