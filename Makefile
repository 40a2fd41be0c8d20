# Each target sets up what it needs in .venv. It takes Python 3.11 or later, and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test test-pages test-postgres test-slow test-text test-images test-label-studio lint format openapi bench

# With the extra for text models, so that the page's one click works. It serves without it too.
run: $(VENV)/.core
	-@$(MAKE) --silent $(VENV)/.embeddings
	$(BIN)/askance serve --demo $(ARGS)

# Many tests start a server, and none should have to compile the source again.
test: $(VENV)/.test
	$(BIN)/python -m compileall -q service
	$(BIN)/pytest -q -n 3 --dist worksteal $(ARGS)

test-pages: $(VENV)/.test
	$(BIN)/pytest -q -n 2 --dist worksteal -m "browser and not slow" $(ARGS)

test-postgres: $(VENV)/.test
	$(BIN)/pytest -q -n 3 --dist worksteal -m "again_on_postgres and not (slow or browser)" $(ARGS)

test-slow: $(VENV)/.test
	$(BIN)/pytest -q -m slow $(ARGS)

# These two download pretrained models from the Hugging Face Hub.
test-text: $(VENV)/.test
	$(BIN)/pytest -q -m text_model $(ARGS)

test-images: $(VENV)/.test $(VENV)/.images
	$(BIN)/pytest -q -m image_model $(ARGS)

# Label Studio gets an environment of its own (800 MB), unless LABEL_STUDIO names the program.
LABEL_STUDIO ?= .venv-label-studio/bin/label-studio
test-label-studio: $(VENV)/.test $(LABEL_STUDIO)
	LABEL_STUDIO=$(abspath $(LABEL_STUDIO)) $(BIN)/pytest -q -m label_studio $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

openapi: $(VENV)/.core
	$(BIN)/python -m askance.api.document > openapi.yaml

BENCH ?= step
bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks.$(BENCH) $(ARGS)

$(VENV)/.core: pyproject.toml constraints.txt
	@echo "Installing Askance in $(VENV); the first time takes a minute."
	$(PYTHON) -m venv $(VENV)
	$(PIP) -e .
	@touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.bench $(VENV)/.embeddings $(VENV)/.images: $(VENV)/.%: $(VENV)/.core
	$(PIP) -e ".[$*]"
	@touch $@

.venv-label-studio/bin/label-studio:
	$(PYTHON) -m venv .venv-label-studio
	.venv-label-studio/bin/python -m pip install --quiet label-studio==1.23.2
