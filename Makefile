PYTHON ?= python3
BIN := .venv/bin
SAMPLE_ARTICLE := https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a

.PHONY: demo test lint setup pins

demo: setup
	$(BIN)/locate --home groundtruth/broadsheet/page.html --article $(SAMPLE_ARTICLE) --annotate out/demo.png
	@echo "The marked screenshot is out/demo.png"

test: setup lint .venv/pywb/.installed
	sh scripts/install-system.sh postgres
	$(BIN)/python -m locator.stories.meaning  # the tests use the story model, and download nothing themselves
	$(BIN)/pytest

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/.installed
	sh scripts/install-system.sh browser
	sh scripts/install-system.sh ocr

.venv/.installed: pyproject.toml constraints.txt
	sh scripts/make-venv.sh $(PYTHON)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,postgres]'
	touch $@

# pywb, which the tests run against, has pins that conflict with ours.
.venv/pywb/.installed: tests/pywb-requirements.txt | .venv/.installed
	$(BIN)/python -m venv .venv/pywb
	.venv/pywb/bin/pip install --quiet --requirement tests/pywb-requirements.txt
	touch $@

# Moves every dependency to its newest release. `make pins UPGRADE=` only follows a change of pyproject.toml.
UPGRADE ?= --upgrade
pins:
	uv pip compile pyproject.toml --extra dev --extra postgres --extra s3 --universal --python-version 3.11 \
		$(UPGRADE) --no-header --no-annotate --quiet --output-file constraints.txt
