PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --quiet
# The tests start Python hundreds of times, and would compile the source each time.
unexport PYTHONDONTWRITEBYTECODE
EXPORT := uv export --quiet --no-header --no-annotate --no-emit-project --format requirements-txt
SIDE_BY_SIDE := --no-print-directory --keep-going --jobs
JOURNEY := tests/browser/test_journey.py
OPERATIONS := tests/e2e/deploy tests/e2e/test_fault_run.py

.PHONY: run test test-tours test-sqlite test-e2e test-postgres test-journey test-js
.PHONY: test-browser test-other-browsers test-operations lint format messages screenshots lock

## Start the whole site. ARGS="--port 9000" is passed on.
run: .venv/run.installed
	@exec $(BIN)/honeycomb up $(ARGS)

## Every check but the slower tours.
## The servers and the browser that the tests need are installed if they are missing.
## The suites spend much of their time waiting, so they run side by side.
test: .venv/dev.installed
	@$(MAKE) $(SIDE_BY_SIDE) 3 test-e2e test-sqlite test-postgres test-journey test-js lint

## Every page in Chromium, the other browsers, deployment and the fault run. CI runs these too.
test-tours: .venv/dev.installed
	@$(MAKE) $(SIDE_BY_SIDE) 2 test-browser test-other-browsers test-operations

test-sqlite: .venv/dev.installed
	$(PYTEST) --ignore tests/browser --ignore tests/other_browsers --ignore tests/e2e

test-e2e: .venv/dev.installed
	$(PYTEST) tests/e2e $(addprefix --ignore ,$(OPERATIONS))

test-postgres: .venv/dev.installed
	$(BIN)/python -m tests.tools.postgres $(PYTEST) --ignore tests/browser --ignore tests/other_browsers

test-journey: .venv/dev.installed
	$(PYTEST) $(JOURNEY)

test-browser: .venv/dev.installed
	$(PYTEST) tests/browser --ignore $(JOURNEY)

test-operations: .venv/dev.installed
	$(PYTEST) $(OPERATIONS)

test-other-browsers: .venv/dev.installed
	$(PYTEST) tests/other_browsers

test-js: .venv/dev.installed
	$(BIN)/python -m tests.tools.node test

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/djlint templates --check --quiet
	$(BIN)/python -m tests.tools.node lint

format: .venv/dev.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/djlint templates --reformat --quiet --warn
	$(BIN)/python -m tests.tools.node format

## Collect new strings into the Japanese catalogues, and compile them. Needs GNU gettext.
messages: .venv/dev.installed
	for domain in django djangojs; do \
		$(BIN)/honeycomb makemessages --locale ja --domain $$domain --add-location file \
			--no-obsolete --no-wrap --ignore tests --ignore bench || exit; \
	done
	cd honeycomb_site && ../$(BIN)/honeycomb compilemessages --locale ja

## Remake the README's pictures.
screenshots: .venv/dev.installed
	$(BIN)/python -m tests.tools.screenshots

## Pin the dependencies again, after a change to pyproject.toml. Needs uv.
lock:
	$(EXPORT) --no-dev --output-file requirements.txt
	$(EXPORT) --output-file requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Honeycomb needs Python 3.11 or later. Name one with make PYTHON=...")'
	$(PYTHON) -m venv --clear .venv || { rm -rf .venv; exit 1; }

.venv/run.installed: requirements.txt
.venv/dev.installed: requirements-dev.txt
# Most of the tools' modules are never imported, and compiling them would double the wait.
.venv/dev.installed: PIP += --no-compile
.venv/run.installed .venv/dev.installed: pyproject.toml | $(BIN)/python
	@echo "Installing Python packages into .venv. This takes a minute or two, once."
	@$(PIP) --require-hashes --requirement $(filter %.txt,$^)
	@$(PIP) --no-deps --editable .
	@touch $@
