"""The actions of the Groups workspace."""

from discotool.gui.actions.spec import Menu, Spec

GROUPS = "groups"
# A screenful has at most one case per digit.
DIGITS = "1234567890"

MENUS = [
    Menu(
        "&Annotate",
        [
            Spec("groups.accept", "Accept the Ticked Cases", ("Return", "Enter"), "cases", decides=True),
            Spec(
                "groups.accept_all",
                "Accept All Like This",
                ("Shift+Return", "Shift+Enter"),
                "cases",
                decides=True,
            ),
            Spec("groups.reject", "Reject the Ticked Cases", ("X",), "suggestions", "Reject", decides=True),
            Spec(
                "groups.reject_all",
                "Reject All Like This",
                ("Shift+X",),
                "suggestions",
                "Reject all",
                decides=True,
            ),
            Spec(
                "groups.alone",
                "Accept Them without Their Projections",
                ("O",),
                "projections",
                "No counterpart",
                decides=True,
            ),
            Spec(
                "groups.alone_all",
                "Accept All without Their Projections",
                ("Shift+O",),
                "projections",
                decides=True,
            ),
            Spec("groups.sense", "Choose Another Sense to Accept With…", ("S", "/"), "suggestions"),
            Spec("groups.all_senses", "Choose a Sense by Its Key…", ("Z",), "groups", "Sense keys"),
            None,
            Spec("groups.tick", "Tick or Untick the Case", ("Space",), "cases", "Untick"),
            Spec("groups.invert", "Invert the Ticks", ("I",), "cases"),
            Menu(
                "By Number",
                [
                    Spec(f"groups.tick_{digit}", f"Tick or Untick Case {digit}", (digit,), "cases")
                    for digit in DIGITS
                ],
            ),
        ],
        GROUPS,
    ),
    Menu(
        "&Go",
        [
            Spec("groups.down", "Next Case", ("Down",), "cases", repeats=True),
            Spec("groups.up", "Previous Case", ("Up",), "cases", repeats=True),
            Spec("groups.next", "Next Group", ("N", "PgDown"), "cases", "Next group", repeats=True),
            Spec("groups.previous", "Previous Group", ("P", "PgUp"), "cases", repeats=True),
            None,
            Spec("groups.open", "Open the Case in Pairs", ("E",), "cases", "Edit in Pairs"),
            Spec("groups.aside", "Show the Pairs Set Aside", (), "groups", anywhere=True),
            Spec("groups.languages", "Filter by &Languages…", ("Ctrl+L",), "groups", anywhere=True),
            Spec("groups.kind", "With or without Suggestions", ("Ctrl+G",), "groups", anywhere=True),
        ],
        GROUPS,
    ),
]
