PYTHON ?= python3
BIN := .venv/bin
PYTEST := -m pytest -n auto --maxprocesses 4 --dist worksteal
# Small matrices run faster on one thread, and the tests already use every core.
export OPENBLAS_NUM_THREADS := 1
export OMP_NUM_THREADS := 1
# The tests start hundreds of interpreters, each of which would compile what it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-colab test-newest lint bench

run: .venv/installed
	$(BIN)/splitlab serve

test: .venv/installed-dev
	$(BIN)/python -m tests.browser.install
	$(BIN)/python $(PYTEST) -m "not slow"

# The sweeps, the whole exports, WebKit and Firefox.
test-slow: .venv/installed-dev
	$(BIN)/python -m tests.browser.install chromium runtime linters webkit firefox
	$(BIN)/python $(PYTEST) -m slow

# With the oldest libraries: the quick tests of what a notebook can import.
LIBRARY := $(addprefix tests/,auditing chapters checking course gate splitting tables test_imports.py)
test-colab: .venv-colab/installed
	.venv-colab/bin/python $(PYTEST) -m "not slow" $(LIBRARY)

# With the newest Python and libraries, as a plain install gets them, and with warnings as errors.
NEWEST := $(addprefix tests/,auditing checking course gate splitting tables test_docs.py test_imports.py) \
	$(addprefix tests/chapters/test_,every_chapter.py released_links.py take_home.py)
# Left out to keep the whole under three minutes: these try many inputs on code that the others run too.
NEWEST += $(addprefix --ignore=tests/,auditing/test_kinds.py auditing/checks/test_lookalikes.py tables/test_summary_rows.py)
# The one warning that is let through comes from another package's own code.
STRICT := -W error -W "ignore:The inplace keyword::bokeh_sampledata.sea_surface_temperature"
test-newest: .venv-newest/bin/python
	$(BIN)/uv pip install --quiet --upgrade --python .venv-newest -e ".[test]"
	.venv-newest/bin/python $(PYTEST) $(STRICT) -m "not slow" $(NEWEST)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry app simulations splitlab
	$(BIN)/python -m tests.browser.install linters
	PATH="$$PATH:$(CURDIR)/$(BIN)" npm run --silent lint

# `make bench ONLY=frames` runs tests/benchmarks/bench_frames.py alone.
ONLY ?= $(patsubst tests/benchmarks/bench_%.py,%,$(wildcard tests/benchmarks/bench_*.py))
bench: .venv/installed-dev
	$(BIN)/python -m tests.browser.install
	set -e; for name in $(ONLY); do $(BIN)/python -m tests.benchmarks.bench_$$name; done

# Written so that any Python can run it, however old.
TOO_OLD := SplitLab needs Python 3.11 or newer, and $(PYTHON) is %s. \
	Install a newer one and name it: make $(MAKECMDGOALS) PYTHON=python3.13
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("$(TOO_OLD)" % sys.version.split()[0])'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@ .venv/installed

.venv-colab/installed: pyproject.toml tests/colab-versions.txt | .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python .venv-colab
	$(BIN)/uv pip install --quiet --python .venv-colab --constraint tests/colab-versions.txt -e ".[dev]"
	touch $@

# The newest python3.N on the PATH, from 3.12 on, or else conda-forge's newest.
.venv-newest/bin/python: | .venv/installed-dev
	python=$$(for n in $$(seq 19 -1 12); do python3.$$n -c 'import sys; print(sys.executable)' 2>/dev/null && break; done); \
	if [ -z "$$python" ]; then \
		command -v micromamba >/dev/null || { echo "Put Python 3.12 or newer, or micromamba, on the PATH." >&2; exit 1; }; \
		micromamba create -qy -p "$(CURDIR)/.venv-newest-python" -c conda-forge python || exit; \
		python=.venv-newest-python/bin/python; \
	fi; \
	$(BIN)/uv venv --quiet --clear --python "$$python" .venv-newest
