/* What qualifies a sweep's numbers. Each caveat gives its cause and a remedy. */
#include "report/phrases/phrases.h"

#include "base/units.h"
#include "report/text/prose.h"

#include <math.h>

enum { MOST_LISTED = 7 };

/* Some points of a sweep. Only the first few are named. */
typedef struct {
    Names named;
    size_t count;
} Places;

static void places_add(Pool *pool, Places *places, double n) {
    if (places->count++ < MOST_LISTED)
        names_add(pool, &places->named, units_count(n).text);
}

/* Says `before`, the places and `after`, if there are any places. */
static const char *about_places(Pool *pool, const char *scale, Places places, const char *before,
                                const char *after) {
    if (places.count == 0)
        return NULL;
    if (places.count > MOST_LISTED)
        names_append(pool, &places.named, pool_format(pool, "%zu more", places.count - MOST_LISTED));
    return pool_format(pool, "%s %s = %s%s", before, scale, prose_list(pool, &places.named), after);
}

static void add_quality(Pool *pool, Phrases *caveats, const Fit *fit, const char *scale) {
    static const Phrase explanations[] = {
        [FIT_TOO_FEW_POINTS] = {"no curve can be read from these. Measure more sizes, over a wider range.",
                                TONE_NOTE},
        [FIT_FLAT] = {"no growth shows above the noise, so a fixed cost may be hiding it. Measure larger "
                      "sizes, and check that the scale reaches the target.",
                      TONE_NOTE},
        [FIT_STILL_STEEPENING] = {"the range ends before the leading term has taken over, so larger sizes "
                                  "may cost more than predicted. Extend the range upwards.",
                                  TONE_WARNING},
        [FIT_POOR] = {"no smooth growing curve describes these points, so trust the table and not the "
                      "formula. Add repetitions, or look for work that changes with the size.",
                      TONE_WARNING}};
    static const Phrase outrunning = {
        "the cost grows too fast for any formula, as 2^n would. The exponent is "
        "the slope at the top, so larger sizes may cost far more than predicted. "
        "Extend the range in small steps.",
        TONE_WARNING};
    Phrase explanation = fit->outruns_powers ? outrunning : explanations[fit->quality];
    if (fit->quality == FIT_STILL_STEEPENING && fit->suspected_power > 0)
        explanation.text = pool_format(pool,
                                       "the top of the range hints at %s^%.1f, but that is only a suspicion. "
                                       "Measure up to %s = %s to settle it.",
                                       scale, fit->suspected_power, scale, units_count(fit->settling_n).text);
    if (explanation.text)
        phrases_add(pool, caveats, explanation.tone,
                    pool_format(pool, "%s: %s", phrase_fit_quality(fit), explanation.text));
}

static void add_bends(Pool *pool, Phrases *caveats, const SweepSummary *sweep) {
    const char *scale = phrase_scale(sweep->sweep);
    for (size_t i = 0; i < sweep->fit.cliff_count; i++) {
        const Cliff *cliff = &sweep->fit.cliffs[i];
        phrases_add(pool, caveats, TONE_WARNING,
                    pool_format(pool,
                                "a cliff: after %s = %s the cost jumps %s times, beyond its growth on either "
                                "side. Look for a limit or a change of algorithm there.",
                                scale, phrase_number(pool, cliff->after_n), units_count(cliff->factor).text));
    }
    for (size_t i = 0; i < sweep->cache_bend_count; i++) {
        const CacheBend *bend = &sweep->cache_bends[i];
        phrases_add(pool, caveats, TONE_NOTE,
                    pool_format(pool,
                                "the curve bends after %s = %s, where the working set outgrows the L%u cache "
                                "(%s). Smaller data would move the bend out.",
                                scale, phrase_number(pool, bend->after_n), bend->level,
                                phrase_cache(pool, bend->cache_bytes)));
    }
    if (sweep->ceiling.later_crossings > 0)
        phrases_add(pool, caveats, TONE_WARNING,
                    pool_format(pool,
                                "the curve crosses the budget %s after the first. The ceiling is the first "
                                "crossing: do not rely on the larger sizes that happen to fit.",
                                prose_counted(pool, sweep->ceiling.later_crossings, "more time")));
}

static void add_reach(Pool *pool, Phrases *caveats, const SweepSummary *sweep) {
    const double beyond = sweep->at.n / sweep->fit.high_n;
    if (beyond > FURTHEST_TRUSTED && sweep->at.basis == BASIS_EXTRAPOLATED)
        phrases_add(
            pool, caveats, TONE_WARNING,
            pool_format(pool,
                        "%s = %s is %s the largest size fitted, so the prediction misses any cost that "
                        "is still too small to see. Extend the range upwards.",
                        phrase_scale(sweep->sweep), units_count(sweep->at.n).text,
                        phrase_times(pool, beyond)));
}

static void add_interference(Pool *pool, Phrases *caveats, const SweepSummary *sweep) {
    Places inconclusive = {0};
    Places noisy = {0};
    Places warmed = {0};
    Places uneven = {0};
    Places disturbed = {0};
    for (size_t i = 0; i < sweep->point_count; i++) {
        const PointSummary *point = &sweep->points[i];
        const Work work = isnan(point->min) ? WORK_SAME : work_of_point(point->point);
        if (work != WORK_SAME) {
            places_add(pool, work == WORK_WARMED_UP ? &warmed : &uneven, point->point->n);
            continue;
        }
        if (point->verdict == VERDICT_INCONCLUSIVE)
            places_add(pool, &inconclusive, point->point->n);
        if (point->is_noisy)
            places_add(pool, &noisy, point->point->n);
    }
    for (size_t i = 0; i < sweep->fit.disturbed_count; i++)
        places_add(pool, &disturbed, sweep->fit.disturbed_n[i]);

    const char *scale = phrase_scale(sweep->sweep);
    phrases_add(pool, caveats, TONE_WARNING,
                about_places(pool, scale, uneven, "the runs differ many times over at",
                             ", and nothing recorded explains it. These samples cannot tell a warm-up from a "
                             "cache of results, "
                             "whose minimum would be no estimate. Measure again, with a setup that gives "
                             "each run a fresh folder."));
    phrases_add(pool, caveats, TONE_NOTE,
                about_places(pool, scale, warmed, "the first run at",
                             " was slow, but not at a fresh size, so it was a one-off warm-up."));
    phrases_add(pool, caveats, TONE_WARNING,
                about_places(pool, scale, inconclusive, "inconclusive at",
                             ": every sample was over budget, but only by time lost to other work. Measure "
                             "again on a quieter machine."));
    phrases_add(pool, caveats, TONE_NOTE,
                about_places(pool, scale, noisy, "the mean is far above the minimum at",
                             ", which is noise, as from a busy machine. The minimum is the estimate; more "
                             "repetitions make it surer."));
    phrases_add(
        pool, caveats, TONE_NOTE,
        about_places(
            pool, scale, disturbed, "the fit sets aside",
            ", far above the curve, where time was lost or the samples disagree. Measure again to be sure."));
}

static void add_lost_time(Pool *pool, Phrases *caveats, const Run *run, const SweepSummary *sweep) {
    Places impeded = {0};
    bool is_unknown = false;
    for (size_t i = 0; i < sweep->point_count; i++) {
        const PointSummary *point = &sweep->points[i];
        if (point->is_impeded && point->verdict != VERDICT_INCONCLUSIVE)
            places_add(pool, &impeded, point->point->n);
        is_unknown |= !isnan(point->min) && isnan(point->lost_share);
    }
    phrases_add(pool, caveats, TONE_WARNING,
                about_places(pool, phrase_scale(sweep->sweep), impeded,
                             "even the fastest sample lost time to other work at",
                             ", so the minimum is too high. Measure again on a quieter machine."));
    if (is_unknown && run->plan.kind != RUN_IMPORTED && sweep->sweep->metric == METRIC_TIME)
        phrases_add(pool, caveats, TONE_NOTE,
                    "lost time is unknown, since the kernel kept no account of it, so other work on the "
                    "machine counts as the target's own cost.");
}

static void add_gaps(Pool *pool, Phrases *caveats, const Run *run, const SweepSummary *sweep) {
    Places stopped = {0};
    Places skipped = {0};
    Places far_over = {0};
    Places zero = {0};
    for (size_t i = 0; i < sweep->point_count; i++) {
        const PointSummary *point = &sweep->points[i];
        if (!isnan(phrase_lower_bound_s(point)))
            places_add(pool, &stopped, point->point->n);
        if (point->verdict == VERDICT_SKIPPED && run->results.is_complete)
            places_add(pool, point->predicted > 0 ? &far_over : &skipped, point->point->n);
        if (point->min == 0)
            places_add(pool, &zero, point->point->n);
    }
    const char *scale = phrase_scale(sweep->sweep);
    phrases_add(pool, caveats, TONE_NOTE,
                about_places(pool, scale, stopped, "the runs at",
                             " were stopped unfinished, so \">\" marks a lower bound, which is in no fit."));
    phrases_add(
        pool, caveats, TONE_NOTE,
        about_places(
            pool, scale, far_over, "skipped",
            ", predicted to be slow and far over budget. The flag --all measures them, also with --resume."));
    phrases_add(pool, caveats, TONE_NOTE,
                about_places(pool, scale, skipped, "skipped",
                             sweep->sweep->kind == SWEEP_REFERENCE
                                 ? ", since this path is sampled under a time cap. A sweep with nothing but "
                                   "a range measures all of it."
                                 : ", since a smaller point ran out of time or memory."));
    phrases_add(pool, caveats, TONE_NOTE,
                about_places(pool, scale, zero, "the time is 0 at",
                             ", which is in no fit: the timer is too coarse. Time more work in each run."));
}

Phrases phrase_caveats(Pool *pool, const Run *run, const SweepSummary *sweep) {
    Phrases caveats = {0};
    if (sweep->sweep->kind != SWEEP_GATE && !sweep->is_falling)
        add_quality(pool, &caveats, &sweep->fit, phrase_scale(sweep->sweep));
    add_reach(pool, &caveats, sweep);
    add_bends(pool, &caveats, sweep);
    add_interference(pool, &caveats, sweep);
    add_lost_time(pool, &caveats, run, sweep);
    add_gaps(pool, &caveats, run, sweep);
    return caveats;
}
