"""A Python with discotool's dependencies, for Windows or Linux, made on Linux from the lists in `pins`."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
PYTHON = "3.11"
_CPU_TORCH = "https://download.pytorch.org/whl/cpu"


@dataclass(frozen=True, kw_only=True)
class System:
    name: str
    conda_platform: str
    wheel_platforms: tuple[str, ...]
    # Within the folder of its Python.
    site_packages: str


WINDOWS = System(
    name="windows", conda_platform="win-64", wheel_platforms=("win_amd64",), site_packages="Lib/site-packages"
)
LINUX = System(
    name="linux",
    conda_platform="linux-64",
    wheel_platforms=("manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 35))),
    site_packages=f"lib/python{PYTHON}/site-packages",
)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def require(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"Install {' and '.join(missing)} first. See docs/packaging.md.")


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def pins(name: str) -> list[str]:
    lines = (HERE / "pins" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def install_conda(system: System, folder: Path, packages: Iterable[str]) -> None:
    """Makes a new folder with exactly these packages."""
    shutil.rmtree(folder, ignore_errors=True)
    options = [
        "--yes",
        "--quiet",
        "--no-deps",
        "--always-copy",
        "--no-pyc",
        "--platform",
        system.conda_platform,
    ]
    # Else the path of this folder would be written into the programs.
    options += ["--relocate-prefix", "/opt/discotool"]
    run("micromamba", "create", *options, "--override-channels", "-c", "conda-forge", "-p", folder, *packages)
    # micromamba adds the newest pip even with --no-deps, and cannot remove it from a Python for Windows.
    for pip in list(folder.glob("lib/*/site-packages/pip*")):
        shutil.rmtree(pip, ignore_errors=True)
    for record in folder.glob("conda-meta/pip-*.json"):
        record.unlink()


def conda_records(folder: Path) -> list[dict[str, str]]:
    return [json.loads(path.read_bytes()) for path in sorted(folder.glob("conda-meta/*.json"))]


def install_wheels(system: System, folder: Path, *arguments: str | Path) -> None:
    options = ["--quiet", "--no-compile", "--only-binary", ":all:", "--python-version", PYTHON]
    options += [f"--platform={platform}" for platform in system.wheel_platforms]
    run(sys.executable, "-m", "pip", "install", *options, "--target", folder, *arguments)
    # Their first lines name the Python of this computer.
    shutil.rmtree(folder / "bin", ignore_errors=True)


def install_python(system: System, folder: Path) -> None:
    """Fills the folder with Python and all pinned wheels."""
    install_conda(system, folder, pins(system.name))
    packages = folder / system.site_packages
    [torch] = [pin for pin in pins("wheels") if pin.startswith("torch==")]
    install_wheels(system, packages, "--no-deps", *(pin for pin in pins("wheels") if pin != torch))
    if system == WINDOWS:
        install_wheels(system, packages, "--no-deps", torch)
        return
    # For Linux, PyPI has only the build with CUDA.
    try:
        install_wheels(system, packages, "--no-deps", f"{torch}+cpu")
    except subprocess.CalledProcessError:
        print("Taking the CPU build of torch from PyTorch's index.")
        install_wheels(system, packages, "--no-deps", "--index-url", _CPU_TORCH, f"{torch}+cpu")


def compile_modules(system: System, folder: Path) -> None:
    """Writes the bytecode, so that the first start is quick and the program adds no file to its folder."""
    compiler = BUILD / "compiler"
    install_conda(LINUX, compiler, pins(LINUX.name))
    options = ["-q", "-j0", "-s", str(folder), "--invalidation-mode", "unchecked-hash"]
    # Thorough training loads one of these hundreds, and torch has a file for a later Python.
    options += ["-x", r"/transformers/models/\w+/|/py312_"]
    run(
        compiler / "bin" / "python",
        "-I",
        "-m",
        "compileall",
        *options,
        (folder / system.site_packages).parent,
    )
