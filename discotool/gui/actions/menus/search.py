"""The actions of the Search workspace."""

from discotool.gui.actions.spec import Menu, Spec

SEARCH = "search"

MENUS = [
    Menu(
        "&Search",
        [
            Spec("search.text", "Find &Text…", ("Ctrl+F",), "search", anywhere=True),
            Spec("search.connective", "Find a &Connective…", ("Ctrl+K",), "search", anywhere=True),
            Spec("search.inconsistent", "List &Inconsistent Labels", ("Ctrl+L",), "search", anywhere=True),
            Spec(
                "search.doubted", "List Labels That the Model &Doubts", ("Ctrl+D",), "search", anywhere=True
            ),
            None,
            Spec("search.edit", "&Edit the Hits…", ("Ctrl+Shift+H",), "search", anywhere=True),
            Spec("search.pair", "Open the Hit in &Pairs", ("Return", "Enter"), "hit"),
            Spec("search.talk", "Open the Hit in T&alk", ("T",), "hit"),
        ],
        SEARCH,
    )
]
