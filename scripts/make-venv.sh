#!/bin/sh
# Makes .venv with the Python of `.python-version`, unless it has that one. An argument names the Python to use.
set -eu
read -r wanted <.python-version

is_wanted() {
    case "$("$1" --version 2>/dev/null)" in
    "Python $wanted".*) return 0 ;;
    *) return 1 ;;
    esac
}

make_venv_if_wanted() {
    is_wanted "$1" || return 0
    "$1" -m venv --clear .venv
    exit
}

if [ -x .venv/bin/pip ] && is_wanted .venv/bin/python; then
    exit
fi
make_venv_if_wanted "${1:-python3}"
if [ $# = 0 ]; then
    make_venv_if_wanted "python$wanted"
    if command -v uv >/dev/null && uv python install --no-bin "$wanted"; then
        make_venv_if_wanted "$(uv python find --system "$wanted")"
    fi
fi
found=$("${1:-python3}" --version 2>/dev/null || echo missing)
echo "locate needs Python $wanted, and ${1:-python3} is $found." \
    "Install python$wanted, or uv (pipx install uv), which fetches it; then run make again, without PYTHON=" >&2
exit 2
