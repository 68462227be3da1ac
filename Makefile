# `make serve` and `make test` set up all that they need, inside this folder where they can.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(CURDIR)/.tools/bin:$(PATH)
# The tests start Python hundreds of times, and it compiles only what it imports.
unexport PYTHONDONTWRITEBYTECODE

ENGINE := clients/typescript
PAGE := clients/web
KOTLIN := clients/kotlin
DART := clients/dart

.PHONY: serve test test-all test-slow test-lowest test-newest lint lint-python lint-scripts setup programs engine \
	openapi page wheel rules-wheel public-names bench chaos fuzz lock \
	npm-package expo node kotlin kotlin-driver dart dart-driver test-kotlin test-dart

serve: .venv/serve.done
	@exec $(BIN)/dicewright serve $(ARGS)

# Three at once even on two cores, since many tests spend their time waiting for a clock or a server.
PYTEST := $(BIN)/pytest --numprocesses 3 --dist worksteal

test: .venv/test.done
	@scripts/install-programs quick
	$(PYTEST) --half quick $(ARGS)

test-all: test test-slow test-lowest test-newest test-kotlin test-dart

test-slow: setup expo
	$(PYTEST) --half slow --ignore tests/clients/native --durations 25 $(ARGS)

# One suite runs on both libraries. Each process has a JavaScript engine to warm up, so there are only two.
NATIVE := $(BIN)/pytest --numprocesses 2 --dist worksteal tests/clients/native

# Both runs end long before the JVM's optimiser would pay for itself.
test-kotlin: .venv/test.done programs engine kotlin-driver
	cd $(KOTLIN) && java -XX:TieredStopAtLevel=1 -jar $(CURDIR)/.tools/kotlin/libexec/ktlint/ktlint-cli-all.jar --relative
	JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 $(NATIVE) -m kotlin $(ARGS)

test-dart: .venv/test.done programs engine dart-driver
	cd $(DART) && $(DART_TOOL) analyze --fatal-infos && $(DART_TOOL) format --output none --set-exit-if-changed .
	$(NATIVE) -m dart $(ARGS)

# Each library gets used in these. The rules use none, so only another Python can change what they do.
ON_LIBRARIES := tests/service tests/clients/api tests/cli tests/inputs tests/odds/test_reviews.py \
	tests/odds/test_solution_cache.py

test-lowest: .venv/dev.done programs
	scripts/test-versions lowest $(ON_LIBRARIES) $(ARGS)

test-newest: .venv/dev.done programs
	scripts/test-versions newest $(ON_LIBRARIES) tests/conformance tests/rules/test_format_1.py rules $(ARGS)

lint: lint-python lint-scripts

lint-python: .venv/dev.done
	$(BIN)/ruff check .
	@# Scripts and examples too import no private name. The rule is in preview, which would change the others.
	$(BIN)/ruff check --preview --select PLC2701 --extend-exclude tests .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-scripts: programs engine $(PAGE)/node_modules/.done
	shellcheck .ci/run scripts/* deploy/make-secrets
	$(ENGINE)/node_modules/.bin/biome check --error-on-warnings
	cd $(ENGINE) && npm run --silent typecheck
	cd $(PAGE) && npm run --silent typecheck

setup: .venv/dev.done programs engine $(PAGE)/node_modules/.done

programs:
	@scripts/install-programs

node:
	@scripts/install-programs node

engine: $(ENGINE)/node_modules/.done
	cd $(ENGINE) && npm run --silent build

expo: examples/expo/node_modules/.done

# Naming the package makes npm take a fresh copy of it.
examples/expo/node_modules/.done: examples/expo/package-lock.json package.json $(shell find $(ENGINE)/packaged -type f) | node
	cd examples/expo && rm -rf node_modules/dicewright && npm install --no-save --no-audit --no-fund ../..
	@touch $@

kotlin: $(KOTLIN)/build/lib/dicewright.jar

$(KOTLIN)/build/lib/dicewright.jar: $(shell find $(KOTLIN)/src/main -type f) scripts/build-kotlin \
		$(ENGINE)/packaged/dicewright.js $(ENGINE)/packaged/dicewright-rhino.js
	@scripts/install-programs kotlin
	scripts/build-kotlin library

kotlin-driver: $(KOTLIN)/build/programs

$(KOTLIN)/build/programs: $(KOTLIN)/build/lib/dicewright.jar $(shell find $(KOTLIN)/src/example $(KOTLIN)/src/test -type f)
	@scripts/install-programs kotlinc
	scripts/build-kotlin programs

DART_TOOL := $(CURDIR)/.tools/dart/bin/dart --suppress-analytics

# The Dart library's script is all that there is to build.
dart: npm-package

dart-driver:
	@scripts/install-programs dart
	cd $(DART) && $(DART_TOOL) pub get --offline >/dev/null
	cd $(DART) && mkdir -p build && $(DART_TOOL) compile kernel --verbosity error --output build/driver.dill test/driver.dart

# The generated files that are committed. The tests fail when one is stale.
openapi: .venv/dev.done $(ENGINE)/node_modules/.done
	$(BIN)/python clients/write_version.py
	$(BIN)/dicewright openapi --output openapi.yaml
	$(BIN)/python clients/python/write_documents.py > clients/python/dicewright_client/documents.py
	$(BIN)/python clients/write_native_types.py kotlin > $(KOTLIN)/src/main/kotlin/dicewright/Documents.kt
	$(BIN)/python clients/write_native_types.py dart > $(DART)/lib/src/documents.g.dart
	cd $(ENGINE) && npm run --silent types && npm run --silent catalogue
	$(MAKE) npm-package

npm-package: engine
	cd $(ENGINE) && node scripts/package.js

# For a release: pins the names that its manual shows.
public-names: .venv/serve.done engine
	$(BIN)/python -m tests.names.pins

page: engine $(PAGE)/node_modules/.done
	cd $(PAGE) && npm run --silent build

wheel: .venv/serve.done
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

rules-wheel: .venv/serve.done
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist ./rules

bench: setup kotlin-driver dart-driver benchmarks/node_modules/.done
	$(BIN)/python -m benchmarks $(ARGS)

chaos: .venv/dev.done programs
	$(BIN)/python -m tests.chaos $(ARGS)

fuzz: .venv/dev.done
	$(BIN)/python -m pip install --quiet -r requirements/fuzz.txt
	$(BIN)/python -m tests.fuzz $(ARGS)

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make lock" pyproject.toml
lock: .venv/dev.done
	$(COMPILE) --extra dev -o requirements/dev.txt
	$(COMPILE) --extra test -c requirements/dev.txt -o requirements/test.txt
	$(COMPILE) -c requirements/dev.txt -o requirements/serve.txt

.venv/venv.done:
	@scripts/make-venv "$(PYTHON)"
	@touch $@

.venv/serve.done: .venv/venv.done pyproject.toml requirements/serve.txt
	$(BIN)/python -m pip install --quiet -r requirements/serve.txt -e .
	@touch $@

.venv/test.done .venv/dev.done: .venv/%.done: .venv/serve.done requirements/%.txt
	$(BIN)/python -m pip install --quiet --no-compile -r requirements/$*.txt
	@touch $@

%/node_modules/.done: %/package-lock.json | node
	cd $* && npm ci --no-audit --no-fund
	@touch $@
