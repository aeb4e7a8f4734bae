"""Format 2: a team's work. Annotators and files get identities; merges, hand-outs and rulings get tables."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_NEW_ID = "lower(hex(randomblob(16)))"


def upgrade() -> None:
    op.add_column("annotators", sa.Column("uuid", sa.Text(), nullable=False, server_default=""))
    op.add_column("annotators", sa.Column("edits", sa.Integer(), nullable=False, server_default="0"))
    op.execute(f"UPDATE annotators SET uuid = {_NEW_ID}")
    op.execute(f"INSERT INTO settings (key, value) VALUES ('id', json_quote({_NEW_ID}))")
    op.add_column("relations", sa.Column("merged", sa.Integer()))
    for table in ("relations", "reviews", "decisions"):
        op.add_column(table, sa.Column("via", sa.Text()))
    via = ("via", sa.Text())
    _create("merges", [via, ("edits", sa.Integer())], in_a_document=False)
    _create("assignments", [via, ("blind", sa.Boolean())], in_a_document=True)
    _create("rulings", [("uuid", sa.Text()), ("reason", sa.Text())], in_a_document=True)
    op.add_column("rulings", sa.Column("gold_uuid", sa.Text()))


def _create(name: str, columns: list[tuple[str, sa.types.TypeEngine]], *, in_a_document: bool) -> None:
    document = sa.ForeignKey("documents.id", name=f"fk_{name}_document_id", ondelete="CASCADE")
    annotator = sa.ForeignKey("annotators.id", name=f"fk_{name}_annotator_id")
    op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        *[sa.Column("document_id", sa.Integer(), document, nullable=False, index=True)] * in_a_document,
        sa.Column("annotator_id", sa.Integer(), annotator, nullable=False),
        *(sa.Column(title, kind, nullable=False) for title, kind in columns),
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
        sqlite_autoincrement=True,
    )
