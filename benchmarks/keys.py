"""Annotates the start of a TED-CDB talk in the real window, by the fewest keys found, following its gold.

Then exports it, and checks types, spans and senses against the gold. Needs a display.
"""

import os
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from common import discotool, parser
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.arguments import with_outer_edge_moved
from discotool.corpus.relations.relation import IMPLICIT, SENSELESS, Relation, Role
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.spans import Piece, overlaps, tidy
from discotool.formats import pdtb
from discotool.gui.shell.main_window import MainWindow
from discotool.gui.shell.menus import SPECS
from discotool.gui.workspaces.talk.cursor import is_open
from discotool.gui.workspaces.talk.moving import Moving

RELATIONS = 25
ROLES = (Role.SIGNAL, Role.ARG1, Role.ARG2)
EDGES = {
    "grow_start": (-1, True),
    "grow_end": (1, False),
    "shrink_start": (1, True),
    "shrink_end": (-1, False),
}


def shortest(
    start: Any, moves: Callable[[Any], Iterable[tuple[str, Any]]], done: Callable[[Any], bool]
) -> Any:
    """The names of the fewest moves from `start` to a state that is `done`, or None."""
    paths: dict[Hashable, list[str]] = {start: []}
    waiting = deque([start])
    while waiting:
        if done(state := waiting.popleft()):
            return paths[state]
        for name, following in moves(state):
            if following not in paths:
                paths[following] = [*paths[state], name]
                waiting.append(following)
    return None


class Typist:
    def __init__(self, window: MainWindow) -> None:
        assert window.view
        self.window, self.controller, self.pressed = window, window.view.talk.controller, 0
        self.here, self._moving = self.controller.here, Moving(self.controller).by_action()

    def press(self, *actions: str) -> None:
        for key in (QKeySequence(SPECS[f"talk.{action}"].keys[0])[0] for action in actions):
            QTest.keyClick(QApplication.focusWidget(), key.key(), key.keyboardModifiers())
            self.pressed += 1

    def annotate(self, gold: Relation) -> None:
        self.begin(gold)
        for role in (Role.SIGNAL, Role.ARG2, Role.ARG1):
            self.mend(role, gold)
        if gold.type in SENSELESS and self.here.relation.type != gold.type:
            self.press(gold.type.lower())
        while self.here.relation.type != gold.type:
            self.press("cycle_type")
        for number, sense in enumerate(gold.senses):
            self.choose(sense, further=number > 0)
        if is_open(self.here.focus):
            self.press("accept")

    def begin(self, gold: Relation) -> None:
        """At a proposal for the same place if there is one, else with a new relation."""

        def fits(state: Any) -> bool:
            item = self.here.sheet.by_key.get(state[0])
            if not item or item.accepted or bool(item.relation.signal) != bool(gold.signal):
                return False
            return overlaps(item.relation.signal, gold.signal) or item.relation.anchor[0] == gold.anchor[0]

        going = [f"{way}_{kind}" for way in ("next", "previous") for kind in ("open", "suggestion", "gap")]
        if (keys := self.plan(going, fits)) is not None:
            self.press(*keys)
        else:
            self.select((gold.signal or gold.arg2)[0])
            self.press("add_connective" if gold.signal else "add_implicit")
            QTest.qWait(100)
            while not self.window.tasks.idle:
                QTest.qWait(50)

    def mend(self, role: Role, gold: Relation) -> None:
        def reshapes(relation: Relation) -> Iterable[tuple[str, Relation]]:
            yield "swap", relation.swapped()
            for name, (step, start) in EDGES.items():
                moved = with_outer_edge_moved(relation, self.here.outline, step, start=start)
                if (
                    abs(moved.arguments[0][0][0] - gold.anchor[0])
                    + abs(moved.arguments[1][-1][1] - gold.anchor[0])
                    < 600
                ):
                    yield name, moved

        wanted = getattr(gold, role)
        if role != Role.SIGNAL and self.here.relation.arg1 and self.here.relation.arg2:
            self.press(
                *shortest(
                    self.here.relation, reshapes, lambda r: getattr(r, role) == wanted and r.arg2 == gold.arg2
                )
                or ()
            )
        if getattr(self.here.relation, role) != wanted:
            for number, piece in enumerate(wanted):
                self.select(piece)
                self.press(f"{role}_piece" if number else role.value)

    def select(self, piece: Piece) -> None:
        edges = {edge for word in self.here.outline.words for edge in word}
        units = ("word", "clause", "sentence", *(() if edges.issuperset(piece) else ("character",)))
        names = [
            name
            for name in self._moving
            if name.removeprefix("extend_").startswith(units) or "select" in name
        ]
        low, high = (
            min(piece[0], self.here.selection.piece[0]) - 150,
            max(piece[1], self.here.selection.piece[1]) + 150,
        )
        self.press(*self.plan(names, lambda state: state[1].piece == piece, (low, high)))

    def choose(self, sense: str, *, further: bool) -> None:
        offered = [offer[0] for offer in self.controller.offers()]
        if sense in self.here.relation.senses[further : 1 + further]:
            return
        if sense in offered and not further:
            self.press(f"sense_{offered.index(sense) + 1}")
            return
        words = sense.lower().split(".")
        typed = [
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, len(word) + 1)
        ]
        search = self.here.talk_view.scheme.search
        query = min((q for q in typed if sense in search(q)), key=lambda q: len(q) + search(q).index(sense))
        self.press("another_sense" if further else "find_sense")
        QTest.keyClicks(QApplication.focusWidget(), query)
        self.pressed += len(query)
        self.press(*["sentence_down"] * search(query).index(sense), "accept")

    def plan(self, names: list[str], done: Callable[[Any], bool], within: Piece = (0, 10**9)) -> Any:
        """Tries moves out on the cursor, without the window, and puts it back."""

        def state() -> Any:
            return self.here.focus and self.here.focus.key, self.here.selection

        def restore(to: Any) -> None:
            self.here.hold(to[0])
            self.here.select(to[1])

        def moves(origin: Any) -> Iterable[tuple[str, Any]]:
            for name in names:
                restore(origin)
                with suppress(DiscotoolError):
                    self._moving[name]()
                if within[0] <= state()[1].piece[0] and state()[1].piece[1] <= within[1]:
                    yield name, state()

        start = state()
        keys = shortest(start, moves, done)
        restore(start)
        return keys


def read(folder: Path, name: str) -> list[Relation]:
    """Types, senses and the three spans, without the white space that gold has at some edges."""
    talk = pdtb.read(
        next(e for e in pdtb.list_entries(folder) if name in e.raw.name), "zh", default_scheme(), []
    )
    spans = ([tidy(getattr(r, role), talk.text, join=True) for role in ROLES] for r in talk.relations)
    plain = (Relation(r.type, s[0], r.senses, s[1], s[2]) for r, s in zip(talk.relations, spans, strict=True))
    return sorted(plain, key=lambda relation: relation.anchor)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--talk", default="25_w")
    options = arguments.parse_args()
    root, _application = options.corpora / "ted-cdb/dev", QApplication([])
    gold = read(root, options.talk)[:RELATIONS]
    with TemporaryDirectory() as name:
        os.environ["DISCOTOOL_HOME"], project = name, Path(name) / "talk.discotool"
        discotool("import", project, next((root / "raw").rglob(f"{options.talk}*")), "--lang", "zh")
        discotool("suggest", project)
        window = MainWindow()
        window.show()
        window.open_path(project)
        QTest.qWaitForWindowActive(window)
        window.actions_by_id["show_talk"].trigger()
        typist, counts = Typist(window), []
        for relation in gold:
            typist.annotate(relation)
            counts.append((relation, typist.pressed - sum(count for _, count in counts)))
        window.close()
        discotool("export", project, Path(name) / "out", "--format", "pdtb")
        exported = read(Path(name) / "out", options.talk)
    print(f"{len(exported)} exported; {sum(map(exported.__contains__, gold))} of {len(gold)} as in the gold")
    for title, kinds in (("all", None), ("with a signal", True), (IMPLICIT + " and others", False)):
        own = [count for relation, count in counts if kinds in (None, bool(relation.signal))]
        print(f"Keys per relation, {title}: mean {mean(own):.1f}, median {median(own):g}; each: {own}")


if __name__ == "__main__":
    main()
