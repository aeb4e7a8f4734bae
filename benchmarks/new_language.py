"""What the two Turkish dev talks add on the Turkish test file, from heads that have seen no Turkish."""

from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser, tagged_score


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("heads", type=Path, help="starter heads trained with --without-ted-mdb")
    options = arguments.parse_args()
    dev, test = (options.corpora / f"disrpt/2025/tur.pdtb.tedm_{split}.conllu" for split in ("dev", "test"))
    with TemporaryDirectory() as name:
        folder, project = Path(name), Path(name) / "tr.discotool"
        before = tagged_score(test, "tr", folder, "--heads", options.heads)["f_score"]
        discotool("import", project, dev, "--lang", "tr")
        size = discotool("train", project, "--lang", "tr", "--heads", options.heads)["trained_on"]
        after = tagged_score(test, "tr", folder, "--project", project)["f_score"]
    print(f"F1 {before:.1%} before and {after:.1%} after a retrain on {size} sentences")


if __name__ == "__main__":
    main()
