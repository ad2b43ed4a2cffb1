PYTHON ?= python3
BIN := .venv/bin
WORKERS ?= auto
PYTEST := -m pytest -n $(WORKERS) --maxprocesses 4 --dist worksteal
# Small matrices run faster on one thread, and the tests already use every core.
export OPENBLAS_NUM_THREADS := 1
export OMP_NUM_THREADS := 1
# The tests start hundreds of interpreters, each of which would compile what it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-all test-colab test-newest browsers lint bench

run: .venv/installed
	$(BIN)/splitlab serve

test: .venv/installed-dev
	$(BIN)/python -m tests.browser.install
	$(BIN)/python $(PYTEST) -m "not slow"

# The sweeps, the whole exports, WebKit and Firefox.
test-slow: browsers
	$(BIN)/python $(PYTEST) -m "slow and not exhaustive"

# The quick and the slow tests, with every case of those that the two targets above only sample.
test-all: browsers
	$(BIN)/python $(PYTEST)

browsers: .venv/installed-dev
	$(BIN)/python -m tests.browser.install chromium runtime linters webkit firefox

# What other versions of the libraries can break. Under a thinned path, each test runs one case in four.
DATA := $(addprefix tests/,tables splitting chapters/test_take_home.py)
LIBRARY := $(addprefix tests/,auditing checking course gate test_imports.py) \
	$(addprefix tests/chapters/test_,every_chapter.py released_links.py)
thinned = $(1) $(addprefix --thin=,$(1))

# With the oldest libraries. Their pandas differs the most, so every case that handles a table runs.
test-colab: .venv-colab/installed
	.venv-colab/bin/python $(PYTEST) -m "not slow" $(DATA) $(call thinned,$(LIBRARY))

# With the newest Python and libraries, as a plain install gets them, and with warnings as errors.
# The one warning that is let through comes from another package's own code.
STRICT := -W error -W "ignore:The inplace keyword::bokeh_sampledata.sea_surface_temperature"
test-newest: .venv-newest/bin/python
	$(BIN)/uv pip install --quiet --upgrade --python .venv-newest -e ".[test]"
	.venv-newest/bin/python $(PYTEST) $(STRICT) -m "not slow" $(call thinned,$(DATA) $(LIBRARY) tests/test_docs.py)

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
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python .venv -e ".[dev]"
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
