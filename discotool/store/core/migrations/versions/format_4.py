"""Format 4: each sentence's risk, random checks, near misses, the lexicon, guidelines and histories."""

from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    _add_team_tables()
    _give_histories()
    _add_model_checksums()
    op.add_column("word_chances", sa.Column("near_miss", sa.JSON()))
    op.create_index("ix_marks_text", "marks", ["text"], sqlite_where=sa.text("relation_id IS NOT NULL"))
    op.create_table(
        "lexicon",
        *_required(sa.Integer(), "id"),
        *_required(sa.Text(), "language", "key", "text", "word", "category", "senses"),
        *_required(sa.Boolean(), "never"),
        sa.Column("default_sense", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_lexicon"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_lexicon_language_key", "lexicon", ["language", "key"], unique=True)
    op.create_table(
        "risks",
        *_required(sa.Integer(), "pair_id"),
        *_required(sa.Text(), "language"),
        *_required(sa.Integer(), "document_id", "start"),
        *_required(sa.Text(), "status"),
        *_required(sa.Integer(), "pieces"),
        *_required(sa.Float(), "wrong", "missed"),
        sa.Column("found_wrong", sa.Integer()),
        sa.Column("found_missed", sa.Integer()),
        sa.ForeignKeyConstraint(["pair_id"], ["pairs.id"], name="fk_risks_pair_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pair_id", "language", "document_id", name="pk_risks"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_risks_language", "risks", ["language"], sqlite_where=sa.text("found_wrong IS NOT NULL")
    )
    op.create_table(
        "checks",
        *_required(sa.Integer(), "id", "pair_id", "annotator_id"),
        *_required(sa.Text(), "language", "picked"),
        *_required(sa.Integer(), "population"),
        *_required(sa.Text(), "model"),
        *_required(sa.Integer(), "words"),
        *_required(sa.JSON(), "pieces"),
        *_required(sa.Float(), "wrong", "missed"),
        sa.ForeignKeyConstraint(["pair_id"], ["pairs.id"], name="fk_checks_pair_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["annotator_id"], ["annotators.id"], name="fk_checks_annotator_id"),
        sa.PrimaryKeyConstraint("id", name="pk_checks"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_checks_pair_id", "checks", ["pair_id"])
    # The models read the unseen pairs again, for their near misses. The others say nothing of missed words.
    op.execute("UPDATE pairs SET stale = 1")
    op.execute(
        "INSERT OR REPLACE INTO settings (key, value) SELECT 'derive from', id FROM pairs ORDER BY id LIMIT 1"
    )


def _add_team_tables() -> None:
    op.add_column("relations", sa.Column("lineage", sa.Text(), nullable=False, server_default="1"))
    for table in ("reviews", "decisions", "link_edits"):
        op.add_column(table, sa.Column("stamp", sa.Text(), nullable=False, server_default=""))
    for table in ("relations", "reviews", "decisions"):
        op.add_column(table, sa.Column("lent_to", sa.Integer()))
    for table, name in (("assignments", "checks"), ("rulings", "challenged")):
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default="0"))
    _create(
        "turns",
        *_required(sa.Integer(), "annotator_id"),
        *_required(sa.Text(), "stamp"),
        *_required(sa.Integer(), "count"),
        sa.ForeignKeyConstraint(["annotator_id"], ["annotators.id"], name="fk_turns_annotator_id"),
    )
    op.create_index("ix_turns_annotator_id_stamp", "turns", ["annotator_id", "stamp"], unique=True)
    _create(
        "merged_texts",
        *_required(sa.Integer(), "document_id"),
        *_required(sa.Text(), "digest"),
        sa.ForeignKeyConstraint(
            ["document_id"], ["documents.id"], name="fk_merged_texts_document_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_merged_texts_document_id", "merged_texts", ["document_id"])
    _create("guidelines", *_required(sa.Text(), "sense", "text"))
    _create(
        "examples",
        *_required(sa.Text(), "sense", "language", "text", "source"),
        *_required(sa.JSON(), "relation"),
        sa.Column("document_id", sa.Integer()),
    )


def _give_histories() -> None:
    """From what the rows hold, so that a project and its hand-outs arrive at the same ones."""
    op.execute(
        "UPDATE relations SET lineage = coalesce(merged, revision) WHERE coalesce(merged, revision) != 1"
    )
    op.execute(
        "UPDATE relations SET via = (SELECT via FROM assignments a WHERE a.document_id = relations.document_id"
        " AND a.annotator_id = relations.annotator_id ORDER BY blind) WHERE merged > 0 AND via IS NULL"
    )
    is_hand_out = op.get_bind().exec_driver_sql("SELECT 1 FROM settings WHERE key = 'blind'").first()
    for table, owner, keys in (
        ("reviews", "document_id", ("start", "end", "status", "covers")),
        ("decisions", "document_id", ("signal", "verdict", "against_id")),
        ("link_edits", "pair_id", ("link", "present")),
    ):
        op.execute(f"UPDATE {table} SET stamp = {_stamp(table, owner, keys, table + '.{}')}")
        # Undoing a merge is not its annotators taking anything back.
        op.execute(
            f"UPDATE steps SET changes = replace(changes, '[\"{table}\",', '[\"verbatim {table}\",')"
            " WHERE name LIKE 'Merge %' AND instr(changes, '[\"merges\",')"
        )
        if is_hand_out:
            # What its annotator took back is known only from the undo history.
            field = "json_extract(change.value, '$[2].{}')"
            op.execute(
                f"INSERT OR IGNORE INTO turns (annotator_id, stamp, count) SELECT {field.format('annotator_id')},"
                f" {_stamp(table, owner, keys, field)} AS gone, 1 FROM steps, json_each(steps.changes) AS change"
                f" WHERE json_extract(change.value, '$[0]') = '{table}' AND json_type(change.value, '$[3]') = 'null'"
                f" AND gone NOT IN (SELECT stamp FROM {table})"
            )


def _add_model_checksums() -> None:
    sql = op.get_bind().exec_driver_sql
    for (id_,) in sql("SELECT id FROM models WHERE typeof(weights) = 'blob' AND json_valid(report)").all():
        checksum = sha256(sql("SELECT weights FROM models WHERE id = ?", (id_,)).scalar_one()).hexdigest()
        sql(
            "UPDATE models SET report = json_set(report, '$.weights_sha256', ?) WHERE id = ?", (checksum, id_)
        )


def _stamp(table: str, owner: str, keys: tuple[str, ...], field: str) -> str:
    """`field` is SQL with a place for a column's name."""
    parts = (f"coalesce({field.format(key)}, '')" for key in (owner, *keys))
    return f"'{table} ' || " + " || ' ' || ".join(parts)


def _create(name: str, *parts: sa.Column | sa.Constraint) -> None:
    key = sa.PrimaryKeyConstraint("id", name=f"pk_{name}")
    op.create_table(name, *_required(sa.Integer(), "id"), *parts, key, sqlite_autoincrement=True)


def _required(kind: sa.types.TypeEngine, *names: str) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name in names]
