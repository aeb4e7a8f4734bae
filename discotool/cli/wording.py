"""How the command line words each remedy."""

from discotool.corpus.errors import Remedy, Wording

OPTIONS: Wording = {
    Remedy.OVERWRITE: "Choose another name, or add --overwrite.",
    Remedy.FORCE: "If you are sure that the input is correct, add --force.",
    Remedy.ALIGN: "To pair a text with its translation sentence by sentence, add --align-sentences.",
    Remedy.TAKE_WORDS: "To take the file's words, import it again with --take all, or --take 1,3 for some.",
    Remedy.AS_NEW: "If it is another text, undo this import, and import it with --as-new.",
    Remedy.LANGUAGE: "Name the language with --lang.",
    Remedy.TWO_LANGUAGES: "Name both languages, as in --lang en,tr.",
    Remedy.ENCODING: "Add --encoding {}, or save the file as UTF-8.",
    Remedy.UTF8: "Give --encoding {}.",
    Remedy.UNKNOWN_ENCODING: "Save the file as UTF-8, or name its encoding with --encoding.",
    Remedy.FORMAT: "Give --format {}.",
    Remedy.COLUMNS: "You can give the numbers of the two columns, as in --columns 2,3.",
    Remedy.LINKS_BASE: "Say what the links count from: --links-base 0 or 1.",
    Remedy.MOVE_TO_SPLIT: "Add --split to move it.",
    Remedy.ONE_SPLIT: "Use --split to export one split at a time.",
    Remedy.OPEN: "Open it with “discotool open”, or choose another name.",
    Remedy.RESTORE: "Go back to a backup. “discotool backup PROJECT --list” shows them.",
    Remedy.LIST_BACKUPS: "--list shows them.",
    Remedy.SUGGEST: "Run “discotool suggest” to have the models read the text.",
    Remedy.GUESS_ARGUMENTS: "To have the model guess the arguments, add --guess-arguments.",
    Remedy.VALIDATE: "Run “discotool validate” to list them.",
    Remedy.TARGET: "Give one, such as --target 95.",
    Remedy.PREFER: "Adjudicate in the window, or say whose version to use: --prefer NAME.",
    Remedy.TAKE: (
        "Merge again with --take all, --take none, or the numbers to take from the file, such as --take 1,3."
    ),
    Remedy.ANNOTATOR: "Say who worked on it: merge it again with --annotator NAME.",
    Remedy.RESUME: "Add --resume, or --fresh to discard it.",
    Remedy.ENCODER: "Add --encoder {}.",
    Remedy.OTHER_ENCODER: (
        "Try again, name a mirror (HF_ENDPOINT), try the other encoder (--encoder {}), or pick a folder "
        "that holds a copy (--encoder FOLDER). Everything but suggestions works without it."
    ),
    Remedy.MULTILINGUAL_BASE: "Multilingual BERT works for any language: --base {}.",
    Remedy.BASE_FOLDER: "You can use a folder with a copy of the model: --base FOLDER.",
}
