"""Merges the PDTB files of one text.

They carry no history, so they replace nothing unless the user agrees.
"""

import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from discotool.corpus.relations.coverage import annotated_sentences, unfinished_note
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.team import lineage
from discotool.corpus.team.matching import content, match
from discotool.corpus.team.questions import CHANGE, DELETION, RETURN, Question
from discotool.corpus.text.spans import span_text, token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Fields,
    identity,
    insert_rows,
    inserted,
    new_uuid,
    relation_fields,
    source_digest,
    to_relation,
    visible,
)
from discotool.store.documents import documents
from discotool.store.merge.relations import CONTENT, add_unseen
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home

Files = Mapping[str, bytes]
# From a text's arriving files, its earlier ones with their encoding, and the earlier lines that must stay:
# the files to keep, and where each of those lines stands in them.
CarryOver = Callable[[Document, Files, str, Collection[int]], tuple[Files, Mapping[int, int]]]

_SHOWN = 40


class FolderText:
    def __init__(self, merge: Merge, home: Home, who: int, folder: str, tally: Counter[str]) -> None:
        self._merge, self._home, self._folder, self._tally = merge, home, folder, tally
        self._owner = {"document_id": home.id, "annotator_id": who}
        self._text = documents.texts(merge.connection, [home.id])[home.id]
        self._rows = merge.rows(t.relations, **self._owner)
        shown = select(t.sources).filter_by(**self._owner).where(visible(t.sources)).order_by(t.sources.c.id)
        self._sources = list(map(dict, merge.connection.execute(shown).mappings()))
        self._changes: dict[int, Fields] = {}

    def take(self, talks: Sequence[Document], carry_over: CarryOver) -> None:
        """`talks` are all of the folder's files on this text."""
        records, repeats = self._records(talks)
        live = [row for row in self._rows if not row["deleted"]]
        pairs = match(list(map(to_relation, live)), [relation for _, relation in records])
        # By a record's index, the relation that says what it says.
        standing = {j: live[i]["id"] for i, j in pairs if self._agree(live[i], records[j][1])}
        matched = {i for i, _ in pairs}, {j for _, j in pairs}
        standing |= self._add({j: one for j, (_, one) in enumerate(records) if j not in matched[1]})
        self._delete([row for i, row in enumerate(live) if i not in matched[0]], talks)
        if self._changes:
            self._merge.documents.add(self._home.id)
        for number, talk in enumerate(talks):
            lines = {id_: records[j][1].source_line for j, id_ in standing.items() if records[j][0] == number}
            again = [(line, standing.get(j)) for own, line, j in repeats if own == number]
            self._keep_files(talk, lines, again, set(standing.values()), carry_over)
        self._merge.update_all(t.relations, self._changes)
        self._review([relation for _, relation in records], talks[0].source)

    def _records(
        self, talks: Sequence[Document]
    ) -> tuple[list[tuple[int, Relation]], list[tuple[int, int | None, int]]]:
        """Each with its file's number. Also, by file and line, which of them another file only repeats."""
        records, repeats, first = list[tuple[int, Relation]](), [], dict[object, int]()
        for number, talk in enumerate(talks):
            for one in (
                one.with_spans_moved(self._home.span) if self._home.moves else one for one in talk.relations
            ):
                index = first.setdefault(content(one), len(records))
                if index < len(records) and records[index][0] != number:
                    repeats.append((number, one.source_line, index))
                else:
                    records.append((number, one))
        return records, repeats

    def _agree(self, row: Fields, record: Relation) -> bool:
        """Takes the record if it only fills gaps, or if the user says so."""
        fields = relation_fields(replace(record, unsure=row["unsure"], note=record.note or row["note"]))
        if not (changed := [key for key in CONTENT if row[key] != fields[key]]):
            return True
        kept = (
            ("start", "end", "extras")
            if row["extras"].items() <= fields["extras"].items()
            else ("start", "end")
        )
        if any(row[key] for key in changed if key not in kept) and not self._asks(
            CHANGE, row["id"], to_relation(row), record
        ):
            return False
        self._change(row, {key: fields[key] for key in CONTENT})
        self._tally["changed"] += 1
        return True

    def _add(self, records: Mapping[int, Relation]) -> dict[int, int]:
        gone = {identity(row) for row in self._rows if row["deleted"] and row["lineage"] != lineage.UNSEEN}
        new = {
            j: fields | {"uuid": new_uuid(), "origin": IMPORT}
            for j, one in records.items()
            if identity(fields := relation_fields(one)) not in gone
            or self._asks(RETURN, identity(fields), None, one)
        }
        ids = add_unseen(self._merge, self._owner, list(new.values()))
        self._changes |= {id_: {"deleted": False, "lineage": lineage.FIRST} for id_ in ids}
        self._tally["added"] += len(ids)
        return dict(zip(new, ids, strict=True))

    def _delete(self, rows: Sequence[Fields], talks: Sequence[Document]) -> None:
        """Those that came from an earlier version of one of these files."""
        names = {name for talk in talks if talk.source for name in (talk.source, talk.name)}
        sources = {one["id"] for one in self._sources if one["name"] in names}
        for row in rows:
            is_from_here = row["source_id"] in sources or row["via"] in names
            if is_from_here and self._asks(DELETION, row["id"], to_relation(row), None):
                self._change(row, {"deleted": True})
                self._tally["deleted"] += 1

    def _change(self, row: Fields, fields: Fields) -> None:
        self._changes[row["id"]] = fields | {"lineage": lineage.continued(row["lineage"]), "via": None}

    def _keep_files(
        self,
        talk: Document,
        lines: dict[int, int | None],
        repeats: list[tuple[int | None, int | None]],
        standing: set[int],
        carry_over: CarryOver,
    ) -> None:
        """So that rejected records and extra fields are exported. `lines` are by the id of a relation."""
        merge = self._merge
        versions = [one for one in self._sources if one["name"] == talk.source]
        content = source_digest(map(relation_fields, talk.relations), talk.files)
        if not talk.source or (
            content in (one["digest"] for one in versions) and self._changes.keys().isdisjoint(lines)
        ):
            return
        kept: Files = talk.files
        if versions:
            last = versions[-1]
            own = (row for row in self._rows if row["source_id"] == last["id"] and row["id"] not in standing)
            held = {
                row["id"]: row["source_line"]
                for row in own
                if not (row | self._changes.get(row["id"], {}))["deleted"]
            }
            earlier = {
                row["path"]: row["content"] for row in merge.rows(t.source_files, source_id=last["id"])
            }
            kept, now = carry_over(talk, earlier, last["encoding"], set(held.values()))
            lines = lines | {id_: now[line] for id_, line in held.items() if line in now}
        home = inserted(merge.connection, t.imports, {"paths": [self._folder], "touched": time.time()})
        about = {"name": talk.source, "digest": content, "encoding": talk.encoding, "repeats": repeats}
        source = inserted(merge.connection, t.sources, self._owner | about | {"import_id": home})
        insert_rows(
            merge.connection,
            t.source_files,
            [{"source_id": source, "path": p, "content": c} for p, c in kept.items()],
        )
        merge.reveal(home)
        merge.documents.add(self._home.id)
        for id_, line in lines.items():
            self._changes[id_] = self._changes.get(id_, {}) | {"source_id": source, "source_line": line}

    def _review(self, relations: Sequence[Relation], source: str) -> None:
        if not relations:
            return
        merge, id_ = self._merge, self._home.id
        extents = documents.sentence_extents(merge.connection, [id_])[id_]
        done = annotated_sentences(extents, relations)
        if left := len(extents) - len(done):
            merge.warnings.append(unfinished_note(source, left, len(extents)))
        here = merge.rows(t.reviews, **self._owner)
        settled = (row for row in here if row["covers"] == Covers.ALL or row["status"] == Status.DISCARDED)
        new = sorted(
            set(done).difference(token_indices(tuple((r["start"], r["end"]) for r in settled), extents))
        )
        review = self._owner | {"status": Status.REVIEWED, "covers": Covers.ALL, "changed": time.time()}
        merge.insert_all(t.reviews, [review | {"start": extents[n][0], "end": extents[n][1]} for n in new])
        self._tally["reviewed"] += len(new)
        if new:
            merge.documents.add(id_)

    def _asks(self, kind: str, about: object, here: Relation | None, there: Relation | None) -> bool:
        both = [self._described(one, other) for one, other in ((here, there), (there, here))]
        return self._merge.answers.takes(
            Question(kind, self._folder, self._home.name, about, both[0], both[1])
        )

    def _described(self, relation: Relation | None, other: Relation | None) -> str:
        """Describes a relation, with enough detail to tell it from `other`."""
        if relation is None:
            return "no such relation"

        def quoted(text: str) -> str:
            text = " ".join(text.split())
            return f"“{text if len(text) <= _SHOWN else f'{text[: _SHOWN // 2]}…{text[-_SHOWN // 2 :]}'}”"

        parts = [
            relation.type or "",
            quoted(span_text(relation.signal or relation.arguments[1], self._text)),
            *relation.senses,
        ]
        if other:
            spans = relation.spans.items()
            parts += [
                f"{role.label} {quoted(span_text(span, self._text))}"
                for role, span in spans
                if span != getattr(other, role)
            ]
            more = {
                "inserted": "; ".join(relation.inserted),
                "note": relation.note,
                "features": " ".join(relation.features),
            }
            parts += [
                f"{key} {quoted(text)}"
                for key, text in more.items()
                if getattr(relation, key) != getattr(other, key)
            ]
        return " ".join(filter(None, parts))
