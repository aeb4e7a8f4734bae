"""The actions of the Groups workspace."""

from discotool.gui.actions.spec import Menu, Spec

GROUPS = "groups"
# A screenful has at most one case per digit.
DIGITS = "1234567890"

MENUS = [
    Menu(
        "&Annotate",
        [
            Spec("groups.accept", "Accept the Ticked Cases", ("Return", "Enter"), "cases"),
            Spec("groups.accept_all", "Accept All Like This", ("Shift+Return", "Shift+Enter"), "cases"),
            Spec("groups.reject", "Reject the Ticked Cases", ("X",), "suggestions", "Reject"),
            Spec("groups.reject_all", "Reject All Like This", ("Shift+X",), "suggestions", "Reject all"),
            Spec(
                "groups.alone",
                "Accept Them without Their Projections",
                ("O",),
                "projections",
                "No counterpart",
            ),
            Spec("groups.alone_all", "Accept All without Their Projections", ("Shift+O",), "projections"),
            Spec("groups.sense", "Choose Another Sense to Accept With…", ("S", "/"), "suggestions", "Sense"),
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
            Spec("groups.down", "Next Case", ("Down",), "cases"),
            Spec("groups.up", "Previous Case", ("Up",), "cases"),
            Spec("groups.next", "Next Group", ("N", "PgDown"), "cases", "Next group"),
            Spec("groups.previous", "Previous Group", ("P", "PgUp"), "cases"),
            None,
            Spec("groups.open", "Open the Case in Pairs", ("E",), "cases", "Edit in Pairs"),
            Spec("groups.aside", "Show the Pairs Set Aside", (), "groups"),
            Spec("groups.languages", "Filter by &Languages…", ("Ctrl+L",), "groups"),
            Spec("groups.kind", "With or without Suggestions", ("Ctrl+G",), "groups"),
        ],
        GROUPS,
    ),
]
