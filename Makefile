# `make run` and `make test` need only Python 3.11+ and make. They fetch the rest.
#
# PYTHON picks another interpreter for any target, and gives it an environment of its own. It is a
# command, a path, or a version to fetch from conda-forge: `make test PYTHON=3.14`.

PYTHON ?= python3
export UV := $(or $(shell command -v uv),.tools/bin/uv)

FETCHED := $(patsubst %,.tools/python%/bin/python,$(filter 3.%,$(PYTHON)))
SYSTEM_PYTHON := $(if $(FETCHED),python3,$(PYTHON))
CHOSEN := $(filter-out python3,$(PYTHON))
VENV := .venv$(addprefix -,$(notdir $(CHOSEN)))
BIN := $(VENV)/bin
JS_LINT := tests/browser/lint
SYNC := UV_PROJECT_ENVIRONMENT=$(VENV) $(UV) sync --quiet --locked \
	$(addprefix --python=,$(or $(FETCHED),$(CHOSEN)))

# The tests start many servers, and without cached bytecode each takes seconds to import.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run chat site test lint openapi pictures clients bench load soak train browsers containers \
	kubernetes installs install

run: $(UV) $(FETCHED)
	$(SYNC) --inexact --no-dev
	$(BIN)/startable serve $(ARGS)

chat: install
	$(BIN)/python -m examples.chat $(ARGS)

site: install
	$(BIN)/python -m examples.site $(ARGS)

test: install lint
	scripts/install-tools test
	$(BIN)/pytest --numprocesses 3 --dist loadfile $(ARGS)

lint: install $(JS_LINT)/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm --prefix $(JS_LINT) run --silent check

openapi: install $(JS_LINT)/node_modules
	$(BIN)/python -m startable_service.api.openapi > openapi/openapi.json
	npm --prefix $(JS_LINT) run --silent types > service/startable_service/web/api.d.ts

pictures: install
	scripts/install-tools pictures
	$(BIN)/python -m scripts.render_pictures $(ARGS)

clients: install
	scripts/install-tools clients
	$(BIN)/pytest --verbose tests/contract/generated/check.py $(ARGS)

bench: install
	scripts/install-tools bench
	$(BIN)/python -m bench.moves $(ARGS)

load: install
	scripts/install-tools load
	$(BIN)/python -m bench.load $(ARGS)

soak: install
	scripts/install-tools load
	$(BIN)/python -m bench.soak $(ARGS)

train: install
	scripts/install-tools train
	$(BIN)/python -m training $(ARGS)

# Without -noreset, X restarts when a browser quits, and the next one may fail to connect.
browsers: install
	scripts/install-tools browsers
	xvfb-run --auto-servernum --server-args="-screen 0 1400x1000x24 -noreset" \
		$(BIN)/pytest --verbose tests/browser/others/check.py $(ARGS)

containers: install
	$(BIN)/pytest --verbose tests/deploy/check_containers.py $(ARGS)

kubernetes: install
	$(BIN)/pytest --verbose --capture=no tests/deploy/check_kubernetes.py $(ARGS)

installs: install
	$(BIN)/pytest --verbose tests/deploy/check_installs.py $(ARGS)

install: $(UV) $(FETCHED)
	$(SYNC)

$(JS_LINT)/node_modules: $(JS_LINT)/package-lock.json
	scripts/install-tools lint
	npm --prefix $(JS_LINT) ci --silent --no-audit --no-fund
	touch $@

# Debian's Python can lack `venv` until its package is installed.
.tools/bin/uv:
	$(SYSTEM_PYTHON) -m venv .tools || { scripts/install-tools venv && $(SYSTEM_PYTHON) -m venv .tools; }
	.tools/bin/pip install --quiet uv

.tools/python%/bin/python: | $(UV)
	scripts/install-tools python $*
