"""Format 5: flags say what Enter would save, and a sentence has the same proposals in all its pairs."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    _mark_edits_after_merges()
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


def _mark_edits_after_merges() -> None:
    """Format 4 gave a relation the lineage of the copy that it was last exchanged with, even if edited since.

    A later state of that copy would then replace the edit.
    """
    op.execute("""
        UPDATE relations SET lineage = lineage || ' x' || lower(hex(randomblob(5)))
        FROM (
            SELECT json_extract(change.value, '$[1]') AS id,
                max(steps.id) FILTER (WHERE steps.name LIKE 'Merge %') AS last_merge,
                max(steps.id) AS last_step
            FROM steps, json_each(steps.changes) AS change
            WHERE NOT steps.undone AND json_extract(change.value, '$[0]') = 'relations'
                AND json_extract(change.value, '$[2]') IS NOT json_extract(change.value, '$[3]')
                AND EXISTS (SELECT 1 FROM relations WHERE merged IS NOT NULL)
            GROUP BY 1
        ) AS edited
        WHERE relations.id = edited.id AND merged IS NOT NULL AND lineage NOT GLOB '*[^0-9]*'
            AND coalesce(last_step > last_merge, revision > merged)
    """)
