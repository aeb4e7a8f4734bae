#!/usr/bin/env bash
# Installs discotool into the clone's .venv, with the system packages that it needs on Debian or Ubuntu.
# It must also run under the bash 3.2 of macOS.
set -euo pipefail
# Else Ctrl+C in one download would count as its failure, and start the next.
trap 'exit 130' INT
cd "$(dirname "$0")"

USAGE="Usage: ./setup.sh COMMAND

  demo [ARGUMENTS]   Set up, and open the demo
  test [ARGUMENTS]   Set up, and run the quick tests. The arguments go to pytest
  dev                Set up for the tests, the linters and the type checker

The variable PYTHON names the Python with which a new .venv is made.
The variable TORCH_INDEX names a mirror of PyTorch's index of CPU builds."

# The release that the figures were measured with.
CPU_TORCH=torch==2.13.0+cpu
TORCH_INDEX=${TORCH_INDEX:-https://download.pytorch.org/whl/cpu}
# On ARM, PyPI's own builds have no CUDA up to this release.
ARM_CPU_TORCH=torch==2.10.0

WINDOW_PACKAGES=(
    libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libx11-xcb1 libxkbcommon0 libxkbcommon-x11-0
    libxcb-{cursor0,icccm4,image0,keysyms1,randr0,render-util0,shape0,shm0,sync1,util1,xfixes0,xkb1}
    libwayland-client0 libwayland-cursor0 fonts-noto-core fonts-noto-cjk
)
# Some tests press real keys on other keyboard layouts, and some check lexicons against their DTD.
TEST_PACKAGES=(xvfb xdotool x11-xkb-utils libxml2-utils)

say() {
    echo "setup: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# Prints those of the given Debian packages that are neither installed nor provided under a newer name.
missing_packages() {
    local installed package
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed ' | tr ' ,' '\n')
    for package; do
        grep -qxF "$package" <<<"$installed" || echo "$package"
    done
}

install_packages() {
    local missing sudo=
    missing=($(missing_packages "$@"))
    if [ ${#missing[@]} = 0 ]; then
        return
    fi
    say "Installing system packages: ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        sudo=sudo
        if ! has sudo || ! sudo true; then
            say "Going on without them. Ask an administrator to run: apt-get install ${missing[*]}"
            return
        fi
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    $sudo apt-get update -qq || true
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Prints a Python's version, such as 3.11, and fails if that Python does not run.
version_of() {
    "$1" -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null
}

is_supported() {
    [[ $(version_of "$1") == 3.1[1-4] ]]
}

# Prints the Python to use, or the one to complain about if none will do.
find_python() {
    local candidate
    if version_of .venv/bin/python >/dev/null; then
        echo .venv/bin/python
        return
    fi
    if [ -n "${PYTHON:-}" ]; then
        echo "$PYTHON"
        return
    fi
    for candidate in python3 python3.{14,13,12,11}; do
        if is_supported "$candidate"; then
            echo "$candidate"
            return
        fi
    done
    echo python3
}

require_supported() {
    local found
    local remedy="Install one, for example with uv or from conda-forge, and give its path in the variable PYTHON."
    if is_supported "$1"; then
        return
    fi
    found="is Python $(version_of "$1")" || found="was not found"
    if [ "$1" = .venv/bin/python ]; then
        remedy="Delete .venv, and run this again."
    fi
    fail "discotool needs Python 3.11 to 3.14, but $1 $found. $remedy"
}

python_has() {
    "$1" -c "import importlib.util, sys; sys.exit(not importlib.util.find_spec('$2'))"
}

make_environment() {
    if [ "$1" != .venv/bin/python ]; then
        say "Making .venv with Python $(version_of "$1")."
        "$1" -m venv --clear .venv
    elif ! python_has "$1" pip; then
        "$1" -m ensurepip
    fi
}

pip() {
    .venv/bin/python -m pip "$@"
}

# PyPI's torch for Linux brings CUDA. The CPU build's own dependencies come later, from pip's usual sources.
install_cpu_torch() {
    if [ "$(uname -m)" = aarch64 ]; then
        pip install --no-deps "$ARM_CPU_TORCH" && return
    else
        say "Looking for PyTorch's CPU build in pip's sources."
        pip install --no-deps "$CPU_TORCH" 2>/dev/null && return
        say "Looking for it at $TORCH_INDEX."
        pip install --no-deps --retries 2 --index-url "$TORCH_INDEX" "$CPU_TORCH" && return
    fi
    say "No CPU build of PyTorch was found. Going on with PyPI's build, which brings about 3 GB of GPU libraries."
}

install_discotool() {
    local stamp=".venv/installed$1" wanted
    wanted="$PWD $(cat setup.sh pyproject.toml discotool/corpus/version.py | cksum)"
    if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    # A torch that is there already stays, since it may have been chosen for a GPU.
    if [ "$(uname -s)" = Linux ] && ! python_has .venv/bin/python torch; then
        install_cpu_torch
    fi
    if [ "$(uname -s)" = Linux ] && ! has apt-get; then
        say "This system has no apt, so its packages are left alone. If the window lacks a library, discotool names it."
    fi
    say "Installing discotool and its Python packages."
    pip install -e ".$1"
    echo "$wanted" >"$stamp"
}

# Takes the extras to install, in pip's brackets, and then the Debian packages.
set_up() {
    local extras=$1 python
    shift
    case $(uname -sm) in
        "Darwin x86_64") fail "PyTorch has no build for Intel Macs. On Apple silicon, use a terminal without Rosetta." ;;
        MINGW* | MSYS* | CYGWIN*) fail "On Windows, install with pip. See docs/installing.md." ;;
    esac
    if has apt-get && [ "$(find_python)" = python3 ] && ! has python3; then
        install_packages python3
    fi
    python=$(find_python)
    require_supported "$python"
    if has apt-get; then
        # Debian's own Python cannot make a virtual environment without it.
        python_has "$python" ensurepip || set -- "$@" "python$(version_of "$python")-venv"
        install_packages "$@"
    fi
    make_environment "$python"
    install_discotool "$extras"
}

case ${1:-} in
    demo)
        set_up "" "${WINDOW_PACKAGES[@]}"
        exec .venv/bin/python -m discotool "$@"
        ;;
    test)
        set_up "[test]" "${WINDOW_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
        shift
        exec .venv/bin/python -m pytest "$@"
        ;;
    dev)
        set_up "[dev]" "${WINDOW_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
        say "Ready. To use the environment, run: . .venv/bin/activate"
        ;;
    -h | --help)
        echo "$USAGE"
        ;;
    *)
        echo "$USAGE" >&2
        exit 2
        ;;
esac
