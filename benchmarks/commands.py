"""Times every command and export format, at a usual size and at ten times it. Needs Linux or macOS.

Each command runs as a process of its own, on a fresh copy of its project. The tables give its processor time
and its peak resident memory. The rows `--version` and `import` are the baselines.
"""

import compileall
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import command_list
import inputs
from command_list import Series
from common import parser

from discotool.cli.arguments import build_parser
from discotool.formats.registry import EXPORTS

USUAL_PAIRS = 3000
# Three documents, so that each split gets one.
ENCODER_PAIRS = 240
SIZES = 1, 10


@dataclass(frozen=True, kw_only=True)
class Corpus:
    name: str
    language: str
    # In the folder of corpora: a PDTB folder, or the translation of NTREX's English.
    path: str
    lexicon: str
    common_word: str
    series: Sequence[Series]
    pairs: int | None = None
    sizes: Sequence[int] = SIZES


@dataclass(frozen=True, kw_only=True)
class Cost:
    seconds: float
    megabytes: float


def corpora_to_time(*, tuning: bool) -> dict[str, Corpus]:
    if tuning:
        gold = Corpus(
            name="gdtb",
            language="en",
            path="gdtb",
            lexicon="eng-dimlex.xml",
            common_word="the",
            series=command_list.GOLD,
        )
        language, path, lexicon = "fr", "ntrex/first-600/fr.txt", "lexconn_d.xml"
    else:
        gold = Corpus(
            name="ted-cdb",
            language="zh",
            path="ted-cdb",
            lexicon="chinese_dimlex.xml",
            common_word="的",
            series=command_list.GOLD,
        )
        language, path, lexicon = "tr", "ntrex/tr.txt", "TCL.xml"
    pairs = Corpus(
        name=f"ntrex-{language}",
        language=language,
        path=path,
        lexicon=lexicon,
        common_word="the",
        series=command_list.PAIRS,
        pairs=USUAL_PAIRS,
    )
    small = replace(
        pairs, name=f"{pairs.name}-small", series=command_list.ENCODER, pairs=ENCODER_PAIRS, sizes=[1]
    )
    return {"gold": gold, "pairs": pairs, "encoder": small}


def require_complete() -> None:
    """Stops if the command line has a command or an export format that no series runs."""
    every_series = [*command_list.GOLD, *command_list.PAIRS, *command_list.ENCODER]
    lines = [line for series in every_series for line in series.lines.values()]
    (commands,) = (action.choices for action in build_parser()._actions if action.dest == "command")
    missing = set(commands or ()) - {line.split()[0] for line in lines} - command_list.WINDOW_COMMANDS
    missing |= {f"--format {name}" for name in EXPORTS if not any(f"--format {name}" in x for x in lines)}
    if missing:
        raise SystemExit(f"command_list.py does not time {', '.join(sorted(missing))}.")


def run_apart(function: Callable[..., None], *arguments: object) -> None:
    """Keeps this process small, since a command's peak memory is never less than its parent's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(function, *arguments).result()


def built(corpus: Corpus, size: int, corpora: Path, kept: Path) -> Path:
    """Returns the folder of the corpus's inputs at that size, and makes them unless they are there."""
    folder = kept / f"{corpus.name}-x{size}"
    if all((folder / f"{series.project}.discotool").exists() for series in corpus.series):
        return folder
    print(f"Making {folder}", file=sys.stderr)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    original = corpora / corpus.path
    if corpus.pairs:
        run_apart(inputs.build_pairs, corpora / "ntrex" / "en.txt", original, folder, size * corpus.pairs)
    else:
        run_apart(inputs.build_gold, original, corpus.language, folder, size)
    return folder


def installed(checkout: Path, folder: Path) -> Path:
    """Copies and compiles a checkout's package, as an installation does."""
    package = shutil.copytree(checkout / "discotool", folder / "discotool")
    shutil.copytree(checkout / "resources", package / "resources")
    compileall.compile_dir(package, quiet=1)
    return folder


def chosen(series: Series, only: Sequence[str], skip: Sequence[str]) -> Series:
    """Cuts a series after its last wanted line. The lines before that one prepare for it."""
    lines = list(series.lines.items())
    while lines:
        title, _ = lines[-1]
        if any(fnmatch(title, name) for name in only) and not any(fnmatch(title, name) for name in skip):
            break
        lines.pop()
    return replace(series, lines=dict(lines))


@dataclass(frozen=True, kw_only=True)
class Bench:
    corpus: Corpus
    corpora: Path
    inputs: Path
    code: Path

    def run(self, series: Series) -> dict[str, Cost]:
        costs = {}
        with TemporaryDirectory() as name:
            folder = Path(name)
            shutil.copyfile(self.inputs / f"{series.project}.discotool", folder / "project.discotool")
            if series.prepare:
                run_apart(series.prepare, folder / "project.discotool")
            for title, line in series.lines.items():
                costs[title] = cost = self._cost(list(self._arguments(line, folder)), folder)
                figures = f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"
                print(f"{self.inputs.name}, {title}: {figures}", file=sys.stderr)
        return costs

    def _arguments(self, line: str, folder: Path) -> Iterator[str]:
        meanings = {
            "PROJECT": "project.discotool",
            "NEW": "new.discotool",
            "WORD": self.corpus.common_word,
            "LEXICON": str(self.corpora / "lexicons" / self.corpus.lexicon),
        }
        for word in line.split():
            if word in meanings:
                yield meanings[word]
            elif "*" in word:
                yield str(max(folder.glob(word), key=lambda path: path.stat().st_size))
            else:
                yield word.replace("LANG", self.corpus.language).replace("INPUT", str(self.inputs))

    def _cost(self, arguments: Sequence[str], folder: Path) -> Cost:
        # A home of its own, so that no command finds vectors that another has cached.
        environment = os.environ | {"PYTHONPATH": str(self.code), "DISCOTOOL_HOME": str(folder / "home")}
        printed, messages = folder / "printed", folder / "messages"
        with printed.open("wb") as stdout, messages.open("wb") as stderr:
            command = [sys.executable, "-m", "discotool", *arguments, "--json"]
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=stdout, stderr=stderr)
            _, process.returncode, usage = os.wait4(process.pid, 0)
        # The public corpora have errors, for which `validate` prints its result and exits with 1.
        has_validated = arguments[0] == "validate" and printed.stat().st_size
        if process.returncode and not has_validated:
            raise SystemExit(f"Failed: discotool {shlex.join(arguments)}\n{messages.read_text()}")
        bytes_in_a_unit = 1 if sys.platform == "darwin" else 1024
        return Cost(
            seconds=usage.ru_utime + usage.ru_stime, megabytes=usage.ru_maxrss * bytes_in_a_unit / 1e6
        )


def table(name: str, by_size: dict[int, dict[str, Cost]]) -> Iterator[str]:
    heads = [f"{unit}, x{size}" for size in by_size for unit in ("CPU s", "MB")]
    if len(by_size) == 2:
        heads += ["CPU ratio", "MB ratio"]
    yield f"| {name} | {' | '.join(heads)} |"
    yield "|---|" + "--:|" * len(heads)
    for title in next(iter(by_size.values())):
        costs = [of_size[title] for of_size in by_size.values()]
        cells = [cell for cost in costs for cell in (f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}")]
        if len(costs) == 2:
            usual, large = costs
            cells += [f"{large.seconds / usual.seconds:.1f}", f"{large.megabytes / usual.megabytes:.1f}"]
        yield f"| {title} | {' | '.join(cells)} |"


def main() -> None:
    kinds = list(corpora_to_time(tuning=False))
    arguments = parser(__doc__)
    arguments.add_argument("--tuning", action="store_true", help="use the inputs that are for profiling")
    arguments.add_argument("--kinds", nargs="+", choices=kinds, default=kinds, help="which tables to make")
    arguments.add_argument("--sizes", nargs="+", type=int, choices=SIZES, default=SIZES)
    arguments.add_argument("--only", nargs="+", default=["*"], metavar="TITLE", help="such as 'export *'")
    arguments.add_argument("--skip", nargs="+", default=[], metavar="TITLE")
    arguments.add_argument("--keep", type=Path, help="a folder to leave the inputs in, and reuse them from")
    arguments.add_argument("--code", type=Path, default=Path(__file__).parents[1], help="another checkout")
    arguments.add_argument("--jobs", type=int, default=1, help="how many commands run at once")
    options = arguments.parse_args()
    require_complete()
    corpora = options.corpora.resolve()
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        os.environ["DISCOTOOL_HOME"] = scratch
        code = installed(options.code, Path(scratch, "code"))
        for kind in options.kinds:
            corpus = corpora_to_time(tuning=options.tuning)[kind]
            cut = (chosen(series, options.only, options.skip) for series in corpus.series)
            wanted = [series for series in cut if series.lines]
            sizes = [size for size in corpus.sizes if size in options.sizes]
            if not (wanted and sizes):
                continue
            by_size: dict[int, dict[str, Cost]] = {}
            for size in sizes:
                folder = built(corpus, size, corpora, (options.keep or Path(scratch)).resolve())
                bench = Bench(corpus=corpus, corpora=corpora, inputs=folder, code=code)
                by_size[size] = {}
                for costs in pool.map(bench.run, wanted):
                    by_size[size] |= costs
            print(*table(corpus.name, by_size), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
