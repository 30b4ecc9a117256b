PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test lint bench pins vendor

serve: .venv/.app
	$(BIN)/rulecore serve $(ARGS)

test: .venv/.browser
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.browser
	$(BIN)/python -m benchmarks $(ARGS)

# Records the installed versions as the tested set.
pins: .venv/.dev
	$(BIN)/pip freeze --exclude-editable > constraints.txt

# Rebuilds the browser libraries in rulecore/ui/static/vendor. Nothing else needs Node.
vendor:
	cd vendor && npm ci && node build.js

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ .venv/.app

# Fetches a browser only if there is no Chromium on PATH.
.venv/.browser: .venv/.dev
	$(BIN)/python -m tests.harness
	touch $@
