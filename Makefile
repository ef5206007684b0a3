# Needs only Python 3.11+, git and make. uv is used if installed, and otherwise put in .tools.
PYTHON ?= python3
# The tests start hundreds of processes, each of which would otherwise compile the source again.
unexport PYTHONDONTWRITEBYTECODE
UV := $(shell command -v uv 2>/dev/null || echo .tools/bin/uv)
RUN = $(UV) run --frozen --extra practice

.PHONY: run install test lint test-browser test-install soak fuzz strength strength-hulk waits taps bench faults fixtures pictures

run: | $(UV) ## Connect to Discord, or without a token open the practice table
	$(RUN) --no-dev calthbot

install: | $(UV) ## Install or update the libraries in .venv, and start nothing
	$(RUN) --no-dev calthbot --version

test: | $(UV) ## The tests
	$(RUN) pytest -q -n auto --dist worksteal

lint: | $(UV) ## ruff, mypy --strict and import-linter
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports --no-cache

test-browser: | $(UV) ## Play on the practice table in Chromium, found on PATH or in CHROMIUM
	$(RUN) pytest -q -m browser

test-install: | $(UV) ## Install from a wheel and from a git URL, and run the practice table
	UV=$(abspath $(UV)) $(RUN) pytest -q -m installed

soak: | $(UV) ## The invariants over thousands of random games of Calth and Space Hulk
	CALTHBOT_SOAK=1 $(RUN) pytest -q --timeout=0 -n auto tests/games/calth/rules/test_random_games.py tests/dice/test_notation.py tests/games/calth/content/test_packs.py tests/games/hulk/present/reading/test_reach.py tests/club/test_pairing.py tests/games/hulk/board tests/games/hulk/present/test_crawl.py

fuzz: | $(UV) ## Fuzz the dice notation for five minutes
	$(RUN) --with atheris python -m tests.dice.fuzz_notation -max_total_time=300 -timeout=20 -max_len=60

strength: | $(UV) ## The computer's tables in docs/performance.md: about an hour on two cores
	for table in balance captains ideas advice recruit veteran captain; do $(RUN) python -m benchmarks.strength $$table; done
	$(RUN) python -m benchmarks.calibration

strength-hulk: | $(UV) ## Space Hulk's tables in docs/performance.md: about twenty minutes on two cores
	for table in balance recruit veteran speed; do $(RUN) python -m benchmarks.hulk $$table; done

waits: | $(UV) ## The table of waits in docs/performance.md: about four minutes on two cores
	$(RUN) python -m benchmarks.waits

taps: | $(UV) ## The tables of taps in docs/performance.md, beside RELEASED=a checkout of 02a657d
	$(RUN) python -m benchmarks.taps $(RELEASED)
	$(RUN) python -m benchmarks.hulk_taps

bench: | $(UV) ## The figures in docs/performance.md: about a quarter of an hour
	$(RUN) python -m benchmarks.board
	$(RUN) python -m benchmarks.squares
	$(RUN) python -m benchmarks.handlers
	$(RUN) python -m benchmarks.holds
	$(RUN) python -m benchmarks.hive_holds
	$(RUN) python -m benchmarks.danger
	$(RUN) python -m benchmarks.dice $(UV) run --isolated --no-project --with d20==1.1.2 python
	$(RUN) python -m benchmarks.load
	$(RUN) python -m benchmarks.page
	$(RUN) python -m benchmarks.club

faults: | $(UV) ## kill -9 the bot 200 times in mid-play: about a quarter of an hour
	CALTHBOT_KILLS=200 $(RUN) pytest -q -s --timeout=0 tests/store/test_kills.py

fixtures: | $(UV) ## Rewrite the recorded games, docs/rules.md and the pack schema after a change to rules or data
	CALTHBOT_REWRITE=1 $(RUN) pytest -q tests/games/calth/rules/test_recorded_games.py tests/test_docs.py tests/games/calth/content/test_packs.py

pictures: | $(UV) ## Redraw the pictures in docs/
	$(RUN) python -m tests.pictures

.tools/bin/uv:
	$(PYTHON) -m venv .tools || { echo "Install Python's venv module (Debian: python3-venv), or uv"; exit 1; }
	.tools/bin/python -m pip install --quiet uv
