PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
COMPAT := tests/compat

.PHONY: run test test-browsers compat lint bench screenshots pins

run: .venv/.installed
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

# Workers and servers import the same code dozens of times, so its bytecode is always kept.
test: .venv/.installed-dev
	command -v chromium >/dev/null || $(BIN)/playwright install chromium
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto $(ARGS)

# Needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth, and geckodriver: see docs/testing.md.
test-browsers: .venv/.installed-dev
	PYTHONDONTWRITEBYTECODE= xvfb-run -a $(BIN)/pytest -n 2 --dist=loadgroup tests/browsers $(ARGS)

# Needs Node.js 20 or later.
compat: $(COMPAT)/node_modules
	$(COMPAT)/node_modules/.bin/eslint --config $(COMPAT)/eslint.config.js games static templates
	$(COMPAT)/node_modules/.bin/stylelint --config $(COMPAT)/stylelint.config.js '{clubs,games,static}/**/*.css'

$(COMPAT)/node_modules: $(COMPAT)/package-lock.json
	cd $(COMPAT) && npm ci --silent --no-audit --no-fund --ignore-scripts
	touch $@

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	export RENTPARTY_DATA=.venv/lint-data && $(BIN)/mypy && $(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/.installed-dev
	set -e; for file in benchmarks/[a-z]*.py; do $(BIN)/python -m benchmarks.$$(basename $$file .py); done

screenshots: .venv/.installed-dev
	$(BIN)/python -m benchmarks.support.screenshots

# After changing the dependencies in pyproject.toml. What is pinned stays, unless ARGS=--upgrade.
pins: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate $(ARGS) pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate $(ARGS) pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

$(BIN)/uv: | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check uv

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Rent Party needs Python 3.11 or later: make PYTHON=python3.12 run")'
	$(PYTHON) -m venv .venv

.venv/.installed: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/.installed-dev: requirements-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@ .venv/.installed
