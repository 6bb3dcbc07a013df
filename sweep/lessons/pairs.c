/* The lessons that set two sweeps side by side over the same scales. */
#include "lessons/lesson.h"

#include <math.h>

/* What a run must show before a lesson claims its effect. */
static const double least_understatement = 2;
static const double least_exponent_gap = 0.3;
static const double least_ceiling_gain = 1.5;
static const double least_mean_rise = 0.25;
static const double most_minimum_shift = 0.15;
static const double most_shift_per_rise = 0.25;

static void put_axis_row(Pool *pool, const Run *run, const SweepSummary *sweep, double n, Table *table) {
    const PointSummary *point = lesson_point_at(sweep, n);
    lesson_put_sweep_row(pool, run, sweep, table);
    table_put_number(table, "foragers in reach",
                     point ? phrase_number(pool, round(values_number(&point->point->probes, "in_reach")))
                           : NULL);
}

static void find_wrong_axis(Pool *pool, const Subject *subject, Finding *finding) {
    const SweepSummary *stray = subject->first;
    const SweepSummary *honest = subject->second;
    const AxisCheck *axis = &stray->axis;
    if (axis->status != AXIS_DIFFERS || !(axis->understates_by > 0)) {
        finding->evidence = "No cost was found for leaving production's path.";
        return;
    }
    const Label n = units_count(axis->compared_n);
    finding->clue = pool_format(
        pool, "At n = %s, '%s' takes %s a tick, with a budget of %s. Its exponent is %s.", n.text,
        stray->sweep->name, phrase_time(pool, axis->here_s), units_time(run_budget_s(subject->run)).text,
        phrase_decimal(pool, stray->fit.exponent.value));
    finding->evidence = pool_format(
        pool, "At n = %s production takes %s, %s than the sweep. Its exponent is %s, and the sweep's is %s.",
        n.text, phrase_time(pool, axis->production_s), lesson_times_more(pool, axis->understates_by),
        phrase_decimal(pool, honest->fit.exponent.value), phrase_decimal(pool, stray->fit.exponent.value));
    finding->shows_effect = axis->understates_by >= least_understatement &&
                            honest->fit.exponent.value - stray->fit.exponent.value >= least_exponent_gap;
    put_axis_row(pool, subject->run, stray, axis->compared_n, &finding->table);
    put_axis_row(pool, subject->run, honest, axis->compared_n, &finding->table);
}

static const char *binding_share(Pool *pool, const SweepSummary *sweep) {
    const SystemSummary *system = sweep->binding_system;
    return system ? pool_format(pool, "%s, %s", system->name, phrase_share(pool, system->share)) : "unknown";
}

/* Of the points at which both sweeps have a hash of the final state. */
typedef struct {
    size_t same;
    size_t different;
} Hashes;

static Hashes compare_hashes(const Subject *subject) {
    Hashes hashes = {0};
    for (size_t i = 0; i < subject->first->point_count; i++) {
        const Point *before = subject->first->points[i].point;
        const PointSummary *after = lesson_point_at(subject->second, before->n);
        if (before->hash && after && after->point->hash)
            ++*(text_equal(before->hash, after->point->hash) ? &hashes.same : &hashes.different);
    }
    return hashes;
}

static const char *ceiling_move(Pool *pool, const Subject *subject, double gain) {
    if (!(isfinite(gain) && gain > 0))
        return pool_format(pool, "The ceiling was %s. It is now %s.",
                           phrase_ceiling(pool, subject->run, subject->first).text,
                           phrase_ceiling(pool, subject->run, subject->second).text);
    return pool_format(pool, "The ceiling moves from n = %s to %s, %s.",
                       phrase_ceiling_briefly(pool, subject->first).text,
                       phrase_ceiling_briefly(pool, subject->second).text, lesson_times_more(pool, gain));
}

static void find_cure(Pool *pool, const Subject *subject, Finding *finding) {
    const SweepSummary *const sweeps[] = {subject->first, subject->second};
    const char *ceiling = phrase_ceiling(pool, subject->run, sweeps[0]).text;
    if (!ceiling) {
        finding->evidence = "Without a budget there is no ceiling.";
        return;
    }
    const double gain = sweeps[1]->ceiling.n.value / sweeps[0]->ceiling.n.value;
    const Hashes hashes = compare_hashes(subject);
    finding->clue =
        pool_format(pool, "Against %s, the ceiling of '%s' is %s. The binding system is %s of the tick.",
                    phrase_time(pool, run_budget_s(subject->run)), sweeps[0]->sweep->name, ceiling,
                    binding_share(pool, sweeps[0]));
    finding->evidence =
        pool_format(pool, "%s Both searches end in the same state at %zu of the %zu scales that they share.",
                    ceiling_move(pool, subject, gain), hashes.same, hashes.same + hashes.different);
    finding->shows_effect = gain >= least_ceiling_gain && hashes.same > 0 && hashes.different == 0;
    for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
        lesson_put_sweep_row(pool, subject->run, sweeps[i], &finding->table);
        table_put_text(&finding->table, "binding system", binding_share(pool, sweeps[i]));
    }
}

static const char *change(Pool *pool, double ratio) {
    return pool_format(pool, "%+.0f%%", round(100 * (ratio - 1)) + 0.0); /* the sum has no negative zero */
}

static void put_load_row(Pool *pool, const PointSummary *quiet, const PointSummary *loaded, Table *table) {
    table_begin_row(table);
    table_put_number(table, "n", phrase_number(pool, quiet->point->n));
    table_put_number(table, "quiet mean", phrase_time(pool, quiet->mean));
    table_put_number(table, "loaded mean", phrase_time(pool, loaded->mean));
    table_put_number(table, "change", change(pool, loaded->mean / quiet->mean));
    table_put_number(table, "quiet min", phrase_time(pool, quiet->min));
    table_put_number(table, "loaded min", phrase_time(pool, loaded->min));
    table_put_number(table, "change", change(pool, loaded->min / quiet->min));
}

/* The means are judged together, but the minima by the worst of them. */
static void find_moved_mean(Pool *pool, const Subject *subject, Finding *finding) {
    Trace *means = lesson_add_guide(pool, finding, "the mean under load");
    double log_rises = 0;
    double worst_shift = 0;
    for (size_t i = 0; i < subject->first->point_count; i++) {
        const PointSummary *quiet = &subject->first->points[i];
        const PointSummary *loaded = lesson_point_at(subject->second, quiet->point->n);
        if (!loaded || !(quiet->min > 0))
            continue;
        log_rises += log(loaded->mean / quiet->mean);
        worst_shift = fmax(worst_shift, fabs(loaded->min / quiet->min - 1));
        trace_add_dot(pool, means, (Dot){.x = loaded->point->n, .y = loaded->mean});
        put_load_row(pool, quiet, loaded, &finding->table);
    }
    if (finding->table.row_count == 0)
        return;
    const double rise = expm1(log_rises / (double)finding->table.row_count);
    const PointSummary *top = lesson_top_point(subject->first);
    finding->clue = pool_format(pool, "In peace, a tick at n = %s has a mean of %s and a minimum of %s.",
                                units_count(top->point->n).text, phrase_time(pool, top->mean),
                                phrase_time(pool, top->min));
    finding->evidence = pool_format(
        pool, "Under load the means %s by %s on average. The minimum that moved most moved by %s.",
        rise < 0 ? "fell" : "rose", phrase_share(pool, fabs(rise)), phrase_share(pool, worst_shift));
    finding->shows_effect =
        rise >= least_mean_rise && worst_shift <= fmin(most_minimum_shift, most_shift_per_rise * rise);
}

const Lesson lesson_wrong_axis = {
    .name = "wrong-axis",
    .title = "Growing only the targets",
    .story = "Each tick, every target looks for its nearest forager. In production both populations grow "
             "with n. To keep things simple, our sweep holds the foragers and grows only the targets.",
    .question = "What does production take at the same n: about the same, twice as long, or far longer?",
    .moral = "With foragers held, each target has as few neighbours as ever, so the costly term never "
             "grows. Sweep along the axis that production grows on.",
    .expected = "production should be at least twice as slow as the sweep, and clearly steeper",
    .exercise =
        "In the first sweep, hold targets at 6000 and let the foragers grow. Is that sweep any more honest?",
    .solution = "No. The cost is targets times foragers in reach, so holding either one removes a power of "
                "n. The exponent is 1 or less again.",
    .sweeps = {"targets-only", "as-in-production"},
    .find = find_wrong_axis,
};

const Lesson lesson_constant_density = {
    .name = "constant-density",
    .title = "A world that grows with its population",
    .story = "Our sweep grows foragers and targets just as production does. As many benchmarks do, it also "
             "grows the world to keep the density constant. Production has one map of a fixed size.",
    .question = "The populations are the same. What does production take at the same n?",
    .moral = "The cost follows the density, which the sweep held and production does not. What stays "
             "fixed is as much a part of the axis as what grows.",
    .expected = "production should be at least twice as slow as the sweep, and clearly steeper",
    .exercise =
        "Set world = 50 * (n / 10k)^0.25 in the first sweep. Work out the exponent before you run it.",
    .solution = "The area grows as n^0.5, and so does the density. The search costs n times the density, so "
                "its exponent tends to 1.5. The linear systems keep the whole tick's somewhat lower.",
    .sweeps = {"growing-world", "as-in-production"},
    .find = find_wrong_axis,
};

const Lesson lesson_mean_vs_min = {
    .name = "mean-vs-min",
    .title = "The mean and the minimum on a busy machine",
    .story = "We measure the same points twice: first in peace, and then while other processes take the "
             "target's CPU in bursts. The work is the same in every sample.",
    .question = "Under the bursts, which will have moved: the mean, the minimum, both or neither?",
    .moral = "The two curves of minima lie on each other. Interference only adds time, so the minimum "
             "estimates the cost. The distance from it to the "
             "mean says how busy the machine was. That holds only for identical work: across random seeds "
             "the minimum is merely the luckiest, as lucky-seed shows.",
    .expected = "the means should rise by a quarter or more while the minima stay close. Other work on "
                "this machine, or a changing clock speed, can hide that",
    .exercise = "simsweep run makes no load, so make your own, as the config describes. How few repetitions "
                "still find the minimum? What if the load never rests?",
    .solution = "The minimum needs one undisturbed sample at each point. If a share p of samples is "
                "disturbed, r independent ones all miss with probability p^r. Under load that never rests no "
                "sample may be clean, and the report warns of it.",
    .sweeps = {"quiet", "loaded"},
    .loads_second_sweep = true,
    .find = find_moved_mean,
};

const Lesson lesson_the_cure = {
    .name = "the-cure",
    .title = "Fixing the binding system",
    .story = "The binned search has cells of a fixed size, which fill up as the world does. The adaptive "
             "search shrinks its cells instead. Nothing else changes.",
    .question = "Only that one system is changed. How far does the ceiling move?",
    .moral = "The sweep named the system to fix, and the same sweep shows what the fix is worth. Then look "
             "at what binds next.",
    .expected = "the ceiling should move out by half or more, with the same final state",
    .exercise = "Set the budget to 240Hz. Does the cure move the ceiling by the same factor?",
    .solution = "By a smaller one. A quarter of the budget halves the ceiling of a quadratic, but quarters "
                "that of a linear cost. The cure is worth less where the world is less crowded.",
    .sweeps = {"binned", "adaptive"},
    .find = find_cure,
};
