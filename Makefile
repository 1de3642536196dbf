PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/installed
	@mkdir -p out
	$(BIN)/binairo solve samples/digits.jpg -o out/answer.jpg
	@echo "The answer is drawn on the photo in out/answer.jpg"

# Compiled first, or with PYTHONDONTWRITEBYTECODE each process that a test starts would do that again.
test: .venv/installed
	$(BIN)/python -m compileall -q scanner webui models benchmarks
	$(BIN)/python -m pytest -n auto

lint: .venv/installed
	$(BIN)/python -m pip install --quiet -e ".[lint]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e ".[test]"
	@touch $@
