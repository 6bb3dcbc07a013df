#include "report/phrases/slowdown.h"

#include "report/phrases/functions.h"
#include "report/text/prose.h"

#include <math.h>

enum { LONGEST_DETAIL = 300, LONGEST_PART = 60 };

const char *phrase_revision(Pool *pool, Revision revision) {
    return revision.commit
               ? pool_format(pool, "%.7s%s", revision.commit, revision.is_dirty ? " with changes" : "")
               : NULL;
}

const char *phrase_ratio_change(Pool *pool, double ratio) {
    if (!isfinite(ratio))
        return NULL;
    if (ratio >= 3)
        return phrase_times(pool, ratio);
    const double percent = round(1000 * (ratio - 1)) / 10;
    return pool_format(pool, "%+.*f%%", fabs(percent) < 10 ? 1 : 0, percent == 0 ? 0 : percent);
}

const char *phrase_ratio_bounds(Pool *pool, Estimate ratio) {
    const char *low = ratio.low > 0 ? phrase_ratio_change(pool, ratio.low) : NULL;
    const char *high = phrase_ratio_change(pool, ratio.high);
    if (low && high)
        return text_equal(low, high) ? "exact" : pool_format(pool, "%s to %s", low, high);
    return low ? pool_format(pool, "at least %s", low) : high ? pool_format(pool, "at most %s", high) : NULL;
}

const char *phrase_slowdown_place(Pool *pool, const Slowdown *slowdown, const SizeSlowdown *size) {
    const char *place = phrase_place(pool, size->sweeps[SIDE_B], size->points[SIDE_B]);
    return slowdown->runs[SIDE_B]->results.sweep_count > 1
               ? pool_format(pool, "%s in '%s'", place, size->sweeps[SIDE_B]->name)
               : place;
}

static const char *baseline_of(Pool *pool, const Slowdown *slowdown) {
    const char *commit = phrase_revision(pool, slowdown->runs[SIDE_A]->provenance.revision);
    if (!slowdown->baseline)
        return commit ? commit : "A";
    return commit && !text_after(slowdown->baseline, commit)
               ? pool_format(pool, "%s (%s)", slowdown->baseline, commit)
               : slowdown->baseline;
}

static const char *failure_of(Pool *pool, const Slowdown *slowdown) {
    const SizeSlowdown *size = slowdown->worst;
    if (!size)
        return "the two have no measured size in common";
    const Point *b = size->points[SIDE_B];
    const Point *point = b->failed_count + b->cut_count > 0 ? b : size->points[SIDE_A];
    return pool_format(pool, "%s fails at %s: %s", point == b ? "it" : baseline_of(pool, slowdown),
                       phrase_slowdown_place(pool, slowdown, size),
                       point->detail
                           ? prose_shorten(pool, point->detail, LONGEST_DETAIL, prose_columns)
                           : "a run was stopped unfinished; if it needs longer, set timeout in [target]");
}

static const char *worst_size(Pool *pool, const Slowdown *slowdown) {
    const SizeSlowdown *size = slowdown->worst;
    const MetricId metric = size->sweeps[SIDE_B]->metric;
    const char *place = phrase_slowdown_place(pool, slowdown, size);
    const char *against = baseline_of(pool, slowdown);
    if (isnan(size->ratio.value) && size->verdict == VERDICT_OVER)
        return pool_format(pool, "at %s it was stopped after %s, where %s takes %s", place,
                           phrase_time(pool, size->points[SIDE_B]->cut_s), against,
                           phrase_metric(pool, metric, size->points[SIDE_A]->total.estimate));
    if (isnan(size->ratio.value))
        return pool_format(pool, "at %s there is nothing to compare with %s", place, against);
    const char *bounds = phrase_ratio_bounds(pool, size->ratio);
    const char *standing = size->verdict == VERDICT_OVER    ? "over"
                           : size->verdict == VERDICT_UNDER ? "within"
                                                            : "not shown to be within or over";
    return pool_format(pool, "%s (%s) against %s at the worst size, %s, which is %s the limit of %g%%",
                       phrase_ratio_change(pool, size->ratio.value), bounds ? bounds : "too few samples",
                       against, place, standing, 100 * slowdown->limit);
}

static const char *growth_of(Pool *pool, const GrowthChange *growth) {
    if (!isnan(growth->added_exponent))
        return pool_format(pool,
                           "the exponent has risen: an added cost grows as n^%.1f, and makes it %s at %d "
                           "times the largest size",
                           growth->added_exponent, phrase_ratio_change(pool, growth->projected_ratio),
                           GROWTH_HORIZON);
    if (growth->verdict == VERDICT_UNDER)
        return isnan(growth->change.value)
                   ? NULL
                   : pool_format(pool, "exponent %+.2f", round(100 * growth->change.value) / 100 + 0.0);
    return pool_format(pool, "the exponent %s by %.2f",
                       growth->verdict == VERDICT_OVER ? "has risen" : "may have risen",
                       growth->change.value);
}

const char *phrase_part_change(Pool *pool, MetricId metric, const PartChange *part) {
    if (!part->id.name)
        return NULL;
    return pool_format(pool, "%s, %s before and %s after",
                       prose_shorten(pool, phrase_function(pool, part->id), LONGEST_PART, prose_columns),
                       part->costs[SIDE_A] > 0 ? phrase_amount(pool, metric, part->costs[SIDE_A]) : "nothing",
                       part->costs[SIDE_B] > 0 ? phrase_amount(pool, metric, part->costs[SIDE_B])
                                               : "nothing");
}

const char *phrase_slowdown(Pool *pool, const Slowdown *slowdown) {
    if (slowdown->verdict == VERDICT_FAILED)
        return failure_of(pool, slowdown);
    const MetricId metric = slowdown->worst->sweeps[SIDE_B]->metric;
    Names clauses = {0};
    names_append(pool, &clauses, worst_size(pool, slowdown));
    names_append(pool, &clauses, growth_of(pool, &slowdown->growth));
    const char *part = phrase_part_change(pool, metric, &slowdown->part);
    names_append(pool, &clauses, part ? pool_format(pool, "changed most: %s", part) : NULL);
    return names_join(pool, &clauses, "; ");
}
