# `make deps GOAL...` installs what those goals need and then makes them. Alone, it serves run, test and
# install. In a|b either package will do, and the first is installed if both are missing.
BUILD_PACKAGES := gcc libc6-dev pkgconf|pkg-config libhwloc-dev libjansson-dev libpcre2-dev \
	libxxhash-dev libcsv-dev gnuplot-nox|gnuplot-x11|gnuplot-qt fonts-dejavu-core

PACKAGES_FOR_unit-test := libcmocka-dev libxml2-utils jq locales
PACKAGES_FOR_command-test := bats git git-lfs jq libxml2-utils g++ procps locales valgrind dpkg-dev python3-venv python3-yaml
PACKAGES_FOR_test := $(PACKAGES_FOR_unit-test) $(PACKAGES_FOR_command-test)
LANGUAGE_PACKAGES := g++ golang-go default-jdk-headless|openjdk-17-jdk-headless nodejs python3
PACKAGES_FOR_check-docs := git lammps python3 valgrind
PACKAGES_FOR_bench := $(PACKAGES_FOR_check-docs) hyperfine jq time $(LANGUAGE_PACKAGES)
PACKAGES_FOR_deb := dpkg-dev
PACKAGES_FOR_fuzz := clang libclang-rt-dev
PACKAGES_FOR_format := clang-format
PACKAGES_FOR_lint := clang-format clang-tidy shellcheck flake8 mypy libcmocka-dev libomp-dev $(LANGUAGE_PACKAGES)
PACKAGES_FOR_check-arm64 := gcc-aarch64-linux-gnu libc6-dev-arm64-cross

LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))

# A goal such as fuzz-config needs what fuzz does.
packages_for = $(or $(PACKAGES_FOR_$(1)),$(PACKAGES_FOR_$(firstword $(subst -, ,$(1)))))
PACKAGES := $(sort $(BUILD_PACKAGES) $(foreach goal,$(or $(LATER_GOALS),test),$(call packages_for,$(goal))))

.PHONY: deps after-deps $(LATER_GOALS)
deps:
	@sweep/packaging/install_packages.sh $(foreach package,$(PACKAGES),$(call quote,$(package)))

# On every CPU, unless the user gave -j. The goals go in turn, so that none is timed beside another.
after-deps: deps
	@for goal in $(LATER_GOALS); do \
		$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc)) $$goal || exit; done

$(LATER_GOALS): after-deps
	@:
