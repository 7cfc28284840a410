PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
LOWEST := .cache/lowest
# Each test file stays in one process, so that its fixtures are made once.
PYTEST := pytest --numprocesses auto --dist loadfile
CORE_TESTS := $(addprefix tests/, \
	api documents events exports readers rulebooks search text \
	cli/test_audit.py cli/test_serve.py pages/lawtext pages/test_game_pages.py pages/test_templates.py \
	importers/test_command.py importers/test_copies.py importers/test_update.py importers/test_wiki.py \
	importers/proposals/test_pull_requests.py importers/proposals/test_spreadsheets.py \
	site/test_cache.py site/test_mkdocs_pages.py site/test_output.py)
QUICK_TESTS := $(addprefix tests/, \
	api events readers record rulebooks search text pages/lawtext pages/test_game_pages.py pages/test_templates.py \
	site/test_saves.py)

BUNDLES := overrides/archive/assets/statutebook/bundles
# A classic script, since a browser runs no module from a disk. Material's instant navigation may run it twice.
ESBUILD := npx esbuild --bundle --minify --log-level=warning --entry-names='[name]-[hash]' \
	--banner:js='window.statutebook??=(()=>{' --footer:js='return true})();' \
	$(addprefix overrides/archive/assets/statutebook/archive., js css) overrides/gazette/assets/statutebook/gazette.css

.PHONY: site bundles test quick test-lowest lint bench

site: $(INSTALLED)
	$(BIN)/statutebook build

bundles: node_modules/installed
	rm -rf $(BUNDLES)
	$(ESBUILD) --outdir=$(BUNDLES)

test: $(INSTALLED)
	$(BIN)/$(PYTEST)

quick: $(INSTALLED)
	$(BIN)/$(PYTEST) --quiet -m 'not external' $(QUICK_TESTS)

test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/$(PYTEST) -m 'not external' $(CORE_TESTS)

lint: $(INSTALLED) node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	rm -rf .cache/bundles
	$(ESBUILD) --outdir=.cache/bundles
	diff --brief --recursive .cache/bundles $(BUNDLES) || { echo 'The bundles are stale: run make bundles.'; false; }

bench: $(INSTALLED) node_modules/installed
	$(BIN)/python -m tests.benchmarks

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

node_modules/installed: package.json
	npm install --silent
	touch $@

$(LOWEST)/installed: pyproject.toml .ci/lowest_versions.py
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) .ci/lowest_versions.py >$(LOWEST)/constraints.txt
	$(LOWEST)/bin/pip install --quiet --constraint $(LOWEST)/constraints.txt --editable '.[test]'
	touch $@
