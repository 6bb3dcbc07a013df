# libFuzzer harnesses: each fuzz_NAME.c here, and the ecosystem's for recordings. `make fuzz-NAME` runs one.
# An input that fails is saved as $(BUILD)/fuzz/NAME-crash-*; give it to $(BUILD)/fuzz/fuzz_NAME to replay it.
FUZZERS := $(patsubst sweep/tests/fuzz/fuzz_%.c,%,$(wildcard sweep/tests/fuzz/fuzz_*.c)) recording
FUZZ_RUNS ?= 20000

# Beside these, a harness gets seeds/NAME and NAME.dict if there are any.
FUZZ_SEEDS_config := configs
FUZZ_SEEDS_results := sweep/tests/fixtures/import
FUZZ_SEEDS_stored := sweep/tests/fixtures/import
FUZZ_SEEDS_recording := sim_core/tests/recording_corpus

# A timed run builds on what earlier ones found. The short pass starts afresh from a fixed seed.
FUZZ_CORPUS = $(BUILD)/fuzz/$(if $(FUZZ_SECONDS),corpus,short)/$*
FUZZ_OPTIONS = $(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS),-seed=1 -runs=$(FUZZ_RUNS) -reload=0) \
	-max_len=8192 -timeout=25 -artifact_prefix=$(BUILD)/fuzz/$*- \
	$(addprefix -dict=,$(wildcard sweep/tests/fuzz/$*.dict))

.PHONY: fuzz fuzzers $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%)

fuzzers:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang SANITIZE=fuzzer-no-link,address,undefined,float-cast-overflow \
		$(FUZZERS:%=$(BUILD)/fuzz/fuzz_%)

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	@rm -rf $(BUILD)/fuzz/short/$* && mkdir -p $(FUZZ_CORPUS)
	@$(BUILD)/fuzz/fuzz_$* $(FUZZ_OPTIONS) $(FUZZ_CORPUS) $(FUZZ_SEEDS_$*) $(wildcard sweep/tests/fuzz/seeds/$*) \
		2>$(BUILD)/fuzz/$*.log || { tail -n 80 $(BUILD)/fuzz/$*.log; exit 1; }
	@echo "$@: $$(tail -n 1 $(BUILD)/fuzz/$*.log)"

$(BUILD)/fuzz_config: FUZZ_WRAPS := -Wl,--wrap=files_read,--wrap=files_resolve,--wrap=telemetry_read
$(BUILD)/fuzz_%: $(BUILD)/obj/sweep/tests/fuzz/fuzz_%.o $(SWEEP_ARCHIVE)
	$(LINK) -fsanitize=fuzzer $(FUZZ_WRAPS) $^ $(SWEEP_LIBRARIES) -o $@

$(BUILD)/fuzz_recording: $(call eco_objects,sim_core/tests/fuzz_recording.c $(ECO_FUZZ_SOURCES))
	$(LINK) -fsanitize=fuzzer $^ -lm -o $@

BENCH_GOALS += bench-limits
.PHONY: bench-limits
bench-limits: all
	@sweep/tests/fuzz/past_limits.sh $(BUILD)/simsweep
