# Every target works from a fresh clone: scripts/setup fetches what it needs.

SHELL := bash
TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/sharetree/tools
export PATH := $(TOOLS)/bin:$(TOOLS)/python/bin:$(PATH)
# Trunk then takes its tools from PATH and downloads none.
export TRUNK_OFFLINE := true

PORT ?= 8080
WEB := --release --cargo-profile web

.PHONY: run site dist test test-shared lint oracles bench

run:
	@scripts/setup page
	@echo "The page will be at http://127.0.0.1:$(PORT)/ once it is built. PORT=N picks another port."
	trunk serve $(WEB) --address 127.0.0.1 --port $(PORT) \
		--no-autoreload --no-spa --disable-address-lookup

site:
	@scripts/setup page
	trunk build $(WEB)

dist: site
	cargo build --release --locked --bin sharetree
	@if command -v node >/dev/null; then node scripts/weigh.js dist; \
	else echo "Node.js is missing, so dist/ was not weighed."; fi

test: site
	@scripts/setup browser
	cargo test --workspace --locked
	npx playwright test -c tests/browser

# Tests on other people's files, which are kept outside the repository, in SHARED.
test-shared:
	@scripts/setup rust
	SHARETREE_SHARED="$(SHARED)" cargo test --locked -- --ignored shared_

lint:
	@scripts/setup page linters
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo clippy --manifest-path www/Cargo.toml --target wasm32-unknown-unknown --locked -- -D warnings
	ruff check
	ruff format --check
	mypy
	npx eslint --max-warnings 0
	npx tsc
	git grep -lE '^#!.*\b(ba)?sh$$' -- ':!*.md' | xargs shellcheck

# SEED repeats an earlier run. COUNT is the number of fresh trees for each family of algorithms.
oracles:
	@scripts/setup rust java slurm
	SEED=$(SEED) COUNT=$(COUNT) cargo test --locked -- --ignored --nocapture oracle_
	python3 tests/oracles/record.py check target/oracles $(if $(SEED),--seed $(SEED)) $(if $(COUNT),--count $(COUNT))
	cargo build --locked --bin sharetree
	python3 tests/oracles/record.py commands target/debug/sharetree $(if $(SEED),--seed $(SEED))

# PASSES is how many of slurmctld's passes to time, a minute each. With 0, Slurm is left out.
bench:
	@scripts/setup rust
	cargo bench --locked --bench speed
