# The driver. Its modules form one archive, which the programs, tests and benchmarks link.
SWEEP_PACKAGES := hwloc jansson libpcre2-8 libxxhash
SWEEP_FLAGS = -Isweep $(shell pkg-config --cflags $(SWEEP_PACKAGES))
SWEEP_LIBRARIES = $(shell pkg-config --libs $(SWEEP_PACKAGES)) -lcsv -lm -pthread
SWEEP_APART := sweep/tests/% sweep/bench/% sweep/host/supervisor/% sweep/target/plugin/host/% %/main.c
SWEEP_SOURCES := $(sort $(filter-out $(SWEEP_APART),$(filter sweep/%.c,$(C_FILES))))
SWEEP_ARCHIVE := $(BUILD)/obj/sweep/libsweep.a

tidy/sweep/%: TIDY_FLAGS = $(SWEEP_FLAGS)

$(BUILD)/obj/sweep/%.o: sweep/%.c
	@mkdir -p $(@D)
	$(COMPILE) $(SWEEP_FLAGS) -c $< -o $@

$(SWEEP_ARCHIVE): $(SWEEP_SOURCES:%.c=$(BUILD)/obj/%.o)
	$(ARCHIVE)

# Each sweep/tests/test_*.c is a cmocka program, and each sweep/bench/bench_*.c a benchmark.
SWEEP_TEST_SUPPORT := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard sweep/tests/support/*.c))
UNIT_TESTS += $(patsubst sweep/tests/%.c,$(BUILD)/tests/sweep/%,$(wildcard sweep/tests/test_*.c))
BATS_FOLDERS += sweep/tests/cli

$(BUILD)/obj/sweep/libsupport.a: $(SWEEP_TEST_SUPPORT)
	$(ARCHIVE)

$(BUILD)/tests/sweep/%: $(BUILD)/obj/sweep/tests/%.o $(BUILD)/obj/sweep/libsupport.a $(SWEEP_ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) $^ $(SWEEP_LIBRARIES) -lcmocka -o $@

$(BUILD)/tests/sweep/test_blame: $(BUILD)/obj/sweep/host/supervisor/blame.o

$(BUILD)/bench/sweep/%: $(BUILD)/obj/sweep/bench/%.o $(BUILD)/obj/sweep/libsupport.a $(SWEEP_ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) $^ $(SWEEP_LIBRARIES) -o $@

# The two helper programs link only the C library, to stay small.
$(BUILD)/simsweep: $(BUILD)/obj/sweep/cli/main.o $(SWEEP_ARCHIVE)
	$(LINK) $^ $(SWEEP_LIBRARIES) -o $@

$(PRIVATE)/sweep-supervisor: $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard sweep/host/supervisor/*.c) sweep/host/footprint.c)
$(PRIVATE)/sweep-plugin-host: $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard sweep/target/plugin/host/*.c sweep/base/error.c))
$(PRIVATE)/sweep-supervisor $(PRIVATE)/sweep-plugin-host: $(patsubst %,$(BUILD)/obj/sweep/host/%.o,watch contention quota proc) \
		$(BUILD)/obj/sweep/base/pool.o
	@mkdir -p $(@D)
	$(LINK) $^ -Wl,--export-dynamic-symbol='sweep_window_*' -lm -ldl -pthread -o $@

PRODUCTS += $(BUILD)/simsweep $(PRIVATE)/sweep-supervisor $(PRIVATE)/sweep-plugin-host

# The build folder finds its data where an installed prefix would.
$(BUILD)/share/simsweep/configs: LINKED := configs
$(BUILD)/include: LINKED := sweep/include
$(PRIVATE)/hooks: LINKED := sweep/profile/hooks
$(BUILD)/share/simsweep/configs $(BUILD)/include $(PRIVATE)/hooks:
	@mkdir -p $(@D)
	$(call briefly,LN,$@) ln -sfnr $(LINKED) $@

PRODUCTS += $(BUILD)/share/simsweep/configs $(BUILD)/include $(PRIVATE)/hooks

SWEEP_BENCH_SCRIPTS := $(addprefix bench-,why why_simulators memory languages scaling overhead watch commands ceiling compare gate history suite seeds sooner drift knobs lessons docs)
BENCH_GOALS += bench-fit $(SWEEP_BENCH_SCRIPTS)
.PHONY: bench-fit $(SWEEP_BENCH_SCRIPTS)

bench-fit: $(BUILD)/bench/sweep/bench_fit
	@$<

$(SWEEP_BENCH_SCRIPTS): bench-%: $(PRODUCTS) $(BUILD)/bench/sweep/job $(BUILD)/bench/sweep/job.so
	@BUILD=$(call quote,$(abspath $(BUILD))) sweep/bench/$*.sh

bench-scaling: $(BUILD)/bench/sweep/bench_scaling
bench-drift: $(BUILD)/bench/sweep/bench_drift
bench-knobs: $(BUILD)/bench/sweep/bench_knobs

$(BUILD)/bench/sweep/job.so: SHARED := -shared -fPIC
$(BUILD)/bench/sweep/job $(BUILD)/bench/sweep/job.so: sweep/bench/job.c
	@mkdir -p $(@D)
	$(COMPILE) -Isweep $(SHARED) $(LDFLAGS) $< -pthread -lm -o $@

bench-memory: $(BUILD)/bench/sweep/heap_job
