"""How well running text is cut into sentences: the lines of each document are run together, and cut again."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate, groupby
from operator import itemgetter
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

# The judge has marks of its own, so that the product's data cannot move its verdicts.
TYPED = {"hy": ":", "am": "፡፡|::", "hi": r"\|", "pa": r"\|"}
GOES_ON = regex.compile(r"\s*[\p{Ll}\p{Pe}\p{Pf},，;；:：、.،؛፣፤]")
# A small number, a Roman one, an initial in any script, a short capitalised word or a dotted abbreviation.
SHORTENED = regex.compile(
    r"(?<![\w.,’'-])(\d\d?|[IVX]+|\p{L}\p{M}*|\p{Lu}\p{Ll}{1,3}|((\p{L}\p{M}*)+\.)+\p{L}\p{M}*)\.$"
)
# Of the first 600 lines in 16 languages, the first half is for development.
HALF = 300


@cache
def ended(language: str) -> regex.Pattern:
    """Returns a pattern for a closing mark at the end of a text. Thai has none, so there any end will do."""
    if language == "th":
        return regex.compile("$")
    marks = "|".join(filter(None, (r"[\p{Sentence_Terminal}…]", TYPED.get(language))))
    closing = r"""\s"”’'»)）」\]\p{Cf}""" + ("“‘" if language in ("he", "sk") else "")
    return regex.compile(f"(?:{marks})[{closing}]*$")


def sentences(text: str, language: str) -> list[str]:
    return [text[slice(*sentence.extent)] for sentence in cut_text(text, language)]


def cutters() -> Iterator[tuple[str, Cutter]]:
    yield "discotool", sentences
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


def ends(parts: list[str]) -> list[int]:
    """Counted in letters and digits, so that spaces and the side that a quote goes to do not matter."""
    return list(accumulate(sum(map(str.isalnum, part)) for part in parts))


def score(cut: Cutter, corpus: Corpus, *, show: bool) -> str:
    """A line may hold several sentences, so a break inside one is wrong only where its words say so."""
    language, documents = corpus
    wrong = inside = missed = total = 0
    for lines in documents:
        # A headline has no mark, and so no end that running text could show.
        lines = [line.strip() for line in lines if ended(language).search(line)]
        text = ("" if language in ("zh", "ja") else " ").join(lines)
        parts = [part.strip() for part in cut(text, language) if part.strip()]
        true, found = ends(lines), ends(parts)
        missed += len(set(true) - set(found))
        total += len(set(true))
        for at, before, after in zip(true, lines, lines[1:], strict=False):
            if show and at not in found:
                print(language, "missed", before[-40:], "|", after[:30])
        for at, before, after in zip(found, parts, parts[1:], strict=False):
            if at in true:
                continue
            is_wrong = not ended(language).search(before) or GOES_ON.match(after) or SHORTENED.search(before)
            wrong += bool(is_wrong)
            inside += 1
            if show:
                print(language, "wrong " if is_wrong else "      ", before[-40:], "|", after[:30])
    return f"{language}: {wrong} plainly wrong of {inside} inside a line, {missed} of {total:,} missed"


def ntrex(corpora: Path, files: Iterable[Path], part: slice = slice(None)) -> Iterator[Corpus]:
    ids = (corpora / "ntrex/documents.txt").read_text("utf-8").split()
    for file in files:
        lines = list(zip(ids, file.read_text("utf-8").split("\n"), strict=False))[part]
        yield file.stem, [[line for _, line in group] for _, group in groupby(lines, key=itemgetter(0))]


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
    arguments.add_argument("--dev", action="store_true", help="the texts on which it was chosen")
    arguments.add_argument("--sixteen", action="store_true", help="16 more languages, by discotool alone")
    arguments.add_argument("--show", action="store_true", help="print discotool's stray and missed breaks")
    options = arguments.parse_args()
    folder = options.corpora / "ntrex"
    if options.sixteen:
        part = slice(HALF) if options.dev else slice(HALF, 2 * HALF)
        for corpus in ntrex(options.corpora, sorted(folder.glob("first-600/*.txt")), part):
            print(score(sentences, corpus, show=options.show))
        return
    files = [folder / f"{tag}.txt" for tag in ("en", "tr", "zh")]
    texts = list(development(options.corpora) if options.dev else ntrex(options.corpora, files))
    for name, cut in cutters():
        show = options.show and name == "discotool"
        print(f"{name:10}", "; ".join(score(cut, corpus, show=show) for corpus in texts))


if __name__ == "__main__":
    main()
