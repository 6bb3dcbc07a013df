/* What qualifies a sweep's numbers. Each caveat gives its cause and a remedy. */
#include "report/phrases/phrases.h"

#include "analyse/points.h"
#include "base/units.h"
#include "report/phrases/drift.h"
#include "report/phrases/memory.h"
#include "report/phrases/seeds.h"
#include "report/text/prose.h"

enum { MOST_LISTED = 7 };

/* What may be said of a point. */
typedef enum {
    MARK_DIFFERENT_WORK,
    MARK_UNEVEN,
    MARK_WARMED_UP,
    MARK_INCONCLUSIVE,
    MARK_NOISY,
    MARK_SCATTERED,
    MARK_SUSPECT,
    MARK_SET_ASIDE,
    MARK_PASSES_BY_BOUND,
    MARK_IMPEDED,
    MARK_STOPPED,
    MARK_FAR_OVER,
    MARK_PAST_TIME_CAP,
    MARK_OUT_OF_REACH,
    MARK_ZERO,
    MARK_COUNT
} Mark;

/* The sizes that have the mark go between the two texts. */
static const struct {
    Tone tone;
    const char *before;
    const char *after;
} wordings[MARK_COUNT] = {
    [MARK_DIFFERENT_WORK] = {TONE_WARNING, "the runs did different work at",
                             ": they differ twofold or more with no time lost, so the curve goes by the slow "
                             "kind: if the job draws random numbers, pass it {seed}."},
    [MARK_UNEVEN] = {TONE_WARNING, "the runs differ many times over at",
                     ", and nothing recorded explains it. These samples cannot tell a warm-up from a cache "
                     "of results, whose minimum would be no estimate. Measure again, with a setup that gives "
                     "each run a fresh folder."},
    [MARK_WARMED_UP] = {TONE_NOTE, "the first run at",
                        " was slow, but not at a fresh size, so it was a one-off warm-up."},
    [MARK_INCONCLUSIVE] = {TONE_WARNING, "inconclusive at",
                           ": every sample was over budget, but perhaps only by time lost to other work. "
                           "Measure again on a quieter machine."},
    [MARK_NOISY] = {TONE_NOTE, "the mean is far above the minimum at",
                    ", which is noise, as from a busy machine. The minimum is the estimate; more repetitions "
                    "make it surer."},
    [MARK_SCATTERED] = {TONE_NOTE, "the mean is far above the minimum at",
                        ", and lost time does not explain it. The minimum is the estimate only if every run "
                        "does the same work. " GIVE_A_SEED "."},
    [MARK_SUSPECT] = {TONE_WARNING, "slow runs keep coming at",
                      ", and lost time does not explain it, so the minimum may be a lucky run: if the job "
                      "draws random numbers, pass it {seed}."},
    [MARK_SET_ASIDE] =
        {TONE_NOTE, "the fit sets aside",
         ", far above the curve, where time was lost or the samples disagree. Measure again to be sure."},
    [MARK_PASSES_BY_BOUND] = {TONE_WARNING, "the wall-clock minimum is over budget at",
                              ", but within it without the time that was surely lost to other work."},
    [MARK_IMPEDED] = {TONE_WARNING, "even the fastest sample lost time to other work at",
                      ", so the minimum is too high. Measure again on a quieter machine."},
    [MARK_STOPPED] = {TONE_NOTE, "the runs at",
                      " were stopped unfinished, so \">\" marks a lower bound, which is in no fit."},
    [MARK_FAR_OVER] =
        {TONE_NOTE, "skipped",
         ", predicted to be slow and far over budget. The flag --all measures them, also with --resume."},
    [MARK_PAST_TIME_CAP] = {TONE_NOTE, "skipped",
                            ", since this path is sampled under a time cap. A sweep with nothing but a range "
                            "measures all of it."},
    [MARK_OUT_OF_REACH] = {TONE_NOTE, "skipped", ", since a smaller point ran out of time or memory."},
    [MARK_ZERO] = {TONE_NOTE, "the time is 0 at",
                   ", which is in no fit: the timer is too coarse. Time more work in each run."}};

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

static void find_marks(const Run *run, const SweepSummary *sweep, const PointSummary *point,
                       bool has[MARK_COUNT]) {
    const Work work = isnan(point->min) ? WORK_SAME : work_of_point(point->point);
    const bool is_inconclusive = point->verdict == VERDICT_INCONCLUSIVE;
    has[MARK_DIFFERENT_WORK] = work == WORK_DIFFERS;
    has[MARK_UNEVEN] = work == WORK_IN_DOUBT;
    has[MARK_WARMED_UP] = work == WORK_WARMED_UP;
    has[MARK_INCONCLUSIVE] = work == WORK_SAME && is_inconclusive;
    has[work_is_suspect(point->point)        ? MARK_SUSPECT
        : work_scatter_is_lost(&point->cost) ? MARK_NOISY
                                             : MARK_SCATTERED] = work == WORK_SAME && point->is_noisy;
    /* One seed's few samples differ mostly by the first, which was watched. */
    has[MARK_SCATTERED] &= point->point->seed_count == 0;
    has[MARK_SET_ASIDE] = points_is_set_aside(sweep, point->point->n);
    has[MARK_PASSES_BY_BOUND] = point->passes_by_bound;
    has[MARK_IMPEDED] = point->is_impeded && !is_inconclusive && !point->passes_by_bound;
    has[MARK_STOPPED] = !isnan(phrase_lower_bound_s(point));
    has[MARK_ZERO] = point->min == 0;
    const Mark skipped = sweep->sweep->kind == SWEEP_REFERENCE ? MARK_PAST_TIME_CAP : MARK_OUT_OF_REACH;
    has[point->predicted > 0 ? MARK_FAR_OVER : skipped] =
        point->verdict == VERDICT_SKIPPED && run->results.is_complete && point->point->no_room_count == 0;
}

static void add_points(Pool *pool, Phrases *caveats, const Run *run, const SweepSummary *sweep) {
    Names named[MARK_COUNT] = {0};
    size_t counts[MARK_COUNT] = {0};
    bool is_loss_unknown = false;
    FOR_EACH (const PointSummary, point, sweep->points, sweep->point_count) {
        bool has[MARK_COUNT] = {0};
        find_marks(run, sweep, point, has);
        for (Mark mark = 0; mark < MARK_COUNT; mark++)
            if (has[mark] && counts[mark]++ < MOST_LISTED)
                names_add(pool, &named[mark], units_count(point->point->n).text);
        is_loss_unknown |= !isnan(point->min) && isnan(point->lost_share);
    }
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        if (counts[mark] > MOST_LISTED)
            names_append(pool, &named[mark], pool_format(pool, "%zu more", counts[mark] - MOST_LISTED));
        if (counts[mark] > 0)
            phrases_add(pool, caveats, wordings[mark].tone,
                        pool_format(pool, "%s %s = %s%s", wordings[mark].before, phrase_scale(sweep->sweep),
                                    prose_list(pool, &named[mark]), wordings[mark].after));
    }
    if (is_loss_unknown && run->plan.kind != RUN_IMPORTED && sweep->sweep->metric == METRIC_TIME)
        phrases_add(pool, caveats, TONE_NOTE,
                    "lost time is unknown, since the kernel kept no account of it, so other work on the "
                    "machine counts as the target's own cost.");
}

Phrases phrase_caveats(Pool *pool, const Run *run, const SweepSummary *sweep) {
    Phrases caveats = {0};
    if (sweep->sweep->kind != SWEEP_GATE && !sweep->is_falling)
        add_quality(pool, &caveats, &sweep->fit, phrase_scale(sweep->sweep));
    phrases_add_drift(pool, &caveats, sweep);
    add_reach(pool, &caveats, sweep);
    add_bends(pool, &caveats, sweep);
    if (sweep->sweep->kind != SWEEP_GATE)
        phrases_add(pool, &caveats, TONE_WARNING, phrase_no_room(pool, sweep));
    add_points(pool, &caveats, run, sweep);
    return caveats;
}
