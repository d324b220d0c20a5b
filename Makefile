# Needs only Python 3.11 or later and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: serve test lint spec bench

serve: .venv/installed
	$(BIN)/turnout serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# After a change to a route, a wire type or schemas/art.schema.json. It also needs npm.
spec: .venv/installed
	$(BIN)/python -m turnout.api.spec > openapi/openapi.json
	npm --prefix api/js run types

bench: .venv/installed-dev
	$(BIN)/python benchmarks/engine.py $(ARGS)
	$(BIN)/python benchmarks/server.py $(ARGS)
	$(BIN)/python benchmarks/bots.py $(ARGS)
	$(BIN)/python benchmarks/solver.py $(ARGS)
	$(BIN)/python benchmarks/reading.py
	$(BIN)/python benchmarks/sentences.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Turnout needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
