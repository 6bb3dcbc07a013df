/* The keys of run.json. They are the format: one may be added, but none renamed or given a new meaning.
 *
 * docs/formats.md has those that users read. Each of the others stores a member of a struct in model/run.h or
 * model/sweep.h, which says what it means. In a run of knobs, the centre is a point of the first sweep. A
 * later sweep with a scale_name moves that knob, and any other is a path, whose first point's `production`
 * holds its formulas. */
#ifndef SIMSWEEP_STORE_MANIFEST_KEYS_H
#define SIMSWEEP_STORE_MANIFEST_KEYS_H

#include "store/fields.h"

extern const ManifestField run_fields[];
extern const ManifestField machine_fields[];
extern const ManifestField config_fields[]; /* also of a Run */
extern const ManifestField budget_fields[];
extern const ManifestField system_budget_fields[]; /* of a Value */
extern const ManifestField law_fields[];
extern const ManifestField samples_fields[]; /* of a Manifest */
extern const ManifestField sweep_fields[];
extern const ManifestField parameter_fields[]; /* of a Value: what is the same at every point */
extern const ManifestField point_fields[];

#endif
