"""The actions of the Adjudicate workspace."""

from discotool.corpus.team.combining import Part
from discotool.gui.actions.spec import Menu, Spec

ADJUDICATE = "adjudicate"
DIGITS = range(1, 10)
# The key for each part of a relation. Those of the sense, the type and the arguments are as in Talk.
_PART_KEYS = {
    Part.SENSE: "S",
    Part.ARG1: "Q",
    Part.ARG2: "W",
    Part.TYPE: "T",
    Part.SIGNAL: "C",
    Part.INSERTED: "I",
}


def part_action(part: Part) -> str:
    """Returns the id of the action that takes this part from another version."""
    return f"adjudicate.part_{part.name.lower()}"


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
            Menu(
                "Take a Part",
                [
                    *(
                        Spec(part_action(part), f"Another Version's {part.label.title()}", (key,), "ruling")
                        for part, key in _PART_KEYS.items()
                    ),
                    None,
                    Spec(
                        "adjudicate.save",
                        "Save the Combined Relation",
                        ("Return", "Enter"),
                        "combination",
                        decides=True,
                    ),
                    Spec("adjudicate.drop", "Drop the Combined Relation", ("Esc",), "combination"),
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
