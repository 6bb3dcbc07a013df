/* Two runs side by side. */
#include "report/phrases.h"

#include "report/prose.h"

#include <math.h>

Phrase phrase_change(Change change) {
    static const Phrase changes[] = {[CHANGE_NOT_SHOWN] = {"no change shown", TONE_PLAIN},
                                     [CHANGE_SLOWER] = {"slower", TONE_BAD},
                                     [CHANGE_FASTER] = {"faster", TONE_GOOD},
                                     [CHANGE_MIXED] = {"mixed", TONE_BAD}};
    return changes[change];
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

Phrase phrase_comparison_headline(Pool *pool, const Comparison *comparison) {
    static const char *const findings[] = {[CHANGE_NOT_SHOWN] = "No difference between A and B is shown",
                                           [CHANGE_SLOWER] = "B is slower than A",
                                           [CHANGE_FASTER] = "B is faster than A",
                                           [CHANGE_MIXED] =
                                               "B is slower than A in places, and faster in others"};
    size_t shared_points = 0;
    for (size_t i = 0; i < comparison->sweep_count; i++)
        shared_points += comparison->sweeps[i].point_count;
    if (shared_points == 0)
        return (Phrase){"A and B have no point in common, so no times are compared. Measure sweeps with the "
                        "same names at the same sizes.",
                        TONE_WARNING};
    const char *ratio = comparison->sweep_count == 1 ? phrase_ratio(pool, comparison->sweeps->ratio) : NULL;
    return (Phrase){pool_format(pool, "%s%s%s.", findings[comparison->change],
                                ratio ? ": B's time over A's is " : "", ratio ? ratio : ""),
                    phrase_change(comparison->change).tone};
}

static const char *machine_name(Pool *pool, const Machine *machine) {
    return pool_format(pool, "%s%s%s", machine->cpu_model ? machine->cpu_model : "an unknown CPU",
                       machine->node ? " in " : "", machine->node ? machine->node : "");
}

static void add_pair_caveats(Pool *pool, Phrases *caveats, const SweepComparison *pair) {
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
    if (pair->point_count > 0 && pair->change == CHANGE_NOT_SHOWN &&
        !(pair->ratio.high < 1.5 * pair->ratio.low))
        phrases_add(pool, caveats, TONE_NOTE,
                    pool_format(pool,
                                "the samples of '%s' are too few or too noisy to show any but a large "
                                "change. Take more repetitions, or measure on a quieter machine.",
                                name));
    const SweepSummary *const sweeps[] = {pair->a, pair->b};
    for (size_t side = 0; side < COUNT_OF(sweeps); side++) {
        const char *label = pool_format(pool, "%s: %s", phrase_side(side), sweeps[side]->sweep->name);
        phrases_add(pool, caveats, TONE_WARNING, phrase_named_axis_warning(pool, label, sweeps[side]));
    }
}

static void add_side_caveats(Pool *pool, Phrases *caveats, size_t side, const Summary *summary,
                             const Names *unpaired) {
    const char *name = phrase_side(side);
    const Phrases notes = phrase_run_notes(pool, summary->run);
    for (size_t i = 0; i < notes.count; i++)
        phrases_add(pool, caveats, notes.items[i].tone,
                    pool_format(pool, "%s: %s", name, notes.items[i].text));
    if (summary->failed_points > 0)
        phrases_add(pool, caveats, TONE_WARNING,
                    pool_format(pool, "%s: %s failed and could not be compared. Its own report says why.",
                                name, prose_counted(pool, summary->failed_points, "point")));
    if (unpaired->count > 0)
        phrases_add(
            pool, caveats, TONE_NOTE,
            pool_format(pool, "only in %s, and so not compared: %s.", name, prose_list(pool, unpaired)));
}

Phrases phrase_comparison_caveats(Pool *pool, const Comparison *comparison) {
    Phrases caveats = {0};
    if (comparison->machines_differ)
        phrases_add(pool, &caveats, TONE_WARNING,
                    pool_format(pool,
                                "the machines differ (A: %s; B: %s), so the ratios compare machines as well "
                                "as code. Measure both on one.",
                                machine_name(pool, &comparison->a->run->machine),
                                machine_name(pool, &comparison->b->run->machine)));
    if (comparison->budgets_differ)
        phrases_add(pool, &caveats, TONE_WARNING,
                    "the budgets differ, so the ceilings cannot be compared. Give both the same budget.");
    for (size_t i = 0; i < comparison->sweep_count; i++)
        add_pair_caveats(pool, &caveats, &comparison->sweeps[i]);
    add_side_caveats(pool, &caveats, 0, comparison->a, &comparison->only_in_a);
    add_side_caveats(pool, &caveats, 1, comparison->b, &comparison->only_in_b);
    if (!comparison->is_interleaved)
        phrases_add(pool, &caveats, TONE_NOTE,
                    "A and B were measured at different times, so a change in the machine's load counts as "
                    "a difference. Compare two configs to have them measured in turns.");
    return caveats;
}
