"""Every action, declared once. Menus, hints and the shortcut sheet derive from this table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget


@dataclass(frozen=True)
class Spec:
    id: str
    title: str
    keys: tuple[str, ...] = ()
    # What must hold for it to be enabled: "project", "pair", "two sides", "focus", "undo" or "redo".
    needs: str = ""
    # Its short name in the bar under the text, if it is shown there.
    hint: str = ""


# None is a separator.
MENUS: dict[str, list[Spec | None]] = {
    "&File": [
        Spec("new", "&New Project…", ("Ctrl+N",)),
        Spec("open", "&Open Project…", ("Ctrl+O",)),
        Spec("demo", "Open the &Demo"),
        Spec("close", "&Close Project", ("Ctrl+W",), "project"),
        None,
        Spec("import", "&Import…", ("Ctrl+I",)),
        Spec("export", "&Export…", ("Ctrl+E",), "project"),
        None,
        Spec("quit", "&Quit", ("Ctrl+Q",)),
    ],
    "&Edit": [
        Spec("undo", "&Undo", ("Ctrl+Z",), "undo"),
        Spec("redo", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), "redo"),
    ],
    "&Annotate": [
        Spec("accept_pair", "Accept the Pair and Go On", ("Return", "Enter"), "pair", "Accept pair"),
        Spec("discard_pair", "Discard the Pair and Go On", ("D",), "pair"),
        Spec("reopen_pair", "Reopen the Pair", ("U",), "pair"),
        None,
        Spec("accept", "Accept the Connective", ("A",), "focus"),
        Spec("reject", "Reject It on This Side", ("X", "Del", "Backspace"), "focus"),
        Spec("reject_both", "Reject It on Both Sides", ("Shift+X",), "focus"),
        Spec("no_counterpart", "No Counterpart", ("O", "0"), "focus"),
        Spec("toggle_type", "Switch Explicit and AltLex", ("T",), "focus"),
        None,
        Spec("sense_1", "First Sense", ("1",), "focus"),
        Spec("sense_2", "Second Sense", ("2",), "focus"),
        Spec("sense_3", "Third Sense", ("3",), "focus"),
        Spec("find_sense", "Find a Sense…", ("S", "/"), "focus"),
        Spec("both_sides", "Set Senses on Both Sides", ("B",), "two sides"),
        None,
        Spec("add", "Mark the Selection as a Connective", ("C",), "pair", "Mark"),
        Spec("colon", "Make the Colon an AltLex", (":", "：", "K"), "pair", "Colon"),
        Spec("piece", "Add or Remove the Selection as a Piece", ("J",), "focus", "Add piece"),
        Spec("resize", "Resize to the Selection", ("R",), "focus", "Resize"),
        Spec("grow_start", "Take in the Word Before", ("[", "Ctrl+Left"), "focus"),
        Spec("grow_end", "Take in the Word After", ("]", "Ctrl+Right"), "focus"),
        Spec("shrink_start", "Drop the First Word", ("{", "Ctrl+Shift+Right"), "focus"),
        Spec("shrink_end", "Drop the Last Word", ("}", "Ctrl+Shift+Left"), "focus"),
        None,
        Spec("link", "Link or Unlink the Selected Words", ("L",), "two sides", "Link"),
    ],
    "&Go": [
        Spec("next_pair", "Next Pair", ("N", "PgDown"), "pair", "Skip"),
        Spec("previous_pair", "Previous Pair", ("P", "PgUp"), "pair", "Back"),
        Spec("next_connective", "Next Connective", ("Tab",), "pair", "Next connective"),
        Spec("previous_connective", "Previous Connective", ("Shift+Tab",), "pair"),
        Spec("other_side", "Other Side", ("Down", "Up"), "two sides"),
        None,
        Spec("word_right", "Word to the Right", ("Right",), "pair"),
        Spec("word_left", "Word to the Left", ("Left",), "pair"),
        Spec("first_word", "First Word", ("Home",), "pair"),
        Spec("last_word", "Last Word", ("End",), "pair"),
        Spec("extend_right", "Extend Right by a Word", ("Shift+Right",), "pair"),
        Spec("extend_left", "Extend Left by a Word", ("Shift+Left",), "pair"),
        Spec("character_right", "Character to the Right", ("Alt+Right",), "pair"),
        Spec("character_left", "Character to the Left", ("Alt+Left",), "pair"),
        Spec("extend_character_right", "Extend Right by a Character", ("Alt+Shift+Right",), "pair"),
        Spec("extend_character_left", "Extend Left by a Character", ("Alt+Shift+Left",), "pair"),
    ],
    "&View": [
        Spec("show_pairs", "&Pairs", ("Ctrl+1",), "project"),
        Spec("show_models", "&Models", ("Ctrl+2",), "project"),
        Spec("show_statistics", "&Statistics", ("Ctrl+3",), "project"),
        None,
        Spec("filter_status", "Filter by Status…", ("Ctrl+Shift+F",), "project"),
        Spec("filter_flag", "Filter by &Flag…", ("Ctrl+F",), "project"),
        Spec("filter_languages", "Filter by &Languages…", ("Ctrl+L",), "project"),
        None,
        Spec("all_links", "Show All Word Links", ("W",), "two sides"),
        Spec("larger", "Larger Text", ("Ctrl++", "Ctrl+="), "project"),
        Spec("smaller", "Smaller Text", ("Ctrl+-",), "project"),
    ],
    "&Model": [
        Spec("retrain", "&Retrain", ("Ctrl+R",), "project"),
        Spec("suggest", "Resume &Suggesting", (), "project"),
        Spec("encoder_folder", "Use an Encoder &Folder…", (), "project"),
        None,
        Spec("tag", "&Tag a File…", (), "project"),
        Spec("score", "S&core a File…"),
    ],
    "&Help": [
        Spec("shortcuts", "&Keyboard Shortcuts", ("F1", "Ctrl+/"), hint="All keys"),
        Spec("about", "&About discotool"),
    ],
}
SPECS = {spec.id: spec for specs in MENUS.values() for spec in specs if spec}
_CHECKABLE = {"both_sides": True, "all_links": False}
# These keys work only while the text has the focus, so that they never take letters from a field.
_TEXT_NEEDS = ("pair", "two sides", "focus")


def key_name(id_: str) -> str:
    return key_names(SPECS[id_])[0]


def key_names(spec: Spec) -> list[str]:
    names = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in spec.keys)
    return list(dict.fromkeys(name.replace("Return", "Enter") for name in names))


class Actions(Mapping[str, QAction]):
    def __init__(self, window: QWidget, perform: Callable[[str], None]) -> None:
        self._actions = {id_: QAction(spec.title, window) for id_, spec in SPECS.items()}
        for id_, action in self._actions.items():
            action.setShortcuts([QKeySequence(key) for key in SPECS[id_].keys])
            action.setCheckable(id_ in _CHECKABLE)
            action.setChecked(_CHECKABLE.get(id_, False))
            action.triggered.connect(lambda _=False, id_=id_: perform(id_))
            if SPECS[id_].needs in _TEXT_NEEDS:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        # A key held down must not accept pairs that nobody has read.
        for id_ in ("accept_pair", "discard_pair"):
            self._actions[id_].setAutoRepeat(False)

    def __getitem__(self, id_: str) -> QAction:
        return self._actions[id_]

    def __iter__(self) -> Iterator[str]:
        return iter(self._actions)

    def __len__(self) -> int:
        return len(self._actions)

    def of_the_text(self) -> list[QAction]:
        return [action for id_, action in self.items() if SPECS[id_].needs in _TEXT_NEEDS]

    def fill(self, menu: QMenu, title: str) -> None:
        for spec in MENUS[title]:
            if spec:
                menu.addAction(self[spec.id])
            else:
                menu.addSeparator()

    def enable(self, holding: set[str]) -> None:
        for id_, action in self.items():
            action.setEnabled(SPECS[id_].needs in {"", *holding})
