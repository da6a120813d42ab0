PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint test-long bench

demo: .venv/.base
	$(BIN)/puretree train examples/penguins.csv --label species

test: .venv/.dev
	$(BIN)/pytest -q -n auto $(PYTEST_OPTIONS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The same properties, with thirty times the examples and fresh seeds.
test-long: .venv/.dev
	PURETREE_PROFILE=long $(BIN)/pytest -q -n auto -m hypothesis

bench: .venv/.bench
	$(BIN)/python benchmarks/speed.py

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.base
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
