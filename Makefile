# `make help` lists the goals. Everything that is built goes to $(BUILD).
VERSION := 0.3.0
BUILD ?= build
CFLAGS ?= -O2 -g
MAKEFLAGS += --no-print-directory

# Its argument as one word for the shell.
quote = '$(subst ','\'',$(1))'

# With deps among the goals, the others wait for it in a make of their own.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
include sweep/packaging/deps.mk
else

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
LANGUAGE := -std=c11 -D_GNU_SOURCE -DSIMSWEEP_VERSION='"$(VERSION)"' -Isweep/include
COMPILER = $(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZERS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINKER = $(CC) $(SANITIZERS) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed

# Before a command, it prints a short line in the command's place, unless make is silent or has V=1.
briefly = $(if $(filter 1,$(V))$(findstring s,$(firstword -$(MAKEFLAGS))),,@printf '  %-4s%s\n' $(1) $(2);)
COMPILE = $(call briefly,CC,$<) $(COMPILER)
LINK = $(call briefly,LD,$@) $(LINKER)
ARCHIVE = $(call briefly,AR,$@) $(RM) $@ && $(AR) qcs $@ $^

C_FILES := $(shell find sweep sim_core configs -name '*.[ch]')
LANGUAGES_FOLDER := sweep/bench/languages
CPP_FILES = $(wildcard $(LANGUAGES_FOLDER)/cpp/*)
SHELL_FILES = $(wildcard .ci/*) $(shell find sweep sim_core configs -name '*.sh' -o -name '*.bash' -o -name '*.bats')
PYTHON_FILES = $(shell find sweep sim_core configs -name '*.py')

# Bundled plug-ins and helper programs, laid out as they are under an installed prefix.
PRIVATE := $(BUILD)/lib/simsweep

# Each part adds to these.
PRODUCTS :=
UNIT_TESTS :=
BATS_FOLDERS :=
BENCH_GOALS :=

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
include sim_core/build.mk sweep/build.mk sweep/packaging/install.mk sweep/tests/fuzz/fuzz.mk

.PHONY: all run test unit-programs unit-test command-test bench docs check-docs clean format lint lint-format lint-shell lint-python lint-languages lint-cycles lint-verdicts check-arm64 help
all: $(PRODUCTS)

run: all
	$(BUILD)/simsweep run configs/foraging.ini

RUN_UNIT_TESTS = failed=0; for program in $(UNIT_TESTS); do $$program || failed=1; done; exit $$failed
RUN_COMMAND_TESTS = BUILD=$(call quote,$(abspath $(BUILD))) SANITIZE=$(SANITIZE) \
	bats --print-output-on-failure $(BATS_FOLDERS)

# Even under -j, no test runs beside the compiler or another test.
test: all $(UNIT_TESTS)
	@$(RUN_UNIT_TESTS)
	$(RUN_COMMAND_TESTS)

unit-programs: $(UNIT_TESTS)

unit-test: unit-programs
	@$(RUN_UNIT_TESTS)

command-test: all
	$(RUN_COMMAND_TESTS)

# One at a time even under -j, since each would disturb the others' timings.
bench: all
	@command -v hyperfine >/dev/null || { echo "hyperfine is missing; try 'make deps bench'" >&2; exit 1; }
	@printf '| what | measured | target | met |\n|---|---|---|---|\n'
	@failed=0; for goal in $(BENCH_GOALS); do $(MAKE) --silent $$goal || failed=1; done; exit $$failed

docs: $(BUILD)/simsweep
	$< help --format markdown > docs/reference.md

check-docs: all
	@prefix=$$(mktemp -d) && trap 'rm -rf "$$prefix"' EXIT && \
		$(MAKE) --silent install PREFIX="$$prefix" DESTDIR= >/dev/null && \
		sweep/tests/docs/check.sh "$$prefix" README.md docs/tutorial.md

# Compiles without linking, so it needs the cross compiler but no arm64 libraries. Their headers are this
# machine's, which serve for any 64-bit Linux.
SHIPPED_SOURCES = $(filter-out $(foreach part,sweep sim_core,$(part)/tests/% $(part)/bench/%) configs/%,$(filter %.c,$(C_FILES)))
check-arm64:
	$(MAKE) BUILD=$(BUILD)/arm64 CC=aarch64-linux-gnu-gcc WERROR=1 \
		CPPFLAGS="-idirafter /usr/include/$$($(CC) -print-multiarch)" $(SHIPPED_SOURCES:%.c=$(BUILD)/arm64/obj/%.o)

clean:
	rm -rf $(BUILD)

format:
	clang-format -i $(C_FILES) $(CPP_FILES)

lint: lint-format lint-shell lint-python lint-languages lint-cycles lint-verdicts $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

lint-format:
	clang-format --dry-run -Werror $(C_FILES) $(CPP_FILES)

lint-shell:
	shellcheck -x -P SCRIPTDIR $(SHELL_FILES)

lint-python:
	flake8 --max-line-length 110 $(PYTHON_FILES)
	mypy --strict --cache-dir $(BUILD)/mypy $(filter-out sweep/tests/%,$(PYTHON_FILES))

lint-languages:
	! gofmt -l $(LANGUAGES_FOLDER)/go | grep .
	go vet $(LANGUAGES_FOLDER)/go/*.go
	javac -Xlint:all -Werror -d $(BUILD)/java $(LANGUAGES_FOLDER)/java/*.java
	printf '%s\n' $(LANGUAGES_FOLDER)/node/*.js sweep/profile/hooks/*.cjs | xargs -n 1 node --check
	$(CXX) -fsyntax-only -Wall -Wextra -Wconversion -Werror $(filter %.cpp,$(CPP_FILES))

lint-cycles: $(PRODUCTS)
	.ci/check-cycles $(patsubst %.c,$(BUILD)/obj/%.o,$(SWEEP_SOURCES) $(ECO_SOURCES) $(ECO_CLI_SOURCES))

lint-verdicts:
	.ci/check-verdicts $(filter sweep/report/%,$(C_FILES))

tidy/%: %
	clang-tidy --quiet $< -- $(LANGUAGE) $(TIDY_FLAGS)

help:
	@cat sweep/packaging/goals.txt

# Objects are compiled again when the flags differ from those on record.
ALL_FLAGS := $(strip $(COMPILER) $(LINKER) $(ECO_FLAGS))
FLAGS_RECORD := $(BUILD)/obj/flags
ifneq ($(ALL_FLAGS),$(strip $(file <$(FLAGS_RECORD))))
.PHONY: $(FLAGS_RECORD)
endif
$(FLAGS_RECORD):
	@mkdir -p $(@D)
	@printf '%s\n' $(call quote,$(ALL_FLAGS)) > $@

OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter %.c,$(C_FILES)))
$(OBJECTS): $(FLAGS_RECORD)
-include $(wildcard $(OBJECTS:.o=.d))

endif
