#!/bin/sh
# Makes .venv with the Python given, unless a usable one is there. One that an older Python left is replaced.
set -eu

is_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

if [ -x .venv/bin/pip ] && is_new_enough .venv/bin/python; then
    exit
fi
if ! is_new_enough "$1"; then
    found=$("$1" --version 2>/dev/null || echo missing)
    echo "locate needs Python 3.11 or later, and $1 is $found. Name another: make demo PYTHON=python3.12" >&2
    exit 2
fi
"$1" -m venv --clear .venv
