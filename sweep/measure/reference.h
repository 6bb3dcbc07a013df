/* Production's own path, sampled beside sweeps that leave it, to put a number on how far they mislead. */
#ifndef SIMSWEEP_MEASURE_REFERENCE_H
#define SIMSWEEP_MEASURE_REFERENCE_H

#include "measure/session.h"

/* Adds the reference sweep to a planned run, unless no sweep needs it or one already is it. */
void reference_plan(Pool *pool, const Job *job, Run *run);

/* Samples some of its points, from the smallest up, within [measure] production_time. */
bool reference_sample(Session *session, Sweep *sweep, size_t first, size_t count, Error *error);

#endif
