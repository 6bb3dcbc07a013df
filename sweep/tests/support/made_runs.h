/* Runs made by hand, for the tests of the analysis. */
#ifndef SIMSWEEP_TESTS_SUPPORT_MADE_RUNS_H
#define SIMSWEEP_TESTS_SUPPORT_MADE_RUNS_H

#include "model/run.h"

/* A run with a time budget, which may be NaN, and one sweep without points. */
Run made_run(Pool *pool, RunKind kind, double budget_s, SweepKind sweep_kind);

void made_sample(Pool *pool, Sweep *sweep, Point *point, SampleStatus status, double seconds, double lost_s);

/* One time for one system, apart from any sample. */
void made_system_time(Pool *pool, Sweep *sweep, Point *point, const char *system, double seconds);

/* A point with one sample, of which no time was lost. */
Point *made_point(Pool *pool, Sweep *sweep, double n, SampleStatus status, double seconds);

/* Points at n = 1000, 2000, 4000 and so on that take factor * n^exponent. */
void made_power_law(Pool *pool, Sweep *sweep, size_t count, double factor, double exponent);

#endif
