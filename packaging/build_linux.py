"""Builds the Linux bundle into `dist`."""

import shutil
from pathlib import Path

from program import DIST, assemble, contents, report
from runtime import BUILD, HERE, LINUX, require, run

from discotool import __version__
from discotool.corpus.bundled import RESOURCES


def main() -> None:
    require("micromamba", "objdump", "strip", "xz")
    folder = BUILD / "linux" / f"discotool-{__version__}"
    assemble(LINUX, folder)
    add_linux_files(folder)
    bundle = DIST / f"{folder.name}-linux-x86_64.tar.xz"
    DIST.mkdir(exist_ok=True)
    options = ["--sort=name", "--owner=0", "--group=0", "--use-compress-program=xz -T0 --x86 --lzma2"]
    run("tar", "--create", *options, "--file", bundle, "--directory", folder.parent, folder.name)
    report(bundle, folder)


def add_linux_files(folder: Path) -> None:
    """Adds the launcher, `install` and `uninstall`, and the lists of what those two copy and remove."""
    shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    shutil.copy(RESOURCES / "icons" / "discotool.svg", folder / "share")
    lists = [folder / "share" / name for name in ("files.txt", "folders.txt")]
    for path in lists:
        path.touch()
    for path, names in zip(lists, contents(folder), strict=True):
        path.write_text("".join(f"{name}\n" for name in names), encoding="utf-8")


if __name__ == "__main__":
    main()
