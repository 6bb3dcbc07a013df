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

const char *phrase_baseline(Pool *pool, const Comparison *comparison) {
    const char *label = comparison->labels[SIDE_A];
    const char *commit = phrase_revision(pool, comparison->a->run->provenance.revision);
    if (!label)
        return commit ? commit : "A";
    return commit && !text_after(label, commit) ? pool_format(pool, "%s (%s)", label, commit) : label;
}

static const char *failure_of(Pool *pool, const Comparison *comparison) {
    const PointComparison *size = comparison->worst;
    if (!size)
        return "the two have no measured size in common";
    const Point *b = size->b->point;
    const Point *point = b->failed_count + b->cut_count > 0 ? b : size->a->point;
    return pool_format(pool, "%s fails at %s: %s", point == b ? "it" : phrase_baseline(pool, comparison),
                       phrase_compared_place(pool, comparison, size),
                       point->detail
                           ? prose_shorten(pool, point->detail, LONGEST_DETAIL, prose_columns)
                           : "a run was stopped unfinished; if it needs longer, set timeout in [target]");
}

static const char *worst_size(Pool *pool, const Comparison *comparison) {
    const PointComparison *size = comparison->worst;
    const Estimate ratio = size->total.ratio;
    const char *place = phrase_compared_place(pool, comparison, size);
    const char *against = phrase_baseline(pool, comparison);
    if (isnan(ratio.value) && size->verdict == VERDICT_OVER)
        return pool_format(pool, "at %s it was stopped after %s, where %s takes %s", place,
                           phrase_time(pool, size->b->point->cut_s), against,
                           phrase_time(pool, size->total.a));
    if (isnan(ratio.value))
        return pool_format(pool, "at %s there is nothing to compare with %s", place, against);
    const char *bounds = phrase_bounds(pool, ratio, phrase_ratio_change);
    const char *finding = size->verdict == VERDICT_OVER    ? "over"
                          : size->verdict == VERDICT_UNDER ? "within"
                                                           : "not shown to be within or over";
    return pool_format(pool, "%s (%s) against %s at the worst size, %s, which is %s %s limit of %g%%",
                       phrase_ratio_change(pool, ratio.value), bounds ? bounds : "too few samples", against,
                       place, finding, size->sweep->is_clock ? "the clock's" : "the",
                       100 * size->sweep->limit);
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

const char *phrase_slowdown(Pool *pool, const Comparison *comparison) {
    if (comparison->verdict == VERDICT_FAILED)
        return failure_of(pool, comparison);
    const char *part = phrase_part_change(pool, comparison->worst->b->cost.metric, &comparison->part);
    Names clauses = {0};
    if (comparison->verdict == VERDICT_INCONCLUSIVE) {
        names_append(pool, &clauses, comparison->doubt);
        names_append(pool, &clauses, phrase_lacking(pool, comparison));
    }
    names_append(pool, &clauses, worst_size(pool, comparison));
    names_append(pool, &clauses, growth_of(pool, &comparison->growth));
    names_append(pool, &clauses, part ? pool_format(pool, "changed most: %s", part) : NULL);
    return names_join(pool, &clauses, "; ");
}
