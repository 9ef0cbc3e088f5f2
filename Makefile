# Every target works from a fresh clone: scripts/setup fetches what it needs.

SHELL := bash
TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/sharetree/tools
export PATH := $(TOOLS)/bin:$(TOOLS)/python/bin:$(TOOLS)/docs/bin:$(PATH)
# Trunk then takes its tools from PATH and downloads none.
export TRUNK_OFFLINE := true

PORT ?= 8080

.PHONY: run site quick dist test test-packages test-shared lint oracles bench fuzz

run: site
	@echo "PORT=N picks another port."
	@node www/serve.js --port $(PORT)

site:
	@scripts/setup page
	node scripts/site.js

# dist/ for development: the program in one piece, without LTO or wasm-opt.
quick:
	@scripts/setup page
	node scripts/site.js --quick

dist: site
	cargo build --release --locked --bin sharetree
	@node scripts/weigh.js dist

test: site
	@scripts/setup browser
	cargo test --workspace --locked
	npx playwright test -c tests/browser

# Installs the npm package and the command line outside the checkout, as their users would.
test-packages:
	@scripts/setup page browser
	scripts/try-packages

# Tests on other people's files, which are kept outside the repository, in SHARED.
test-shared:
	@scripts/setup rust
	SHARETREE_SHARED="$(SHARED)" cargo test --locked -- --ignored shared_

lint:
	@scripts/setup page linters
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo clippy --manifest-path www/Cargo.toml --target wasm32-unknown-unknown --locked -- -D warnings
	cargo clippy --manifest-path www/Cargo.toml --target wasm32-unknown-unknown --locked --features split -- -D warnings
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target --no-default-features --locked -- -D warnings
	ruff check
	ruff format --check
	mypy
	npx eslint --max-warnings 0
	npx tsc
	git grep -lE '^#!.*\b(ba)?sh$$' -- ':!*.md' | xargs shellcheck

# SEED repeats an earlier run. COUNT is the number of fresh trees for each family of algorithms.
oracles:
	@scripts/setup rust java go slurm
	SEED=$(SEED) COUNT=$(COUNT) cargo test --locked -- --ignored --nocapture oracle_
	python3 tests/oracles/record.py check target/oracles $(if $(SEED),--seed $(SEED)) $(if $(COUNT),--count $(COUNT))
	cargo build --locked --bin sharetree
	python3 tests/oracles/record.py commands target/debug/sharetree $(if $(SEED),--seed $(SEED))

# SECONDS is the CPU time for each target, and TARGETS picks some of them. See docs/limits.md.
SECONDS ?= 600
fuzz:
	@scripts/setup rust
	fuzz/run $(SECONDS) $(TARGETS)

# PASSES is how many of slurmctld's passes to time, a minute each. With 0, Slurm is left out.
bench: site
	@scripts/setup browser java go
	cargo bench --locked --bench speed -- trees
	node benches/browser/main.js
	cargo bench --locked --bench speed
	cargo bench --locked --bench speed -- real
