"""How often the first guess at an explicit relation's arguments is right, given its signal and sense."""

from collections import Counter
from dataclasses import replace

from common import letters, parser

from discotool.corpus.arguments import with_guessed_arguments
from discotool.corpus.outline import Outline
from discotool.corpus.senses import default_scheme
from discotool.formats import pdtb

CORPORA = {"ted-cdb": "zh", "gdtb": "en", "ted-mdb/en": "en", "ted-mdb/tr": "tr"}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    options = arguments.parse_args()
    scheme = default_scheme()
    for corpus, language in CORPORA.items():
        right: Counter[str] = Counter()
        for entry in pdtb.list_entries(options.corpora / corpus / options.split):
            talk = pdtb.read(entry, language, scheme, [])
            outline = Outline(talk.text, language, talk.sentences)
            for gold in (relation for relation in talk.relations if relation.type == "Explicit"):
                inside = scheme.is_connective_inside(language)
                guess = with_guessed_arguments(replace(gold, arg1=(), arg2=()), outline, inside=inside)
                arg1 = letters(guess.arg1, talk.text) == letters(gold.arg1, talk.text)
                arg2 = letters(guess.arg2, talk.text) == letters(gold.arg2, talk.text)
                right.update({"all": 1, "Arg1": arg1, "Arg2": arg2, "both": arg1 and arg2})
        shares = (f"{name} {right[name] / right['all']:.0%}" for name in ("Arg1", "Arg2", "both"))
        print(f"{corpus:12}", *shares, f"of {right['all']}")


if __name__ == "__main__":
    main()
