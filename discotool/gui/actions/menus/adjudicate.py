"""The actions of the Adjudicate workspace."""

from discotool.gui.actions.spec import Menu, Spec

ADJUDICATE = "adjudicate"
DIGITS = range(1, 10)

MENUS = [
    Menu(
        "&Annotate",
        [
            Menu(
                "Take a Version",
                [
                    Spec(
                        f"adjudicate.take_{n}",
                        f"Take Version {n}",
                        (str(n),),
                        "ruling",
                        "Take it" if n == 1 else "",
                    )
                    for n in DIGITS
                ],
            ),
            Spec("adjudicate.none", "Rule That There Is No Relation", ("X",), "ruling", "No relation"),
            Spec("adjudicate.keep", "Keep the Gold", ("G",), "challenged"),
            Spec("adjudicate.edit", "Edit in Talk", ("E",), "case", "Edit"),
            Spec("adjudicate.reason", "Give a Reason", ("R",), "ruling", "Reason"),
            Spec("adjudicate.reopen", "Reopen the Case", ("U",), "settled", "Reopen"),
            None,
            Spec("adjudicate.agreed", "Take What All Agree On", ("Ctrl+Return",), "adjudicate"),
            Spec("adjudicate.agenda", "Export an Agenda…", (), "adjudicate"),
        ],
        ADJUDICATE,
    ),
    Menu(
        "&Go",
        [
            Spec("adjudicate.next", "Next Case", ("Down", "N", "Space"), "case", "Next"),
            Spec("adjudicate.previous", "Previous Case", ("Up", "P"), "case"),
        ],
        ADJUDICATE,
    ),
]
