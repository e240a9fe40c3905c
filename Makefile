PYTHON ?= python3
BIN := .venv/bin

.PHONY: start install doctor bundle test e2e lint bench pins

start: install  ## copy the lessons to ~/hooklab-course (or DIR=...) and open JupyterLab
	@$(BIN)/hooklab start $(if $(DIR),"$(DIR)")

install:  ## set up .venv, unless it is up to date
	@$(PYTHON) scripts/install.py

doctor:  ## is this machine ready? Works before, and without, a good install
	@$(firstword $(wildcard $(BIN)/python) $(PYTHON)) src/hooklab/doctor.py "$(or $(DIR),~/hooklab-course)"

bundle: install  ## pack the course and its wheels into dist/ (or DIR=...), for machines with no network
	@$(BIN)/python scripts/bundle.py "$(or $(DIR),dist)"

test: install
	$(BIN)/pytest provider/tests
	$(BIN)/pytest -n auto --maxprocesses 4 audit/tests
	$(BIN)/pytest -n auto --maxprocesses 4

e2e: install  ## needs Chromium on the PATH
	$(BIN)/pytest -m e2e tests/e2e
	SEED=1,2 $(BIN)/pytest -n auto --maxprocesses 4 tests/test_exercises.py

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: install
	$(BIN)/python -m bench

pins:  ## resolve requirements.txt again; needs uv
	uv pip compile --quiet --universal --python-version 3.11.2 --extra dev --no-header --no-annotate \
		pyproject.toml -o requirements.txt
