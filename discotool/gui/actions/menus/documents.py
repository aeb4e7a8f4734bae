"""The actions of the Documents workspace, and those that break and join documents in Pairs and Talk."""

from discotool.gui.actions.menus.pairs import PAIRS
from discotool.gui.actions.menus.talk import TALK
from discotool.gui.actions.spec import Menu, Spec

DOCUMENTS = "documents"

MENUS = [
    *(
        Menu(
            "&Document",
            [
                Spec(
                    f"{prefix}break_document", "&Begin a New Document at This Row", ("Ctrl+Shift+K",), needs
                ),
                Spec(
                    f"{prefix}join_document", "&Join the Document to the One Before", ("Ctrl+Shift+J",), needs
                ),
            ],
            workspace,
        )
        for workspace, prefix, needs in ((PAIRS, "", "pair"), (TALK, "talk.", "talk"))
    ),
    Menu(
        "&Documents",
        [
            Spec("documents.open", "&Open in Talk", ("Return", "Enter"), "document", "Talk"),
            Spec("documents.queue", "Open in &Pairs", ("P",), "document", "Pairs"),
            None,
            Spec("documents.rename", "&Rename…", ("F2", "R"), "document", "Rename"),
            Spec("documents.language", "Change the &Language…", ("L",), "document", "Language"),
            Spec("documents.split", "Move to a &Split…", ("S",), "document", "Split"),
            Spec("documents.metadata", "Set &Metadata…", ("M",), "document", "Metadata"),
            Spec(
                "documents.cut_anew", "Cut into Sentences &Again…", ("C",), "document", "Cut into sentences"
            ),
            Spec("documents.join", "Join &Them into One", ("J",), "several documents", "Join"),
            Spec("documents.remove", "Remo&ve…", ("Del", "Backspace"), "document", "Remove"),
            None,
            Spec("documents.grid", "&Who Has What, or All Documents", ("G",), "documents", "Who has what"),
            Spec("documents.adjudicate", "Ad&judicate the Document", ("A",), "grid row"),
            Spec("documents.finish", "Finish or Reopen for the A&nnotator", ("F",), "grid cell"),
            None,
            Spec("documents.filter", "&Filter…", ("Ctrl+F",), "documents", anywhere=True),
            Spec(
                "documents.split_corpus", "Split the &Corpus…", ("Ctrl+Shift+S",), "documents", anywhere=True
            ),
            Spec(
                "documents.free_room",
                "Free Room: &Delete Removed Documents for Good…",
                (),
                "documents",
                anywhere=True,
            ),
        ],
        DOCUMENTS,
    ),
]
