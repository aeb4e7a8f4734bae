"""A simulated curator brings test talks to their gold through the window's actions. Needs a display.

An action is a key, or a click or drag that selects. Every run must end exactly at the gold.
By hand, a connective comes with the type and sense that it was given last, as in a tool with a memory.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from common import discotool, parser
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from discotool.corpus.pairs.pair import Mark, Pair, QueueFilter, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT, Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import default_scheme, falls_under
from discotool.corpus.text.spans import COLONS, Piece, Span, clipped, overlaps, tidy
from discotool.corpus.text.spelling import entry_key
from discotool.gui.actions.guard import Guard
from discotool.gui.shell.main_window import MainWindow
from discotool.gui.widgets.selection import Selection
from discotool.project.documents import finding
from discotool.project.file.opening import open_project
from discotool.project.pairs import browsing
from discotool.project.talks import talk_views

TRANSLATED = ("1976", "1978", "2009", "2150")
SMALLEST_GROUP = 3
SCHEME = default_scheme()

# By a talk's text.
Gold = dict[str, list[Relation]]


class SimulatedCurator:
    def __init__(self, project: Path, language: str, gold: Gold, *, models: bool) -> None:
        self.window, self.language, self.gold, self.models = MainWindow(), language, gold, models
        self.window.show()
        self.window.open_path(project)
        assert self.window.view
        self.view, self.actions = self.window.view, 0
        self.queue = self.view.pairs.controller
        self.last: dict[str, Relation] = {}
        if not models:
            self.view.scheduler.go_by_hand()

    def press(self, *ids: str) -> None:
        for id_ in ids:
            assert self.window.actions_by_id[id_].isEnabled(), id_
            self.window.actions_by_id[id_].trigger()
            self.actions += 1

    def settle(self) -> None:
        """By hand the event loop never turns, so the models never start."""
        while self.models:
            QTest.qWait(60)
            if self.window.tasks.idle:
                return

    def side(self, pair: Pair) -> int:
        return [side.language for side in pair.sides].index(self.language)

    def wanted(self, side: Side) -> dict[Span, Relation]:
        """The pair view holds no overlapping connectives, so explicit and then longer ones win."""
        found: dict[Span, Relation] = {}
        for one in sorted(self.gold[side.text], key=lambda r: (r.is_altlex, sum(a - b for a, b in r.signal))):
            span = tidy(clipped(one.signal, side.extent), side.text, join=True)
            if span and not any(overlaps(span, other) for other in found):
                found[span] = one
        return found

    def marks(self, pair: Pair, *, tentative: bool = False) -> list[Mark]:
        own = (mark for match in match_pair(pair) for mark in match.marks if mark.side == self.side(pair))
        return [mark for mark in own if mark.tentative == tentative]

    def work_through_the_queue(self) -> None:
        self.view.commands["show_pairs"]()
        self.view.pairs.show_only(QueueFilter(statuses=(Status.UNSEEN,)))
        for _ in list(self.queue.queue.ids):
            self.mend()
            self.press("accept_pair")
            # In a pair that is taller than the window, Enter first scrolls.
            while "out of view" in self.window.message.text():
                self.press("accept_pair")

    def mend(self) -> None:
        number = self.side(self.queue.here.pair)
        wanted = self.wanted(self.queue.here.pair.sides[number])
        for _ in range(100):
            marks = {mark.span: mark for mark in self.marks(self.queue.here.pair)}
            extra = [mark for span, mark in marks.items() if span not in wanted]
            missing = [span for span in wanted if span not in marks]
            wrong = [
                mark for span, mark in marks.items() if span in wanted and not is_right(mark, wanted[span])
            ]
            faint = [
                mark for mark in self.marks(self.queue.here.pair, tentative=True) if mark.span in missing
            ]
            if faint:
                if self.queue.here.next_tentative != faint[0]:
                    self.focus(faint[0])
                self.press("take")
                self.settle()
            elif extra:
                self.reshape(extra[0], [span for span in missing if overlaps(span, extra[0].span)], marks)
            elif missing:
                self.add(number, missing[0])
            elif wrong:
                self.label(wrong[0], wanted[wrong[0].span])
            else:
                side = self.queue.here.pair.sides[number]
                self.last |= {
                    entry_key(side.text_of(span)): one for span, one in wanted.items() if known_senses(one)
                }
                return
        raise AssertionError(self.queue.here.pair.sides[number].sentence)

    def select(self, number: int, piece: Piece) -> None:
        if (self.queue.here.side, self.queue.here.selection.piece) != (number, piece):
            self.queue.perform(lambda: self.queue.here.select(number, Selection(piece)))
            self.actions += 1

    def focus(self, mark: Mark) -> None:
        if self.queue.here.focus != mark:
            self.queue.perform(lambda: self.queue.here.go_to(mark.side, mark.span))
            self.actions += 1

    def reshape(self, mark: Mark, nearby: list[Span], marks: dict[Span, Mark]) -> None:
        free = nearby and not any(overlaps(nearby[0], other) for other in marks if other != mark.span)
        if free and len(mark.span) == len(nearby[0]) == 1:
            self.select(mark.side, nearby[0][0])
            self.press("resize")
        else:
            self.focus(mark)
            self.press("reject")

    def add(self, number: int, span: Span) -> None:
        side = self.queue.here.pair.sides[number]
        if side.text_of(span) in COLONS and sum(map(side.sentence.count, COLONS)) == 1 == len(
            self.queue.here.pair.sides
        ):
            self.press("colon")
            return
        for index, piece in enumerate(span):
            self.select(number, piece)
            self.press("piece" if index else "add")
        self.settle()

    def label(self, mark: Mark, gold: Relation) -> None:
        self.focus(mark)
        key = entry_key(self.queue.here.pair.sides[mark.side].text_of(mark.span))
        if not self.models and key in self.last and not mark.sense:
            counted, last = self.actions, self.last[key]
            if mark.type != kind_of(last):
                self.press("toggle_type")
            self.view.pairs.inspector.finder.chosen.emit(known_senses(last)[0])
            self.actions = counted
        elif mark.type != kind_of(gold):
            self.press("toggle_type")
        elif ranks := [n for n, (sense, _) in enumerate(mark.ranking[:3], start=1) if fits(sense, gold)]:
            self.press(f"sense_{ranks[0]}")
        else:
            keys, sense = min((typing(sense), sense) for sense in gold.senses if sense in SCHEME.definitions)
            self.view.pairs.inspector.finder.chosen.emit(sense)
            self.actions += keys

    def work_through_the_groups(self) -> None:
        controller = self.view.groups.controller
        self.press("show_groups")
        for negative in (False, True):
            if negative:
                self.press("groups.kind")
            self.settle()
            while controller.group and (len(controller.members) >= SMALLEST_GROUP or controller.row):
                wrong = [
                    n for n, case in enumerate(controller.cases) if not self.can_tick(*case.member, negative)
                ]
                right = [n for n in range(len(controller.cases)) if n not in wrong]
                if len(right) + 1 < len(wrong):
                    self.press("groups.invert")
                self.press(
                    *(f"groups.tick_{(n + 1) % 10}" for n in (right if controller.unticked else wrong))
                )
                self.press("groups.accept")
        self.actions += 1

    def can_tick(self, pair_id: int, number: int, negative: bool) -> bool:
        """If this connective is right, and the line shows none that was missed."""
        pair = browsing.pairs(self.view.project, [pair_id])[0]
        wanted = self.wanted(pair.sides[self.side(pair)])
        mark = None if negative else match_pair(pair)[number].on(self.side(pair))
        mark = mark if mark and not mark.tentative else None
        missed = any(not any(overlaps(span, m.span) for m in self.marks(pair)) for span in wanted)
        return not missed and (not mark or (mark.span in wanted and is_right(mark, wanted[mark.span])))

    def per_connective(self) -> tuple[int, float]:
        total, exact, db = 0, 0, self.view.project
        for both in (both for both in browsing.language_pairs(db) if self.language in both):
            for pair in browsing.pairs(db, browsing.pair_ids(db, QueueFilter(languages=both))):
                wanted = self.wanted(pair.sides[self.side(pair)])
                accepted = pair.sides[self.side(pair)].accepted
                assert pair.status.curated and {mark.span for mark in accepted} == set(wanted), pair.id
                total += len(wanted)
                exact += sum(is_right(mark, wanted[mark.span]) for mark in accepted)
        assert exact == total
        self.window.close()
        return total, self.actions / total


def kind_of(gold: Relation) -> str:
    return ALTLEX if gold.is_altlex else EXPLICIT


def known_senses(gold: Relation) -> list[str]:
    return [one for one in gold.senses if one in SCHEME.definitions]


def fits(sense: str | None, gold: Relation) -> bool:
    known = known_senses(gold)
    return not known or any(falls_under(sense or "", one) for one in known)


def is_right(mark: Mark, gold: Relation) -> bool:
    return mark.type == kind_of(gold) and fits(mark.sense, gold)


def typing(sense: str) -> int:
    """S, the fewest letters from the start of one of its levels, the arrows down to it, and Enter."""
    typed = (level[:size] for level in sense.split(".") for size in range(1, len(level) + 1))
    return 2 + min(len(text) + SCHEME.search(text).index(sense) for text in typed)


def projects(
    corpora: Path, root: str, language: str, folder: Path, *, translated: bool
) -> tuple[Gold, Path, Path]:
    """The gold, a project with the texts alone, and one where reviewed English faces them."""
    golden, alone, paired = (folder / f"{name}.discotool" for name in ("gold", "alone", "paired"))
    discotool("import", golden, corpora / root, "--lang", language)
    discotool("import", paired, corpora / "ted-mdb/en/test", "--lang", "en")
    gold: Gold = {}
    with closing(open_project(golden)) as source, closing(open_project(paired)) as db:
        for title in finding.titles(source):
            number = next((number for number in TRANSLATED if number in title.name), None)
            if translated and not number:
                continue
            talk = talk_views.TalkView(source, [title.id]).talk_side(0).talk
            # A BOM would shift the offsets.
            text = talk.text.replace("\ufeff", " ").replace("\r", " ")
            gold[text] = [item.relation for item in talk.relations if item.relation.is_connective]
            (folder / "text.txt").write_text(text, encoding="utf-8")
            for project in (alone, paired)[: 1 + translated]:
                discotool("import", project, folder / "text.txt", "--lang", language)
            if translated:
                titles = finding.titles(db)
                discotool("pair", paired, next(t.id for t in titles if str(number) in t.name), titles[-1].id)
    return gold, alone, paired


def runs(corpora: Path, root: str, language: str, translated: bool, folder: Path) -> Iterator[str]:
    gold, alone, paired = projects(corpora, root, language, folder, translated=translated)
    ways = {"by hand": alone, "suggestions": alone, "grouped": alone}
    for way, project in (
        ways | ({"projection": paired, "projection, grouped": paired} if translated else {})
    ).items():
        if way != "by hand":
            discotool("suggest", project)
        copy = Path(shutil.copy(project, folder / f"{way}.discotool"))
        curator = SimulatedCurator(copy, language, gold, models=way != "by hand")
        curator.settle()
        if "grouped" in way:
            curator.work_through_the_groups()
        curator.work_through_the_queue()
        yield "{}: {} connectives, {:.2f} actions each".format(way, *curator.per_connective())


# Keys are counted, not timed, and a script needs no time to look before it decides.
@patch.object(Guard, "is_too_soon", lambda _: False)
def main() -> None:
    corpora, _application = parser(__doc__).parse_args().corpora, QApplication([])
    with TemporaryDirectory() as home:
        os.environ["DISCOTOOL_HOME"] = home
        for root, language, translated in (
            ("ted-mdb/tr/test", "tr", True),
            ("ted-cdb/test", "zh", True),
            ("ted-cdb/test", "zh", False),
            ("ted-mdb/en/test", "en", False),
        ):
            with TemporaryDirectory() as folder:
                for line in runs(corpora, root, language, translated, Path(folder)):
                    print(f"{root}{', translated talks' if translated else ''}, {line}", flush=True)


if __name__ == "__main__":
    main()
