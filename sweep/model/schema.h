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
    const char *name;
    const char *help;
    ParameterSchema *parameters; /* a command has none */
    size_t parameter_count;
    Names systems;
    const char **system_help; /* these two are for a plug-in only */
    const char **probe_help;
    Names probes;
    bool has_hash;
} Schema;

/* Each gives NULL if there is none. */
const ParameterSchema *schema_find(const Schema *schema, const char *name);
const ParameterSchema *schema_find_role(const Schema *schema, uint32_t role);

#endif
