# `make run` and `make test` set up all that they need, in .venv.

BIN := .venv/bin
INSTALLED := .venv/installed
INSTALLED_DEV := .venv/installed-dev
WEB_TOOLS := tests/browser/node_modules/.bin

# Some container images set this. Each process of the tests would then compile the source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick check check-web format docs bench clean

# LAN=1 opens the server to the local network. ARGS passes flags to `solrace serve`.
run: $(INSTALLED)
	@$(BIN)/solrace serve --open $(if $(filter-out 0,$(LAN)),--host 0.0.0.0) $(ARGS)

# ARGS passes flags to pytest.
test: check
	@.ci/install-program redis-server redis-server redis
	@.ci/install-valkey
	@.ci/install-program curl curl
	@.ci/install-program jq jq jq
	@.ci/install-program chromium-headless-shell chromium-headless-shell
	@.ci/install-program "chromium-headless-shell chromium chromium-browser google-chrome" chromium
	@.ci/install-program "firefox-esr firefox" firefox-esr
	@.ci/install-program WebKitWebDriver webkit2gtk-driver
	@.ci/install-program Xvfb xvfb
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

# The rules, rooms and tournament formats, with no socket, browser or Redis.
quick: $(INSTALLED_DEV)
	$(BIN)/pytest --quiet tests/protocol tests/server/room tests/server/pairing $(ARGS)

check: $(INSTALLED_DEV) check-web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-web: $(WEB_TOOLS)
	@if [ -d $(WEB_TOOLS) ]; then set -ex; \
		$(WEB_TOOLS)/tsc --project tests/browser; \
		$(WEB_TOOLS)/biome check --error-on-warnings; \
	else echo "SKIPPED: checking the browser client needs npm"; [ -z "$$CI" ]; fi

format: $(INSTALLED_DEV) $(WEB_TOOLS)
	$(WEB_TOOLS)/biome check --write
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

docs: $(INSTALLED_DEV)
	$(BIN)/python -m docs.reference

# ARGS passes flags to the benchmark: try ARGS=--help.
bench: $(INSTALLED_DEV)
	@.ci/install-program redis-server redis-server redis
	@.ci/install-program npm npm node
	$(BIN)/python -m bench.compare $(ARGS)

clean:
	rm -rf .venv dist tests/browser/node_modules

$(BIN)/pip:
	@.ci/make-venv $(PYTHON)

$(INSTALLED): pyproject.toml | $(BIN)/pip
	@echo "Installing solrace into .venv"
	@$(BIN)/pip install --quiet --editable .
	@touch $@

$(INSTALLED_DEV): pyproject.toml | $(BIN)/pip
	@echo "Installing solrace and its test tools into .venv"
	@$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ $(INSTALLED)

$(WEB_TOOLS): tests/browser/package.json
	@.ci/install-program npm npm node
	@if command -v npm >/dev/null; then cd tests/browser && npm install --silent && touch ../../$@; fi
