"""The actions of the Search workspace."""

from discotool.gui.actions.spec import Menu, Spec

SEARCH = "search"

MENUS = [
    Menu(
        "&Search",
        [
            Spec("search.text", "Find &Text…", ("Ctrl+F",), "search"),
            Spec("search.connective", "Find a &Connective…", ("Ctrl+K",), "search"),
            Spec("search.inconsistent", "List &Inconsistent Labels", ("Ctrl+L",), "search"),
            Spec("search.doubted", "List Labels That the Model &Doubts", ("Ctrl+D",), "search"),
            None,
            Spec("search.edit", "&Edit the Hits…", ("Ctrl+Shift+H",), "search"),
            Spec("search.pair", "Open the Hit in &Pairs", ("Return", "Enter"), "hit"),
            Spec("search.talk", "Open the Hit in T&alk", ("T",), "hit"),
        ],
        SEARCH,
    )
]
