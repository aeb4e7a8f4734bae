"""The actions of the Talk workspace."""

from discotool.gui.actions.spec import Menu, Spec

TALK = "talk"
DIGITS = range(1, 4)

_UNITS = (
    ("word", "Word", ("Left", "Right"), ""),
    ("character", "Character", ("Left", "Right"), "Alt+"),
    ("clause", "Clause", ("Left", "Right"), "Ctrl+"),
    ("sentence", "Sentence", ("Up", "Down"), ""),
)
# Some desktops keep Alt+Shift for themselves, to switch the layout or to move a window.
_WITHOUT_SHIFT = {("character", "Left"): ("Alt+Up",), ("character", "Right"): ("Alt+Down",)}

MENUS = [
    Menu(
        "&Annotate",
        [
            Spec("talk.accept", "Accept and Go On", ("Return", "Enter"), "talk", "Accept", decides=True),
            Spec("talk.take", "Take the Nearest Tentative One", ("Y",), "talk", decides=True),
            Spec(
                "talk.reject",
                "Reject or Delete",
                ("X", "Del", "Backspace"),
                "relation",
                "Reject",
                decides=True,
            ),
            Spec(
                "talk.add_connective",
                "New Relation with the Selection as Signal",
                ("C",),
                "talk",
                "Connective",
            ),
            Spec(
                "talk.add_implicit",
                "New Implicit Relation with the Selection as Arg2",
                ("A",),
                "talk",
                "Implicit",
            ),
            None,
            Spec("talk.next_arguments", "Next-best Arguments", ("F",), "relation", "Other arguments"),
            Spec("talk.previous_arguments", "Previous Arguments", ("Shift+F",), "relation"),
            Spec("talk.arg1", "Set Arg1", ("Q",), "talk", "Arg1"),
            Spec("talk.arg2", "Set Arg2", ("W",), "talk", "Arg2"),
            Spec("talk.signal", "Set the Signal", ("R",), "relation"),
            Spec("talk.arg1_piece", "Add or Remove a Piece of Arg1", ("Shift+Q",), "relation"),
            Spec("talk.arg2_piece", "Add or Remove a Piece of Arg2", ("Shift+W",), "relation"),
            Spec("talk.signal_piece", "Add or Remove a Piece of the Signal", ("J", "Shift+R"), "relation"),
            Spec("talk.swap", "Swap the Arguments", ("V",), "relation", decides=True),
            Spec("talk.move_edge", "Move an Edge to a Letter…", ("D",), "talk", "Edges"),
            Menu(
                "Outer Edges",
                [
                    Spec("talk.grow_start", "Take in a Clause on the Left", ("[",), "relation", decides=True),
                    Spec("talk.grow_end", "Take in a Clause on the Right", ("]",), "relation", decides=True),
                    Spec("talk.shrink_start", "Drop a Clause on the Left", ("{",), "relation", decides=True),
                    Spec("talk.shrink_end", "Drop a Clause on the Right", ("}",), "relation", decides=True),
                ],
            ),
            Menu(
                "Supplements and Attribution",
                [
                    Spec("talk.sup1", "Mark or Unmark as Sup1", ("Alt+Q",), "relation"),
                    Spec("talk.sup2", "Mark or Unmark as Sup2", ("Alt+W",), "relation"),
                    Spec("talk.attribution", "Mark or Unmark as Attribution", ("B",), "relation"),
                    Spec(
                        "talk.arg1_attribution",
                        "Mark or Unmark as Attribution of Arg1",
                        ("Alt+1",),
                        "relation",
                    ),
                    Spec(
                        "talk.arg2_attribution",
                        "Mark or Unmark as Attribution of Arg2",
                        ("Alt+2",),
                        "relation",
                    ),
                    Spec("talk.features", "Attribution Features…", ("Shift+B",), "relation"),
                ],
            ),
            None,
            Menu(
                "Offered Senses",
                [
                    Spec(f"talk.sense_{n}", f"Offered Sense {n}", (str(n),), "relation", decides=True)
                    for n in DIGITS
                ],
            ),
            # These work without a relation too, or the key after them would be taken for another action.
            Spec("talk.all_senses", "Choose a Sense by Its Key…", ("Z",), "talk"),
            Spec("talk.further_sense", "Add or Remove a Further Sense by Its Key…", ("Shift+Z",), "talk"),
            Spec("talk.find_sense", "Find a Sense…", ("S", "/"), "relation", "Sense"),
            Spec("talk.another_sense", "Add or Remove a Further Sense…", ("Shift+S",), "relation"),
            Spec("talk.go_on", "Go On after Choosing a Sense", (), "talk", checked=False),
            Spec("talk.insert", "Insert a Connective…", ("I",), "relation"),
            Menu(
                "Type",
                [
                    Spec(
                        "talk.cycle_type",
                        "Explicit, AltLex, AltLexC; or Implicit",
                        ("T",),
                        "relation",
                        decides=True,
                    ),
                    Spec("talk.entrel", "EntRel", ("E",), "relation", decides=True),
                    Spec("talk.norel", "NoRel", ("O", "0"), "relation", decides=True),
                    Spec("talk.hypophora", "Hypophora", ("H",), "relation", decides=True),
                ],
            ),
            Menu(
                "Counterpart",
                [
                    Spec(
                        "talk.confirm_counterpart",
                        "Confirm the Counterpart",
                        ("K",),
                        "translated relation",
                        decides=True,
                    ),
                    Spec("talk.next_counterpart", "Try Another Counterpart", ("=",), "translated relation"),
                    Spec(
                        "talk.no_counterpart",
                        "This Relation Has No Counterpart",
                        ("Shift+L",),
                        "translated relation",
                        decides=True,
                    ),
                    Spec(
                        "talk.give_sense",
                        "Give the Counterpart This Sense",
                        ("+",),
                        "translated relation",
                        decides=True,
                    ),
                ],
            ),
            Spec("talk.note", "Note…", ("M",), "relation"),
            Spec("talk.unsure", "Unsure or Sure", ("?",), "relation", decides=True),
            Spec("talk.pin", "Pin or Unpin as an Example of Its Sense", ("Shift+P",), "relation"),
            None,
            Spec(
                "talk.reviewed",
                "Mark as Reviewed up to Here",
                ("Shift+Return", "Shift+Enter"),
                "talk",
                "Mark reviewed",
                decides=True,
            ),
            Spec("talk.reopen", "Reopen the Selected Sentences", ("Ctrl+U",), "talk"),
        ],
        TALK,
    ),
    Menu(
        "Te&xt",
        [
            Spec("talk.correct", "Correct the Selection…", ("F2",), "talk"),
            Spec("talk.sentence_break", "Split or Join Sentences Here", ("|", "Shift+K"), "talk"),
            Spec("talk.make_word", "Make the Selection One Word", ("_",), "talk"),
            None,
            Spec("talk.mend", "Mend the Problem", ("F4",), "talk", decides=True),
            Spec("talk.mend_all", "Mend All of Its Rule in This Talk", ("Shift+F4",), "talk", decides=True),
            Spec("talk.dismiss", "Dismiss the Warning…", ("F6",), "talk"),
            None,
            Spec("talk.pair", "Pair with a Translation…", (), "talk"),
            Spec("talk.merge_rows", "Merge the Row with the Next", ("Ctrl+J",), "translation"),
            Spec("talk.split_row", "Split the Row at the Selections", ("Ctrl+K",), "translation"),
        ],
        TALK,
    ),
    Menu(
        "&Go",
        [
            Spec("talk.next_open", "Next Open Place", ("Space",), "talk", "Skip", repeats=True),
            Spec("talk.previous_open", "Previous Open Place", ("Shift+Space",), "talk", repeats=True),
            Spec("talk.next_suggestion", "Next Suggestion", ("Tab",), "talk", repeats=True),
            Spec("talk.previous_suggestion", "Previous Suggestion", ("Shift+Tab",), "talk", repeats=True),
            Spec("talk.next_gap", "Next Gap without a Relation", ("G",), "talk", repeats=True),
            Spec("talk.previous_gap", "Previous Gap without a Relation", ("Shift+G",), "talk", repeats=True),
            Spec("talk.next_unfinished", "Next Unfinished Relation", ("U",), "talk", repeats=True),
            Spec(
                "talk.previous_unfinished", "Previous Unfinished Relation", ("Shift+U",), "talk", repeats=True
            ),
            Spec("talk.next_relation", "Next Relation", ("N",), "talk", repeats=True),
            Spec("talk.previous_relation", "Previous Relation", ("P",), "talk", repeats=True),
            Spec("talk.let_go", "Let Go of the Relation", ("Esc",), "relation"),
            Spec("talk.other_side", "Other Language", ("L",), "translation"),
            Spec("talk.choose", "Another Talk…", ("Ctrl+T",), "talk"),
            Spec("talk.filter", "Filter the Relations…", ("Ctrl+F",), "talk"),
            Spec("talk.counterparts", "Counterparts That Differ", ("Ctrl+L",), "translation"),
            Spec("talk.problems", "Problems", ("Ctrl+P",), "talk"),
            None,
            Menu(
                "Select",
                [
                    *(
                        Spec(
                            f"talk.{unit}_{key.lower()}",
                            f"{title} {key}",
                            (modifier + key,),
                            "talk",
                            repeats=True,
                        )
                        for unit, title, keys, modifier in _UNITS
                        for key in keys
                    ),
                    Spec("talk.select_arg1", "Select Arg1", (",",), "relation"),
                    Spec("talk.select_arg2", "Select Arg2", (".",), "relation"),
                    Spec("talk.first_word", "First Word of the Sentence", ("Home",), "talk"),
                    Spec("talk.last_word", "Last Word of the Sentence", ("End",), "talk"),
                    Spec("talk.page_up", "Ten Sentences Up", ("PgUp",), "talk", repeats=True),
                    Spec("talk.page_down", "Ten Sentences Down", ("PgDown",), "talk", repeats=True),
                    Spec("talk.top", "Start of the Talk", ("Ctrl+Home",), "talk"),
                    Spec("talk.bottom", "End of the Talk", ("Ctrl+End",), "talk"),
                ],
            ),
            Menu(
                "Extend the Selection",
                [
                    Spec(
                        f"talk.extend_{unit}_{key.lower()}",
                        f"Extend by a {title} {key}",
                        (f"{modifier}Shift+{key}", *_WITHOUT_SHIFT.get((unit, key), ())),
                        "talk",
                        repeats=True,
                    )
                    for unit, title, keys, modifier in _UNITS
                    for key in keys
                ],
            ),
        ],
        TALK,
    ),
]
