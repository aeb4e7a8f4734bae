"""What the inspector says about the labels of a synthetic corpus that is being checked."""

from discotool.corpus.pairs.odds import is_tentative
from discotool.gui.actions.keys import keyed
from discotool.gui.widgets.basics import label, set_role
from discotool.gui.widgets.text_block import one_line
from discotool.gui.workspaces.pairs.cursor import Cursor


class CorpusNote:
    def __init__(self) -> None:
        self.label = label(wrap=True)

    def refresh(self, cursor: Cursor | None) -> None:
        marks = []
        if cursor:
            marks = [mark for mark in cursor.marks if mark.corpus and mark.side in cursor.pair.curated_sides]
        self.label.setVisible(bool(marks))
        if not (cursor and marks):
            return
        text = keyed("{accept_pair} keeps what is marked ") + f"“in {marks[0].corpus.upper()}”."
        doubted = [mark for mark in marks if is_tentative(mark.confidence)]
        if doubted:
            words = (one_line(cursor.pair.sides[mark.side].text_of(mark.span))[:40] for mark in doubted)
            names = " and ".join(f"“\u2068{word}\u2069”" for word in words)
            text += f" Likelier wrong than right: {names}. " + keyed("{reject} rejects the one in focus.")
        self.label.setText(text)
        set_role(self.label, "warning" if doubted else "quiet")
