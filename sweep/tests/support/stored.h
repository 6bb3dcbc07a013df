/* A run with something in every member, for the tests of the store. */
#ifndef SIMSWEEP_TESTS_STORED_H
#define SIMSWEEP_TESTS_STORED_H

#include "store/store.h"

#define AWKWARD_SWEEP "a,\"b\" `id` <b>"

/* Three sweeps: "both" and AWKWARD_SWEEP with three points each, and a grid with two at the same n. */
Run stored_plan(Pool *pool);

/* Starts the run in a new folder of the workspace. */
Store *stored_create(Pool *pool, const Run *run);

/* A successful sample with two systems and a probe. */
Sample stored_sample(Pool *pool, double seconds);

/* Appends the sample, and adds it to the run. */
void stored_add(Pool *pool, Store *store, Run *run, size_t sweep, size_t point, Sample sample);

Run stored_load(Pool *pool, const char *folder);

size_t stored_attempts(const Run *run);

/* Every member of the run as text, with numbers exact, so that two runs can be compared. */
const char *stored_describe(Pool *pool, const Run *run);

#define assert_same_run(a, b) assert_string_equal(stored_describe(pool, a), stored_describe(pool, b))

#endif
