#!/bin/sh
# Installs what the project's own install cannot, where it is missing: `browser` (Chromium and fonts), `ocr` (the
# models that read screenshots), or `postgres` for the tests.
set -eu

debian() {
    command -v apt-get >/dev/null || return 1
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    echo "Installing $*" >&2
    $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# Few people need Tesseract, so it is not worth a prompt.
needs_no_password() {
    [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null
}

has_browser() {
    .venv/bin/python -c 'from locator import Locator
with Locator() as locator: locator.open("groundtruth/broadsheet/page.html").close()' 2>/dev/null
}

case "$1" in
browser)
    has_browser && exit
    echo "Downloading a browser" >&2
    if PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT=15000 .venv/bin/playwright install --only-shell chromium >/dev/null 2>&1; then
        has_browser || .venv/bin/playwright install-deps chromium  # the system libraries that it needs
    else
        debian chromium-headless-shell fonts-noto-core fonts-noto-cjk fonts-liberation
    fi
    ;;
ocr)
    # Only RapidOCR's models are used. Its dependencies would overwrite our OpenCV with a build that lacks BRISK.
    .venv/bin/pip install --quiet --no-deps "$(.venv/bin/python -c 'from locator.ocr.engines.networks import PACKAGE; print(PACKAGE)')"
    missing=$(.venv/bin/python -c 'from locator.ocr.engines.scripts import missing_packages; print(*missing_packages())')
    # shellcheck disable=SC2086 # one argument a package
    [ -z "$missing" ] || { needs_no_password && debian $missing; } ||
        echo "To read screenshots in more scripts than Latin, Chinese and Japanese, install Tesseract. On Debian and Ubuntu: apt install $missing" >&2
    ;;
postgres)
    command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || debian postgresql ||
        echo "PostgreSQL is not installed, so its tests will be skipped" >&2
    ;;
esac
