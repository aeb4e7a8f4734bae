"""Format 5: flags say what Enter would save, and a sentence has the same proposals in all its pairs."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("pairs", sa.Column("steady_flags", sa.Integer(), nullable=False, server_default="0"))
    # The open proposals are derived again, and the table is rebuilt sooner without them.
    op.execute("DELETE FROM wordings WHERE kept IS NULL")
    with op.batch_alter_table("wordings") as wordings:
        wordings.drop_column("document_id")
        wordings.drop_column("signal")
        wordings.add_column(sa.Column("faint", sa.Boolean()))
        wordings.add_column(sa.Column("flags_if_faint", sa.Integer()))
        wordings.add_column(sa.Column("flags_if_noticed", sa.Integer()))
    op.execute(
        "INSERT OR REPLACE INTO settings (key, value) SELECT 'derive from', id FROM pairs ORDER BY id LIMIT 1"
    )
