"""Stores each text's corrections for merges. They are kept apart from the undo steps, which get deleted."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property

from sqlalchemy import Connection, func, or_, select

from discotool.corpus.team.text_history import Entry, TextHistory
from discotool.corpus.team.text_merging import earlier_texts
from discotool.corpus.text.corrections import Correction
from discotool.store.core import tables as t
from discotool.store.core.rows import digest, shown_documents
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.documents.documents import texts
from discotool.store.journal.remapping import SPELLING, TEXT

# The start of a setting's key, which the document's id completes.
_PREFIX = "corrections of "
# Where a hand-out of an earlier release has the corrections that were made before it was written.
_INHERITED = "inherited corrections"


class TextHistories:
    """The histories of a project's texts. It is valid for one transaction."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of(self, document_id: int) -> TextHistory:
        text = texts(self._connection, [document_id])[document_id]
        stored = read_setting(self._connection, f"{_PREFIX}{document_id}")
        # The digest differs if the text was respelled since, or corrected by an earlier release.
        if not stored or stored["digest"] != digest(text):
            return _marked(text, self._in_steps.get(document_id, []))
        entries = (
            Entry(
                mark=entry["mark"],
                correction=Correction(**entry["correction"]),
                reverses=entry["reverses"],
                relays=tuple(entry["relays"]),
            )
            for entry in stored["entries"]
        )
        return TextHistory(text, tuple(entries))

    def corrected(self) -> set[int]:
        """Returns the ids of the documents that have ever been corrected."""
        keys = self._connection.scalars(select(t.settings.c.key).where(t.settings.c.key.startswith(_PREFIX)))
        ids = {int(key.removeprefix(_PREFIX)) for key in keys} | self._in_steps.keys()
        return ids & set(self._connection.scalars(select(t.documents.c.id)))

    def add(self, document_id: int, correction: Correction, *, is_replay: bool) -> None:
        """Records a correction that is about to be made."""
        self._save(document_id, self.of(document_id).with_correction(correction, is_replay=is_replay))

    def credit_last(self, document_id: int, marks: tuple[str, ...]) -> None:
        """Records that the last correction only passes on those entries of a merged file."""
        history = self.of(document_id)
        *earlier, last = history.entries
        self._save(document_id, replace(history, entries=(*earlier, replace(last, relays=marks))))

    def inherited(self) -> dict[int, int]:
        """Returns, for an earlier release's hand-out, how many of each text's corrections it began with."""
        return {id_: len(made) for id_, made in read_setting(self._connection, _INHERITED) or ()}

    def copy_to(self, target: Connection, ids: Collection[int]) -> None:
        for id_ in self.corrected().intersection(ids):
            TextHistories(target)._save(id_, self.of(id_))

    def adopt(self, document_id: int, history: TextHistory) -> None:
        """Gives a text that has just come from another file the history that it had there."""
        if history.entries:
            self._save(document_id, history)

    def detach_from_steps(self) -> None:
        """Stores the histories that only undo steps have, and deletes those of removed documents."""
        shown = self._connection.scalars(shown_documents())
        kept = {id_: self.of(id_) for id_ in self.corrected().intersection(shown)}
        self._connection.execute(t.settings.delete().where(t.settings.c.key.startswith(_PREFIX)))
        for id_, history in kept.items():
            self._save(id_, history)

    def _save(self, document_id: int, history: TextHistory) -> None:
        stored = {"digest": digest(history.text), "entries": list(map(asdict, history.entries))}
        write_setting(self._connection, f"{_PREFIX}{document_id}", stored)

    @cached_property
    def _in_steps(self) -> Mapping[int, list[tuple[Correction, bool]]]:
        """Each text's corrections as the undo steps have them, each with whether it is an undo.

        Earlier releases kept no other record.
        """
        made = defaultdict(list)
        for id_, inherited in read_setting(self._connection, _INHERITED) or ():
            made[id_] = [(Correction(**fields), False) for fields in inherited]
        undone: dict[int, list[tuple[Correction, bool]]] = defaultdict(list)
        c = t.steps.c
        mentions = (func.instr(c.changes, f'["{name}",') > 0 for name in (TEXT, SPELLING))
        # An undone merge is nobody's edit, and must be free to come again.
        query = select(c.changes, c.undone).where(or_(*mentions), ~(c.undone & c.name.startswith("Merge ")))
        for step in self._connection.execute(query.order_by(c.id)):
            for name, id_, _, after in step.changes:
                if name == TEXT:
                    (undone if step.undone else made)[id_].append((Correction(**after), False))
                elif name == SPELLING and not step.undone:
                    made.pop(id_, None)
        for id_, corrections in undone.items():
            made[id_] += corrections + [(correction.inverse, True) for correction, _ in corrections[::-1]]
        return made


def _marked(text: str, made: Sequence[tuple[Correction, bool]]) -> TextHistory:
    """Marks each correction with the digest of the wording that it gave, which is the same in every copy."""
    wordings = earlier_texts(text, [correction for correction, _ in made])[::-1]
    fitting = made[len(made) - len(wordings) + 1 :]
    entries = []
    for (correction, is_undo), before, after in zip(fitting, wordings, wordings[1:], strict=False):
        if is_undo:
            entries.append(
                Entry(mark=f"undo {digest(before)}", correction=correction, reverses=digest(before))
            )
        else:
            entries.append(Entry(mark=digest(after), correction=correction))
    return TextHistory(text, tuple(entries))
