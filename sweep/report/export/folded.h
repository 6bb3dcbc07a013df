/* A profiled run's call paths as folded stacks, for speedscope, flamegraph.pl and the like. */
#ifndef SIMSWEEP_REPORT_EXPORT_FOLDED_H
#define SIMSWEEP_REPORT_EXPORT_FOLDED_H

#include "analyse/summary.h"
#include "base/error.h"

/* Writes measured.folded, of the largest size, and predicted.folded into profiles/ under the folder, as far
 * as the run has them. With several sweeps, each stack starts with its sweep's name. */
bool folded_export(Pool *pool, const Summary *summary, const char *folder, Error *error);

#endif
