/* What is said of seeds, and of runs that did different work. */
#ifndef SIMSWEEP_REPORT_PHRASES_SEEDS_H
#define SIMSWEEP_REPORT_PHRASES_SEEDS_H

#include "analyse/summary.h"
#include "report/text/writer.h"

#define GIVE_A_SEED "If the job draws random numbers, pass it {seed}"

/* What the sweep's curve goes by, as "the worst of 8 seeds"; NULL unless it has several seeds. */
const char *phrase_over_seeds(Pool *pool, const Sweep *sweep);

/* What a point's cost is of: "the minimum", "the worst seed (3)" or "the seeds' mean". */
const char *phrase_cost_basis(Pool *pool, const Point *point);

/* A time claim at a point whose runs did different work. */
const char *phrase_uneven_claim(Pool *pool, const Claim *claim, const char *budget);

/* A row's cells for the worst seed and the seeds' mean. */
void seeds_put_cells(Pool *pool, Table *table, const PointSummary *point);

#endif
