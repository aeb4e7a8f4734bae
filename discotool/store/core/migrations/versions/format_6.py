"""Format 6: relations are linked across languages, and all spellings of a word have one key."""

import json
import re
from collections import Counter
from itertools import product

import sqlalchemy as sa
from alembic import op

from discotool.corpus.text.keywords import SearchCopy
from discotool.corpus.text.spelling import entry_key, lower_case
from discotool.store.core.sense_spellings import unify_spellings

revision = "6"
down_revision = "5"

# Each i of a key doubles the keys that it may stand for.
_MOST_AMBIGUOUS = 10


def upgrade() -> None:
    _add_counterparts()
    _add_cycles()
    _add_dismissals()
    _add_variants()
    _index_long_rows()
    # The words are counted when the pairs are derived again.
    op.add_column("risks", sa.Column("words", sa.Integer(), nullable=False, server_default="0"))
    unify_spellings(op.get_bind())
    _drop_lexicon_keys()
    _respell_rules()
    _renew_list_keys()
    _renew_search_copies()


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


def _index_long_rows() -> None:
    placed = "sentences", "cues", "relations", "suggestions", "word_chances", "decisions", "reviews"
    extents = [(table, "document_id", '"end" - start') for table in placed]
    extents += [("pairs", f"{side}_id", f'"{side}_end" - {side}_start') for side in ("source", "target")]
    for table, document_id, length in extents:
        name = f"ix_{table}_{document_id}_long"
        op.create_index(name, table, [document_id, sa.text(length)], sqlite_where=sa.text(f"{length} > 400"))


def _drop_lexicon_keys() -> None:
    """No row is merged or deleted here, so that every rule and the undo history stay whole."""
    op.drop_index("ix_lexicon_language_key", "lexicon")
    op.execute('ALTER TABLE lexicon DROP COLUMN "key"')
    op.create_index("ix_lexicon_language", "lexicon", ["language"])


def _respell_rules() -> None:
    """A rule that was typed as “ayrica” held for “ayrıca”. It gets the spelling that the texts have."""
    sql = op.get_bind().exec_driver_sql
    for rule in sql("SELECT id, language, text FROM lexicon WHERE never OR default_sense IS NOT NULL").all():
        old_key = rule.text.replace("ı", "i")
        if "i" not in old_key or not _has_dotless_i(rule.language):
            continue
        pattern = re.compile(rf"\b{re.escape(old_key)}\b")
        documents = sql(
            "SELECT d.text, f.text AS folded FROM documents d JOIN folded_texts f ON f.document_id = d.id"
            " WHERE d.language = ? AND instr(f.text, ?)",
            (rule.language, old_key),
        )
        spellings = Counter(
            lower_case(document.text[found.start() : found.end()], rule.language)
            for document in documents
            for found in pattern.finditer(document.folded)
        )
        if spellings and rule.text not in spellings:
            sql("UPDATE lexicon SET text = ? WHERE id = ?", (spellings.most_common(1)[0][0], rule.id))


def _renew_list_keys() -> None:
    sql = op.get_bind().exec_driver_sql
    settings = sql("SELECT key, value FROM settings WHERE key LIKE 'connectives %' OR key LIKE 'listed %'")
    for name, stored in settings.all():
        kind, language = name.split(" ", 1)
        value = json.loads(stored)
        if kind == "listed":
            value = _new_keys(value, language)
        else:
            added = {entry_key(entry, language) for entry in value["added"]}
            value["removed"] = [key for key in _new_keys(value["removed"], language) if key not in added]
        sql("UPDATE settings SET value = ? WHERE key = ?", (json.dumps(value, ensure_ascii=False), name))


def _new_keys(old_keys: list[str], language: str) -> list[str]:
    """An i in an old key also stood for an ı."""
    keys = set()
    for old_key in old_keys:
        is_ambiguous = _has_dotless_i(language) and old_key.count("i") <= _MOST_AMBIGUOUS
        choices = ("iı" if letter == "i" and is_ambiguous else letter for letter in old_key)
        keys |= {entry_key("".join(letters), language) for letters in product(*choices)}
    return sorted(keys)


def _has_dotless_i(language: str) -> bool:
    return lower_case("I", language) == "ı"


def _renew_search_copies() -> None:
    for name in ("edges", "original_edges"):
        op.add_column("folded_texts", sa.Column(name, sa.JSON(), nullable=False, server_default="[]"))
    sql = op.get_bind().exec_driver_sql
    for id_ in sql("SELECT id FROM documents").scalars().all():
        copy = SearchCopy.of(str(sql("SELECT text FROM documents WHERE id = ?", (id_,)).scalar()))
        sql(
            "UPDATE folded_texts SET text = ?, edges = ?, original_edges = ? WHERE document_id = ?",
            (copy.text, json.dumps(copy.edges), json.dumps(copy.original_edges), id_),
        )


def _owner(name: str, table: str) -> sa.Column[int]:
    return sa.Column(
        name, sa.Integer(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True
    )
