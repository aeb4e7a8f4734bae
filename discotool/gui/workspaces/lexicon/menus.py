"""The actions of the Lexicon workspace."""

from discotool.gui.shell.action_spec import Menu, Spec

LEXICON = "lexicon"

MENUS = [
    Menu(
        "&Lexicon",
        [
            Spec("lexicon.never", "&Never Propose It, or Again", ("X",), "connective", "Never"),
            Spec("lexicon.sense", "Default &Sense…", ("S", "/"), "connective", "Default sense"),
            Spec("lexicon.lift", "&Lift the Rule", ("U", "Del"), "rule", "Lift the rule"),
            Spec("lexicon.queue", "Open Its Cases in &Pairs", ("Return", "Enter"), "connective", "Pairs"),
            None,
            Spec("lexicon.filter", "&Find a Connective…", ("Ctrl+F",), "lexicon"),
            Spec("lexicon.language", "Choose the L&anguage…", ("Ctrl+L",), "lexicon"),
            None,
            Spec("lexicon.read", "&Read a DiMLex File…", (), "lexicon"),
            Spec("lexicon.write", "&Write a DiMLex File…", (), "lexicon"),
            Spec("lexicon.forget", "Remove the &Entries from Files", (), "lexicon"),
        ],
        LEXICON,
    )
]
