"""Exact matches of an explicit relation's arguments, by rules and by the model, given signal and sense."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from common import letters, parser

from discotool.corpus.relations.arguments import argument_choices
from discotool.corpus.relations.edges import Edges
from discotool.corpus.relations.passages import candidates_of
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.outline import Outline
from discotool.formats import pdtb
from discotool.project.file.opening import ProjectFile, open_project
from discotool.project.models.encoders import prepare_encoder
from discotool.project.pairs import suggesting
from discotool.project.runners import InProcess

CORPORA = {"ted-cdb": "zh", "gdtb": "en", "ted-mdb/en": "en", "ted-mdb/tr": "tr"}


def matches(db: ProjectFile, root: Path, language: str) -> Counter[tuple[str, str]]:
    scheme, right = default_scheme(), Counter[tuple[str, str]]()
    inside = scheme.is_connective_inside(language)
    for talk in (pdtb.read(entry, language, scheme, []) for entry in pdtb.list_entries(root)):
        outline = Outline(talk.text, language, talk.sentences)
        explicit = [relation for relation in talk.relations if relation.type == "Explicit"]
        edges = Edges(outline, (), (gold.signal for gold in explicit))
        bare = [replace(gold, arg1=(), arg2=()) for gold in explicit]
        for gold, given, found in zip(
            explicit, bare, suggesting.relate(db, InProcess(), outline, bare), strict=True
        ):
            wanted = letters(gold.arg1, talk.text), letters(gold.arg2, talk.text)
            for way, learned in (("rules", ()), ("model", candidates_of(found))):
                choices = argument_choices(given, outline, inside=inside, learned=learned)
                shown = (edges.tidied(replace(given, arg1=arg1, arg2=arg2)) for arg1, arg2 in choices)
                first, *others = [
                    (letters(r.arg1, talk.text), letters(r.arg2, talk.text)) for r in shown
                ] or [((), ())]
                hits = {
                    "all": True,
                    "Arg1": first[0] == wanted[0],
                    "Arg2": first[1] == wanted[1],
                    "both": first == wanted,
                    "in three": wanted in (first, *others[:2]),
                }
                right.update({(way, name): hit for name, hit in hits.items()})
    return right


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--encoder", default="labse")
    options = arguments.parse_args()
    with TemporaryDirectory() as folder, closing(open_project(Path(folder, "p"), create=True)) as db:
        prepare_encoder(db, options.encoder)
        for corpus, language in CORPORA.items():
            right = matches(db, options.corpora / corpus / options.split, language)
            for way in ("rules", "model"):
                shares = (
                    f"{name} {right[way, name] / right[way, 'all']:.0%}"
                    for name in ("Arg1", "Arg2", "both", "in three")
                )
                print(f"{corpus:12}{way}", *shares, f"of {right[way, 'all']}")


if __name__ == "__main__":
    main()
