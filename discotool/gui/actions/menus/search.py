"""The actions of the Search workspace."""

from discotool.gui.actions.spec import Menu, Spec

SEARCH = "search"

MENUS = [
    Menu(
        "&Search",
        [
            Spec("search.text", "Find &Text…", ("Ctrl+F",), "search", anywhere=True),
            Spec("search.connective", "Find a &Connective…", ("Ctrl+K",), "search", anywhere=True),
            Spec("search.problems", "Prob&lems", ("Ctrl+P", "Ctrl+L"), "search", anywhere=True),
            Spec("search.doubted", "Ask the Model for Its &Doubts", ("Ctrl+D",), "search", anywhere=True),
            None,
            Spec("search.mend", "&Mend", ("M", "F4"), "problem", decides=True),
            Spec(
                "search.mend_all", "Mend All of This &Rule", ("Shift+M", "Shift+F4"), "problem", decides=True
            ),
            Spec("search.dismiss", "Di&smiss or Restore the Warning…", ("D", "F6"), "problem", decides=True),
            Spec("search.switch_rule", "Turn the Rule O&ff or On", (), "problems", anywhere=True),
            None,
            Spec("search.edit", "&Edit the Hits…", ("Ctrl+Shift+H",), "search", anywhere=True),
            Spec("search.open", "&Open", ("Return", "Enter"), "hit"),
            Spec("search.pair", "Open in &Pairs", ("P",), "hit"),
            Spec("search.talk", "Open in T&alk", ("T",), "hit"),
        ],
        SEARCH,
    )
]
