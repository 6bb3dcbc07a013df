#include "analyse/claims/verdict.h"

#include <math.h>

const char *const verdict_names[VERDICT_COUNT] = {NULL,   "under",  "variance", "inconclusive",
                                                  "over", "failed", "skipped"};

Verdict series_verdict(const Series *series, double budget_s) {
    if (series->count == 0)
        return VERDICT_SKIPPED;
    if (isnan(budget_s))
        return VERDICT_NONE;
    if (series->estimate <= budget_s)
        return series_mean(series) <= budget_s ? VERDICT_UNDER : VERDICT_VARIANCE;
    return series->unimpeded <= budget_s ? VERDICT_INCONCLUSIVE : VERDICT_OVER;
}

Verdict point_verdict(const Run *run, const Point *point, double budget_s) {
    if (point->failed_count > 0 && (run->plan.kind != RUN_IMPORTED || point->total.count == 0))
        return VERDICT_FAILED;
    const Verdict finished = series_verdict(&point->total, budget_s);
    if (finished == VERDICT_UNDER && point->stated_mean_s > budget_s)
        return VERDICT_VARIANCE;
    if (point->cut_count == 0)
        return finished;

    /* A run that was stopped before it reached the budget says nothing about it. */
    if (!(point->cut_s > budget_s))
        return VERDICT_FAILED;
    if (verdict_is_within(finished))
        return VERDICT_VARIANCE;
    return finished == VERDICT_INCONCLUSIVE || point->cut_unimpeded_s <= budget_s ? VERDICT_INCONCLUSIVE
                                                                                  : VERDICT_OVER;
}

bool verdict_is_within(Verdict verdict) {
    return verdict == VERDICT_UNDER || verdict == VERDICT_VARIANCE;
}
