"""The keys for each relation of a Turkish and a Chinese talk, alone and beside its finished English.

It uses the typist of keys.py in the real window. The finished side is the English gold. Needs a display.
"""

import os
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from common import discotool, parser
from keys import ROLES, Typist
from projection import Bitext, bitexts, finish, pair_up
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.spans import tidy
from discotool.gui.actions.guard import Guard
from discotool.gui.shell.main_window import MainWindow

# Those that English, Turkish and Chinese all have in one file.
TALKS = {"dev": ("1971",), "test": ("1978", "2009")}


def gold_of(talk: Document) -> list[Relation]:
    """Returns types, senses and the three spans, without the white space that gold has at some edges."""
    found = []
    for relation in talk.relations:
        signal, arg1, arg2 = (tidy(getattr(relation, role), talk.text, join=True) for role in ROLES)
        found.append(Relation(relation.type, signal, relation.senses, arg1, arg2))
    known = default_scheme().definitions.keys()
    whole = (relation for relation in found if not relation.lacks and known >= set(relation.senses))
    return sorted(whole, key=lambda relation: relation.anchor)


def annotate(project: Path, documents: Sequence[int], gold: Sequence[Relation]) -> Counter[str]:
    """Returns the keys that it takes to enter the gold in the last of `documents`."""
    window = MainWindow()
    window.show()
    window.open_path(project)
    QTest.qWaitForWindowActive(window)
    window.actions_by_id["show_talk"].trigger()
    assert window.view
    controller = window.view.talk.controller
    controller.perform(lambda: controller.open(documents[-1], documents))
    typist = Typist(window)
    typist.settle()
    for relation in gold:
        typist.annotate(relation)
    typist.walk_to(len(typist.here.talk.text))
    entered = [item.relation for item in typist.here.talk.relations]
    stored = {Relation(each.type, each.signal, each.senses, each.arg1, each.arg2) for each in entered}
    if wrong := sum(relation not in stored for relation in gold):
        print(f"  {wrong} relations are not stored as in the gold")
    window.close()
    return typist.pressed


def alone(bitext: Bitext, folder: Path) -> Counter[str]:
    talk = bitext[1]
    project = folder / "alone.discotool"
    (folder / "text.txt").write_text(talk.text, encoding="utf-8")
    discotool("import", project, folder / "text.txt", "--lang", talk.language)
    discotool("suggest", project)
    return annotate(project, [1], gold_of(talk))


def beside_english(bitext: Bitext, folder: Path) -> Counter[str]:
    project = folder / "beside.discotool"
    pair_up(project, [bitext])
    finish(project, [bitext], 0)
    return annotate(project, [1, 2], gold_of(bitext[1]))


# Keys are counted, not timed, and a script needs no time to look before it decides.
@patch.object(Guard, "is_too_soon", lambda _: False)
def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=TALKS, default="test")
    arguments.add_argument("--languages", nargs="+", default=["tr", "zh"])
    options = arguments.parse_args()
    _application = QApplication([])
    with TemporaryDirectory() as name:
        os.environ["DISCOTOOL_HOME"] = name
        for language in options.languages:
            found = bitexts(options.corpora, options.split, language)
            both = [found[number] for number in TALKS[options.split]]
            relations = sum(len(gold_of(talk)) for _, talk in both)
            for way in (alone, beside_english):
                keys = Counter[str]()
                for bitext in both:
                    (folder := Path(name) / "talk").mkdir()
                    keys += way(bitext, folder)
                    shutil.rmtree(folder)
                print(
                    f"{language}, {way.__name__}: {keys.total() / relations:.2f} keys for each of {relations}"
                )
                for purpose, count in keys.most_common():
                    print(f"{count / relations:6.2f}  {purpose}", flush=True)


if __name__ == "__main__":
    main()
