"""Brings a later hand-out's texts, task, scheme, guidelines and models into its annotator's own file.

Their work in it is merged afterwards, like that of any other file.
"""

import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Table, func, select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.spans import Piece, token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among, insert_rows, inserted, visible
from discotool.store.core.settings import BLIND, listed_key, load_scheme, read_setting, write_setting
from discotool.store.documents.documents import families_of, languages, texts
from discotool.store.edits import lexicon
from discotool.store.edits.guidelines import take_over
from discotool.store.edits.schemes import save_scheme
from discotool.store.journal.text_histories import TextHistories
from discotool.store.lexicon.entries import load_lexicons
from discotool.store.merge import models, projects
from discotool.store.merge.arriving import Arrival, LayerRows
from discotool.store.merge.models import HandedModel
from discotool.store.merge.rows import rows_of
from discotool.store.merge.step import Merge
from discotool.store.merge.tasks import take_hand_outs
from discotool.store.merge.texts import Home, Texts
from discotool.store.pairs import queue
from discotool.store.pairs.curated import curated_language, set_curated_language
from discotool.store.team.assignments import last_handed, load_assignments
from discotool.store.training import versions

_OF_A_TEXT = t.folded_texts, t.sentences, t.cues, t.merged_texts
_MODEL_OUTPUT = t.suggestions, t.word_chances
# The lead's project knows a handed-out document by its id. One that needs another must not get one of theirs.
_SPARE_IDS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Contents:
    """What a hand-out holds besides its annotator's work."""

    blind: bool
    # By table and document id.
    rows: Mapping[Table, Mapping[int, list[Fields]]]
    # Each with its `links`.
    pairs: list[Fields]
    scheme: Scheme
    lexicons: Mapping[str, Lexicon]
    encoder: str | None
    curated_language: str | None
    # The lists of connectives, by the keys of their settings.
    lists: Mapping[str, Any]
    models: Mapping[str, HandedModel]


def read_contents(connection: Connection) -> Contents | None:
    """Returns None unless the file is a hand-out."""
    blind = read_setting(connection, BLIND)
    if blind is None:
        return None
    rows: dict[Table, dict[int, list[Fields]]] = {}
    for table in (t.documents, *_OF_A_TEXT, *_MODEL_OUTPUT):
        rows[table] = defaultdict(list)
        for row in map(dict, connection.execute(select(table)).mappings()):
            rows[table][row.get("document_id") or row["id"]].append(row)
    pairs = select(t.pairs, t.links.c.links).outerjoin(t.links).where(visible(t.pairs)).order_by(t.pairs.c.id)
    lists = select(t.settings).where(t.settings.c.key.startswith(listed_key("")))
    return Contents(
        blind=blind,
        rows=rows,
        pairs=list(map(dict, connection.execute(pairs).mappings())),
        scheme=load_scheme(connection),
        lexicons=load_lexicons(connection, languages(connection)),
        encoder=read_setting(connection, "encoder"),
        curated_language=curated_language(connection),
        lists=dict(connection.execute(lists).all()),
        models={
            version.language: HandedModel(version, versions.weights(connection, version.id))
            for version in models.received(connection)
        },
    )


class NextCycle:
    """Takes a hand-out for this file's annotator. If the file has had it already, that changes nothing."""

    def __init__(self, merge: Merge, arrival: Arrival, contents: Contents, file: str) -> None:
        self._merge = merge
        self._connection = merge.connection
        self._arrival = arrival
        self._contents = contents
        self._file = file
        (person,) = (person for person in arrival.authors if person.rows)
        (annotator,) = rows_of(merge.connection, t.annotators, id=merge.annotator)
        self._tally = merge.tallies[annotator.name]
        self._layers = {id_: rows for id_, rows in person.rows.items() if rows.assignments}
        # By the id of a text in the hand-out.
        self._homes = projects.homes_of(Texts(merge), arrival, file)[0]

    def take(self) -> None:
        known = set(self._connection.scalars(select(t.tasks.c.via)))
        handed = {
            id_: rows
            for id_, rows in self._layers.items()
            if id_ not in self._homes or any(task.via not in known for task in rows.tasks)
        }
        if not handed:
            return
        self._keep_apart(handed)
        times = [task.handed for rows in handed.values() for task in rows.tasks]
        if max(times, default=0) > last_handed(self._connection):
            set_curated_language(self._connection, self._contents.curated_language)
            self._take_scheme_and_guidelines()
            if not self._contents.blind:
                self._take_models_and_lexicons()
        _drop_undone(self._connection, list(handed))
        import_id = inserted(self._connection, t.imports, {"paths": [], "touched": time.time()})
        for id_ in handed:
            if id_ not in self._homes:
                self._homes[id_] = self._add_document(id_, import_id)
            self._add_model_output(id_)
        self._add_pairs(import_id)
        self._merge.journal.reveal(import_id)
        for id_, rows in handed.items():
            self._take_tasks(rows, self._homes[id_])

    def _keep_apart(self, handed: Mapping[int, LayerRows]) -> None:
        """Refuses a hand-out that cannot share a file with the earlier work, or else ends its blindness."""
        apart = f"Open {self._file} as a file of its own, and send both back."
        if any(assignment.checks for rows in handed.values() for assignment in rows.assignments):
            raise DiscotoolError(f"Work to check is kept apart from your own. {apart}")
        is_blind = read_setting(self._connection, BLIND)
        if self._contents.blind and not is_blind:
            raise DiscotoolError(f"The new hand-out is blind, and this file shows suggestions. {apart}")
        if self._contents.blind or not is_blind:
            return
        again = {self._homes[id_].id for id_ in handed if id_ in self._homes}
        for assignment in load_assignments(self._connection, self._merge.annotator):
            if assignment.task.blind and assignment.left and assignment.document_id not in again:
                raise DiscotoolError(
                    f"The new hand-out has suggestions, and “{assignment.document}” is to be annotated "
                    f"blind. Finish that first, or open {self._file} as a file of its own."
                )
        projects.end_blindness(self._merge, set(self._connection.scalars(select(t.documents.c.id))))
        write_setting(self._connection, BLIND, False)
        self._merge.warnings.append(
            "This file shows suggestions from here on, even if you undo the merge. What you have annotated "
            "so far still counts as blind, unless you change it."
        )

    def _take_scheme_and_guidelines(self) -> None:
        if self._contents.scheme != load_scheme(self._connection):
            places = save_scheme(self._merge.journal, self._contents.scheme)
            self._merge.documents.update(document_id for document_id, _, _ in places)
        # An example from a text that is still to be annotated here would give its answer away.
        assignments = load_assignments(self._connection, self._merge.annotator)
        families = families_of(self._connection, [found.document_id for found in assignments if found.left])
        secret = texts(self._connection, set().union(*families)).values()
        guidelines = self._arrival.guidelines
        harmless = [row for row in guidelines[t.examples] if not any(row["text"] in text for text in secret)]
        take_over(self._merge.journal, guidelines | {t.examples: harmless})

    def _take_models_and_lexicons(self) -> None:
        contents = self._contents
        if contents.encoder and contents.encoder != read_setting(self._connection, "encoder"):
            write_setting(self._connection, "encoder", contents.encoder)
            queue.make_stale(self._connection)
        for key, value in contents.lists.items():
            write_setting(self._connection, key, value)
        for language, arriving in contents.lexicons.items():
            lexicon.put(self._merge.journal, language, arriving.entries.values())
            model = contents.models.get(language)
            if models.receive(self._connection, language, model) and model:
                self._tally.models.append(model.version.name)

    def _add_document(self, text_id: int, import_id: int) -> Home:
        (document,) = self._contents.rows[t.documents][text_id]
        id_ = text_id
        if rows_of(self._connection, t.documents, id=text_id):
            id_ = max(_SPARE_IDS, self._connection.scalar(select(func.max(t.documents.c.id))) or 0) + 1
        inserted(self._connection, t.documents, document | {"id": id_, "import_id": import_id})
        for table in _OF_A_TEXT:
            self._copy(table, text_id, id_)
        TextHistories(self._connection).adopt(id_, self._arrival.texts[text_id].history)
        return Home(id_, document["name"])

    def _add_model_output(self, text_id: int) -> None:
        """Copies the suggestions for a text that has none here, if their offsets fit."""
        home = self._homes[text_id]
        for table in _MODEL_OUTPUT:
            has_some = self._connection.scalar(select(table.c.id).filter_by(document_id=home.id).limit(1))
            if not (has_some or home.moves):
                self._copy(table, text_id, home.id)

    def _copy(self, table: Table, text_id: int, document_id: int) -> None:
        rows = [
            {name: value for name, value in row.items() if name not in ("id", "source_id", "source_line")}
            | {"document_id": document_id}
            for row in self._contents.rows[table][text_id]
        ]
        insert_rows(self._connection, table, rows)

    def _add_pairs(self, import_id: int) -> None:
        """Adds the rows that the queue lacks. A later slice of the queue has some in texts that are here."""
        here: dict[tuple[int, int | None], list[Piece]] = defaultdict(list)
        query = select(t.pairs).where(visible(t.pairs)).order_by(t.pairs.c.source_start)
        for row in self._connection.execute(query):
            here[row.source_id, row.target_id].append((row.source_start, row.source_end))
        for arriving in self._contents.pairs:
            sides = [side for side in ("source", "target") if arriving[f"{side}_id"]]
            if any(arriving[f"{side}_id"] not in self._homes for side in sides):
                continue
            pair = {name: value for name, value in arriving.items() if name not in ("id", "links")}
            links = arriving["links"]
            for side in sides:
                home = self._homes[arriving[f"{side}_id"]]
                start, end = home.piece((arriving[f"{side}_start"], arriving[f"{side}_end"]))
                pair |= {f"{side}_id": home.id, f"{side}_start": start, f"{side}_end": end}
                if home.moves:
                    pair |= {"aligner": None, "score": None, "weak": False, "stale": True}
                    links = None
            extent = pair["source_start"], pair["source_end"]
            if token_indices((extent,), here[pair["source_id"], pair["target_id"]]):
                continue
            pair_id = inserted(self._connection, t.pairs, pair | {"import_id": import_id})
            if links is not None:
                inserted(self._connection, t.links, {"pair_id": pair_id, "links": links})
            self._merge.documents.add(pair["source_id"])

    def _take_tasks(self, rows: LayerRows, home: Home) -> None:
        merge = self._merge
        # The lead tells blind work by the file that it was done in, which will be this one.
        this_file = read_setting(self._connection, "id")
        worked_here = replace(rows.assignments[-1], via=this_file)
        take_hand_outs(merge, t.assignments, rows.assignments, home.id, merge.annotator)
        take_hand_outs(merge, t.assignments, [worked_here], home.id, merge.annotator)
        take_hand_outs(merge, t.tasks, rows.tasks, home.id, merge.annotator)
        merge.documents.add(home.id)
        if not (rows.tasks and max(rows.tasks, key=lambda task: task.handed).for_reading):
            self._tally.handed += 1


def _drop_undone(connection: Connection, ids: list[int]) -> None:
    """Frees the ids that an undone step keeps for a redo, which the merge rules out anyway."""
    standing = select(t.steps.c.id).where(~t.steps.c.undone)
    c = t.imports.c
    lost = select(c.id).where(~c.finished, c.step_id.is_not(None), c.step_id.not_in(standing))
    connection.execute(
        t.documents.delete().where(among(t.documents.c.id, ids), t.documents.c.import_id.in_(lost))
    )
