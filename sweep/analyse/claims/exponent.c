#include "analyse/claims/exponent.h"

#include "analyse/fit/exponent.h"
#include "analyse/growth.h"
#include "analyse/thresholds.h"

/* Outgrowing a cache makes each element up to this many times dearer, over two steps or so. */
#define MOST_CACHE_FACTOR 10.0

/* How much further a range must go: three doublings, or far enough to get clear of start-up. */
#define WIDER 8.0
#define FAR_WIDER 100.0

void exponent_doubt(ExponentVerdict *judged, ExponentDoubt doubt, double low_n, double high_n) {
    judged->verdict = VERDICT_INCONCLUSIVE;
    judged->doubt = doubt;
    judged->deciding_n[0] = low_n;
    judged->deciding_n[1] = high_n * (doubt == EXPONENT_NO_GROWTH ? FAR_WIDER : WIDER);
}

/* The exponent leaves jumps out, and the limit must not. A rise between any two sizes is over if it still is
 * with all that a cache could add taken off, and there is no pass unless the whole range is within. */
static void judge_jumps(const Knots *knots, double limit, ExponentVerdict *judged) {
    const Knot *top = knots_top(knots);
    const Knot *ends[] = {knots->items, top};
    Estimate rise = {NAN, -INFINITY, exponent_plain(knots->items, top).high};
    for (const Knot *large = top; large > knots->items; large--)
        for (const Knot *small = knots->items; small <= knots_halved(knots, large); small++) {
            const double low =
                exponent_plain(small, large).low - log(MOST_CACHE_FACTOR) / log(large->n / small->n);
            if (low > fmax(limit, rise.low)) {
                rise = (Estimate){NAN, low, INFINITY};
                ends[0] = small;
                ends[1] = large;
            }
        }
    const Verdict verdict = estimate_judge(growth_rounded(rise), limit);
    if (verdict > judged->verdict)
        *judged =
            (ExponentVerdict){verdict, .jump = {ends[0]->n, ends[1]->n, ends[1]->level / ends[0]->level}};
}

static ExponentDoubt doubt_of(const Knots *knots, double limit) {
    const Knot *top = knots_top(knots);
    for (const Knot *knot = knots->items; knot <= top; knot++)
        if (knot->measured > CLEARLY_MORE * knot->own.cost)
            return EXPONENT_LOST_TIME;
    if (!exponent_shows_growth(knots))
        return EXPONENT_NO_GROWTH;
    return fmax(exponent_step(knots, knots_halved(knots, top), top).low,
                exponent_plain(knots->items, top).low) > limit
               ? EXPONENT_MAY_BE_CACHE
               : EXPONENT_NOISY;
}

static size_t count_doublings(const Knots *knots) {
    size_t count = 0;
    for (const Knot *knot = knots_top(knots); CLEARLY_MORE * knot->n / 2 >= knots->items[0].n; count++)
        knot = knots_halved(knots, knot);
    return count;
}

ExponentVerdict exponent_judge(const Fit *fit, double limit) {
    const Knots *knots = fit->posterior ? &fit->posterior->knots : NULL;
    const size_t doublings = knots ? count_doublings(knots) : 0;
    if (doublings < 2)
        return (ExponentVerdict){.verdict = VERDICT_FAILED};
    ExponentVerdict judged = {.verdict = estimate_judge(fit->exponent, limit)};
    /* Two doublings could both be a cache's. */
    if (!exponent_shows_growth(knots) || (doublings == 2 && judged.verdict == VERDICT_OVER && limit >= 1))
        judged.verdict = VERDICT_INCONCLUSIVE;
    judge_jumps(knots, limit, &judged);
    if (judged.verdict == VERDICT_INCONCLUSIVE)
        exponent_doubt(&judged, doubt_of(knots, limit), fit->low_n, fit->high_n);
    return judged;
}
