# `make serve` and `make test` set up all that they need, inside this folder where they can.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(CURDIR)/.tools/bin:$(PATH)

ENGINE := clients/typescript
PAGE := clients/web

.PHONY: serve test lint setup programs engine openapi page wheel rules-wheel bench chaos fuzz lock

serve: .venv/serve.done
	@exec $(BIN)/dicewright serve $(ARGS)

# Three at once even on two cores, since many tests spend their time waiting for a clock or a server.
test: setup
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/dev.done programs engine $(PAGE)/node_modules/.done

programs:
	@scripts/install-programs

engine: $(ENGINE)/node_modules/.done
	cd $(ENGINE) && npm run --silent build

# The generated files that are committed. The tests fail when one is stale.
openapi: .venv/dev.done $(ENGINE)/node_modules/.done
	$(BIN)/dicewright openapi --output openapi.yaml
	$(BIN)/python clients/python/write_documents.py > clients/python/dicewright_client/documents.py
	cd $(ENGINE) && npm run --silent types && npm run --silent catalogue

page: engine $(PAGE)/node_modules/.done
	cd $(PAGE) && npm run --silent build

wheel: .venv/serve.done
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

rules-wheel: .venv/serve.done
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist ./rules

bench: setup benchmarks/node_modules/.done
	$(BIN)/python -m benchmarks $(ARGS)

chaos: .venv/dev.done programs
	$(BIN)/python -m tests.chaos $(ARGS)

fuzz: .venv/dev.done
	$(BIN)/python -m pip install --quiet -r requirements/fuzz.txt
	$(BIN)/python -m tests.fuzz $(ARGS)

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make lock" pyproject.toml
lock: .venv/serve.done
	$(BIN)/python -m pip install --quiet uv
	$(COMPILE) --extra dev -o requirements/dev.txt
	$(COMPILE) -c requirements/dev.txt -o requirements/serve.txt

.venv/venv.done:
	@scripts/make-venv "$(PYTHON)"
	@touch $@

.venv/serve.done: .venv/venv.done pyproject.toml requirements/serve.txt
	$(BIN)/python -m pip install --quiet -r requirements/serve.txt -e .
	@touch $@

.venv/dev.done: .venv/serve.done requirements/dev.txt
	$(BIN)/python -m pip install --quiet -r requirements/dev.txt
	@touch $@

%/node_modules/.done: %/package-lock.json | programs
	cd $* && npm ci --no-audit --no-fund
	@touch $@
