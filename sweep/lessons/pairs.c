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

static void put_sweep_row(Pool *pool, const Run *run, const SweepSummary *sweep, Table *table) {
    table_begin_row(table);
    table_put_text(table, "sweep", sweep->sweep->name);
    table_put_phrase(table, "axis", phrase_axis_briefly(sweep));
    table_put_text(table, "exponent", phrase_exponent_briefly(pool, &sweep->fit));
    table_put_phrase(table, pool_format(pool, "at %s", units_count(run->plan.budget.at).text),
                     phrase_prediction_briefly(pool, sweep));
    table_put_phrase(table, "ceiling", phrase_ceiling_briefly(pool, sweep));
}

static void put_axis_row(Pool *pool, const Run *run, const SweepSummary *sweep, double n, Table *table) {
    const PointSummary *point = lesson_point_at(sweep, n);
    put_sweep_row(pool, run, sweep, table);
    table_put_number(table, "foragers in reach",
                     point ? phrase_number(pool, round(values_number(&point->point->probes, "in_reach")))
                           : NULL);
}

void lesson_find_wrong_axis(Pool *pool, const Subject *subject, Finding *finding) {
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

void lesson_find_cure(Pool *pool, const Subject *subject, Finding *finding) {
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
        put_sweep_row(pool, subject->run, sweeps[i], &finding->table);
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
void lesson_find_moved_mean(Pool *pool, const Subject *subject, Finding *finding) {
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
