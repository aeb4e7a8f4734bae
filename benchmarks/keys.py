"""Annotates whole TED-CDB talks in the real window, by the fewest keys found, following their gold.

The typist does not know where the next relation is, and so passes every place that Space or Enter stops at.
It uses only the scheme's fixed keys and what is on screen. A key with Shift or Ctrl counts as one.
The talks are then exported, and types, spans and senses are checked against the gold. Needs a display.
"""

import os
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from common import discotool, parser
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.edge_stops import EdgeStop
from discotool.corpus.relations.relation import SENSELESS, Relation, Role
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.spans import Piece, Span, overlaps, tidy
from discotool.formats import pdtb
from discotool.gui.actions.guard import Guard
from discotool.gui.actions.menus.window import SPECS
from discotool.gui.shell.main_window import MainWindow
from discotool.gui.widgets.selection import Selection
from discotool.gui.workspaces.talk.moving import Moving

TALKS = {"dev": ("25_w", "85"), "test": ("24_w", "7", "99")}
ROLES = (Role.SIGNAL, Role.ARG1, Role.ARG2)
EDGES = {
    "grow_start": (-1, True),
    "grow_end": (1, False),
    "shrink_start": (1, True),
    "shrink_end": (-1, False),
}


def shortest(
    start: Any, moves: Callable[[Any], Iterable[tuple[str, Any]]], done: Callable[[Any], bool], most: int = 99
) -> Any:
    """The names of the fewest moves from `start` to a state that is `done`, or None."""
    paths: dict[Hashable, list[str]] = {start: []}
    waiting = deque([start])
    while waiting:
        if done(state := waiting.popleft()):
            return paths[state]
        if len(paths[state]) >= most:
            continue
        for name, following in moves(state):
            if following not in paths:
                paths[following] = [*paths[state], name]
                waiting.append(following)
    return None


def _edge(span: Span, *, start: bool) -> int:
    return span[0][0] if start else span[-1][1]


def _outer_distance(relation: Relation, gold: Relation, *, start: bool) -> int:
    place = 0 if start else 1
    return abs(_edge(relation.arguments[place], start=start) - _edge(gold.arguments[place], start=start))


class Typist:
    def __init__(self, window: MainWindow) -> None:
        assert window.view
        self._canvas = window.view.talk.canvas
        self._edge_marks = window.view.talk.edge_marks
        self._go_on = window.view.talk.inspector.go_on
        # How often a sense or a type went on by itself, and so spared an Enter.
        self.went_on = 0
        self.window, self.controller = window, window.view.talk.controller
        # By what they were for.
        self.pressed: Counter[str] = Counter()
        self.purpose = ""
        self.here, self._moving = self.controller.here, Moving(self.controller).by_action()

    def press(self, *actions: str) -> None:
        for action in actions:
            self.strike(SPECS[f"talk.{action}"].keys[0])
            if action.startswith(("next", "previous", "accept", "add", "take")):
                self.settle()

    def strike(self, name: str) -> None:
        key = QKeySequence(name)[0]
        QTest.keyClick(QApplication.focusWidget(), key.key(), key.keyboardModifiers())
        self.pressed[self.purpose] += 1

    def settle(self) -> None:
        QApplication.processEvents()
        while not self.window.tasks.idle:
            QTest.qWait(5)

    def annotate(self, gold: Relation) -> None:
        self.begin(gold)
        self.purpose = "signals"
        self.mend(Role.SIGNAL, gold)
        self.purpose = "arguments, with a signal" if gold.signal else "arguments, without"
        self.mend_arguments(gold)
        self.purpose = "types and senses"
        if not self.label(gold):
            self.purpose = "accepting and going on"
            self.press("accept")

    def label(self, gold: Relation) -> bool:
        """Sets the type and the senses. Returns whether the last key also went on to the next place."""
        if gold.type in SENSELESS:
            if self.here.relation.type == gold.type:
                return False
            self.press(gold.type.lower())
            return self._has_gone_on()
        while self.here.relation.type != gold.type:
            self.press("cycle_type")
        first, *further = gold.senses
        if self.here.relation.senses[:1] != (first,):
            self.choose(first, further=False)
            if not further:
                return self._has_gone_on()
            if self._go_on.isChecked():
                self._come_back(gold)
        for sense in further:
            if sense not in self.here.relation.senses:
                self.choose(sense, further=True)
        return False

    def _has_gone_on(self) -> bool:
        self.settle()
        self.went_on += self._go_on.isChecked()
        return self._go_on.isChecked()

    def _come_back(self, gold: Relation) -> None:
        """Returns to a relation that needs a second sense. Those keys count against going on."""

        def is_back(state: Any) -> bool:
            item = self.here.talk_side.by_key.get(state[0])
            return bool(item and item.accepted and item.relation.spans == gold.spans)

        keys = self.plan(["previous_relation"], is_back)
        self.went_on -= len(keys)
        self.press(*keys)

    def walk_to(self, offset: int) -> None:
        """Past every stop before `offset`. X in the place of Space would cost the same."""
        self.purpose = "stops with no relation"
        while (focus := self.here.focus) is None or focus.relation.anchor[0] < offset:
            before = self.here.selection.piece[0]
            ahead = self.plan(["next_open"], lambda state, at=(focus and focus.key): state[0] != at)
            if not ahead or self.peek("next_open") < before:
                return
            self.press("next_open")

    def peek(self, name: str) -> int:
        key, selection = self.here.focus and self.here.focus.key, self.here.selection
        self._moving[name]()
        at = self.here.selection.piece[0]
        self.here.hold(key)
        self.here.select(selection)
        return at

    def mend_arguments(self, gold: Relation) -> None:
        """Through the next-best arguments first, where that is the shorter way."""
        best, first = (99, 0), self.here.relation
        for steps in range(7 if "next_arguments" in self._moving else 0):
            keys = self.reshaping(self.here.relation, Role.ARG1, gold)
            right = sum(getattr(self.here.relation, role) == getattr(gold, role) for role in ROLES[1:])
            # Selecting an argument takes about four keys.
            best = min(best, (steps + (4 * (2 - right) if keys is None else len(keys)), steps))
            with suppress(DiscotoolError):
                self._moving["next_arguments"]()
            if self.here.relation == first:
                break
        self.here.hold(self.here.focus.key)
        self.press(*["next_arguments"] * best[1])
        self.reshape(self.reshaping(self.here.relation, Role.ARG1, gold) or ())
        for role in (Role.ARG2, Role.ARG1):
            self.mend(role, gold)

    def begin(self, gold: Relation) -> None:
        """At a proposal for the same place if there is one, else with a new relation."""

        def fits(state: Any) -> bool:
            item = self.here.talk_side.by_key.get(state[0])
            if not item or item.accepted or bool(item.relation.signal) != bool(gold.signal):
                return False
            return overlaps(item.relation.signal, gold.signal) or item.relation.anchor[0] == gold.anchor[0]

        self.walk_to(gold.anchor[0])
        self.purpose = "finding what Space passed or nothing proposed"
        going = [f"{way}_{kind}" for way in ("next", "previous") for kind in ("open", "suggestion", "gap")]
        near = gold.anchor[0] - 400, gold.anchor[0] + 400
        is_proposed = any(fits((item.key,)) for item in self.here.talk_side.items_at(near))
        if is_proposed and (keys := self.plan(going, fits, near)) is not None:
            self.press(*keys)
        else:
            self.select((gold.signal or gold.arg2)[0])
            self.press("add_connective" if gold.signal else "add_implicit")

    def reshaping(self, shown: Relation, role: Role, gold: Relation) -> Any:
        """Returns the fewest keys that make Arg2 and `role` right without selecting, or None.

        A stop among them stands for the letter that it has on screen.
        """

        def reshapes(state: tuple[Relation, bool]) -> Iterable[tuple[Any, tuple[Relation, bool]]]:
            relation, has_letters = state
            if has_letters:
                yield from (
                    (stop, (stop.applied_to(relation), False)) for stop in self._nearer(relation, gold)
                )
                return
            if (relation.arg1 <= relation.arg2) != (gold.arg1 <= gold.arg2):
                yield "swap", (relation.swapped(), False)
                return
            yield "move_edge", (relation, True)
            for name, (step, start) in EDGES.items():
                moved = self.here.with_edge_moved(relation, step, start=start)
                before, after = (_outer_distance(state, gold, start=start) for state in (relation, moved))
                # A clause too far can be the way to a place just inside it.
                if before and after <= max(before, 40):
                    yield name, (moved, False)

        def is_done(state: tuple[Relation, bool]) -> bool:
            return getattr(state[0], role) == getattr(gold, role) and state[0].arg2 == gold.arg2

        return shortest((shown, False), reshapes, is_done, 8) if shown.arg1 and shown.arg2 else None

    def _nearer(self, relation: Relation, gold: Relation) -> Iterable[EdgeStop]:
        """Yields, for each wrong edge, the stop in view that is nearest to the right place."""
        stops = self._edge_marks.stops_for(relation)
        for role, is_start in product(ROLES[1:], (True, False)):
            wanted = _edge(getattr(gold, role), start=is_start)
            distance = abs(_edge(getattr(relation, role), start=is_start) - wanted)
            of_edge = (stop for stop in stops if (stop.role, stop.is_start) == (role, is_start))
            nearer = (stop for stop in of_edge if abs(stop.offset - wanted) < distance)
            in_view = (stop for stop in nearer if self._canvas.shows((stop.character,)))
            yield from sorted(in_view, key=lambda stop: abs(stop.offset - wanted))[:1]

    def reshape(self, keys: Iterable[str | EdgeStop]) -> None:
        for key in keys:
            if isinstance(key, str):
                self.press(key)
                continue
            letters = {stop: stroke for stroke, stop in self._edge_marks.stops.items()}
            # An earlier key may have scrolled the text, or accepted the proposal and so changed the stops.
            if key not in letters or not self._canvas.shows((key.character,)):
                self.strike("Esc")
                return
            self.strike(letters[key])

    def mend(self, role: Role, gold: Relation) -> None:
        wanted = getattr(gold, role)
        if role != Role.SIGNAL:
            self.reshape(self.reshaping(self.here.relation, role, gold) or ())
        if getattr(self.here.relation, role) != wanted:
            for number, piece in enumerate(wanted):
                self.select(piece)
                self.press(f"{role}_piece" if number else role.value)

    def select(self, piece: Piece) -> None:
        outline = self.here.outline
        edges = {edge for word in outline.words for edge in word}
        units = ("word", "clause", "sentence", *(() if edges.issuperset(piece) else ("character",)))
        names = [
            name
            for name in self._moving
            if name.removeprefix("extend_").startswith(units) or "select" in name
        ]
        start = self.here.selection
        low = min(piece[0], start.piece[0]) - 150
        high = max(piece[1], start.piece[1]) + 150

        def moves(origin: Selection) -> Iterable[tuple[str, Selection]]:
            for name in names:
                # Extending by small steps only once an edge is right keeps the search short.
                has_edge = origin.piece[0] == piece[0] or origin.piece[1] == piece[1]
                if name.startswith(("extend_word", "extend_character")) and not has_edge:
                    continue
                self.here.select(origin)
                self._moving[name]()
                if low <= self.here.selection.piece[0] and self.here.selection.piece[1] <= high:
                    yield name, self.here.selection

        keys = shortest(start, moves, lambda selection: selection.piece == piece)
        self.here.select(start)
        self.press(*keys)

    def choose(self, sense: str, *, further: bool) -> None:
        offered = [offer[0] for offer in self.controller.offers()]
        key = self.here.talk_view.scheme.sense_keys.get(sense)
        if sense in offered and not further:
            self.press(f"sense_{offered.index(sense) + 1}")
        elif key is None:
            self._find(sense, further=further)
        else:
            if further or not key.is_direct:
                self.press("further_sense" if further else "all_senses")
            self.strike(key.stroke)

    def _find(self, sense: str, *, further: bool) -> None:
        """Types the fewest letters of a sense above the leaves, which has no key."""
        words = sense.lower().split(".")
        typed = [
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, len(word) + 1)
        ]
        search = partial(self.here.talk_view.scheme.search, ranking=self.controller.ranking())
        query = min((q for q in typed if sense in search(q)), key=lambda q: len(q) + search(q).index(sense))
        self.press("another_sense" if further else "find_sense")
        QTest.keyClicks(QApplication.focusWidget(), query)
        self.pressed[self.purpose] += len(query)
        self.press(*["sentence_down"] * search(query).index(sense), "accept")

    def plan(self, names: list[str], done: Callable[[Any], bool], within: Piece = (0, 10**9)) -> Any:
        """Tries moves out on the cursor, without the window, and puts it back."""

        def state() -> Any:
            return self.here.focus and self.here.focus.key, self.here.selection

        def restore(to: Any) -> None:
            self.here.hold(to[0])
            self.here.select(to[1])
            self.here.tried = tried if to[0] == start[0] else None

        def moves(origin: Any) -> Iterable[tuple[str, Any]]:
            for name in names:
                restore(origin)
                with suppress(DiscotoolError):
                    self._moving[name]()
                if within[0] <= state()[1].piece[0] and state()[1].piece[1] <= within[1]:
                    yield name, state()

        start, tried = state(), self.here.tried
        keys = shortest(start, moves, done)
        restore(start)
        return keys


def read(folder: Path, name: str) -> list[Relation]:
    """Types, senses and the three spans, without the white space that gold has at some edges."""
    talk = pdtb.read(
        next(e for e in pdtb.list_entries(folder) if name == e.raw.stem), "zh", default_scheme(), []
    )
    spans = ([tidy(getattr(r, role), talk.text, join=True) for role in ROLES] for r in talk.relations)
    plain = (Relation(r.type, s[0], r.senses, s[1], s[2]) for r, s in zip(talk.relations, spans, strict=True))
    return sorted(plain, key=lambda relation: relation.anchor)


def annotate(root: Path, talk: str, folder: Path, *, goes_on: bool) -> tuple[Typist, int, int]:
    """The typist with its counts, the gold's relations, and how many of those the export has."""
    gold, project = [one for one in read(root, talk) if not one.lacks], folder / f"{talk}.discotool"
    discotool("import", project, next(p for p in (root / "raw").rglob("*") if p.stem == talk), "--lang", "zh")
    discotool("suggest", project)
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    window.open_path(project)
    QTest.qWaitForWindowActive(window)
    window.actions_by_id["show_talk"].trigger()
    if goes_on:
        window.actions_by_id["talk.go_on"].trigger()
    typist = Typist(window)
    typist.settle()
    for relation in gold:
        typist.annotate(relation)
    typist.walk_to(len(typist.here.talk.text))
    window.close()
    discotool("export", project, folder / talk, "--format", "pdtb")
    return typist, len(gold), sum(map(read(folder / talk, talk).__contains__, gold))


# Keys are counted, not timed, and a script needs no time to look before it decides.
@patch.object(Guard, "is_too_soon", lambda _: False)
def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=TALKS, default="test")
    arguments.add_argument(
        "--go-on", action="store_true", help="tick “Go on after choosing” in the inspector"
    )
    options = arguments.parse_args()
    _application = QApplication([])
    keys = Counter[str]()
    relations = right = went_on = 0
    with TemporaryDirectory() as name:
        os.environ["DISCOTOOL_HOME"] = name
        for talk in TALKS[options.split]:
            root = options.corpora / "ted-cdb" / options.split
            typist, in_gold, exported = annotate(root, talk, Path(name), goes_on=options.go_on)
            keys += typist.pressed
            relations += in_gold
            right += exported
            went_on += typist.went_on
            print(
                f"{talk}: {typist.pressed.total() / in_gold:.2f} keys for each of {in_gold} relations",
                flush=True,
            )
    print(f"{keys.total() / relations:.2f} keys a relation; {right} of {relations} export as in the gold")
    for purpose, count in keys.most_common():
        print(f"{count / relations:6.2f}  {purpose}")
    if options.go_on:
        print(f"Going on spared {went_on / relations:.2f} keys a relation")


if __name__ == "__main__":
    main()
