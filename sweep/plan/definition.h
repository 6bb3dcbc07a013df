/* Reads one `name = value` line of [production], a sweep or a grid. */
#ifndef SIMSWEEP_PLAN_DEFINITION_H
#define SIMSWEEP_PLAN_DEFINITION_H

#include "plan/job.h"

/* The entry's key, or the plug-in's own spelling of it. */
const char *definition_name(const Job *job, const Entry *entry);

/* Decides between a formula and a word, from the target's schema and the job's declared names. */
bool definition_read(Pool *pool, const Job *job, const Section *section, const Entry *entry,
                     Definition *definition, Error *error);

/* For a plug-in's parameter that the config leaves alone. */
Definition definition_initial(const Job *job, const ParameterSchema *schema);

/* Whether the entry gives a range or a list, and so an axis of a grid. */
bool definition_is_axis(const char *text);

#endif
