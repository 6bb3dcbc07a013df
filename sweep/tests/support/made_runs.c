#include "tests/support/made_runs.h"

#include <math.h>

Run made_run(Pool *pool, RunKind kind, double budget_s, SweepKind sweep_kind) {
    Run run = run_blank(kind);
    run.plan.budget.limits[METRIC_TIME] = budget_s;
    (void)run_add_sweep(pool, &run, "first", sweep_kind);
    return run;
}

void made_sample(Pool *pool, Sweep *sweep, Point *point, SampleStatus status, double seconds, double lost_s) {
    Sample sample = sample_blank(status);
    sample.seconds = seconds;
    sample.lost_s = lost_s;
    point_add_sample(pool, sweep, point, &sample);
}

Point *made_point(Pool *pool, Sweep *sweep, double n, SampleStatus status, double seconds) {
    Point *point = sweep_add_point(pool, sweep, n);
    made_sample(pool, sweep, point, status, seconds, 0);
    return point;
}

void made_power_law(Pool *pool, Sweep *sweep, size_t count, double factor, double exponent) {
    for (size_t i = 0; i < count; i++) {
        const double n = ldexp(1000, (int)i);
        (void)made_point(pool, sweep, n, SAMPLE_OK, factor * pow(n, exponent));
    }
}

void made_system_time(Pool *pool, Sweep *sweep, Point *point, const char *system, double seconds) {
    series_add(pool, point_system_series(pool, sweep, point, system), seconds);
}
