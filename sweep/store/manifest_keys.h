/* The keys of run.json. They are the format: one may be added, but none renamed or given a new meaning. */
#ifndef SIMSWEEP_STORE_MANIFEST_KEYS_H
#define SIMSWEEP_STORE_MANIFEST_KEYS_H

#include "store/fields.h"

extern const Field run_fields[];
extern const Field machine_fields[];
extern const Field config_fields[]; /* also of a Run */
extern const Field budget_fields[];
extern const Field system_budget_fields[]; /* of a Value */
extern const Field law_fields[];
extern const Field samples_fields[]; /* of a Manifest */
extern const Field sweep_fields[];
extern const Field parameter_fields[]; /* of a Value: what is the same at every point */
extern const Field point_fields[];

#endif
