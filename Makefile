# `make run` and `make test` need only Python 3.11+ and make. They fetch the rest.

PYTHON ?= python3
export UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin

# The tests start many servers, and without cached bytecode each takes seconds to import.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint openapi pictures bench load install

run: $(UV)
	$(UV) sync --quiet --locked --inexact --no-dev
	$(BIN)/startable serve $(ARGS)

test: install lint
	scripts/install-tools test
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

openapi: install
	$(BIN)/python -m startable_service.api.openapi > openapi/openapi.json

pictures: install
	scripts/install-tools pictures
	$(BIN)/python -m scripts.render_pictures $(ARGS)

bench: install
	scripts/install-tools bench
	$(BIN)/python -m bench.moves $(ARGS)

load: install
	scripts/install-tools load
	$(BIN)/python -m bench.load $(ARGS)

install: $(UV)
	$(UV) sync --quiet --locked

# Debian's Python can lack `venv` until its package is installed.
.tools/bin/uv:
	$(PYTHON) -m venv .tools || { scripts/install-tools venv && $(PYTHON) -m venv .tools; }
	.tools/bin/pip install --quiet uv
