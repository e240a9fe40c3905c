PYTHON ?= python3
BIN := .venv/bin

# A test that passes its time limit ends its worker. Given a new worker, it would only be tried again.
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --max-worker-restart 0 --durations 30 --durations-min 5
# The audit's and the provider's tests also run where pytest is the only tool, so they get their time limit here.
LIMIT := --timeout 300 --timeout-method thread
INSTALL := $(PYTHON) scripts/install.py $(if $(filter-out file,$(origin PYTHON)),--this-python)

.PHONY: start learner install doctor bundle site test e2e soak lint bench published-hooks pictures pins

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

# The address goes by the environment, unexpanded, so that neither make nor the shell reads anything in it.
unexport REPO
site: export SITE_REPO := $(value REPO)
site: install  ## build the course as a website, in site/ (REPO=... shows where to clone it); needs npm the first time
	$(BIN)/python website/build.py
	@echo "Open site/index.html"

test: install  ## every lesson, every right answer, and the quick tests
	$(BIN)/pytest provider/tests $(LIMIT) -m "not live" -o pythonpath=../audit/tests/guard -p loopback
	$(PYTEST) audit/tests $(LIMIT) -m "not e2e"
	$(PYTEST)

e2e: install  ## every wrong answer, and the slow tests; needs Chromium, nginx, npm and PostgreSQL
	$(PYTEST) audit/tests $(LIMIT) -m e2e
	$(PYTEST) -m "e2e and not soak"

soak: install  ## further seeds, long schedules, and every lesson in every way; needs Chromium and npm
	$(PYTEST) -m soak

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: install
	$(BIN)/python -m bench

published-hooks: install  ## audit hooks from Airflow's providers against mocks (or one, with JOB=...); downloads them
	@$(BIN)/python audit/published/run.py $(JOB)

pictures: install  ## retake the README's screenshot, and the lessons' of Airflow's UI; needs Chromium
	$(BIN)/python scripts/screenshot.py
	$(BIN)/python scripts/pictures.py

# A pin moves only when pyproject.toml makes it.
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11.2 --no-header --no-annotate pyproject.toml
pins:  ## resolve both lists of pins again; run `make install` first, for uv
	$(COMPILE) --group dev -o requirements.txt
	$(COMPILE) --group learner --constraint requirements.txt -o requirements-learner.txt
