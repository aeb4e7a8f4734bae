"""How much a simulated curator reads until a corpus has connective F1 95, and whether "stop" is true.

The curator mends each sentence to its gold, and never retrains. target.py measures the way with retrains.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from common import discotool, parser
from enter import talks
from replaying import TARGET, Row, read_in_order, replay, summary

from discotool.corpus.pairs import risk
from discotool.corpus.pairs.pair import Mark, Order, Pair, QueueFilter, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import CURATOR, State
from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, char_span
from discotool.corpus.training.examples import Label, sentence_labels
from discotool.corpus.training.scoring import compare, total
from discotool.formats import pdtb
from discotool.models.encoder.catalog import EncoderInfo
from discotool.project.file.opening import ProjectFile, open_project
from discotool.project.pairs import browsing, curating

LANGUAGES = ("en", "tr", "pt", "de", "ru")


def documents(corpora: Path, name: str) -> list[Document]:
    if name in LANGUAGES:
        return list(talks(corpora, name, "test").values())
    language = "zh" if name.startswith("ted-cdb") else "en"
    read = (pdtb.read(entry, language, default_scheme(), []) for entry in pdtb.list_entries(corpora / name))
    return [replace(one, text=one.text.replace("\ufeff", " ").replace("\r", " ")) for one in read]


class Curator:
    def __init__(self, project: ProjectFile, gold: list[Document]) -> None:
        self.project, self.language, self.read = project, gold[0].language, 0
        relations = {one.text: one.relations for one in gold}
        self.labels: dict[int, tuple[Label, ...]] = {}
        for pair in self.pairs():
            side = pair.sides[0]
            self.labels[pair.id] = sentence_labels(
                side.text, Sentence(*side.extent, side.tokens), relations[side.text]
            )
        self.rescore()

    def pairs(self) -> list[Pair]:
        return browsing.pairs(self.project, browsing.pair_ids(self.project, QueueFilter()))

    def gold(self, pair_id: int) -> set[Piece]:
        return {piece for label in self.labels[pair_id] for piece in label.ranges}

    def rescore(self) -> None:
        self.scores = {p.id: compare(self.gold(p.id), risk.outlooks(p)[0].pieces) for p in self.pairs()}

    @property
    def f_score(self) -> float:
        return total(self.scores.values()).f_score

    def review(self, pair_id: int) -> None:
        def now() -> Pair:
            return browsing.pairs(self.project, [pair_id])[0]

        pair = now()
        wanted = [gold_mark(pair.sides[0], label) for label in self.labels[pair_id]]
        spans = {mark.span for mark in wanted}
        if wrong := [m for match in match_pair(pair) for m in match.sure if m.span not in spans]:
            curating.reject(self.project, pair, wrong)
        if wanted:
            curating.accept(self.project, now(), wanted)
        curating.accept_pair(self.project, now())
        self.scores[pair_id] = compare(self.gold(pair_id), risk.outlooks(now())[0].pieces)
        self.read += 1

    def rows(self) -> dict[int, Row]:
        """Returns how the present suggestions do in each unread sentence, by its pair's id."""
        return {
            pair.id: Row(risk.outlooks(pair)[0].expected, self.scores[pair.id], len(pair.sides[0].tokens))
            for pair in self.pairs()
            if pair.status == Status.UNSEEN
        }


def gold_mark(side: Side, label: Label) -> Mark:
    sense = label.senses[0] if label.senses else None
    return Mark(
        side=0,
        span=char_span(label.ranges, side.tokens),
        state=State.SUGGESTED,
        type=label.type or EXPLICIT,
        sense=sense,
        origin=CURATOR,
    )


@contextmanager
def curator_of(gold: list[Document]) -> Iterator[Curator]:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.txt") for number in range(len(gold))]
        for path, document in zip(paths, gold, strict=True):
            path.write_text(document.text, encoding="utf-8")
        file = Path(folder, "p.discotool")
        discotool("import", file, *paths, "--lang", gold[0].language, "--split", "train", "--force")
        discotool("suggest", file)
        with closing(open_project(file)) as project:
            yield Curator(project, gold)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--runs", type=int, default=200, help="how often to replay with other checks")
    arguments.add_argument("--only", nargs="+", help="languages of TED-MDB, or folders such as gdtb/dev")
    arguments.add_argument("--heads", type=Path, help="heads to use in place of the starter's")
    options = arguments.parse_args()
    with patch.object(EncoderInfo, "starter", options.heads) if options.heads else nullcontext():
        for name in options.only or (*LANGUAGES, "ted-cdb/test", "gdtb/test"):
            with curator_of(documents(options.corpora, name)) as curator:
                rows = curator.rows()
                orders = {
                    order: browsing.pair_ids(curator.project, QueueFilter(order=order))
                    for order in (Order.RANDOM, Order.CONFIDENCE, Order.RISKIEST)
                }
            print(f"{name}: {len(rows)} sentences. F1 {TARGET:.0%} after")
            for order, ids in orders.items():
                print(f"  {order}: {read_in_order([rows[id_] for id_ in ids])}")
            print(f"  {summary([replay({0: rows}, seed) for seed in range(options.runs)])}", flush=True)


if __name__ == "__main__":
    main()
