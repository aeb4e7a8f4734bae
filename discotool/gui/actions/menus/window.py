"""Every action, declared once. Menus, hints and the list of keys derive from this table."""

from PySide6.QtGui import QAction

from discotool.gui.actions.menus import adjudicate, documents, groups, lexicon, pairs, search, talk
from discotool.gui.actions.spec import Menu, Spec

MODELS, STATISTICS = "models", "statistics"
# By id, their titles, in the order of their keys.
WORKSPACES = {
    pairs.PAIRS: "Pairs",
    talk.TALK: "Talk",
    groups.GROUPS: "Groups",
    search.SEARCH: "Search",
    MODELS: "Models",
    STATISTICS: "Statistics",
    adjudicate.ADJUDICATE: "Adjudicate",
    documents.DOCUMENTS: "Documents",
    lexicon.LEXICON: "Lexicon",
}
LOOKS = {"system": "Colours as in the System", "light": "Light Colours", "dark": "Dark Colours"}

MENUS = [
    Menu(
        "&File",
        [
            Spec("new", "&New Project…", ("Ctrl+N",)),
            Spec("open", "&Open Project…", ("Ctrl+O",)),
            Spec("demo", "Open the &Demo"),
            Spec("close", "&Close Project", ("Ctrl+W",), "project"),
            None,
            Spec("import", "&Import…", ("Ctrl+I",)),
            Spec("paste", "&Paste a Talk…", ("Ctrl+Shift+V",), "project"),
            Spec("goal", "Measure the Qu&ality…", ("Ctrl+Shift+T", "Ctrl+Shift+A"), "project"),
            Spec("export", "&Export…", ("Ctrl+E", "Ctrl+B"), "project"),
            Spec("export_table", "Export the &Table…", ("Ctrl+Shift+E",), "project"),
            None,
            Spec("back_up", "Back &Up Now", (), "project"),
            Spec("restore", "&Restore a Backup…", (), "project"),
            Spec("check", "Chec&k the Project", (), "project"),
            None,
            Spec("quit", "&Quit", ("Ctrl+Q",), mac_role=QAction.MenuRole.QuitRole),
        ],
    ),
    Menu(
        "&Edit",
        [
            Spec("undo", "&Undo", ("Ctrl+Z",), "undo"),
            Spec("redo", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), "redo"),
            None,
            Spec("scheme", "Sense &Scheme…", (), "project"),
        ],
    ),
    *pairs.MENUS,
    *talk.MENUS,
    *groups.MENUS,
    *search.MENUS,
    *adjudicate.MENUS,
    *documents.MENUS,
    *lexicon.MENUS,
    Menu(
        "&View",
        [
            *(
                Spec(f"show_{id_}", f"&{title}", (f"Ctrl+{number}",), "project")
                for number, (id_, title) in enumerate(WORKSPACES.items(), start=1)
            ),
            None,
            Spec("larger", "Zoom In: Larger Text", ("Ctrl++", "Ctrl+="), "text", repeats=True),
            Spec("smaller", "Zoom Out: Smaller Text", ("Ctrl+-",), "text", repeats=True),
            None,
            *(Spec(f"look_{look}", title, checked=False, group="look") for look, title in LOOKS.items()),
        ],
    ),
    Menu(
        "&Model",
        [
            Spec("retrain", "&Retrain", ("Ctrl+R",), "project"),
            Spec("train_thoroughly", "Train T&horoughly…", (), "project"),
            Spec("train_on_bulk", "Retrain on &Bulk-accepted Sentences Too", (), "project", checked=False),
            Spec("suggest", "Resume &Suggesting", (), "project"),
            Spec("encoder_folder", "Use an Encoder &Folder…", (), "project"),
            Spec("mirror", "Download from a &Mirror…"),
            None,
            Spec("tag", "&Tag a File…", (), "project"),
            Spec("score", "S&core a File…"),
        ],
    ),
    Menu(
        "&Team",
        [
            Spec("hand_out", "&Hand Out…", (), "project"),
            Spec("merge", "&Merge…", ("Ctrl+Shift+M",), "project"),
            Spec("feedback", "Return &Feedback…", (), "project"),
            None,
            Spec("progress", "Who Has &What", (), "project"),
            Spec("withdraw", "Withdraw or &Reassign…", (), "project"),
            Spec("finish", "F&inish or Reopen the Document", ("Ctrl+Shift+D",), "project"),
            Spec("next_task", "Go to My &Next Document", (), "project"),
            None,
            Spec("guidelines", "G&uidelines…", ("F3",), "project"),
            None,
            Spec("gold", "Switch between the &Gold and My Work", ("Ctrl+Shift+G",), "project"),
            Spec("annotator", "Change the &Annotator…", (), "project"),
        ],
    ),
    Menu(
        "&Help",
        [
            Spec("manual", "The &Manual", ("Shift+F1",)),
            Spec("walk", "Your &First Corpus in Ten Minutes"),
            None,
            Spec("palette", "Find a &Command…", ("Ctrl+Shift+P",)),
            Spec("shortcuts", "&Keyboard Shortcuts", ("F1", "Ctrl+/"), hint="All keys"),
            Spec("about", "&About discotool", mac_role=QAction.MenuRole.AboutRole),
        ],
    ),
]
SPECS = {spec.id: spec for menu in MENUS for spec in menu.specs()}
