"""A release's data card: what it holds, how good it is, and how it was made."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from discotool.corpus.publishing import MEANINGS, Provenance, PublishedText
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.relations.tallies import share
from discotool.corpus.team.guidelines import Guidelines
from discotool.corpus.text.splits import SPLITS
from discotool.formats.release import records
from discotool.formats.tables.markdown import escaped, table

_COVERS = {
    Covers.EXPLICIT: "explicit connectives only",
    Covers.ALTLEX: "connectives and AltLex",
    Covers.ALL: "all relations",
}
_LICENCE = re.compile(r"^license\w*:.*\n(?:[ -].*\n)*", re.MULTILINE)
_TERMS = re.compile(r"^## Licence$(.*?)^## ", re.MULTILINE | re.DOTALL)
_NO_TERMS = (
    "**To be filled in before publishing:** the licence of the annotations, and the source and licence of "
    "the texts. Name it under `license` at the top of this file too."
)
_FILES = {
    "data/LANGUAGE/SPLIT.jsonl": "The table: one row for each labelled sentence, with its status",
    "jsonl/SPLIT.jsonl": "A line for each document: its whole text, sentences, relations and pairs",
    "disrpt/": "The corpus in DISRPT format. In the .conllu, each sentence has a status line",
    "pdtb/LANGUAGE/SPLIT/": "Whole texts and their relations, for the PDTB Annotator",
    "index.html": "The corpus to read in a browser",
    "SHA256SUMS": "A checksum of every file except this card, for sha256sum -c",
}


@dataclass(frozen=True)
class Card:
    """The content of a data card.

    Each list holds plain sentences, and is empty if there is nothing to say.
    """

    title: str
    texts: Sequence[PublishedText]
    # By language, the splits that have rows in the table.
    tables: Mapping[str, Sequence[str]]
    scheme: Scheme
    guidelines: Guidelines
    has_notes: bool
    agreement: Sequence[str]
    # The first row is the header.
    agreement_table: Sequence[Sequence[str]]
    quality: Sequence[str]
    recipe: Sequence[str]
    models: Sequence[str]


def unfilled(text: str) -> Iterator[str]:
    """The places in a written card that still lack the licence."""
    if _NO_TERMS in text:
        yield "the section “Licence”"
    if "\nlicense: unknown\n" in text:
        yield "the line “license: unknown”"


def written(card: Card, earlier: str = "") -> str:
    """Returns the card as Markdown, keeping any licence that was filled in on the `earlier` card."""
    first, terms = next(iter(card.tables)), _TERMS.search(earlier)
    named = "".join(_LICENCE.findall(earlier.partition("\n---")[0] + "\n"))
    front = _LICENCE.sub(lambda found: named or found[0], _front_matter(card) + "\n")
    parts = [
        f"---\n{front}---",
        f"# {escaped(card.title)}",
        "A corpus of discourse relations in the style of the Penn Discourse Treebank.",
        "```python\nfrom datasets import load_dataset\n\ncorpus = "
        f'load_dataset("path/to/this/folder", "{first}")\n```',
        "## Licence",
        terms[1].strip() if terms else _NO_TERMS,
        "## Counts",
        *_counts(card.texts),
        "## Agreement",
        *map(escaped, card.agreement or ["Not measured: no text was annotated independently by two people."]),
        *([table(card.agreement_table)] if card.agreement_table else []),
        "## Audited quality",
        *map(escaped, card.quality or ["Not measured: no random sample has been checked."]),
        "## Recipe",
        *map(escaped, card.recipe),
        "## Models",
        *map(escaped, card.models or ["No label here was proposed by a model in this project."]),
        "## Scheme",
        *_scheme(card),
        "## Files",
        table([("Path", "Holds"), *_FILES.items()]),
        "In the JSON lines, offsets count code points in the document's text, and exclude their end.",
    ]
    return "\n\n".join(parts) + "\n"


def _front_matter(card: Card) -> str:
    from huggingface_hub import DatasetCardData

    configs = [
        {
            "config_name": tag,
            "data_files": [{"split": split, "path": f"data/{tag}/{split}.jsonl"} for split in splits],
        }
        | ({"default": True} if tag == next(iter(card.tables)) else {})
        for tag, splits in card.tables.items()
    ]
    return DatasetCardData(
        pretty_name=card.title,
        license="unknown",
        language=list(dict.fromkeys(tag.partition("-")[0] for tag in card.tables)),
        task_categories=["token-classification", "text-classification"],
        configs=configs,
        dataset_info=[
            {"config_name": tag, "features": records.table_features(notes=card.has_notes)}
            for tag in card.tables
        ],
    ).to_yaml()


def _counts(texts: Sequence[PublishedText]) -> Iterator[str]:
    sentences = [one for text in texts for one in text.sentences]
    kinds = [kind for kind in Provenance if any(one.provenance == kind for one in sentences)]
    rows = []
    for tag in sorted({text.language for text in texts}):
        for split in SPLITS:
            if own := [text for text in texts if (text.language, text.split) == (tag, split)]:
                rows.append([tag, split, *_sizes(own, kinds)])
    header = ["Language", "Split", "Documents", "Relations", *(f"Sentences: {kind}" for kind in kinds)]
    yield table([header, *rows, ["All", "", *_sizes(texts, kinds)]])
    yield "\n".join(f"- `{kind}`: {MEANINGS[kind]}" for kind in kinds)
    if outside := sum(len(one.relations) for one in sentences if not one.provenance.is_labelled):
        yield (
            f"Relations that stand in unreviewed sentences ({outside:,}) are in the whole texts, and "
            "not in the table or the DISRPT files."
        )
    covers = Counter(
        one.covers for one in sentences if one.provenance in (Provenance.REVIEWED, Provenance.BULK_ACCEPTED)
    )
    if covers:
        looked = "; ".join(f"{_COVERS[kind]} in {count:,}" for kind, count in covers.most_common())
        yield (
            f"What the reviewers looked for, by number of sentences: {looked}. Relations of other kinds may "
            "be present in those sentences without being annotated."
        )
    types = Counter(one.relation.type or "unknown" for text in texts for one in text.relations)
    yield table(
        [
            ["Type", "Relations", "Share"],
            *([kind, f"{n:,}", share(n, types.total())] for kind, n in types.most_common()),
        ]
    )


def _sizes(texts: Sequence[PublishedText], kinds: Sequence[Provenance]) -> list[str]:
    counts = Counter(one.provenance for text in texts for one in text.sentences)
    relations = sum(1 for text in texts for _ in text.relations)
    return [f"{count:,}" for count in (len(texts), relations, *(counts[kind] for kind in kinds))]


def _scheme(card: Card) -> Iterator[str]:
    scheme, said = card.scheme, card.guidelines.texts
    used = Counter(
        sense for text in card.texts for one in text.relations for sense in set(one.relation.senses)
    )
    senses = dict.fromkeys(
        [*(s for s in scheme.definitions if s in scheme.leaves or s in used or s in said), *used]
    )
    rows = (
        [s, f"{used[s]:,}", f"{scheme.definitions.get(s, 'Not in the scheme.')} {said.get(s, '')}"]
        for s in senses
    )
    for tag in card.tables:
        where = "inside Arg2" if scheme.is_connective_inside(tag) else "outside both arguments"
        yield f"In {escaped(tag)}, the scheme puts the connective {where}."
    yield table([["Sense", "Relations", "Meaning"], *rows])
