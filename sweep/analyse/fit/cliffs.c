#include "analyse/fit/cliffs.h"

#include "analyse/fit/ruler.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

/* A jump by less is left to the table. */
#define LEAST_CLIFF 1.8

/* The steepest that their noise lets the slope between two points be. */
static double steepest_between(const CurvePoint *from, const CurvePoint *to) {
    return from == to ? NAN : log(to->least / curve_point_evidence(from).low) / log(to->n / from->n);
}

/* The factor by which the cost rises from one point to another, beyond the growth on either side. It must
 * also hold from the point before and to the point after, or it is a dip or a spike. */
static double jump_between(const CurvePoint *points, size_t count, size_t from, size_t to) {
    const size_t before = from > 0 ? from - 1 : from;
    const size_t after = to + 1 < count ? to + 1 : to;
    const double leading_up = steepest_between(&points[before], &points[from]);
    const double earlier = before > 0 ? curve_slope(&points[before - 1], &points[before]) : NAN;
    const double slope = after > to ? fmax(leading_up, steepest_between(&points[to], &points[after]))
                                    : ruler_foreseen(leading_up, earlier);
    double jump = INFINITY;
    for (const CurvePoint *low = points + before; low <= points + from; low++)
        for (const CurvePoint *high = points + to; high <= points + after; high++)
            jump = fmin(jump, curve_point_evidence(high).clean / low->least /
                                  pow(high->n / low->n, stats_clamp(slope, 0, STEEPEST_POWER)));
    return jump;
}

void cliffs_find(Pool *pool, const CurvePoint *points, size_t count, Fit *fit) {
    for (size_t i = 0; i + 1 < count; i++) {
        const double jump = jump_between(points, count, i, i + 1);
        /* A cliff may have a point half way up, if its far side has been seen. */
        const double wide = i + 2 < count - 1 ? jump_between(points, count, i, i + 2) : 0;
        const bool is_wide = wide >= LEAST_CLIFF * fmax(jump, 1) &&
                             wide >= LEAST_CLIFF * jump_between(points, count, i + 1, i + 2);
        if (is_wide || jump >= LEAST_CLIFF)
            *POOL_APPEND(pool, fit->cliffs, fit->cliff_count) = (Cliff){points[i].n, is_wide ? wide : jump};
        i += is_wide;
    }
}
