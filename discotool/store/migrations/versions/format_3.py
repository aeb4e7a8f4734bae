"""Format 3: projections get a confidence of their own, from the tagger's chances and from verdicts."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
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
        (["source", "target", "kept"], "kept IS NOT NULL"),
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
