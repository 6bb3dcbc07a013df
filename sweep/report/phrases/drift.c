#include "report/phrases/drift.h"

#include "base/units.h"
#include "report/text/prose.h"

static const char *rise_text(Pool *pool, const Drift *drift) {
    const char *factor =
        isfinite(drift->factor) ? pool_format(pool, " %s", phrase_times(pool, drift->factor)) : "";
    const char *culprit = drift->system ? pool_format(pool, ", %s of it in %s",
                                                      phrase_share(pool, drift->system_share), drift->system)
                                        : "";
    return pool_format(pool, "the ticks rise%s in %s ticks, from %s to %s%s", factor,
                       phrase_number(pool, drift->last_tick), units_time(drift->early_s).text,
                       units_time(drift->late_s).text, culprit);
}

static const char *memory_text(Pool *pool, const Drift *drift) {
    return pool_format(pool, "memory rises with the ticks, from %s to %s in %s ticks",
                       units_bytes(drift->early_bytes).text, units_bytes(drift->late_bytes).text,
                       phrase_number(pool, drift->last_tick));
}

static const char *breaking_text(Pool *pool, const Drift *drift) {
    const Estimate tick = drift->breaking_tick;
    if (isnan(tick.value))
        return drift->rise.has_levelled ? "the rise has levelled off" : NULL;
    if (tick.value <= 1)
        return "the budget is broken from the start";
    const char *range =
        isfinite(tick.high) && tick.low < tick.high
            ? pool_format(pool, "; %s to %s", units_count(tick.low).text, units_count(tick.high).text)
            : "";
    return pool_format(pool, "the budget breaks near tick %s%s", units_count(tick.value).text,
                       tick.value > drift->last_tick ? pool_format(pool, " (extrapolated%s)", range) : "");
}

static const char *outlook_text(Pool *pool, const SweepSummary *sweep, double at_tick) {
    const Estimate cost = sweep->at_tick;
    Names clauses = {0};
    names_append(pool, &clauses, breaking_text(pool, &sweep->at_drift));
    if (isfinite(cost.value) && at_tick > sweep->at_drift.last_tick)
        names_append(pool, &clauses,
                     pool_format(pool, "tick %s is predicted to take %s (%s to %s)",
                                 units_count(at_tick).text, units_time(cost.value).text,
                                 units_time(cost.low).text, units_time(cost.high).text));
    return clauses.count > 0 ? pool_format(pool, ": %s", names_join(pool, &clauses, ", and ")) : "";
}

const char *phrase_drift_outlook(Pool *pool, const SweepSummary *sweep, double at_tick) {
    const Drift *drift = &sweep->at_drift;
    if (drift->kind != DRIFT_RISING)
        return NULL;
    return pool_format(pool, "The ticks are rising at %s%s.%s",
                       phrase_place(pool, sweep->sweep, drift->point), outlook_text(pool, sweep, at_tick),
                       isnan(at_tick) ? " Set at_tick in [budget] to how long production runs." : "");
}

const char *phrase_drift_finding(Pool *pool, const SweepSummary *sweep, double at_tick) {
    if (sweep->verdict != sweep->at.verdict) /* memory decides */
        return NULL;
    if (sweep->age_decides && sweep->at.verdict != VERDICT_NONE)
        return pool_format(pool, "%s at tick %s.",
                           sweep->at.verdict == VERDICT_OVER ? "Predicted to be over budget" : "Inconclusive",
                           units_count(at_tick).text);
    if (sweep->at_drift.kind != DRIFT_RISING || !verdict_is_within(sweep->at.verdict) || !isnan(at_tick))
        return NULL;
    return "In budget so far, but rising.";
}

static const char *warming_sizes(Pool *pool, const SweepSummary *sweep) {
    const Point *largest = NULL;
    size_t count = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Ageing *ageing = point_worst_seed(sweep->points[i].point, THE_WHOLE)->ageing;
        if (ageing && ageing->shape.kind == DRIFT_WARMING && ++count)
            largest = sweep->points[i].point;
    }
    return pool_format(
        pool, "%s%s", phrase_place(pool, sweep->sweep, largest),
        count > 1 ? pool_format(pool, " and %s", prose_counted(pool, count - 1, "smaller size")) : "");
}

void phrases_add_drift(Pool *pool, Phrases *caveats, const SweepSummary *sweep) {
    const Drift *drift = &sweep->drift;
    if (!drift->point)
        return;
    const char *place = phrase_place(pool, sweep->sweep, drift->point);
    if (drift->kind == DRIFT_RISING)
        phrases_add(pool, caveats, TONE_WARNING,
                    pool_format(pool,
                                "rising: at %s %s. The cost is that of the last %s. Look for something that "
                                "grows with every tick.",
                                place, rise_text(pool, drift),
                                prose_counted(pool, (size_t)drift->late_ticks, "tick")));
    if (drift->may_rise && drift->kind != DRIFT_RISING)
        phrases_add(
            pool, caveats, TONE_WARNING,
            pool_format(pool,
                        "the ticks seem to rise at %s. It takes three repetitions to tell that from load.",
                        place));
    if (drift->memory_rises)
        phrases_add(pool, caveats, TONE_WARNING,
                    pool_format(pool, "at %s %s. A longer run needs more.", place, memory_text(pool, drift)));
    if (sweep->fit.is_warming_up)
        phrases_add(pool, caveats, TONE_WARNING,
                    pool_format(pool,
                                "still warming up at %s: the ticks fall to the end, so the exponent may be "
                                "far off; run longer.",
                                warming_sizes(pool, sweep)));
    if (drift->kind == DRIFT_STEADY && drift->warm_up_ticks > 0)
        phrases_add(pool, caveats, TONE_NOTE,
                    pool_format(pool,
                                "a warm-up of %s is left out at %s, which took %s as long as later ones.",
                                prose_counted(pool, (size_t)drift->warm_up_ticks, "tick"), place,
                                phrase_times(pool, drift->warm_up_factor)));
}

const char *phrase_drift_claim(Pool *pool, const Claim *claim, const char *reason) {
    const SweepSummary *sweep = claim->aged;
    if (!sweep)
        return reason;
    const Drift *drift = &sweep->drift;
    const char *course = NULL;
    if (claim->metric == METRIC_MEMORY && drift->memory_rises)
        course = memory_text(pool, drift);
    else if (claim->metric == METRIC_TIME && drift->kind == DRIFT_RISING && claim->kind != CLAIM_EXPONENT)
        course = pool_format(pool, "%s%s", rise_text(pool, drift), outlook_text(pool, sweep, claim->at_tick));
    if (!claim->is_too_young)
        return course && claim->kind != CLAIM_SYSTEM && claim->kind != CLAIM_WORST_TICK
                   ? pool_format(pool, "%s; %s", reason, course)
                   : reason;
    if (claim->kind == CLAIM_EXPONENT)
        return pool_format(pool, "the exponent is %s, but the ticks are still warming up at %s. Run longer",
                           phrase_decimal(pool, claim->measured.value), warming_sizes(pool, sweep));
    return pool_format(pool, "it holds up to tick %s, but production runs to tick %s, and %s. Run that far",
                       phrase_number(pool, drift->last_tick), phrase_number(pool, claim->at_tick),
                       course ? course : "the ticks may be rising");
}
