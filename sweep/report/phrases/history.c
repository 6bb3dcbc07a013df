#include "report/phrases/history.h"

#include "report/phrases/memory.h"
#include "report/text/prose.h"

#include <math.h>

enum { LONGEST_SUBJECT = 30, LONGEST_QUOTED_SUBJECT = 72 };

const char *phrase_subject(Pool *pool, Revision revision) {
    return revision.subject ? prose_shorten(pool, revision.subject, LONGEST_SUBJECT, prose_columns) : NULL;
}

static const char *named(Pool *pool, Revision revision) {
    return pool_format(
        pool, "%s (%s)", phrase_revision(pool, revision),
        prose_shorten(pool, revision.subject ? revision.subject : "", LONGEST_QUOTED_SUBJECT, prose_columns));
}

Phrase phrase_step(Pool *pool, const TrendPoint *point) {
    if (point->change == CHANGE_NOT_SHOWN)
        return (Phrase){point->is_on_other_machine ? "other machine"
                        : point->can_tell          ? NULL
                                                   : "cannot tell",
                        TONE_NOTE};
    Phrase change = phrase_change(point->change);
    if (point->change == CHANGE_FAILED)
        return change;
    const PointComparison *worst = point->step->worst;
    const char *size = phrase_ratio_change(pool, worst->total.ratio.value);
    if (point->change != CHANGE_FASTER && worst->verdict != VERDICT_OVER)
        change.text = pool_format(pool, "%s: steeper", change.text);
    else if (size)
        change.text =
            pool_format(pool, "%s: %s%s", change.text, size, worst->sweep->is_clock ? " on the clock" : "");
    return change;
}

const char *phrase_trend_cost(Pool *pool, const Trend *trend) {
    return pool_format(pool, "%s at %s = %s", metrics[trend->metric].name,
                       trend->run ? phrase_run_scale(trend->run) : "n", units_count(trend->n).text);
}

Phrases phrase_trend_caveats(Pool *pool, const Trend *trend, AxisWording *wording) {
    const History *history = trend->history;
    const TrendPoint *last = NULL;
    for (size_t i = 0; i < trend->count; i++)
        last = trend->points[i].sweep ? &trend->points[i] : last;
    Phrases caveats = {0};
    if (last)
        phrases_add(pool, &caveats, TONE_WARNING, wording(pool, last->sweep->sweep->name, last->sweep));
    if (last && last->basis == BASIS_EXTRAPOLATED && !isnan(last->cost.value))
        phrases_add(pool, &caveats, TONE_NOTE,
                    pool_format(pool, "the %s is extrapolated; steps go by the sizes that were measured.",
                                phrase_trend_cost(pool, trend)));
    FOR_EACH (const TrendPoint, point, trend->points, trend->count) {
        const char *change = point->step ? phrase_memory_change(pool, point->step) : NULL;
        if (change)
            phrases_add(pool, &caveats, TONE_PLAIN,
                        pool_format(pool, "%s: %s", phrase_revision(pool, point->entry->revision), change));
    }
    if (trend->count < history->count)
        phrases_add(pool, &caveats, TONE_WARNING,
                    pool_format(pool, "this history lacks %s. Run the same command again to go on.",
                                prose_counted(pool, history->count - trend->count, "commit")));
    if (history->count < history->range_count)
        phrases_add(pool, &caveats, TONE_NOTE,
                    pool_format(pool,
                                "these are %zu of %zu commits, so a step lies at its row or since the row "
                                "before. simsweep bisect finds where.",
                                history->count, history->range_count));
    if (trend->has_runs_apart)
        phrases_add(pool, &caveats, TONE_NOTE,
                    "these runs were measured apart, so the figures drift with the machine, and only large "
                    "steps show.");
    if (history->runs_without_commit > 0)
        phrases_add(pool, &caveats, TONE_NOTE,
                    pool_format(pool, "left out, as unfinished or without a commit: %s.",
                                prose_counted(pool, history->runs_without_commit, "run")));
    return caveats;
}

static const char *creep_of(Pool *pool, const Trend *trend, bool has_steps) {
    if (trend->creep_verdict < VERDICT_INCONCLUSIVE)
        return NULL;
    const History *history = trend->history;
    return pool_format(
        pool, "The %s %s crept up by %s (%s) over %s%s.", phrase_trend_cost(pool, trend),
        trend->creep_verdict == VERDICT_OVER ? "has" : "may have",
        phrase_ratio_change(pool, trend->creep.value), phrase_bounds(pool, trend->creep, phrase_ratio_change),
        prose_counted(pool, trend->count < history->count ? trend->count : history->range_count, "commit"),
        has_steps ? ", not counting the steps" : "");
}

Phrase phrase_trend_headline(Pool *pool, const Trend *trend) {
    size_t steps = 0;
    size_t untold = 0;
    const TrendPoint *worst = trend->worst;
    FOR_EACH (const TrendPoint, point, trend->points, trend->count) {
        steps += point->change != CHANGE_NOT_SHOWN && point->change != CHANGE_FAILED;
        untold += !point->can_tell;
    }
    if (trend->count - trend->failed_count < 2)
        return (Phrase){"Fewer than two commits were measured, so there is no trend.", TONE_WARNING};
    Names sentences = {0};
    names_append(pool, &sentences, creep_of(pool, trend, steps > 0));
    names_append(
        pool, &sentences,
        pool_format(pool, "%s of over %g%% shown in %s%s%s.",
                    steps > 0 ? prose_counted(pool, steps, "step") : "No step", 100 * trend->history->limit,
                    prose_counted(pool, trend->count, "commit"),
                    trend->failed_count > 0 ? pool_format(pool, "; %zu failed", trend->failed_count) : "",
                    untold > 0 ? pool_format(pool, "; cannot tell for %zu", untold) : ""));
    if (worst)
        names_append(pool, &sentences,
                     pool_format(pool, "The worst is %s: %s.", named(pool, worst->entry->revision),
                                 phrase_slowdown(pool, worst->step)));
    const bool is_unsure = untold + trend->failed_count > 0 || trend->creep_verdict == VERDICT_INCONCLUSIVE;
    const bool is_worse = worst || trend->creep_verdict == VERDICT_OVER;
    return (Phrase){names_join(pool, &sentences, " "), is_worse    ? TONE_BAD
                                                       : is_unsure ? TONE_PLAIN
                                                                   : TONE_GOOD};
}

Phrase phrase_suspect(const Suspect *suspect) {
    return suspect->verdict == VERDICT_UNDER  ? (Phrase){"good", TONE_GOOD}
           : suspect->verdict == VERDICT_OVER ? (Phrase){"bad", TONE_BAD}
                                              : phrase_verdict(suspect->verdict);
}

static const char *reasons_of(Pool *pool, const Gate *gate) {
    Names clauses = {0};
    FOR_EACH (const Claim, claim, gate->claims, gate->claim_count)
        if (claim->verdict == gate->verdict)
            names_append(pool, &clauses, pool_format(pool, "%s: %s", claim->name, phrase_claim(pool, claim)));
    return names_join(pool, &clauses, "; ");
}

static Phrase ends_headline(Pool *pool, const Bisection *bisection) {
    const bool is_first = bisection->suspects[0].verdict != VERDICT_UNDER;
    const Suspect *end = &bisection->suspects[is_first ? 0 : bisection->count - 1];
    const char *fault = end->verdict == VERDICT_FAILED ? "cannot be measured"
                        : is_first                     ? "is not shown to be good"
                                                       : "is not shown to be bad";
    return (Phrase){pool_format(pool, "Nothing to search for: the %s commit, %s, %s. %s",
                                is_first ? "first" : "last", named(pool, end->revision), fault,
                                end->gate ? reasons_of(pool, end->gate) : "It does not build."),
                    TONE_WARNING};
}

Phrase phrase_bisection_headline(Pool *pool, const Bisection *bisection) {
    if (!bisection_has_ends(bisection))
        return ends_headline(pool, bisection);
    const Suspect *answer = bisection_first_bad(bisection);
    if (answer)
        return (Phrase){pool_format(pool, "The first bad commit is %s, confirmed against its parent. %s",
                                    named(pool, answer->revision), reasons_of(pool, answer->gate)),
                        TONE_BAD};
    const Bracket bracket = bisection_bracket(bisection);
    return (Phrase){
        pool_format(pool, "Cannot tell which commit is the first bad one: it is in %s..%s (%s). %s",
                    phrase_revision(pool, bisection->suspects[bracket.good].revision),
                    phrase_revision(pool, bisection->suspects[bracket.bad].revision),
                    prose_counted(pool, bracket.bad - bracket.good, "commit"),
                    bisection->is_contradicted
                        ? "The likeliest was not confirmed against its parent; the change may be gradual."
                        : "The others there failed, or were too near the limit to judge."),
        TONE_WARNING};
}
