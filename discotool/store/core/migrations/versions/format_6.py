"""Format 6: relations are linked across languages."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    _add_counterparts()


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


def _owner(name: str, table: str) -> sa.Column[int]:
    return sa.Column(
        name, sa.Integer(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True
    )
