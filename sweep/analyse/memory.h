/* Memory as a curve of its own, which the code that reads time reads too; and the verdict of the two
 * together. */
#ifndef SIMSWEEP_ANALYSE_MEMORY_H
#define SIMSWEEP_ANALYSE_MEMORY_H

#include "analyse/summary.h"

/* A copy of a timed sweep whose own metric is memory. It shares the samples. */
const Sweep *memory_sweep(Pool *pool, const Sweep *sweep);

/* Sets the sweep's verdict and what it says of memory, once both curves and the axis have been read. */
void memory_weigh(const Run *run, SweepSummary *sweep);

Unaccounted memory_unaccounted(const SweepSummary *heap);

/* What a size will need, if both the smaller sizes' last step and their fit put it above `bytes`; else NaN.
 */
double memory_foreseen_above(const Run *run, const Sweep *sweep, double n, double bytes);

#endif
