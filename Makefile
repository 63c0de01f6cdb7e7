# `make demo` and `make test` set up all that they need, inside this folder.
SHELL := bash
PYTHON ?= python3
VENV ?= .venv
UV ?= .tools/uv/bin/uv
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(abspath .tools/conda/bin):$(PATH)
export UV_PROJECT_ENVIRONMENT := $(abspath $(VENV))

ENGINE := $(shell find engine -name '*.py')
PROTOS := $(shell find protos -name '*.proto')
STUBS ?= services
# The system tests mostly wait, so they go first and there are more processes than cores.
PYTEST := scripts/in-memory pytest -q -n 5 --dist loadgroup --no-loadscope-reorder
# What shows that the interpreted engine is the same engine. The test of the bare source runs both builds itself.
INTERPRETED_TESTS := $(addprefix tests/engine/test_,conformance.py golden.py builds.py) -k "not bare_source"
# Interpreted, `search` would take many minutes.
DEMO_BOTS := $$(showring --version | grep -q compiled && echo search) greedy random

.PHONY: demo up check quick-tests test programs types lint protos bench chaos windows image clean

demo: $(VENV)/.installed
	@showring run fetch $(DEMO_BOTS) --deals 30
	@echo
	@showring run forever-home $(DEMO_BOTS) --deals 30
	@printf '\nThe report is at '
	@showring report --html showring-data/report.html
	@printf '\nTo play either game yourself, run `$(VENV)/bin/showring web` and open http://127.0.0.1:7461/play\n'

up: $(VENV)/.installed
	scripts/need redis-server
	showring up

check: $(VENV)/.developing
	@$(MAKE) -s -j 2 lint quick-tests

quick-tests: $(VENV)/.developing
	$(PYTEST) -m 'not programs and not slow'

programs:
	scripts/need cc c++ curl git openssl wget redis-server postgres nginx prometheus chromium node java grpcurl docker-compose systemd-analyze

.PHONY: compiled-tests interpreted-tests rewritten-tests

test: compiled-tests interpreted-tests

# Two tests start from what mypy has learnt, so they wait for it if it runs.
compiled-tests: $(if $(filter lint,$(MAKECMDGOALS)),types)
compiled-tests: programs $(VENV)/.developing node_modules/.package-lock.json rewritten-tests
	$(PYTEST)

interpreted-tests: $(VENV)/.linked $(VENV)/.bytecode
	rm -rf build/interpreted && mkdir -p build/interpreted
	tar -c -f - -C engine --exclude '*.so' --exclude __pycache__ showring_engine | tar -x -f - -C build/interpreted
	PYTHONPATH=$(abspath build/interpreted) sh -c 'showring --version | grep interpreted && nice pytest -q $(INTERPRETED_TESTS)'

# pytest compiles each test file once here, or else every process of the real run does.
rewritten-tests: $(VENV)/.linked $(VENV)/.bytecode
	@env -u PYTHONDONTWRITEBYTECODE nice pytest -q --collect-only >/dev/null 2>&1 || true

# It needs no compiled engine, so CI runs it beside the compiler, which takes longer and so goes first.
types: $(VENV)/.libraries
	nice mypy engine services

lint: types $(VENV)/.developing node_modules/.package-lock.json
	ruff check .
	ruff format --check .
	lint-imports
	npm run -s lint
	buf lint protos
	buf breaking protos --against tests/released/showring-v1.binpb
	rm -rf build/stubs && mkdir -p build/stubs && $(MAKE) -s protos STUBS=build/stubs
	for part in v1 internal/v1; do diff -r -x '__*' build/stubs/showring/$$part services/showring/$$part || exit; done

protos: $(VENV)/.developing
	python -m grpc_tools.protoc -I protos --python_out=$(STUBS) --grpc_python_out=$(STUBS) \
		--mypy_out=quiet:$(STUBS) --mypy_grpc_out=quiet:$(STUBS) $(PROTOS)

bench: $(VENV)/.developing
	scripts/need redis-server
	UV=$(abspath $(UV)) python -m benchmarks

# Its tests mostly wait, so they run side by side.
chaos: $(VENV)/.developing
	scripts/need redis-server postgres nginx
	SHOWRING_CHAOS_FAULTS=$(or $(FAULTS),100) scripts/private-network \
		pytest -q -rP -n 3 --timeout 3600 tests/system/test_faults.py

image:
	scripts/need buildah debootstrap
	scripts/try-image

windows: $(VENV)/.developing
	UV=$(UV) scripts/set-up-wine
	pytest -q tests/windows

clean:
	rm -rf $(VENV) .tools build node_modules
	find engine -name '*.so' -delete

node_modules/.package-lock.json: package-lock.json
	scripts/need node
	npm ci --silent --no-audit --no-fund --ignore-scripts

$(UV):
	@$(PYTHON) -m venv .tools/uv
	@.tools/uv/bin/pip install --quiet --disable-pip-version-check uv

# Showring runs from this folder, interpreted so far.
$(VENV)/.linked: pyproject.toml setup.py uv.lock | $(UV)
	@SHOWRING_COMPILE=0 $(UV) sync --quiet --frozen --inexact --no-dev $(BYTECODE) --python $(PYTHON) --reinstall-package showring
	@touch $@

# A compiled module hides its source, so any change to the engine compiles it again.
# The modules come out of a wheel, which is kept for the test of installing.
$(VENV)/.installed: $(ENGINE) $(VENV)/.linked
	@echo "Compiling Showring's engine. This takes a minute or two."
	@find engine -name '*.so' -delete
	@rm -rf $(VENV)/dist
	@$(UV) build --quiet --python $(BIN)/python --out-dir $(VENV)/dist
	@$(BIN)/python -m zipfile --extract $(VENV)/dist/*.whl $(VENV)/dist/unpacked
	@cd $(VENV)/dist/unpacked && find . -name '*.so' -exec cp {} "$(CURDIR)/engine/{}" ';'
	@$(BIN)/python -m compileall -q engine services
	@$(BIN)/showring --version
	@touch $@

$(VENV)/.libraries: pyproject.toml uv.lock | $(UV)
	@$(UV) sync --quiet --frozen --inexact --all-extras --no-install-project --no-compile-bytecode --python $(PYTHON)
	@touch $@

# A bot in the sandbox cannot keep what it compiles. Large libraries that no bot uses are left out,
# and some hold files that are not meant to compile.
$(VENV)/.bytecode: $(VENV)/.libraries
	@nice python -W ignore -m compileall -qq -j 0 -x '/(tests|django|debugpy|mypy|mypyc|open_spiel|playwright|pandas)/' $(VENV)/lib || true
	@touch $@

$(VENV)/.developing interpreted-tests rewritten-tests: BYTECODE := --no-compile-bytecode
$(VENV)/.developing: $(VENV)/.libraries $(VENV)/.installed $(VENV)/.bytecode
	@touch $@
