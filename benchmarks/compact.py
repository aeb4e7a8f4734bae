"""The compact copy of LaBSE beside the full one, by the other scripts' measures on their test sets."""

import os
import resource
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import arguments
import connectives
import links
import senses
import sentences
from common import parser

from discotool.corpus.progress import silent
from discotool.models.device import best_device
from discotool.models.encoder.catalog import is_compact, locate, user_folder
from discotool.models.encoder.copies import adopt_folder
from discotool.models.encoder.frozen import Encoder
from discotool.models.encoder.linear import best_precision
from discotool.models.jobs import NEIGHBOURS, Examine
from discotool.project.models.encoders import prepare_encoder, starter_model
from discotool.project.runners import InProcess, Priority

ENCODER = "labse"
# Of each language, for the peak memory.
LINES_READ = 100


@dataclass(frozen=True, kw_only=True)
class Result:
    measure: str
    test_set: str
    cases: int
    share: float


def connective_results(options: Namespace) -> Iterator[Result]:
    for name, score in connectives.scores(options.corpora, "test", suffixes=(".conllu",)):
        yield Result(
            measure="Connective F1", test_set=name, cases=score["gold_count"], share=score["f_score"]
        )


def sense_results(options: Namespace) -> Iterator[Result]:
    model = starter_model(prepare_encoder(None, ENCODER))
    for corpus, language in senses.CORPORA.items():
        dataset = senses.gold_of(options.corpora / corpus / "test", language)
        answers = InProcess().run(Examine(model, dataset), Priority.BACKLOG)
        for kind, cases in senses.sense_cases(dataset, answers).items():
            accuracy, _ = senses.at_level(cases, 2)
            yield Result(measure=f"{kind} senses, level 2", test_set=corpus, cases=len(cases), share=accuracy)


def argument_results(options: Namespace) -> Iterator[Result]:
    for corpus, language in arguments.CORPORA.items():
        shares, total = arguments.measure(
            arguments.read(options.corpora / corpus / "test", language), ENCODER
        )
        yield Result(measure="Both arguments", test_set=corpus, cases=total, share=shares["in order", "both"])


def link_results(options: Namespace) -> Iterator[Result]:
    pairs = len((options.corpora / "word-links/zh-en.pairs").read_bytes().splitlines())
    with TemporaryDirectory() as folder:
        rate = links.error_rate(options.corpora, ENCODER, NEIGHBOURS, Path(folder))
    yield Result(measure="Word links, error rate", test_set="zh,en", cases=pairs, share=rate)


def sentence_results(options: Namespace) -> Iterator[Result]:
    for languages, lines in sentences.ntrex_pairs(options.corpora).items():
        with TemporaryDirectory() as folder:
            found = sentences.recovered(lines[: options.lines], languages, Path(folder), run_together=True)
        yield Result(measure="Sentence pairs", test_set=languages, cases=found.pairs, share=found.recovered)


MEASURES: dict[str, Callable[[Namespace], Iterator[Result]]] = {
    "connectives": connective_results,
    "senses": sense_results,
    "links": link_results,
    "arguments": argument_results,
    "sentences": sentence_results,
}


def costs(folder: Path, corpora: Path) -> str:
    """Returns the CPU time of the first check and of loading, and the peak memory while reading."""
    pairs = [pair for lines in sentences.ntrex_pairs(corpora).values() for pair in lines[:LINES_READ]]
    with TemporaryDirectory() as home:
        os.environ["DISCOTOOL_HOME"] = home
        started = time.process_time()
        info = adopt_folder(folder, silent)
        checked = time.process_time()
        encoder = Encoder(info, best_precision(best_device(), exact=False))
        encoder.read([("but",)])
        loaded = time.process_time()
        for start in range(0, len(pairs), 32):
            encoder.read([tuple(line.split()) for pair in pairs[start : start + 32] for line in pair])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return (
        f"first check {checked - started:.1f} s, loading {loaded - checked:.1f} s, peak memory {peak:.0f} MB"
    )


def measured(folder: Path, home: Path, options: Namespace) -> list[Result]:
    """Runs in a process and a home of its own, since picking a folder is remembered there."""
    os.environ["DISCOTOOL_HOME"] = str(home)
    prepare_encoder(None, str(folder))
    results = []
    for name in options.measures:
        for result in MEASURES[name](options):
            print(home.name, result, f"after {time.process_time():.0f} s", file=sys.stderr, flush=True)
            results.append(result)
    return sorted(results, key=lambda result: result.measure)


def report(full: list[Result], compact: list[Result]) -> None:
    def row(title: str, cases: int, before: float, after: float) -> None:
        print(f"  {title:36}{cases:6}{100 * before:8.1f}{100 * after:8.1f}{100 * (after - before):+8.1f}")

    print(f"{'':38}{'cases':>6}{'full':>8}{'compact':>8}")
    for measure, group in groupby(zip(full, compact, strict=True), lambda both: both[0].measure):
        print(measure)
        of_full, of_compact = zip(*group, strict=True)
        for before, after in zip(of_full, of_compact, strict=True):
            row(before.test_set, before.cases, before.share, after.share)
        cases = [result.cases for result in of_full]
        for title, weights in (("mean", None), ("mean, weighted by cases", cases)):
            means = (fmean([result.share for result in copy], weights) for copy in (of_full, of_compact))
            row(title, sum(cases), *means)


def main() -> None:
    command = parser(__doc__)
    command.add_argument("compact", type=Path, help="the folder that packaging/compact_encoder.py made")
    command.add_argument("--measures", nargs="*", choices=MEASURES, default=list(MEASURES))
    command.add_argument("--lines", type=int, help="align only so many lines of NTREX")
    options = command.parse_args()
    full = locate(prepare_encoder(None, ENCODER))
    if full is None or is_compact(full) or not is_compact(options.compact):
        command.error("the full LaBSE must be the one in use, and the folder must hold the compact one")
    folders = {"full": full, "compact": options.compact}
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as pool:
        for copy, folder in folders.items():
            print(f"{copy}: {pool.submit(costs, folder, options.corpora).result()}", flush=True)
        runs = [
            pool.submit(measured, folder, user_folder("cache") / "benchmark" / copy, options)
            for copy, folder in folders.items()
        ]
        report(*(run.result() for run in runs))


if __name__ == "__main__":
    main()
