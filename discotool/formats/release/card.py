"""A release's data card: what it holds, how good it is, and how it was made."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from discotool.corpus.figures import Figure
from discotool.corpus.publishing import MEANINGS, Provenance, PublishedText
from discotool.corpus.relations.relation import SENSELESS
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.relations.senses import Scheme, falls_under
from discotool.corpus.relations.tallies import share
from discotool.corpus.team.guidelines import Guidelines
from discotool.corpus.text.splits import SPLITS
from discotool.corpus.version import VERSION
from discotool.formats.release import card_links, records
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
    "pdtb/LANGUAGE/": "For the PDTB Annotator: whole texts, their relations and each sentence's status",
    "index.html": "The corpus to read in a browser",
    "SHA256SUMS": "A checksum of every file except this card, for sha256sum -c",
}


_RECIPE_FILE = "LANGUAGE.METHOD.recipe.json", "All the settings of the recipe, to build the same corpus again"
_HOW_TO_READ = (
    "Precision is the share of the labelled connectives that the checker kept, with the same words. Recall "
    "is the share of the checker's connectives that were labelled. The figure for senses is the share of the "
    "kept connectives whose sense was kept too, at level 2. All are percentages, with their 95% intervals."
)


class Taken(StrEnum):
    """How a relation came to be in the release. Each value is the title of a column."""

    REVIEWED = "In reviewed sentences"
    IN_BULK = "In bulk-accepted sentences"
    # As when a group was accepted, and the sentence has other suggestions.
    ALONE = "Accepted in unreviewed sentences"
    UNCHECKED = "Checked by nobody"


@dataclass(frozen=True, kw_only=True)
class Measured:
    """A paragraph on the quality of the labels, with its figures."""

    about: str
    figures: Sequence[Figure] = ()


@dataclass(frozen=True, kw_only=True)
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
    has_recipe_file: bool
    agreement: Sequence[str]
    # The first row is the header.
    agreement_table: Sequence[Sequence[str]]
    quality: Sequence[Measured]
    # Empty unless arguments were guessed.
    guesses: Sequence[Measured]
    # By the languages of a source and its target. Empty unless the release has both.
    links: Mapping[tuple[str, str], card_links.LinkCounts]
    validation: Sequence[str]
    # The first row is the header.
    validation_table: Sequence[Sequence[str]]
    recipe: Sequence[str]
    # By who first proposed them, the released relations.
    origins: Mapping[str, Counter[Taken]]


def unfilled(text: str) -> Iterator[str]:
    """Yields the places in a written card that still lack the licence."""
    if _NO_TERMS in text:
        yield "the section “Licence”"
    if "\nlicense: unknown\n" in text:
        yield "the line “license: unknown”"


def written(card: Card, earlier: str = "") -> str:
    """Returns the card as Markdown, keeping any licence that was filled in on the `earlier` card."""
    first = next(iter(card.tables))
    terms = _TERMS.search(earlier)
    named = "".join(_LICENCE.findall(earlier.partition("\n---")[0] + "\n"))
    front = _LICENCE.sub(lambda found: named or found[0], _front_matter(card) + "\n")
    parts = [
        f"---\n{front}---",
        f"# {escaped(card.title)}",
        " ".join(_in_short(card.texts)),
        "```python\nfrom datasets import load_dataset\n\ncorpus = "
        f'load_dataset("path/to/this/folder", "{first}")\n```',
        "## Licence",
        terms[1].strip() if terms else _NO_TERMS,
        "## Counts",
        *_counts(card.texts),
        "## Agreement",
        *map(
            escaped,
            card.agreement or ["Not measured: no sentence here was annotated independently by two people."],
        ),
        *([table(card.agreement_table)] if card.agreement_table else []),
        "## Audited quality",
        *_quality(card.quality),
        *_section("Guessed arguments", _with_figures(card.guesses)),
        *_section("Links between the languages", card_links.paragraphs(card.links)),
        "## Validation",
        *map(escaped, card.validation),
        *([table(card.validation_table)] if card.validation_table else []),
        "## Recipe",
        *map(escaped, card.recipe),
        "## Where the labels come from",
        *_origins(card.origins),
        "## Scheme",
        *_scheme(card),
        "## Files",
        table([("Path", "Holds"), *_files(card)]),
        "In the JSON lines, offsets count code points in the document's text, and exclude their end.",
    ]
    return "\n\n".join(parts) + "\n"


def _section(title: str, paragraphs: Iterable[str]) -> list[str]:
    """Returns the paragraphs under their heading, or nothing if there are none."""
    given = list(paragraphs)
    return [f"## {title}", *given] if given else []


def _files(card: Card) -> Iterator[tuple[str, str]]:
    yield from _FILES.items()
    if card.links:
        yield from card_links.FILES.items()
    if card.has_recipe_file:
        yield _RECIPE_FILE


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
        discotool_version=VERSION,
        configs=configs,
        dataset_info=[
            {
                "config_name": tag,
                "features": records.table_features(
                    notes=card.has_notes, names=[text.name for text in card.texts if text.language == tag]
                ),
            }
            for tag in card.tables
        ],
    ).to_yaml()


def _in_short(texts: Sequence[PublishedText]) -> Iterator[str]:
    """Yields what a reader must know before using the corpus."""
    yield "A corpus of discourse relations in the style of the Penn Discourse Treebank."
    relations = [published.relation for text in texts for published in text.relations]
    if unchecked := sum(published.by_model for text in texts for published in text.relations):
        yield f"Nobody has checked {_of_all(unchecked, len(relations))} relations: they are suggestions."
    whole = sum(all(relation.arguments) for relation in relations)
    if relations and not whole:
        yield f"None of the {len(relations):,} relations has both arguments."
    elif whole < len(relations):
        yield f"Arguments are missing in {_of_all(len(relations) - whole, len(relations))} relations."
    if guessed := sum(relation.guessed_arguments for relation in relations):
        yield (
            f"A model guessed the arguments of {_of_all(guessed, len(relations))} relations, and nobody has "
            "checked those. They are marked with `guessed_arguments`."
        )
    if senseless := sum(not (relation.senses or relation.type in SENSELESS) for relation in relations):
        yield f"The sense is missing in {_of_all(senseless, len(relations))} relations."


def _of_all(count: int, whole: int) -> str:
    return f"{count:,} of the {whole:,}"


def _counts(texts: Sequence[PublishedText]) -> Iterator[str]:
    sentences = [sentence for text in texts for sentence in text.sentences]
    statuses = Counter(sentence.provenance for sentence in sentences)
    kinds = [kind for kind in Provenance if statuses[kind]]
    has_guesses = any(published.relation.guessed_arguments for text in texts for published in text.relations)
    rows = []
    for tag in sorted({text.language for text in texts}):
        for split in SPLITS:
            if part := [text for text in texts if (text.language, text.split) == (tag, split)]:
                rows.append([tag, split, *_sizes(part, kinds, has_guesses=has_guesses)])
    if len(rows) > 1:
        rows.append(["All", "", *_sizes(texts, kinds, has_guesses=has_guesses)])
    header = ["Language", "Split", "Documents", "Relations", "With both arguments"]
    if has_guesses:
        header.append("Of those, guessed")
    yield table([[*header, *(f"Sentences: {kind}" for kind in kinds)], *rows])
    yield "\n".join(f"- `{kind}`: {MEANINGS[kind]}" for kind in kinds)
    if not all(kind.is_labelled for kind in kinds):
        yield (
            "A sentence that is unreviewed or left out appears only where a whole text is given. It is not "
            "in the table or the DISRPT files, and is no example of a sentence without relations."
        )
    if outside := sum(
        len(sentence.relations) for sentence in sentences if not sentence.provenance.is_labelled
    ):
        yield f"The relations in unreviewed sentences ({outside:,}) are counted above all the same."
    covers = Counter(sentence.covers for sentence in sentences if sentence.provenance == Provenance.REVIEWED)
    if covers:
        looked = "; ".join(f"{_COVERS[kind]} in {count:,}" for kind, count in covers.most_common())
        yield f"What the reviewers looked for, by number of reviewed sentences: {looked}."
    if set(covers) - {Covers.ALL} or statuses[Provenance.BULK_ACCEPTED] or statuses[Provenance.MODEL]:
        yield "Relations that nobody looked for, such as implicit ones, may be present and unannotated."
    types = Counter(published.relation.type or "unknown" for text in texts for published in text.relations)
    if types:
        shares = ([kind, f"{count:,}", share(count, types.total())] for kind, count in types.most_common())
        yield table([["Type", "Relations", "Share"], *shares])


def _sizes(texts: Sequence[PublishedText], kinds: Sequence[Provenance], *, has_guesses: bool) -> list[str]:
    counts = Counter(sentence.provenance for text in texts for sentence in text.sentences)
    relations = [published.relation for text in texts for published in text.relations]
    sizes = [len(texts), len(relations), sum(all(relation.arguments) for relation in relations)]
    if has_guesses:
        sizes.append(sum(relation.guessed_arguments for relation in relations))
    return [f"{count:,}" for count in (*sizes, *(counts[kind] for kind in kinds))]


def _with_figures(measured: Sequence[Measured]) -> Iterator[str]:
    for paragraph in measured:
        yield escaped(paragraph.about)
        if paragraph.figures:
            yield "\n".join(f"- {escaped(str(figure))}" for figure in paragraph.figures)


def _quality(measured: Sequence[Measured]) -> Iterator[str]:
    yield from _with_figures(measured)
    if any(figure.is_known for paragraph in measured for figure in paragraph.figures):
        yield _HOW_TO_READ


def _origins(origins: Mapping[str, Counter[Taken]]) -> Iterator[str]:
    if not origins:
        yield "The release has no relations."
        return
    ordered = sorted(origins.items(), key=lambda origin: (-origin[1].total(), origin[0]))
    ways = [way for way in Taken if any(counts[way] for counts in origins.values())]
    rows = ([name, *(f"{counts[way]:,}" for way in ways)] for name, counts in ordered)
    yield table([["Relations first proposed by", *ways], *rows])
    yield (
        "A proposal that a person corrected still counts, and one that was rejected does not. So this table "
        "says nothing about a model's accuracy."
    )


def _scheme(card: Card) -> Iterator[str]:
    scheme = card.scheme
    said = card.guidelines.texts
    for tag in card.tables:
        relations = (p.relation for text in card.texts if text.language == tag for p in text.relations)
        if any(relation.signal and relation.arg2 for relation in relations):
            where = "inside Arg2" if scheme.is_connective_inside(tag) else "outside both arguments"
            yield f"In {escaped(tag)}, the scheme puts the connective {where}."
    used = Counter(
        sense
        for text in card.texts
        for published in text.relations
        for sense in set(published.relation.senses)
    )
    if not used:
        yield "No relation has a sense."
        return
    # A guideline for a class holds for the senses under it.
    guiding = {above for above in said if any(falls_under(sense, above) for sense in used)}
    senses = [
        sense for sense in dict.fromkeys([*scheme.definitions, *used]) if sense in used or sense in guiding
    ]
    rows = (
        [
            sense,
            f"{used[sense]:,}" if sense in used else "",
            f"{scheme.definitions.get(sense, 'Not in the scheme.')} {said.get(sense, '')}",
        ]
        for sense in senses
    )
    yield table([["Sense", "Relations", "Meaning"], *rows])
    unused = sum(leaf not in used for leaf in scheme.leaves)
    note = "A relation with several senses counts under each."
    yield f"{note} The table leaves out the scheme's unused senses ({unused:,})." if unused else note
