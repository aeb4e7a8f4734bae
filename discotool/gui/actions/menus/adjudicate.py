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
                        decides=True,
                    )
                    for n in DIGITS
                ],
            ),
            Spec(
                "adjudicate.none",
                "Rule That There Is No Relation",
                ("X",),
                "ruling",
                "No relation",
                decides=True,
            ),
            Spec("adjudicate.keep", "Keep the Gold", ("G",), "challenged", decides=True),
            Spec("adjudicate.edit", "Edit in Talk", ("E",), "case", "Edit"),
            Spec("adjudicate.reason", "Give a Reason", ("R",), "ruling", "Reason"),
            Spec("adjudicate.reopen", "Reopen the Case", ("U",), "settled", "Reopen", decides=True),
            None,
            Spec(
                "adjudicate.agreed", "Take What All Agree On", ("Ctrl+Return",), "adjudicate", anywhere=True
            ),
            Spec("adjudicate.agenda", "Export an Agenda…", (), "adjudicate", anywhere=True),
        ],
        ADJUDICATE,
    ),
    Menu(
        "&Go",
        [
            Spec("adjudicate.next", "Next Case", ("Down", "N", "Space"), "case", "Next", repeats=True),
            Spec("adjudicate.previous", "Previous Case", ("Up", "P"), "case", repeats=True),
        ],
        ADJUDICATE,
    ),
]
