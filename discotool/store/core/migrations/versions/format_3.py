"""Format 3: projections get a confidence of their own, and documents can be changed and removed."""

from hashlib import sha256
from unicodedata import normalize

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _add_confidences()
    _add_document_columns()
    op.execute("UPDATE settings SET value = lower(value) WHERE key = 'workspace'")
    for old, new in (
        ("document order", "document"),
        ("least confident first", "confidence"),
        ("disagreements first", "disagreement"),
        ("random order", "random"),
    ):
        op.execute(
            f"UPDATE settings SET value = json_set(value, '$.order', '{new}')"
            f" WHERE key = 'pairs place' AND json_extract(value, '$.order') = '{old}'"
        )


def _add_document_columns() -> None:
    op.add_column("imports", sa.Column("step_id", sa.Integer()))
    for table, name, kind, default in (
        ("documents", "letters", sa.Text(), ""),
        ("documents", "origin", sa.Text(), "text"),
        ("documents", "metadata", sa.JSON(), "{}"),
        ("sources", "import_id", sa.Integer(), "0"),
        ("sources", "repeats", sa.JSON(), "[]"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    sql = op.get_bind().exec_driver_sql
    for id_ in sql("SELECT id FROM documents").scalars().all():
        text = str(sql("SELECT text FROM documents WHERE id = ?", (id_,)).scalar())
        letters = normalize("NFD", "".join(text.replace("\ufeff", "").split()))
        sql("UPDATE documents SET letters = ? WHERE id = ?", (sha256(letters.encode()).hexdigest(), id_))
    for origin, documents in (
        ("subtitles", "cues"),
        ("conllu", "sentences WHERE lines != '[]'"),
        ("tok", "sources WHERE name LIKE '%.tok'"),
        ("pdtb", "sources JOIN source_files ON source_id = sources.id"),
    ):
        sql(f"UPDATE documents SET origin = ? WHERE id IN (SELECT document_id FROM {documents})", (origin,))
    op.create_index("ix_documents_letters_language", "documents", ["letters", "language"])


def _add_confidences() -> None:
    op.add_column("marks", sa.Column("tentative", sa.Boolean(), nullable=False, server_default="0"))
    op.create_table(
        "word_chances",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), _owner("word_chances", "document"), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("end", sa.Integer(), nullable=False),
        sa.Column("chance", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_word_chances"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_word_chances_document_id_start_end", "word_chances", ["document_id", "start", "end"])
    op.create_table(
        "wordings",
        sa.Column("pair_id", sa.Integer(), _owner("wordings", "pair"), nullable=False, index=True),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("kept", sa.Boolean()),
        sa.Column("document_id", sa.Integer()),
        sa.Column("signal", sa.Text()),
        sa.Column("estimate", sa.Float()),
        sa.Column("tentative", sa.Boolean()),
    )
    for columns, where in (
        (["source", "target", "kept", "pair_id"], "kept IS NOT NULL"),
        (["target", "source", "tentative", "estimate"], "kept IS NULL"),
    ):
        op.create_index(f"ix_wordings_{'_'.join(columns)}", "wordings", columns, sqlite_where=sa.text(where))
    # The models read these again: projections need the chances, and imported suggestions their senses.
    op.execute(
        "UPDATE pairs SET stale = 1 WHERE status = 'unseen' AND id IN"
        " (SELECT pair_id FROM marks WHERE relation_id IS NULL AND origin IN ('projection', 'import'))"
    )
    op.execute("INSERT INTO settings (key, value) SELECT 'derive from', id FROM pairs ORDER BY id LIMIT 1")


def _owner(table: str, owner: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{owner}s.id", name=f"fk_{table}_{owner}_id", ondelete="CASCADE")
