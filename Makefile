# `make run` and `make test` set up all that they need, in .venv.

BIN := .venv/bin
INSTALLED := .venv/installed
INSTALLED_DEV := .venv/installed-dev

.PHONY: run test check format clean

# LAN=1 opens the server to the local network. ARGS passes flags to `solrace serve`.
run: $(INSTALLED)
	@$(BIN)/solrace serve $(if $(filter-out 0,$(LAN)),--host 0.0.0.0) $(ARGS)

# ARGS passes flags to pytest.
test: check
	@.ci/install-program redis-server redis-server redis
	$(BIN)/pytest $(ARGS)

check: $(INSTALLED_DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED_DEV)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

clean:
	rm -rf .venv dist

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
