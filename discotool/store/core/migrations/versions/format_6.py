"""Format 6: relations are linked across languages."""

import sqlalchemy as sa
from alembic import op

from discotool.store.core.sense_spellings import unify_spellings

revision = "6"
down_revision = "5"


def upgrade() -> None:
    _add_counterparts()
    _add_cycles()
    _add_dismissals()
    _add_variants()
    # The words are counted when the pairs are derived again.
    op.add_column("risks", sa.Column("words", sa.Integer(), nullable=False, server_default="0"))
    unify_spellings(op.get_bind())


def _add_counterparts() -> None:
    op.create_table(
        "counterparts",
        sa.Column("id", sa.Integer(), primary_key=True),
        _owner("document_id", "documents"),
        sa.Column("annotator_id", sa.Integer(), sa.ForeignKey("annotators.id"), nullable=False),
        sa.Column("uuid", sa.Text(), nullable=False),
        _owner("against_id", "documents"),
        sa.Column("other_uuid", sa.Text()),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.Column("stamp", sa.Text(), nullable=False, server_default=""),
        sqlite_autoincrement=True,
    )


def _add_cycles() -> None:
    op.create_table(
        "tasks",
        sa.Column("id", sa.Integer(), primary_key=True),
        _owner("document_id", "documents"),
        sa.Column("annotator_id", sa.Integer(), sa.ForeignKey("annotators.id"), nullable=False),
        sa.Column("via", sa.Text(), nullable=False),
        sa.Column("cycle", sa.Integer(), nullable=False),
        sa.Column("handed", sa.Float(), nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("covers", sa.Text()),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("blind", sa.Boolean(), nullable=False),
        sa.Column("checks", sa.Text()),
        sa.Column("for_reading", sa.Boolean(), nullable=False),
        sa.Column("sentences", sa.JSON()),
        sa.Column("primed", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "work_states",
        sa.Column("id", sa.Integer(), primary_key=True),
        _owner("document_id", "documents"),
        sa.Column("annotator_id", sa.Integer(), sa.ForeignKey("annotators.id"), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("handed", sa.Float(), nullable=False),
        sa.Column("stamp", sa.Text(), nullable=False, server_default=""),
        sqlite_autoincrement=True,
    )


def _add_dismissals() -> None:
    op.create_table(
        "dismissals",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("document_id", sa.Integer(), sa.ForeignKey("documents.id", ondelete="CASCADE"), index=True),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("end", sa.Integer(), nullable=False),
        sa.Column("annotator_id", sa.Integer(), sa.ForeignKey("annotators.id"), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("rule", "facts", "reason", "author")),
        sa.Column("revokes", sa.Text()),
        sa.Column("stamp", sa.Text(), nullable=False, server_default=""),
        sqlite_autoincrement=True,
    )


def _add_variants() -> None:
    op.add_column("lexicon", sa.Column("variant_of", sa.Text(), nullable=False, server_default=""))
    op.add_column("marks", sa.Column("plain", sa.Text(), nullable=False, server_default=""))
    op.drop_index("ix_marks_text", "marks")
    op.create_index("ix_marks_plain", "marks", ["plain"], sqlite_where=sa.text("relation_id IS NOT NULL"))
    # The marks get their plain forms and the keys of their groups when they are derived again.
    op.execute("UPDATE marks SET likeness = NULL WHERE likeness IS NOT NULL")
    op.execute(
        "INSERT OR REPLACE INTO settings (key, value) SELECT 'derive from', id FROM pairs ORDER BY id LIMIT 1"
    )


def _owner(name: str, table: str) -> sa.Column[int]:
    return sa.Column(
        name, sa.Integer(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True
    )
