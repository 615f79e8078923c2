PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile

# Tests and workers start many interpreters, each of which would compile acqad again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: dataset test lint bench

dataset: .venv/.installed
	$(BIN)/acqad generate --out out/dataset

test: .venv/.test
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal $(if $(SLOW),,-m "not slow")

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ARGS)

# pip would compile on one core, and would compile the libraries' own tests too.
.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "acqad needs Python 3.15: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	-@$(BIN)/python -m compileall -qq -j0 -x '/site-packages/.*/tests/' .venv/lib acqad exporters generators kg queries
	@touch $@

.venv/.%: .venv/.installed
	$(PIP) --group $*
	@touch $@
