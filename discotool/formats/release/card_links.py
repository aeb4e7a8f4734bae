"""What a data card says about the links between a release's languages."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from discotool.corpus.pairs.pair import Pair
from discotool.corpus.publishing import LINK_MEANINGS, LINKED, PublishedText, link_status
from discotool.corpus.relations.counterparts import Couple
from discotool.formats.tables.markdown import table

FILES = {
    "bilingual/SOURCE_TARGET/SPLIT.csv": "A row for each relation, beside its counterpart in the translation",
    "links/SOURCE_TARGET/": "The word links of each pair, as i-j counted from 0, and the pair's words",
}
_ABOUT_LINKS = (
    "A link joins a relation to the one that translates it. It is confirmed if a person confirmed it, or "
    "linked the two connectives by hand. The others were found automatically: the relation was carried over "
    "from its counterpart, or the word links of their connectives or arguments match. Nobody has checked "
    "those, and their accuracy in this corpus is unknown."
)
_ABOUT_WORD_LINKS = (
    "The word links that no person drew come from an automatic aligner or an imported file. Those that a "
    "person removed are gone, but reviewing a sentence does not mean checking its word links. The table and "
    "the files in `links/` cover the pairs whose two sides are labelled."
)


@dataclass
class LinkCounts:
    """The links between two languages."""

    links: int = 0
    confirmed: int = 0
    # The links with a model's suggestion at either end.
    with_suggestion: int = 0
    # The relations without a link, by the reason.
    alone: Counter[str] = field(default_factory=Counter)
    confirmed_alone: int = 0
    pairs: int = 0
    unaligned_pairs: int = 0
    word_links: int = 0
    drawn_word_links: int = 0

    def add_couples(self, couples: Sequence[Couple], texts: Sequence[PublishedText]) -> None:
        suggested = {published.uuid for text in texts for published in text.relations if published.by_model}
        for couple in couples:
            status = link_status(couple)
            if status == LINKED:
                self.links += 1
                self.confirmed += couple.confirmed
                self.with_suggestion += any(member.uuid in suggested for member in couple.members if member)
            else:
                self.alone[status] += 1
                self.confirmed_alone += couple.confirmed

    def add_pair(self, pair: Pair) -> None:
        self.pairs += 1
        self.unaligned_pairs += not pair.links
        self.word_links += len(pair.word_links)
        if drawn := pair.drawn & pair.links:
            self.drawn_word_links += len(replace(pair, links=drawn).word_links)


def paragraphs(by_languages: Mapping[tuple[str, str], LinkCounts]) -> Iterator[str]:
    """Yields the card's section on links, without its heading."""
    if not by_languages:
        return
    named = {f"{source} to {target}": counts for (source, target), counts in sorted(by_languages.items())}
    reasons = [reason for reason in LINK_MEANINGS if any(counts.alone[reason] for counts in named.values())]
    links = [
        ["Languages", "Links", "Confirmed by a person", "Found automatically", "With a model's suggestion"]
    ]
    alone = [["Relations without a link", *reasons, "Confirmed by a person"]]
    words = [["Languages", "Pairs", "Pairs without word links", "Word links", "Drawn by a person"]]
    for name, counts in named.items():
        automatic = counts.links - counts.confirmed
        links.append(_row(name, counts.links, counts.confirmed, automatic, counts.with_suggestion))
        alone.append(_row(name, *(counts.alone[reason] for reason in reasons), counts.confirmed_alone))
        words.append(
            _row(name, counts.pairs, counts.unaligned_pairs, counts.word_links, counts.drawn_word_links)
        )
    yield table(links)
    yield _ABOUT_LINKS
    if reasons:
        yield table(alone)
        yield "\n".join(f"- `{reason}`: {LINK_MEANINGS[reason]}" for reason in reasons)
    yield table(words)
    yield _ABOUT_WORD_LINKS


def _row(name: str, *counts: int) -> list[str]:
    return [name, *(f"{count:,}" for count in counts)]
