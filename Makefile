# `make demo` and `make test` install what they need into .venv and .tools, and touch nothing else.
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := $(CURDIR)/.venv/bin
PIP := "$(BIN)/python" -m pip install --quiet --disable-pip-version-check -c constraints.txt
export PATH := $(BIN):$(CURDIR)/.tools/bin:$(PATH)

.PHONY: demo test test-lowest lint verify catalogue docs pandoc

demo: pandoc
	rm -rf demo
	"$(BIN)/workings" build examples/demo/demo.yaml --roster examples/demo/roster.csv --out demo/set --seed demo
	"$(BIN)/python" examples/demo/hand_in.py demo/set demo/submissions
	"$(BIN)/workings" grade demo/set demo/submissions --out demo/results
	@cat demo/results/grades.csv

test: .venv/test.done pandoc
	OPENBLAS_NUM_THREADS=1 "$(BIN)/pytest" -q -n auto --dist worksteal $(TESTS)

# Tests that between them use every dependency.
LOWEST_TESTS ?= solutions tests/stored tests/test_examples.py tests/exercises/test_catalogue.py tests/grader/handin \
	tests/grader/marking tests/templates/test_figures.py tests/workings/cli/test_commands.py \
	tests/workings/course tests/workings/lms tests/workings/paper/test_scripts.py tests/workings/practice \
	tests/workings/test_handout.py

test-lowest: .venv/lowest/done pandoc
	OPENBLAS_NUM_THREADS=1 .venv/lowest/bin/pytest -q -n auto --dist worksteal $(LOWEST_TESTS)

lint: .venv/lint.done
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

SEEDS ?= 1000

verify: pandoc
	OPENBLAS_NUM_THREADS=1 "$(BIN)/workings" verify --seeds $(SEEDS) $(NAMES)

catalogue: .venv/base.done
	"$(BIN)/python" docs/write_catalogue.py $(NAMES)

docs: .venv/docs.done pandoc
	"$(BIN)/mkdocs" build

pandoc: .venv/base.done
	@pandoc --version 2>/dev/null | grep -q '^pandoc [3-9]' \
		|| micromamba install -y -q -p "$(CURDIR)/.tools" -c conda-forge 'pandoc>=3' 2>/dev/null \
		|| micromamba create -y -q -p "$(CURDIR)/.tools" -c conda-forge 'pandoc>=3' 2>/dev/null \
		|| $(PIP) -e '.[pandoc]'

.venv/base.done: pyproject.toml constraints.txt
	@test -n "$(PYTHON)" || { echo "Workings needs Python 3.11 or later."; exit 1; }
	test -d .venv || $(PYTHON) -m venv .venv
	$(PIP) -e .
	@touch $@

# A second environment, with each dependency at the lowest version that pyproject.toml allows.
.venv/lowest/done: .venv/base.done
	"$(BIN)/python" -m venv --clear .venv/lowest
	sed -n 's/^    "\([^"]*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml > .venv/lowest/versions.txt
	.venv/lowest/bin/python -m pip install --quiet --disable-pip-version-check -c .venv/lowest/versions.txt -e '.[test]'
	@touch $@

.venv/%.done: .venv/base.done
	$(PIP) -e '.[$*]'
	@touch $@
