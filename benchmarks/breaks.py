"""How well running text is cut into sentences: the lines of each document are run together, and cut again."""

from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from pathlib import Path
from xml.etree import ElementTree

import regex
import sentencex
from common import parser
from icu4py.breakers import SentenceBreaker

from discotool.corpus.text.segmentation import cut_text

Cutter = Callable[[str, str], list[str]]
# A language, and its documents as lists of lines.
Corpus = tuple[str, list[list[str]]]

ENDED = regex.compile(r"""[.?!。？！…][\s"”’'»)）」\]]*$""")
GOES_ON = regex.compile(r"\s*[\p{Ll}\p{Pe}\p{Pf},，;；:：、.]")
# A small number, a Roman one, an initial, a short capitalised word or a dotted abbreviation.
SHORTENED = regex.compile(r"(?<![\w.,’'-])(\d\d?|[IVX]+|\p{L}|\p{Lu}\p{Ll}{1,3}|(\p{L}\.)+\p{L})\.$")


def cutters() -> Iterator[tuple[str, Cutter]]:
    yield "discotool", lambda text, tag: [text[slice(*one.extent)] for one in cut_text(text, tag)]
    yield "sentencex", lambda text, tag: list(sentencex.segment(tag, text))
    yield "ICU", lambda text, tag: list(SentenceBreaker(text, f"{tag}@ss=standard"))
    try:
        import pysbd
        import sentence_splitter
        import yasbd
    except ImportError:
        print("For three more: pip install pysbd sentence-splitter yasbd-lib")
        return
    yield "pysbd", lambda text, tag: pysbd.Segmenter("en" if tag == "tr" else tag).segment(text)
    yield "Moses", lambda text, tag: sentence_splitter.SentenceSplitter(tag.replace("zh", "en")).split(text)
    yield "yasbd", lambda text, tag: list(yasbd.BoundaryDetector(tag).segment(text))


def ends(parts: list[str]) -> set[int]:
    """Counted in letters and digits, so that spaces and the side that a quote goes to do not matter."""
    return set(accumulate(sum(map(str.isalnum, part)) for part in parts))


def score(cut: Cutter, corpus: Corpus, *, show: bool) -> str:
    """A line may hold several sentences, so a break inside one is wrong only where its words say so."""
    language, documents = corpus
    wrong = inside = missed = total = 0
    for lines in documents:
        # A headline has no mark, and so no end that running text could show.
        lines = [line.strip() for line in lines if ENDED.search(line)]
        parts = [
            part for part in cut(("" if language == "zh" else " ").join(lines), language) if part.strip()
        ]
        true, at = ends(lines), 0
        missed, total = missed + len(true - ends(parts)), total + len(true)
        for before, after in zip(parts, parts[1:], strict=False):  # noqa: RUF007
            at, before = at + sum(map(str.isalnum, before)), before.strip()
            is_wrong = not ENDED.search(before) or bool(GOES_ON.match(after) or SHORTENED.search(before))
            if at not in true:
                wrong, inside = wrong + is_wrong, inside + 1
                if show:
                    print("wrong" if is_wrong else "     ", before[-40:], "|", after[:30])
    return f"{language}: {wrong} plainly wrong of {inside} inside a line, {missed} of {total:,} missed"


def ntrex(corpora: Path) -> Iterator[Corpus]:
    ids = (corpora / "ntrex/documents.txt").read_text("utf-8").split()
    for tag in ("en", "tr", "zh"):
        lines = (corpora / f"ntrex/{tag}.txt").read_text("utf-8").splitlines()
        groups = groupby(zip(ids, lines, strict=True), key=lambda one: one[0])
        yield tag, [[line for _, line in group] for _, group in groups]


def development(corpora: Path) -> Iterator[Corpus]:
    units = list(ElementTree.parse(corpora / "tmx/tico19.en-zh.tmx").iter("tu"))[200:]
    english, chinese = zip(*([seg.text or "" for seg in unit.iter("seg")] for unit in units), strict=True)
    blocks = (corpora / "clac/setimes_projection_crf_tur.conllu").read_text("utf-8").split("\n\n")
    spaced = (" ".join(line.split("\t")[1] for line in block.splitlines()) for block in blocks)
    # The Turkish file has only words, and does not say which way its quotes face.
    turkish = [regex.sub(r" (?=[.,;:!?)])|(?<=[(%]) | (?=')", "", one) for one in spaced if '"' not in one]
    for tag, lines in (("en", english), ("tr", turkish), ("zh", chinese)):
        yield tag, [list(lines[start : start + 16]) for start in range(0, len(lines), 16)]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--dev", action="store_true", help="TICO-19 and SETimes, on which it was chosen")
    arguments.add_argument("--show", action="store_true", help="print discotool's breaks inside a line")
    options = arguments.parse_args()
    texts = list((development if options.dev else ntrex)(options.corpora))
    for name, cut in cutters():
        show = options.show and name == "discotool"
        print(f"{name:10}", "; ".join(score(cut, corpus, show=show) for corpus in texts))


if __name__ == "__main__":
    main()
