/* What a target takes and what it reports: a plug-in's tables, or a command's timers and probes. */
#ifndef SIMSWEEP_MODEL_SCHEMA_H
#define SIMSWEEP_MODEL_SCHEMA_H

#include "base/text.h"

typedef struct {
    const char *name;
    const char *help;
    uint32_t kind; /* as in plugin.h */
    uint32_t role;
    double initial;
    double minimum;
    double maximum;
    Names words;
} ParameterSchema;

typedef struct {
    const char *name; /* NULL if the config has no target */
    const char *help;
    bool lists_parameters; /* it takes those below and no others, rather than any placeholder */
    bool is_pinned;        /* by default, to a CPU for each thread */
    bool is_per_tick;
    ParameterSchema *parameters;
    size_t parameter_count;
    Names systems;
    bool finds_systems; /* others too, which only its output names */
    Names phases;       /* these four are for a plug-in only */
    const char **system_help;
    const char **phase_help;
    const char **probe_help;
    Names probes;
    bool has_hash;
} Schema;

/* Each gives NULL if there is none. */
const ParameterSchema *schema_find(const Schema *schema, const char *name);
const ParameterSchema *schema_find_role(const Schema *schema, uint32_t role);

#endif
