"""Hands out the links between relations with the work that is to be checked."""

from collections.abc import Mapping

from sqlalchemy import Connection

from discotool.corpus.team import lineage
from discotool.corpus.team.layers import GoldPolicy
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields
from discotool.store.talks.counterparts import Pairing, load_stored_links


def links_to_check(source: Connection, pairing: Pairing, uuids: Mapping[str, str]) -> list[Fields]:
    """Returns the gold's links as rows for a checker, whose relations have the new `uuids`.

    Their stamps mark them as given, so they do not come back as the checker's own opinion.
    """
    rows = []
    for link in reversed(load_stored_links(source, pairing, GoldPolicy())):
        if all(uuid in uuids for uuid in filter(None, link.uuids)):
            side = 0 if link.uuids[0] else 1
            row = {
                "document_id": pairing[side],
                "uuid": uuids[link.uuids[side] or ""],
                "against_id": pairing[1 - side],
                "other_uuid": uuids.get(link.uuids[1 - side] or ""),
                "confirmed": link.confirmed,
                "stamp": f"{lineage.GIVEN} {t.new_stamp()}",
            }
            rows.append(row)
    return rows
