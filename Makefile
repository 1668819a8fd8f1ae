BIN := .venv/bin
TEST_PROCESSES ?= 4  # more than two cores would suggest, since many tests wait for a page
SAMPLE_ARTICLE := https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a

.PHONY: demo test lint setup pins FORCE

demo: setup
	$(BIN)/locate --home groundtruth/broadsheet/page.html --article $(SAMPLE_ARTICLE) --annotate out/demo.png
	@echo "The marked screenshot is out/demo.png"

test: setup lint .venv/pywb/.installed
	sh scripts/install-system.sh postgres
	$(BIN)/python -m locator.stories.model_files  # the tests use the story model, and download nothing themselves
	$(BIN)/python -m compileall -q locator eval  # the tests start hundreds of processes
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses $(TEST_PROCESSES) --dist worksteal

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/.installed
	sh scripts/install-system.sh browser
	sh scripts/install-system.sh ocr

# Checked at every run. It is replaced, with its marks of what is installed, if another Python made it.
.venv/pyvenv.cfg: FORCE
	@sh scripts/make-venv.sh $(PYTHON)

.venv/.installed: pyproject.toml constraints.txt .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.installed-dev: Makefile .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,postgres,s3]'
	touch $@

# pywb, which the tests run against, has pins that conflict with ours.
.venv/pywb/.installed: tests/pywb-requirements.txt | .venv/.installed
	$(BIN)/python -m venv .venv/pywb
	.venv/pywb/bin/pip install --quiet --requirement tests/pywb-requirements.txt
	touch $@

# Moves every dependency to its newest release. `make pins UPGRADE=` only follows a change of pyproject.toml.
UPGRADE ?= --upgrade
pins:
	uv pip compile pyproject.toml --extra dev --extra postgres --extra s3 --universal \
		$(UPGRADE) --no-header --no-annotate --quiet --output-file constraints.txt
