"""Keeps the audits' lists of pairs current, through the journal."""

from collections.abc import Collection, Mapping

from sqlalchemy import select

from discotool.store.core import tables as t
from discotool.store.core.rows import among
from discotool.store.journal.journal import Journal
from discotool.store.pairs.audits import CHECKED, LIST_PREFIX, languages_by_list


def note_checked(journal: Journal, pair_id: int, unreviewed: Collection[str]) -> None:
    """Moves the pair from each audit's list to that audit's list of checked pairs.

    It goes on waiting in the audits of the `unreviewed` languages.
    """
    c = t.picks.c
    waiting = c.pair_id == pair_id, c.name.startswith(LIST_PREFIX), ~c.name.endswith(CHECKED)
    for row in journal.connection.execute(select(c.id, c.name).where(*waiting)).all():
        if languages_by_list(journal.connection).get(row.name) not in unreviewed:
            journal.update(t.picks, row.id, {"name": row.name + CHECKED})


def carry_lists(journal: Journal, successors: Mapping[int, int]) -> None:
    """Replaces queue rows that are going by their successors, in lists and audits."""
    if not successors:
        return
    rows = journal.connection.execute(select(t.picks).where(among(t.picks.c.pair_id, successors))).all()
    if not rows:
        return
    journal.update_all(t.picks, {row.id: {"pair_id": successors[row.pair_id]} for row in rows})
    for audit in journal.connection.execute(select(t.audits)).all():
        sample = [[successors.get(id_, id_), *rest] for id_, *rest in audit.sample]
        journal.update(t.audits, audit.id, {"sample": sample})
