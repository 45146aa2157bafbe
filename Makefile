PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --dist worksteal

# The tests start hundreds of processes, and each would compile the same modules again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test test-all lint bench load tables pictures

demo: .venv/has-demo
	$(BIN)/knightqueen demo $(ARGS)

run: .venv/has-postgres
	$(BIN)/knightqueen run

test: .venv/has-demo .venv/has-test
	$(PYTEST) --numprocesses auto -m "not slow" $(ARGS)

# The slow tests mostly wait, so more of them run at once than there are cores.
# Status 5 means that ARGS chose none of those that run alone.
test-all: .venv/has-demo .venv/has-test
	$(PYTEST) --numprocesses 0 -m alone $(ARGS) || [ $$? = 5 ]
	$(PYTEST) --numprocesses 4 -m "not alone" $(ARGS)

lint: .venv/has-dev .venv/has-demo .venv/has-fast
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-fast .venv/has-bench
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)

load: .venv/has-bench .venv/has-test
	$(BIN)/python -m tests.benchmarks.load $(ARGS)

tables: .venv/has-fast
	$(BIN)/knightqueen table solvers/queens/tables
	$(BIN)/knightqueen knight-tables solvers/knight/tables

pictures: .venv/has-demo .venv/has-test
	$(BIN)/knightqueen tour 8 a1 -o docs/tour.gif
	$(BIN)/python -m tests.demo.pictures

# One marker for each extra that is installed.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[$*]"
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
