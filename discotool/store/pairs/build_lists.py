"""The lists in the queue that hold a synthetic corpus, or a sample of one."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from discotool.corpus.pairs.recipes import method_of
from discotool.store.core import tables as t
from discotool.store.core.rows import among
from discotool.store.pairs.audits import CHECKED, LIST_PREFIX


class Corpus(NamedTuple):
    method: str
    language: str


def corpora_being_checked(
    connection: Connection, pair_ids: Sequence[int], lists: Collection[str]
) -> dict[int, Corpus]:
    """Returns, by its id, the corpus of each pair that waits in an audit of one, or is in one of `lists`.

    Where a pair is checked for several, an audit comes first, and of those the newest.
    """
    audits = t.audits.c
    corpora = {name: Corpus(method_of(name), name.partition(" ")[2]) for name in lists if method_of(name)}
    for audit in connection.execute(select(audits.id, audits.subset, audits.language).order_by(audits.id)):
        if method := method_of(audit.subset):
            name = f"{LIST_PREFIX}{audit.id}"
            corpora[name] = Corpus(method, audit.language)
            if name in lists or name + CHECKED in lists:
                corpora[name + CHECKED] = corpora[name]
    if not corpora:
        return {}
    picks = t.picks.c
    query = select(picks.pair_id, picks.name).where(among(picks.pair_id, pair_ids), picks.name.in_(corpora))
    order = list(corpora)
    rows = sorted(connection.execute(query), key=lambda row: order.index(row.name))
    return {row.pair_id: corpora[row.name] for row in rows}
