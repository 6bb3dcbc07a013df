#include "harness/scenario.h"

#include <string.h>

/* A table of another size holds other entities, so a failure can skip sizes: all below this are tried. */
enum { EVERY_COUNT_BELOW = 16 };

typedef struct {
    Scenario *smallest;
    const System *check;
    EcoError *error;
} Shrinking;

static bool adopt_if_failing(const Shrinking *shrinking, const Scenario *candidate) {
    const System *failed;
    EcoError error;
    if (scenario_run(candidate, &failed, &error) != ECO_VIOLATED || failed != shrinking->check)
        return false;
    *shrinking->smallest = *candidate;
    *shrinking->error = error;
    return true;
}

static bool try_value(const Shrinking *shrinking, Parameter which, double value) {
    Scenario candidate = *shrinking->smallest;
    if (candidate.parameters.value[which] == value)
        return false;
    candidate.parameters.value[which] = value;
    Script script = {candidate.cues, candidate.cue_count};
    script_truncate(&script, parameters_ticks(&candidate.parameters));
    candidate.cue_count = script.count;
    return adopt_if_failing(shrinking, &candidate);
}

static bool try_fewer(const Shrinking *shrinking, Parameter which) {
    const uint32_t count = (uint32_t)shrinking->smallest->parameters.value[which];
    for (uint32_t fewer = (uint32_t)parameter_table[which].minimum;
         fewer < count && fewer < EVERY_COUNT_BELOW; fewer++) {
        if (try_value(shrinking, which, fewer))
            return true;
    }
    for (uint32_t cut = count / 2; cut > 0; cut /= 2) {
        if (count - cut >= EVERY_COUNT_BELOW && try_value(shrinking, which, count - cut))
            return true;
    }
    return false;
}

static bool try_without_a_cue(const Shrinking *shrinking) {
    for (uint32_t i = 0; i < shrinking->smallest->cue_count; i++) {
        Scenario candidate = *shrinking->smallest;
        memmove(candidate.cues + i, candidate.cues + i + 1, (--candidate.cue_count - i) * sizeof(Cue));
        if (adopt_if_failing(shrinking, &candidate))
            return true;
    }
    return false;
}

static bool try_a_default(const Shrinking *shrinking) {
    static const Parameter simplified[] = {PARAMETER_THREADS, PARAMETER_LAYOUT, PARAMETER_RADIUS,
                                           PARAMETER_WORLD, PARAMETER_SEED};
    for (size_t i = 0; i < sizeof simplified / sizeof *simplified; i++) {
        if (try_value(shrinking, simplified[i], parameter_table[simplified[i]].initial))
            return true;
    }
    return false;
}

void scenario_shrink(Scenario *scenario, const System *check, EcoError *error) {
    const Shrinking shrinking = {scenario, check, error};
    for (bool shrank = true; shrank;) {
        shrank = try_fewer(&shrinking, PARAMETER_TICKS) || try_fewer(&shrinking, PARAMETER_FORAGERS) ||
                 try_fewer(&shrinking, PARAMETER_TARGETS) || try_without_a_cue(&shrinking) ||
                 try_a_default(&shrinking);
    }
}
