#include "world/parameters.h"

#include "world/words.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const searches[] = {"binned", "adaptive", "brute", NULL};
static const char *const layouts[] = {"uniform", "clumped", "cell",   "seam",
                                      "lattice", "herds",   "colony", NULL};

const simsweep_parameter parameter_table[PARAMETER_COUNT + 1] = {
    [PARAMETER_FORAGERS] = {"foragers", "how many foragers the world supports", SIMSWEEP_INTEGER,
                            SIMSWEEP_WORKLOAD, 4000, 0, MOST_ENTITIES, NULL},
    [PARAMETER_TARGETS] = {"targets", "how many items of food it holds", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD,
                           6000, 0, MOST_ENTITIES, NULL},
    [PARAMETER_WORLD] = {"world", "the side of the torus", SIMSWEEP_REAL, SIMSWEEP_WORKLOAD, 100, 0.001, 1e6,
                         NULL},
    [PARAMETER_RADIUS] = {"radius", "how far a target looks for a forager", SIMSWEEP_REAL, SIMSWEEP_WORKLOAD,
                          2, 0, 1e6, NULL},
    [PARAMETER_SEARCH] = {"search", "how the nearest forager is found", SIMSWEEP_WORD, SIMSWEEP_SETTING,
                          SEARCH_BINNED, 0, 0, searches},
    [PARAMETER_THREADS] = {"threads", "how many threads share the work", SIMSWEEP_INTEGER, SIMSWEEP_THREADS,
                           1, 1, 256, NULL},
    [PARAMETER_SEED] = {"seed", "the same seed gives the same state", SIMSWEEP_INTEGER, SIMSWEEP_SETTING,
                        0xCAFE, 0, 0x1p53 - 1, NULL},
    [PARAMETER_TICKS] = {"ticks", "how many ticks to run", SIMSWEEP_INTEGER, SIMSWEEP_TICKS, 8, 1, MOST_TICKS,
                         NULL},
    [PARAMETER_LAYOUT] = {"layout", "where entities start", SIMSWEEP_WORD, SIMSWEEP_WORKLOAD, LAYOUT_UNIFORM,
                          0, 0, layouts},
};

Parameters parameters_default(void) {
    Parameters parameters;
    for (int i = 0; i < PARAMETER_COUNT; i++)
        parameters.value[i] = parameter_table[i].initial;
    return parameters;
}

static EcoStatus parse_value(const simsweep_parameter *entry, const char *text, double *value,
                             EcoError *error) {
    if (entry->kind == SIMSWEEP_INTEGER)
        return words_integer(text, entry->minimum, entry->maximum, value, error);
    if (entry->kind == SIMSWEEP_WORD) {
        unsigned index = 0;
        const EcoStatus status = words_choose(entry->words, text, &index, error);
        *value = index;
        return status;
    }
    const char *rest = words_number(text, value);
    if (rest && !*rest && *value >= entry->minimum && *value <= entry->maximum)
        return ECO_OK;
    return eco_fail(error, ECO_INVALID, "found '%.40s', expected a number from %.15g to %.15g", text,
                    entry->minimum, entry->maximum);
}

EcoStatus parameters_parse(Parameters *parameters, Parameter which, const char *text, EcoError *error) {
    double value = 0;
    const EcoStatus status = parse_value(&parameter_table[which], text, &value, error);
    if (status == ECO_OK)
        parameters->value[which] = value;
    return status;
}

const char *parameters_format(const Parameters *parameters, Parameter which, char text[PARAMETER_TEXT_SIZE]) {
    const double value = parameters->value[which];
    if (parameter_table[which].kind == SIMSWEEP_WORD)
        return parameter_table[which].words[(size_t)value];
    snprintf(text, PARAMETER_TEXT_SIZE, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, PARAMETER_TEXT_SIZE, "%.17g", value);
    return text;
}
