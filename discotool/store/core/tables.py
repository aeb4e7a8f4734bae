"""The current schema. Every change to it needs a migration in `migrations/versions`.

Spans are stored in the PDTB notation, so that a relation is one row and lands whole.
`start` and `end` are offsets into the document's text; beside a span they are its outer edges.
"""

from secrets import token_hex
from typing import Any
from uuid import uuid4

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

# Few sentences have more letters than this.
USUAL_LENGTH = 400

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def _table(name: str, *parts: Any) -> Table:
    # AUTOINCREMENT, because the edit log refers to the ids of deleted rows.
    return Table(name, metadata, Column("id", Integer, primary_key=True), *parts, sqlite_autoincrement=True)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _owner(name: str, table: str, **options: Any) -> Column[int]:
    return Column(name, ForeignKey(f"{table}.id", ondelete="CASCADE"), **{"nullable": False, **options})


def _long_rows(table: str, document_id: str = "document_id", start: str = "start", end: str = "end") -> Index:
    """An index by length on the few rows that are longer than `USUAL_LENGTH`. See `rows.overlapping`."""
    length = f'"{end}" - {start}'
    is_long = text(f"{length} > {USUAL_LENGTH}")
    return Index(f"ix_{table}_{document_id}_long", document_id, text(length), sqlite_where=is_long)


def _placed(table: str) -> tuple[Any, ...]:
    return (
        _owner("document_id", "documents"),
        _required("start", Integer),
        _required("end", Integer),
        Index(None, "document_id", "start", "end"),
        _long_rows(table),
    )


def _annotator() -> Column[int]:
    return _required("annotator_id", ForeignKey("annotators.id"))


def _via(**options: Any) -> Column[str]:
    """The id of the file where a row was made, if not this one. `assignments` says if that file was blind."""
    return Column("via", Text, **options)


def new_stamp() -> str:
    return token_hex(8)


def _stamp() -> Column[str]:
    """An id that every copy of the row shares, in whatever file. See `turns`."""
    return _required("stamp", Text, default=new_stamp, server_default="")


def _lent() -> Column[int]:
    """The gold's id, on an annotator's row that counts as gold.

    It is kept current while the gold is edited.
    """
    return Column("lent_to", Integer)


def _relation_fields() -> tuple[Column[Any], ...]:
    return (
        Column("type", Text),
        _required("signal", Text),
        _required("arg1", Text, default=""),
        _required("arg2", Text, default=""),
        _required("senses", JSON, default=[]),
        # What few relations have: other spans, attribution features and inserted connectives.
        _required("extras", JSON, default={}),
        _required("note", Text, default=""),
        _required("unsure", Boolean, default=False),
        # A model version, or one of the origins in `corpus.relations.origins`.
        _required("origin", Text),
        Column("source_id", ForeignKey("sources.id"), index=True),
        Column("source_line", Integer),
    )


settings = Table("settings", metadata, Column("key", Text, primary_key=True), Column("value", JSON))

# No row while the project has the default scheme.
schemes = _table("schemes", _required("data", JSON))

# The gold is a layer like any other, under the name `layers.GOLD`.
annotators = _table(
    "annotators",
    _required("name", Text, unique=True),
    # The same in a hand-out, whatever the annotator is called there.
    _required("uuid", Text, default=lambda: uuid4().hex),
    # Rises with every change to their work.
    _required("edits", Integer, default=0),
)

# The documents, pairs and sources of an import that is not `finished` are hidden: it is under way, or undone,
# or it holds what a step removed. They are deleted once `step_id` is gone, or without one, `touched` is old.
imports = _table(
    "imports",
    _required("paths", JSON),
    _required("finished", Boolean, default=False),
    _required("touched", Float),
    Column("step_id", Integer),
)

documents = _table(
    "documents",
    _owner("import_id", "imports", index=True),
    _required("name", Text, index=True),
    _required("language", Text),
    _required("split", Text),
    _required("digest", Text),
    _required("text", Text),
    # The digest of its `letters.letters`.
    _required("letters", Text),
    _required("origin", Text),
    _required("metadata", JSON, default={}),
    Index(None, "digest", "language"),
    Index(None, "letters", "language"),
    Index(None, "language", "split", "import_id"),
)

# Each document's `keywords.SearchCopy`, since SQLite folds only ASCII.
folded_texts = Table(
    "folded_texts",
    metadata,
    _owner("document_id", "documents", primary_key=True),
    _required("text", Text),
    *(_required(name, JSON, server_default="[]") for name in ("edges", "original_edges")),
)

# One reading of an annotation file. `digest` recognises the same annotations when they come again.
sources = _table(
    "sources",
    _owner("document_id", "documents", index=True),
    _annotator(),
    _required("name", Text),
    _required("digest", Text),
    _required("encoding", Text),
    # 0 for those of format 2.
    _required("import_id", Integer),
    # Each a line of the file, and the id of the relation that it repeats, or None if it was left out.
    _required("repeats", JSON, default=[]),
)

# PDTB files as they came, with the records and fields that the tables do not hold.
source_files = _table(
    "source_files",
    _owner("source_id", "sources", index=True),
    _required("path", Text),
    _required("content", LargeBinary),
)

sentences = _table("sentences", *_placed("sentences"), _required("tokens", JSON), _required("lines", JSON))

# Subtitle timings, in milliseconds.
cues = _table("cues", *_placed("cues"), _required("shown", Integer), _required("hidden", Integer))

relations = _table(
    "relations",
    *_placed("relations"),
    _annotator(),
    *_relation_fields(),
    _required("uuid", Text),
    _required("revision", Integer, default=1),
    _required("deleted", Boolean, default=False),
    # Written only when a merge that was made in format 3 or earlier is undone or redone.
    Column("merged", Integer),
    _via(),
    # See `corpus.team.lineage`.
    _required("lineage", Text, server_default="1"),
    _lent(),
)

suggestions = _table(
    "suggestions",
    *_placed("suggestions"),
    *_relation_fields(),
    _required("ranking", JSON, default=[]),
    Column("confidence", Float),
)

# The tagger's chance for each untagged word that it gives any.
word_chances = _table(
    "word_chances",
    *_placed("word_chances"),
    _required("chance", Float),
    # The `candidates.NearMiss` that begins at this word, if any.
    Column("near_miss", JSON(none_as_null=True)),
)

# A row for each `entries.Entry` that came from a lexicon file, has a standing rule, or was joined or parted.
# Rows that are the same word are read as one entry.
lexicon = _table(
    "lexicon",
    *(_required(name, Text) for name in ("language", "text", "word", "category", "senses")),
    _required("never", Boolean),
    Column("default_sense", Text),
    _required("variant_of", Text, server_default=""),
    Index(None, "language"),
)

# A signal is "rejected" or has "no counterpart" in the document `against_id`; arguments have "no relation".
decisions = _table(
    "decisions",
    *_placed("decisions"),
    _annotator(),
    _required("signal", Text),
    _required("verdict", Text),
    _owner("against_id", "documents", nullable=True, index=True),
    _via(),
    _stamp(),
    _lent(),
)

# The relation `uuid` is translated by `other_uuid` in the document `against_id`, or without one by none.
# Links that only follow from the word links are not stored.
counterparts = _table(
    "counterparts",
    _owner("document_id", "documents", index=True),
    _annotator(),
    _required("uuid", Text),
    _owner("against_id", "documents", index=True),
    Column("other_uuid", Text),
    # By a person. Else the relation was carried from the other.
    _required("confirmed", Boolean),
    _stamp(),
)

# A warning that is no mistake, found again by its rule, its start and its `facts`. Without a document, the
# row turns the whole rule off. One that `revokes` the row with that stamp only cancels it.
dismissals = _table(
    "dismissals",
    _owner("document_id", "documents", nullable=True, index=True),
    _required("start", Integer),
    _required("end", Integer),
    _annotator(),
    *(_required(name, Text) for name in ("rule", "facts", "reason")),
    # The person's name. The row goes into other people's files, where it is held by their annotator.
    _required("author", Text),
    Column("revokes", Text),
    _stamp(),
)

reviews = _table(
    "reviews",
    *_placed("reviews"),
    _annotator(),
    _required("status", Text),
    _required("covers", Text),
    _required("changed", Float),
    _via(),
    _stamp(),
    _lent(),
    Index(None, "status", "document_id", "start", "changed"),
)

# How often a review, decision or link edit was taken back or restored. Odd says that it is gone.
# Of two files, the one with the higher count knows better.
turns = _table(
    "turns",
    _annotator(),
    _required("stamp", Text),
    _required("count", Integer),
    Index(None, "annotator_id", "stamp", unique=True),
)

# Whose work each PDTB folder was taken for. Earlier formats also counted each file's `edits`.
merges = _table("merges", _annotator(), _via(nullable=False), _required("edits", Integer))

# Other files' states of a text, whose corrections were taken in or turned down.
merged_texts = _table(
    "merged_texts", _owner("document_id", "documents", index=True), _required("digest", Text)
)

assignments = _table(
    "assignments",
    _owner("document_id", "documents", index=True),
    _annotator(),
    _via(nullable=False),
    _required("blind", Boolean),
    # Whether they began from somebody else's work, to check it.
    _required("checks", Boolean, server_default="0"),
)

# What the hand-out `via` asks for, in each of its documents. Those of format 5 and earlier have no rows.
tasks = _table(
    "tasks",
    _owner("document_id", "documents", index=True),
    _annotator(),
    _via(nullable=False),
    _required("cycle", Integer),
    # When it was written. This orders the hand-outs.
    _required("handed", Float),
    # The fields of `corpus.team.tasks.Task`.
    Column("language", Text),
    Column("covers", Text),
    _required("message", Text),
    _required("blind", Boolean),
    Column("checks", Text),
    # Whether the document is only there as a translation.
    _required("for_reading", Boolean),
    # The indices of the sentences that were handed out, if those were not all.
    Column("sentences", JSON(none_as_null=True)),
    # Whether the hand-out's model had learned from other people's labels in this document.
    _required("primed", Boolean),
)

# The annotator has "finished" the document, or was "withdrawn" from it, after the task with that `handed`.
work_states = _table(
    "work_states",
    _owner("document_id", "documents", index=True),
    _annotator(),
    _required("state", Text),
    _required("handed", Float),
    _stamp(),
)

# A row for each relation of an adjudicated case, by the adjudicator. No `gold_uuid` says "no relation".
rulings = _table(
    "rulings",
    _owner("document_id", "documents", index=True),
    _annotator(),
    _required("uuid", Text),
    _required("reason", Text),
    Column("gold_uuid", Text),
    # A checker has since said otherwise.
    _required("challenged", Boolean, server_default="0"),
)

# The team's own words on a sense.
guidelines = _table("guidelines", _required("sense", Text), _required("text", Text))

# Passages pinned to a sense. `relation` has offsets into `text`. They outlive their document.
examples = _table(
    "examples",
    *(_required(name, Text) for name in ("sense", "language", "text", "source")),
    _required("relation", JSON),
    Column("document_id", Integer),
)

PAIR_EXTENTS = ("source_start", "source_end", "target_start", "target_end")
# A pair that came with its links still needs its score.
UNALIGNED = "(target_id IS NOT NULL AND score IS NULL AND status != 'discarded')"
# A reviewed pair may stay stale: it is read again only if it is reopened.
WAITING = f"(stale AND status = 'unseen' OR {UNALIGNED})"

# A row of the queue. Text without a translation has rows without a target.
pairs = _table(
    "pairs",
    _owner("import_id", "imports", index=True),
    # "en" or "en,tr".
    _required("languages", Text),
    _owner("source_id", "documents"),
    _required("source_start", Integer),
    _required("source_end", Integer),
    _owner("target_id", "documents", nullable=True),
    Column("target_start", Integer),
    Column("target_end", Integer),
    # The encoder that made the links, or "import"; NULL until there are any.
    Column("aligner", Text),
    Column("score", Float),
    _required("weak", Boolean, default=False),
    _required("stale", Boolean, default=True),
    # Derived for the project's annotator, so that the queue is filtered in SQL.
    _required("status", Text, default="unseen"),
    _required("flags", Integer, default=0),
    # The flags without those of its tentative projections and colons, which `wordings` has.
    _required("steady_flags", Integer, server_default="0"),
    # That of the tagger's least sure suggestion.
    Column("confidence", Float),
    Index(None, "source_id", "source_start", "source_end"),
    Index(None, "target_id", "target_start", "target_end"),
    _long_rows("pairs", "source_id", "source_start", "source_end"),
    _long_rows("pairs", "target_id", "target_start", "target_end"),
    # Holds all that the queue's counts read, in the order that they group by.
    Index(None, "languages", "status", "flags", "import_id"),
    Index("ix_pairs_waiting", "id", "import_id", sqlite_where=text(WAITING)),
)

# The aligner's links, each four offsets. Apart from `pairs`, whose rows stay narrow for the queue.
links = Table("links", metadata, _owner("pair_id", "pairs", primary_key=True), _required("links", JSON))

# The connectives shown on each pair, derived like its flags. Counterparts share a `number`.
marks = Table(
    "marks",
    metadata,
    _owner("pair_id", "pairs", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("document_id", Integer, primary_key=True),
    # The `spelling.entry_key` of its words.
    _required("text", Text),
    Column("sense", Text),
    Column("type", Text),
    _required("signal", Text),
    _required("origin", Text),
    Column("confidence", Float),
    Column("relation_id", Integer),
    Column("suggestion_id", Integer),
    # The group that it is reviewed in. Set on the first of two counterparts, while either is undecided.
    Column("likeness", Text),
    _required("tentative", Boolean),
    # The `variants.plain_key` of its words.
    _required("plain", Text, server_default=""),
    Index(None, "plain", sqlite_where=text("relation_id IS NOT NULL")),
    Index(None, "likeness", "confidence", sqlite_where=text("likeness IS NOT NULL")),
    sqlite_with_rowid=False,
)

# Each pair's projections and colons by `odds.Wording`, derived like its marks.
wordings = Table(
    "wordings",
    metadata,
    _owner("pair_id", "pairs", index=True),
    _required("source", Text),
    _required("target", Text),
    # The curator's verdict. While there is none, the other columns describe the proposal.
    Column("kept", Boolean),
    Column("estimate", Float),
    Column("tentative", Boolean),
    Column("faint", Boolean),
    Column("flags_if_faint", Integer),
    Column("flags_if_noticed", Integer),
    Index(None, "source", "target", "kept", "pair_id", sqlite_where=text("kept IS NOT NULL")),
    Index(None, "target", "source", "tentative", "estimate", sqlite_where=text("kept IS NULL")),
)

# Each side of each pair with its `risk.Errors`, derived like its marks.
risks = Table(
    "risks",
    metadata,
    _owner("pair_id", "pairs", primary_key=True),
    Column("language", Text, primary_key=True),
    # The same in every pair that has this sentence.
    Column("document_id", Integer, primary_key=True),
    _required("start", Integer),
    _required("status", Text),
    # How many pieces of connectives it would export.
    _required("pieces", Integer),
    # For a reviewed sentence, what was expected beforehand, and what the review found.
    _required("wrong", Float),
    _required("missed", Float),
    Column("found_wrong", Integer),
    Column("found_missed", Integer),
    _required("words", Integer, server_default="0"),
    Index(None, "language", sqlite_where=text("found_wrong IS NOT NULL")),
    sqlite_with_rowid=False,
)

# Sentences drawn at random to estimate a corpus's quality, with their labels as they were then.
checks = _table(
    "checks",
    _owner("pair_id", "pairs", index=True),
    _annotator(),
    _required("language", Text),
    _required("picked", Text),
    # Rises when sentences join those that it was drawn from.
    _required("population", Integer),
    _required("model", Text),
    _required("words", Integer),
    _required("pieces", JSON),
    _required("wrong", Float),
    _required("missed", Float),
)

# Named lists of pairs for the queue: a build, an audit's sample, or those set aside in grouped review.
picks = _table(
    "picks", _required("name", Text), _owner("pair_id", "pairs", index=True), Index(None, "name", "pair_id")
)

# `sample` has each drawn pair's connectives as they were then.
audits = _table(
    "audits",
    _required("subset", Text),
    _required("language", Text),
    _required("population", Integer),
    _required("seed", Integer),
    _required("sample", JSON),
)

link_edits = _table(
    "link_edits",
    _owner("pair_id", "pairs", index=True),
    _annotator(),
    _required("link", JSON),
    _required("present", Boolean),
    _stamp(),
)

steps = _table(
    "steps",
    _annotator(),
    _required("name", Text),
    _required("made", Float),
    Column("pair_id", Integer),
    Column("relation_id", Integer),
    _required("undone", Boolean, default=False, index=True),
    _required("places", JSON),
    _required("changes", JSON),
)

# Every training. A deleted one has no weights.
models = _table(
    "models",
    _required("language", Text),
    _required("encoder", Text),
    _required("version", Integer),
    _required("active", Boolean, default=False),
    # When its training data was read.
    _required("made", Float),
    # Also holds the checksum of the weights, and whether the version may be pruned.
    _required("report", JSON),
    # The folders of its fine-tuned parts, beside the project.
    _required("parts", JSON),
    Column("weights", LargeBinary),
)
