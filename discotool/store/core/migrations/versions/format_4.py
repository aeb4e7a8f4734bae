"""Format 4: each sentence's risk, random checks, near misses and the lexicon."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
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


def _required(kind: sa.types.TypeEngine, *names: str) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name in names]
