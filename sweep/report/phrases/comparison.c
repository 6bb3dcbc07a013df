/* Two runs side by side. */
#include "report/phrases/phrases.h"

#include "report/phrases/memory.h"
#include "report/text/prose.h"

#include <math.h>

Phrase phrase_change(Change change) {
    static const Phrase changes[] = {[CHANGE_NOT_SHOWN] = {"no change shown", TONE_PLAIN},
                                     [CHANGE_SLOWER] = {"slower", TONE_BAD},
                                     [CHANGE_FASTER] = {"faster", TONE_GOOD},
                                     [CHANGE_MIXED] = {"mixed", TONE_BAD},
                                     [CHANGE_FAILED] = {"failed", TONE_BAD}};
    return changes[change];
}

Phrase phrase_point_change(const PointComparison *point, const Ratio *ratio) {
    if (compare_can_tell(ratio->change, ratio->ratio))
        return phrase_change(ratio->change);
    if (!isnan(ratio->a + ratio->b))
        return (Phrase){"cannot tell", TONE_NOTE};
    return point->b->verdict == VERDICT_FAILED ? (Phrase){"failed", TONE_BAD}
                                               : (Phrase){"not compared", TONE_PLAIN};
}

const char *phrase_side(size_t side) {
    return side == 0 ? "A" : "B";
}

const char *phrase_side_label(const Comparison *comparison, size_t side) {
    if (comparison->labels[side])
        return comparison->labels[side];
    return phrase_title(side == 0 ? comparison->a->run : comparison->b->run);
}

const char *phrase_pair(Pool *pool, const SweepComparison *pair) {
    const char *a = pair->a->sweep->name;
    const char *b = pair->b->sweep->name;
    return text_equal(a, b) ? a : pool_format(pool, "%s against %s", a, b);
}

static const char *const findings[] = {[CHANGE_NOT_SHOWN] = "No difference between A and B is shown",
                                       [CHANGE_SLOWER] = "B is slower than A",
                                       [CHANGE_FASTER] = "B is faster than A",
                                       [CHANGE_MIXED] = "B is slower than A in places, and faster in others",
                                       [CHANGE_FAILED] = "B fails where A does not"};

const char *phrase_bounds(Pool *pool, Estimate ratio, const char *(*wording)(Pool *pool, double ratio)) {
    const char *low = ratio.low > 0 ? wording(pool, ratio.low) : NULL;
    const char *high = isfinite(ratio.high) ? wording(pool, ratio.high) : NULL;
    if (low && high)
        return text_equal(low, high) ? "exact" : pool_format(pool, "%s to %s", low, high);
    return low ? pool_format(pool, "at least %s", low) : high ? pool_format(pool, "at most %s", high) : NULL;
}

static const char *ratio_text(Pool *pool, Estimate ratio) {
    const char *value = phrase_decimal(pool, ratio.value);
    const char *bounds = phrase_bounds(pool, ratio, phrase_decimal);
    return value && bounds ? pool_format(pool, "%s (%s%s)", value,
                                         ratio.low > 0 && isfinite(ratio.high) && !text_equal(bounds, "exact")
                                             ? "95% interval "
                                             : "",
                                         bounds)
                           : value;
}

const char *phrase_compared_place(Pool *pool, const Comparison *comparison, const PointComparison *point) {
    const char *place = phrase_place(pool, point->sweep->a->sweep, point->a->point);
    if (comparison->sweep_count > 1)
        return pool_format(pool, "%s in '%s'", place, phrase_pair(pool, point->sweep));
    return point->sweep->is_clock ? pool_format(pool, "%s on the clock", place) : place;
}

const char *phrase_lacking(Pool *pool, const Comparison *comparison) {
    Names things = {0};
    for (size_t i = 0; i < comparison->only_in_a.count; i++)
        names_append(pool, &things, pool_format(pool, "the sweep '%s'", comparison->only_in_a.items[i]));
    for (size_t i = 0; i < comparison->sweep_count; i++) {
        const SweepComparison *pair = &comparison->sweeps[i];
        if (pair->lacking_count > 0)
            names_append(pool, &things,
                         pool_format(pool, "%s of '%s' (up to %s)",
                                     prose_counted(pool, pair->lacking_count, "size"), pair->a->sweep->name,
                                     phrase_place(pool, pair->a->sweep, pair->largest_lacking)));
    }
    return things.count > 0 ? pool_format(pool, "B lacks %s", prose_list(pool, &things)) : NULL;
}

static const char *both_costs(Pool *pool, const Comparison *comparison, const PointComparison *point) {
    return pool_format(pool, "%s at %s: %s against %s.", findings[point->total.change],
                       phrase_compared_place(pool, comparison, point), phrase_minimum(pool, point->b),
                       phrase_minimum(pool, point->a));
}

/* The first point that one side finished and the other, `side`, failed or was surely slower at. */
static const char *first_loss(Pool *pool, const Comparison *comparison, size_t side) {
    for (size_t i = 0; i < comparison->sweep_count; i++) {
        const SweepComparison *pair = &comparison->sweeps[i];
        for (size_t j = 0; j < pair->point_count; j++) {
            const PointComparison *point = &pair->points[j];
            const PointSummary *lost = side == 0 ? point->a : point->b;
            const PointSummary *kept = side == 0 ? point->b : point->a;
            if (!isnan(lost->min) || isnan(kept->min))
                continue;
            if (point->total.change == CHANGE_SLOWER || point->total.change == CHANGE_FASTER)
                return both_costs(pool, comparison, point);
            if (lost->verdict == VERDICT_FAILED)
                return pool_format(pool, "%s fails at %s, where %s takes %s.", phrase_side(side),
                                   phrase_compared_place(pool, comparison, point), phrase_side(1 - side),
                                   phrase_amount(pool, pair->a->sweep->metric, kept->min));
        }
    }
    return NULL;
}

static const char *finding_of(Pool *pool, const Comparison *comparison, const char *exception) {
    const SweepComparison *pair = comparison->sweeps;
    const char *ratio = comparison->sweep_count == 1 ? ratio_text(pool, pair->ratio) : NULL;
    const char *finding =
        comparison->can_tell ? findings[comparison->change] : "Cannot tell whether A and B differ";
    if (!ratio)
        return exception ? NULL : pool_format(pool, "%s.", finding);
    const char *quantity = pair->a->sweep->metric == METRIC_TIME ? "time" : "count";
    const PointComparison *point = pair->furthest;
    const char *place = point ? phrase_compared_place(pool, comparison, point) : NULL;
    if (point && pair->change != compare_change_of(pair->ratio))
        return pool_format(pool, "%s at %s, where B's %s over A's is %s.", finding, place, quantity,
                           ratio_text(pool, point->total.ratio));
    if (exception)
        return pool_format(pool, "%s B's %s over A's is %s.", exception, quantity, ratio);
    /* The mean over the sizes can hide most of a change that grows with n. */
    if (point && (point->total.ratio.value > pair->ratio.high || point->total.ratio.value < pair->ratio.low))
        return pool_format(pool, "%s, most at %s: B's %s over A's is %s there, and %s over all sizes.",
                           finding, place, quantity, ratio_text(pool, point->total.ratio),
                           phrase_decimal(pool, pair->ratio.value));
    return pool_format(pool, "%s: B's %s over A's is %s.", finding, quantity, ratio);
}

Phrase phrase_comparison_headline(Pool *pool, const Comparison *comparison) {
    if (compare_shared_points(comparison) == 0)
        return (Phrase){"A and B have no point in common, so no times are compared. Measure sweeps with the "
                        "same names at the same sizes.",
                        TONE_WARNING};
    const PointComparison *worst = comparison->worst;
    Names sentences = {0};
    names_append(pool, &sentences, first_loss(pool, comparison, SIDE_B));
    names_append(pool, &sentences, first_loss(pool, comparison, SIDE_A));
    const char *exception = sentences.count > 0 ? "Where both finish," : NULL;
    if (worst && worst->sweep->is_clock && worst->verdict == VERDICT_OVER) {
        names_append(pool, &sentences, both_costs(pool, comparison, worst));
        exception = "But";
    }
    names_append(pool, &sentences, finding_of(pool, comparison, exception));
    names_append(pool, &sentences, phrase_memory_change(pool, comparison));
    return (Phrase){names_join(pool, &sentences, " "),
                    comparison->can_tell ? phrase_change(comparison->change).tone : TONE_WARNING};
}

static const char *machine_name(Pool *pool, const Machine *machine) {
    return pool_format(pool, "%s%s%s", machine->cpu_model ? machine->cpu_model : "an unknown CPU",
                       machine->node ? " in " : "", machine->node ? machine->node : "");
}

static void add_pair_caveats(Pool *pool, Phrases *caveats, const SweepComparison *pair, Sampling sampling) {
    const char *name = phrase_pair(pool, pair);
    if (pair->differing_parameters.count > 0)
        phrases_add(pool, caveats, TONE_WARNING,
                    pool_format(pool,
                                "the axes differ in '%s': A and B have other values of %s, so the ratios "
                                "compare workloads as well as code. Give both the same parameters.",
                                name, prose_list(pool, &pair->differing_parameters)));
    if (pair->hashes_differ)
        phrases_add(pool, caveats, TONE_WARNING,
                    pool_format(pool,
                                "the state hashes differ in '%s', so A and B did not compute the same "
                                "result. Check that the change in behaviour is meant.",
                                name));
    if (sampling != SAMPLED_UNTIL_DECIDED && pair->point_count > 0 &&
        !compare_can_tell(pair->change, pair->ratio))
        phrases_add(pool, caveats, TONE_NOTE,
                    pool_format(pool,
                                "the samples of '%s' are too few or too noisy to show any but a large "
                                "change. Take more repetitions, or measure on a quieter machine.",
                                name));
}

/* The cost is each side's own, so the warning for both gives none. */
static void add_pair_axes(Pool *pool, Phrases *warnings, const SweepComparison *pair, AxisWording *wording) {
    const SweepSummary *const sweeps[] = {pair->a, pair->b};
    const char *shared[COUNT_OF(sweeps)];
    for (size_t side = 0; side < COUNT_OF(sweeps); side++) {
        SweepSummary costless = *sweeps[side];
        costless.axis.understates_by = NAN;
        shared[side] = wording(pool, pool_format(pool, "A and B: %s", costless.sweep->name), &costless);
    }
    if (text_equal(shared[0], shared[1])) {
        phrases_add(pool, warnings, TONE_WARNING, shared[0]);
        return;
    }
    for (size_t side = 0; side < COUNT_OF(sweeps); side++) {
        const char *label = pool_format(pool, "%s: %s", phrase_side(side), sweeps[side]->sweep->name);
        phrases_add(pool, warnings, TONE_WARNING, wording(pool, label, sweeps[side]));
    }
}

Phrases phrase_comparison_axes(Pool *pool, const Comparison *comparison, AxisWording *wording) {
    Phrases warnings = {0};
    for (size_t i = 0; i < comparison->sweep_count; i++)
        add_pair_axes(pool, &warnings, &comparison->sweeps[i], wording);
    return warnings;
}

static void add_side_caveats(Pool *pool, Phrases *caveats, size_t side, const Summary *summary) {
    const char *name = phrase_side(side);
    const Phrases notes = phrase_run_notes(pool, summary->run);
    for (size_t i = 0; i < notes.count; i++)
        phrases_add(pool, caveats, notes.items[i].tone,
                    pool_format(pool, "%s: %s", name, notes.items[i].text));
    if (summary->failed_points > 0)
        phrases_add(
            pool, caveats, TONE_WARNING,
            pool_format(pool, "%s: %s failed, and the ratios leave out what failed. Its own report says why.",
                        name, prose_counted(pool, summary->failed_points, "point")));
}

Phrases phrase_comparison_doubts(Pool *pool, const Comparison *comparison) {
    Phrases caveats = {0};
    if (comparison->machines_differ && !run_is_profiled(comparison->a->run))
        phrases_add(pool, &caveats, TONE_WARNING,
                    pool_format(pool,
                                "the machines differ (A: %s; B: %s), so the ratios compare machines as well "
                                "as code. Measure both on one.",
                                machine_name(pool, &comparison->a->run->provenance.machine),
                                machine_name(pool, &comparison->b->run->provenance.machine)));
    if (comparison->budgets_differ)
        phrases_add(pool, &caveats, TONE_WARNING,
                    "the budgets differ, so the ceilings cannot be compared. Give both the same budget.");
    for (size_t i = 0; i < comparison->sweep_count; i++)
        add_pair_caveats(pool, &caveats, &comparison->sweeps[i], comparison->sampling);
    add_side_caveats(pool, &caveats, SIDE_A, comparison->a);
    add_side_caveats(pool, &caveats, SIDE_B, comparison->b);
    const char *lacking = phrase_lacking(pool, comparison);
    if (lacking)
        phrases_add(pool, &caveats, TONE_WARNING,
                    pool_format(pool, "%s, so nothing is known of B there.", lacking));
    if (comparison->only_in_b.count > 0)
        phrases_add(pool, &caveats, TONE_NOTE,
                    pool_format(pool, "only in B, and so not compared: %s.",
                                prose_list(pool, &comparison->only_in_b)));
    if (comparison->gate && comparison->clock_count == 0 && run_is_profiled(comparison->a->run))
        phrases_add(
            pool, &caveats, TONE_NOTE,
            "these counts do not show time spent waiting. Compare two configs to have them timed too.");
    if (comparison->sampling == SAMPLED_UNTIL_DECIDED && !comparison->can_tell)
        phrases_add(pool, &caveats, TONE_NOTE,
                    "sampling stopped as soon as max_slowdown was decided, so other changes may not show.");
    if (comparison->sampling == SAMPLED_APART && !run_is_profiled(comparison->a->run))
        phrases_add(pool, &caveats, TONE_NOTE,
                    "A and B were measured at different times, so a change in the machine's load counts as "
                    "a difference. Compare two configs to have them measured in turns.");
    return caveats;
}

Phrases phrase_comparison_caveats(Pool *pool, const Comparison *comparison) {
    Phrases caveats = phrase_comparison_axes(pool, comparison, phrase_named_axis_warning);
    const Phrases doubts = phrase_comparison_doubts(pool, comparison);
    for (size_t i = 0; i < doubts.count; i++)
        phrases_add(pool, &caveats, doubts.items[i].tone, doubts.items[i].text);
    return caveats;
}

Phrases phrase_comparison_captions(Pool *pool, const Comparison *comparison) {
    Phrases captions = phrase_comparison_axes(pool, comparison, phrase_axis_caption);
    const Phrases doubts = phrase_comparison_doubts(pool, comparison);
    for (size_t i = 0; i < doubts.count; i++)
        if (doubts.items[i].tone == TONE_WARNING)
            phrases_add(pool, &captions, TONE_WARNING, phrase_cause(pool, doubts.items[i].text));
    return captions;
}
