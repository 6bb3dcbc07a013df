/* check: generated scenarios, one given scenario, or the proof that each check can fail. */
#include "cli/commands.h"
#include "harness/scenario.h"

static void print_reproduction(const Scenario *scenario) {
    fputs("Reproduce it with:\n  ecosim check --one", stdout);
    scenario_write_flags(scenario, stdout);
    putchar('\n');
}

static EcoStatus check_generated(const Options *options, EcoError *error) {
    for (uint32_t index = 0; index < options->scenarios; index++) {
        Scenario scenario = scenario_generate((uint64_t)options->parameters.value[PARAMETER_SEED], index);
        scenario.fault = options->fault;
        const System *failed;
        const EcoStatus status = scenario_run(&scenario, &failed, error);
        if (status == ECO_OK)
            continue;
        if (status == ECO_VIOLATED)
            scenario_shrink(&scenario, failed, error);
        printf("Scenario %u %s. ", index + 1, status == ECO_VIOLATED ? "failed, and was shrunk" : "broke");
        print_reproduction(&scenario);
        return status;
    }
    printf("scenarios: %u; every check held, and every search agreed with brute\n", options->scenarios);
    return ECO_OK;
}

static EcoStatus check_one(const Options *options, EcoError *error) {
    Scenario scenario = {.parameters = options->parameters, .fault = options->fault};
    if (options->script.count > SCENARIO_MOST_CUES)
        return eco_fail(error, ECO_INVALID, "check --one takes at most %d inputs", SCENARIO_MOST_CUES);
    for (; scenario.cue_count < options->script.count; scenario.cue_count++)
        scenario.cues[scenario.cue_count] = options->script.cues[scenario.cue_count];
    const System *failed;
    const EcoStatus status = scenario_run(&scenario, &failed, error);
    if (status == ECO_OK)
        puts("every check held, and every search agreed with brute");
    return status;
}

/* Only the expected check counts. A run that breaks first has shown nothing, and is not exit 1. */
static EcoStatus require_to_fire(const Scenario *scenario, const System *expected, EcoError *error) {
    const char *fault = scenario->fault->system.name;
    const System *failed;
    const EcoStatus status = scenario_run(scenario, &failed, error);
    if (status == ECO_OK)
        return eco_fail(error, ECO_VIOLATED, "%s did not fire on the fault %s", expected->name, fault);
    if (status != ECO_VIOLATED || failed != expected)
        return eco_explain(error, status, "%s should have fired on the fault %s, but the run stopped first",
                           expected->name, fault);
    printf("%s fired on the fault %s\n", expected->name, fault);
    return ECO_OK;
}

/* With --fault, that fault stands in for each check's own, which tests this test. */
static EcoStatus check_flipped(const Options *options, EcoError *error) {
    Scenario scenario = {.parameters = options->parameters};
    scenario.parameters.value[PARAMETER_FORAGERS] = 400;
    scenario.parameters.value[PARAMETER_TARGETS] = 600;
    scenario.parameters.value[PARAMETER_WORLD] = 20;
    const System *failed;
    EcoStatus status = scenario_run(&scenario, &failed, error);
    if (status != ECO_OK)
        return eco_explain(error, status, "before any fault was injected");
    for (size_t i = 0; i < FAULT_COUNT && status == ECO_OK; i++) {
        scenario.fault = options->fault ? options->fault : &faults[i];
        if (faults[i].caught_by)
            status = require_to_fire(&scenario, faults[i].caught_by, error);
    }
    return status;
}

EcoStatus command_check(const Options *options, EcoError *error) {
    if (options->given[FLAG_FLIP])
        return check_flipped(options, error);
    return options->given[FLAG_ONE] ? check_one(options, error) : check_generated(options, error);
}
