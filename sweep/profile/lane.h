/* A target that runs under a profiler. Lanes share nothing, so several can run at once, each on a thread. */
#ifndef SIMSWEEP_PROFILE_LANE_H
#define SIMSWEEP_PROFILE_LANE_H

#include "profile/profilers.h"

/* It points into itself, so it must not be moved. */
typedef struct {
    const Profiler *profiler;
    size_t number;
    Config config;
    Job job;
    Pool pool;
    const char *folder;
    Target *target;
    double time_limit_s; /* for the next sample, which is cut short at it; or NaN */
} Lane;

/* Its files go under `folder`. Call lane_close whether or not it succeeds. */
bool lane_open(Lane *lane, const Profiler *profiler, const Job *job, const Topology *topology,
               const char *folder, size_t number, Error *error);

/* As Target.sample. The sample has a profile and its count, and no time: a profiler distorts that. */
bool lane_sample(Lane *lane, Pool *pool, const Point *point, Sample *sample, Error *error);

void lane_close(Lane *lane);

#endif
