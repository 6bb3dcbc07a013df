#include "analyse/claims/work.h"

#include "analyse/estimate.h"

/* Sharing caches or a core with other work can double a time, and nothing records that. */
static const double many_times = 4;

/* Less than this may be a stall of which the kernel keeps no account. */
static const double least_relapse_s = 0.1;
static const double least_share_of_relapses = 0.2;

static bool is_slow(const Point *point, size_t run) {
    const double quickest_s = point_cost(point, THE_WHOLE).value;
    return run < point->run_count && point->run_lows_s[run] >= many_times * quickest_s &&
           point->run_lows_s[run] >= quickest_s + least_relapse_s;
}

bool work_ends_slow(const Point *point) {
    return is_slow(point, point->run_count - 1);
}

bool work_varies(const Point *point) {
    size_t relapses = 0;
    bool has_been_quick = false;
    for (size_t run = 0; run < point->run_count; run++) {
        const bool is_quick = !is_slow(point, run);
        relapses += has_been_quick && !is_quick;
        has_been_quick |= is_quick;
    }
    return relapses >= 2 && (double)relapses >= least_share_of_relapses * (double)point->run_count;
}

Work work_of_point(const Point *point) {
    if (point->may_be_cached || work_varies(point))
        return WORK_IN_DOUBT;
    return point->has_warmed_up ? WORK_WARMED_UP : WORK_SAME;
}

double work_slowest_s(const Point *point) {
    double slowest_s = NAN;
    for (size_t run = 0; run < point->run_count; run++)
        slowest_s = fmax(slowest_s, point->run_lows_s[run]);
    return slowest_s;
}
