"""The first paper's table of training mixes for Turkish: TED-MDB dev as gold, and AG and PJ from NTREX."""

from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser


def main() -> None:
    corpora = parser(__doc__).parse_args().corpora
    with TemporaryDirectory() as name:
        project, table = Path(name, "tr.discotool"), Path(name, "mixes.md")
        discotool("import", project, corpora / "ntrex/en.txt", corpora / "ntrex/tr.txt", "--lang", "en,tr")
        discotool("import", project, corpora / "ted-mdb/tr/dev", corpora / "ted-mdb/tr/test", "--lang", "tr")
        discotool("suggest", project, "--encoder", "labse")
        discotool("experiment", project, "--lang", "tr", "--seeds", 3, "-o", table)
        print(table.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
