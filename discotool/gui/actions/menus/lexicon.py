"""The actions of the Lexicon workspace."""

from discotool.gui.actions.spec import Menu, Spec

LEXICON = "lexicon"

MENUS = [
    Menu(
        "&Lexicon",
        [
            Spec(
                "lexicon.never",
                "&Never Propose It, or Allow It Again",
                ("X",),
                "connective",
                "Never propose",
                decides=True,
            ),
            Spec("lexicon.sense", "Default &Sense…", ("S", "/"), "connective", "Default sense"),
            Spec("lexicon.lift", "Remove the Ru&le", ("U", "Del"), "rule", "Remove the rule", decides=True),
            None,
            Spec("lexicon.join", "&Join It to Another Connective…", ("J",), "connective", "Join"),
            Spec("lexicon.part", "Part a &Variant from It…", ("P",), "variants", "Part"),
            None,
            Spec("lexicon.queue", "Open Its Cases in &Pairs", ("Return", "Enter"), "connective", "Pairs"),
            None,
            Spec("lexicon.filter", "&Find a Connective…", ("Ctrl+F",), "lexicon", anywhere=True),
            Spec("lexicon.language", "Choose the L&anguage…", ("Ctrl+L",), "lexicon", anywhere=True),
            None,
            Spec("lexicon.read", "&Read a DiMLex File…", (), "lexicon", anywhere=True),
            Spec("lexicon.write", "&Write a DiMLex File…", (), "lexicon", anywhere=True),
            Spec("lexicon.forget", "Remove the &Entries from Files", (), "lexicon", anywhere=True),
        ],
        LEXICON,
    )
]
