"""Format 6: relations are linked across languages."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    _add_counterparts()
    _add_cycles()
    _add_dismissals()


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


def _owner(name: str, table: str) -> sa.Column[int]:
    return sa.Column(
        name, sa.Integer(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True
    )
