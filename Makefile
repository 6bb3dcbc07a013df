# `make help` lists the goals. Everything that is built goes to $(BUILD).
VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
LANGUAGE := -std=c11 -D_GNU_SOURCE -DSIMSWEEP_VERSION='"$(VERSION)"' -Isweep/include
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZERS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(SANITIZERS) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed

# Bundled plug-ins and helper programs, laid out as they are under an installed prefix.
PRIVATE := $(BUILD)/lib/simsweep

# Each part adds to these.
PRODUCTS :=
UNIT_TESTS :=
TEST_HELPERS :=
BATS_FOLDERS :=
BENCH_GOALS :=

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
include $(wildcard sim_core/build.mk sweep/build.mk)

.PHONY: all run test unit-test command-test bench docs clean format lint lint-format lint-shell
all: $(PRODUCTS)

run: all
	$(BUILD)/simsweep run configs/foraging.ini

test: unit-test command-test

unit-test: $(UNIT_TESTS)
	@failed=0; for program in $^; do $$program || failed=1; done; exit $$failed

command-test: all $(TEST_HELPERS)
	BUILD=$(abspath $(BUILD)) SANITIZE=$(SANITIZE) bats --print-output-on-failure $(BATS_FOLDERS)

docs: $(BUILD)/simsweep
	$< help --format markdown > docs/reference.md

clean:
	rm -rf $(BUILD)

C_FILES = $(shell find sweep sim_core configs -name '*.[ch]')
SHELL_FILES = $(wildcard .ci/run) $(shell find sweep sim_core configs -name '*.sh' -o -name '*.bash' -o -name '*.bats')

format:
	clang-format -i $(C_FILES)

lint: lint-format lint-shell $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

lint-format:
	clang-format --dry-run -Werror $(C_FILES)

lint-shell:
	shellcheck -x -P SCRIPTDIR $(SHELL_FILES)

tidy/%: %
	clang-tidy --quiet $< -- $(LANGUAGE) $(TIDY_FLAGS)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
