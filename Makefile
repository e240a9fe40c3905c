PYTHON ?= python3
BIN := .venv/bin

PYTEST := $(BIN)/pytest -n auto --maxprocesses 4
FURTHER_AUDITS := test_verdicts or aiohttp
INSTALL := $(PYTHON) scripts/install.py $(if $(filter-out file,$(origin PYTHON)),--this-python)

.PHONY: start learner install doctor bundle site test e2e lint bench pins

start: learner  ## copy the lessons to ~/hooklab-course (or DIR=...) and open JupyterLab
	@$(BIN)/hooklab start $(if $(DIR),"$(DIR)")

learner:  ## set up .venv with what the lessons need, unless it is up to date
	@$(INSTALL) --learner

install:  ## the same, with the tools for tests and the site
	@$(INSTALL)

doctor:  ## is this machine ready? Works before, and without, a good install
	@$(firstword $(wildcard $(BIN)/python) $(PYTHON)) src/hooklab/doctor.py "$(or $(DIR),~/hooklab-course)"

bundle: install  ## pack the course and its wheels into dist/ (or DIR=...), for machines with no network
	@$(BIN)/python scripts/bundle.py "$(or $(DIR),dist)"

site: install  ## build the course as a website, in site/; needs npm the first time
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --config-file website/mkdocs.yml
	@echo "Open site/index.html"

test: install  ## with three wrong answers to each exercise; e2e has them all, under more seeds
	$(BIN)/pytest provider/tests
	$(PYTEST) audit/tests -k "not ($(FURTHER_AUDITS))"
	ANSWERS=3 $(PYTEST)

e2e: install  ## needs Chromium, nginx and npm on the PATH
	$(BIN)/pytest -m e2e tests/e2e
	$(PYTEST) -m e2e --ignore tests/e2e
	$(PYTEST) audit/tests -k "$(FURTHER_AUDITS)"
	SEED=1,2 $(PYTEST) tests/test_exercises.py -k "right_answers or wrong_answer"

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: install
	$(BIN)/python -m bench

# A pin moves only when pyproject.toml makes it.
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11.2 --no-header --no-annotate pyproject.toml
pins:  ## resolve both lists of pins again; run `make install` first, for uv
	$(COMPILE) --group dev -o requirements.txt
	$(COMPILE) --group learner --constraint requirements.txt -o requirements-learner.txt
