# The ecosystem: a library, the ecosim program and the plug-in. Included by the top Makefile.
eco_objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# Contraction would fuse a * b + c on some processors only, and so change the hash. Nothing
# reads floating-point exceptions, and preserving them keeps some loops scalar. Clang would
# warn of each simd loop that it leaves scalar.
ECO_FLAGS := -Isim_core -fopenmp -ffp-contract=off -fno-trapping-math -Wno-pass-failed
ECO_LIBS := -fopenmp -lcsv -lm
ECO_SOURCES := $(wildcard $(addprefix sim_core/,$(addsuffix /*.c,world search systems harness)))
ECO_CLI_SOURCES := $(wildcard sim_core/cli/*.c)
ECO_LIBRARY := $(BUILD)/obj/sim_core/libecosystem.a
ECO_TESTS := $(patsubst sim_core/tests/%.c,$(BUILD)/tests/sim_core/%,$(wildcard sim_core/tests/test_*.c))

# All that sim_core/tests/fuzz_recording.c needs, beside -Isim_core and -lm.
ECO_FUZZ_SOURCES := sim_core/harness/recording.c sim_core/harness/script.c \
	sim_core/world/parameters.c sim_core/world/words.c sim_core/world/error.c

PRODUCTS += $(BUILD)/ecosim $(PRIVATE)/ecosystem.so
UNIT_TESTS += $(ECO_TESTS)
BATS_FOLDERS += sim_core/tests
BENCH_GOALS += bench-ecosystem

$(BUILD)/obj/sim_core/%.o: sim_core/%.c
	@mkdir -p $(@D)
	$(COMPILE) $(ECO_FLAGS) -fPIC -fvisibility=hidden -c $< -o $@

$(ECO_LIBRARY): $(call eco_objects,$(ECO_SOURCES))
	$(ARCHIVE)

$(BUILD)/ecosim: $(call eco_objects,$(ECO_CLI_SOURCES)) $(ECO_LIBRARY)
	$(LINK) $^ $(ECO_LIBS) -o $@

# nodelete: OpenMP's idle threads outlive dlclose, and their code must stay mapped.
$(PRIVATE)/ecosystem.so: $(call eco_objects,sim_core/plugin.c) $(ECO_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-z,nodelete $^ $(ECO_LIBS) -o $@

$(BUILD)/tests/sim_core/test_plugin: $(call eco_objects,sim_core/plugin.c)
$(BUILD)/tests/sim_core/%: $(call eco_objects,sim_core/tests/%.c sim_core/tests/support.c) $(ECO_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(ECO_LIBRARY) $(ECO_LIBS) -lcmocka -o $@

$(BUILD)/bench/ecosystem: $(call eco_objects,$(wildcard sim_core/bench/*.c)) $(ECO_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $^ $(ECO_LIBS) -o $@

.PHONY: bench-ecosystem
bench-ecosystem: $(BUILD)/bench/ecosystem
	@$<

tidy/sim_core/%: TIDY_FLAGS = $(filter-out -fopenmp,$(ECO_FLAGS))
