"""What the rules find in the public corpora.

With --cases, it also prints a seeded sample of each rule's cases to read. With --encoder, it links TED-MDB's
English to its translations and asks the model about the test talks, which takes some minutes.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser
from counterparts import talk_number

from discotool.corpus.text.shortening import in_context, shortened
from discotool.corpus.text.spans import span_text
from discotool.corpus.validation.problems import Problem, by_rule
from discotool.corpus.validation.rules import Rule
from discotool.project.documents.finding import titles
from discotool.project.file.opening import open_project
from discotool.project.runners import InProcess
from discotool.project.validation.validating import Validator
from discotool.store.documents.documents import texts

MDB_LANGUAGES = "en", "tr", "pt", "de", "ru"
# Each corpus with its scheme, its folders by language, and its lexicons by language.
CORPORA = {
    "TED-CDB": ("TED-CDB", {"zh": "ted-cdb"}, {"zh": "chinese_dimlex.xml"}),
    "TED-MDB": (
        "TED-MDB",
        {tag: f"ted-mdb/{tag}" for tag in MDB_LANGUAGES},
        {"tr": "TCL.xml", "en": "eng-dimlex.xml", "de": "dimlex.xml"},
    ),
    "GDTB": ("All", {"en": "gdtb"}, {"en": "eng-dimlex.xml"}),
    "PCC": ("All", {"de": "pcc"}, {"de": "dimlex.xml"}),
}


def imported(corpora: Path, name: str, folder: Path) -> Path:
    project = folder / f"{name}.discotool"
    if not project.exists():
        scheme, folders, lexicons = CORPORA[name]
        discotool("scheme", project, scheme)
        for language, path in folders.items():
            discotool("import", project, corpora / path, "--lang", language)
        for language, file in lexicons.items():
            discotool("lexicon", project, "--lang", language, "--read", corpora / "lexicons" / file)
    return project


def link_translations(project: Path) -> None:
    documents = discotool("documents", project)["documents"]
    english = {
        talk_number(document["name"]): document["id"]
        for document in documents
        if document["language"] == "en"
    }
    for document in documents:
        if document["language"] != "en" and not document["translations"]:
            discotool("pair", project, english[talk_number(document["name"])], document["id"])
    discotool("suggest", project)


def described(problem: Problem, text: str) -> str:
    start, end = problem.span[0]
    parts = [problem.message, in_context(text, (start, min(end, start + 60)))]
    if problem.item:
        spans = problem.item.relation.arg1, problem.item.relation.arg2
        parts += [
            f"{n}[{shortened(' '.join(span_text(span, text).split()), 40)}]"
            for n, span in enumerate(spans, 1)
        ]
    return " | ".join(parts)


def sampled(cases: Sequence[Sequence[str]], size: int, seed: int) -> Iterator[str]:
    """Takes from each corpus in turn, so that the largest does not crowd out the others."""
    shuffled = [random.Random(seed).sample(of_corpus, len(of_corpus)) for of_corpus in cases]
    in_turn = sorted((rank, case) for of_corpus in shuffled for rank, case in enumerate(of_corpus))
    yield from sorted(case for _, case in in_turn[:size])


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--cases", type=int, default=0, help="how many cases of each rule to print")
    arguments.add_argument("--seed", type=int, default=0, help="the seed for that sample")
    arguments.add_argument("--encoder", action="store_true", help="also run the rules that need the encoder")
    arguments.add_argument(
        "--keep", type=Path, help="a folder to leave the projects in, and to reuse them from"
    )
    options = arguments.parse_args()
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        counts = {}
        cases: dict[Rule, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name in CORPORA:
            path = imported(options.corpora, name, folder)
            asks = options.encoder and name == "TED-MDB"
            if asks:
                link_translations(path)
            with closing(open_project(path)) as project:
                validator = Validator(project)
                if asks:
                    # The starter model was trained on the other talks.
                    test = [title.id for title in titles(project) if title.split == "test"]
                    validator.ask_the_model(InProcess(), None, test)
                validation = validator.validate()
                with project.store.read() as connection:
                    text_of = texts(connection, {problem.document_id for problem in validation.problems})
            counts[name] = by_rule(validation.problems)
            for problem in validation.problems:
                cases[problem.rule][name].append(
                    f"{name}: {described(problem, text_of[problem.document_id])}"
                )
            errors = len(validation.errors)
            share = errors / validation.relations
            print(f"{name}: {errors:,} errors in {validation.relations:,} relations, {share:.2%}")
        print(f"{'':34}", *(f"{name:>8}" for name in CORPORA))
        for rule in Rule:
            print(f"{rule:26}{rule.level:8}", *(f"{counts[name].get(rule, 0):8,}" for name in CORPORA))
        for rule in Rule if options.cases else ():
            print(f"\n{rule}", *sampled(list(cases[rule].values()), options.cases, options.seed), sep="\n")


if __name__ == "__main__":
    main()
