PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test integration lint

run: .venv/app-installed
	$(BIN)/kmeans-explorer

test: .venv/tests-installed
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/pytest --numprocesses 2 --dist loadfile --ignore tests/integration

# Needs Firefox and LibreOffice on PATH.
integration: .venv/tests-installed
	$(BIN)/pytest tests/integration

lint: .venv/tests-installed node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run --silent lint

.venv/app-installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/tests-installed: .venv/app-installed
	$(BIN)/python -m pip install --quiet -e ".[dask]" --group test --group lint
	touch $@

node_modules: package.json
	npm install --no-audit --no-fund --no-package-lock
	touch $@
