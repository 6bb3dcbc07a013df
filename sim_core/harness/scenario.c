#include "harness/scenario.h"

#include "harness/trial.h"

#include <stdlib.h>

/* A trial of the scenario under every check, and then `comparison`. */
static Trial trial_for(Scenario *scenario, const System *comparison, uint64_t *hashes) {
    Trial trial = {.parameters = scenario->parameters,
                   .script = {scenario->cues, scenario->cue_count},
                   .schedule = schedule_live()};
    trial.observer.expected_hashes = trial.observer.hashes = hashes;
    schedule_add(&trial.schedule, &check_nearest_matches_brute, &next_event);
    schedule_add_tests(&trial.schedule);
    schedule_add(&trial.schedule, comparison, NULL);
    fault_inject(scenario->fault, &trial.schedule);
    return trial;
}

static EcoStatus run_variant(Trial trial, Search search, Vectors vectors, bool threaded,
                             const System **failed, EcoError *error) {
    trial.parameters.value[PARAMETER_SEARCH] = search;
    trial.vectors = vectors;
    if (!threaded)
        trial.parameters.value[PARAMETER_THREADS] = 1;
    Outcome outcome;
    const EcoStatus status = trial_run(&trial, &outcome, error);
    *failed = outcome.failed;
    if (status == ECO_OK)
        return ECO_OK;
    return eco_explain(error, status, "with search %s and vectors %s",
                       parameter_table[PARAMETER_SEARCH].words[search], vectors_names[vectors]);
}

EcoStatus scenario_run(const Scenario *scenario, const System **failed, EcoError *error) {
    Scenario copy = *scenario;
    *failed = NULL;
    uint64_t *hashes = malloc(parameters_ticks(&copy.parameters) * sizeof *hashes);
    if (!hashes)
        return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory");
    const Trial reference = trial_for(&copy, &note_hash, hashes),
                rival = trial_for(&copy, &check_hash_matches, hashes);
    EcoStatus status = run_variant(reference, SEARCH_BRUTE, VECTORS_BASELINE, false, failed, error);
    const Vectors widest = vectors_widest();
    for (Search search = 0; search < SEARCH_BRUTE; search++) {
        for (Vectors vectors = 0; vectors <= widest && status == ECO_OK; vectors++)
            status = run_variant(rival, search, vectors, vectors == widest, failed, error);
    }
    free(hashes);
    return status;
}

void scenario_write_flags(const Scenario *scenario, FILE *stream) {
    char text[CUE_TEXT_SIZE];
    for (Parameter i = 0; i < PARAMETER_COUNT; i++) {
        if (scenario->parameters.value[i] != parameter_table[i].initial)
            fprintf(stream, " --%s %s", parameter_table[i].name,
                    parameters_format(&scenario->parameters, i, text));
    }
    for (uint32_t i = 0; i < scenario->cue_count; i++)
        fprintf(stream, " --input %s", cue_format(&scenario->cues[i], text));
    if (scenario->fault)
        fprintf(stream, " --fault %s", scenario->fault->system.name);
}
