#include "measure/extend.h"

#include "analyse/forecast.h"
#include "analyse/thresholds.h"
#include "measure/collapse.h"
#include "measure/ladder.h"
#include "measure/rounds.h"
#include "plan/plan.h"

#include <math.h>

/* A size that is far over budget is skipped only if it would take this long to run. */
static const double slow_s = 3;

/* The n at which to measure budget.at; NaN unless that is in the range as it was given. */
static double n_for_at(const Run *run, const SweepPath *sweep_path) {
    const Scales *scales = &sweep_path->scales;
    const double at = run->plan.budget.at;
    const bool is_in_range = !scales_is_open(sweep_path->config->n.text) &&
                             at >= path_actual_n(&sweep_path->path, scales->items[0]) &&
                             at <= path_actual_n(&sweep_path->path, scales->items[scales->count - 1]);
    return is_in_range ? plan_n_reaching(&sweep_path->path, at) : NAN;
}

static bool has_sizes_and_budget(const Run *run, const Sweep *sweep) {
    return sweep->kind == SWEEP_CURVE && sweep->axis.kind == AXIS_OF_SIZE && sweep->metric == METRIC_TIME &&
           run_has_budget(run);
}

bool extend_may_skip(const Slot *slot) {
    const Run *run = slot->session->run;
    if (!run->plan.skips_sizes || isnan(run_budget_s(run)) || !has_sizes_and_budget(run, slot->sweep) ||
        slot->index == 0)
        return false;
    const SweepPath *sweep_path = plan_path_of(slot->session->job, slot->sweep);
    const double at = n_for_at(run, sweep_path);
    return isnan(at) || slot_point(slot)->n != path_actual_n(&sweep_path->path, at);
}

bool extend_skips(const Slots *slots, const Slot *slot) {
    const Point *point = slot_point(slot);
    if (slot->runs > 0 || point_attempts(point) > 0 || !extend_may_skip(slot))
        return false;
    const LocalPower power = forecast_power(slot->sweep, point->n);
    if (isnan(power.exponent) || !(slots_expected_cost_s(slots, slot) >= slow_s) ||
        local_power_cost(power, point->n) < FAR_OVER_BUDGETS * run_budget_s(slot->session->run))
        return false;
    /* The crossing must be measured, by this size if there can be no smaller. */
    const Ladder ladder = ladder_of_budget(slot->session, slot->sweep, CLEARLY_MORE);
    return ladder_bracket(&ladder).over ||
           (scales_is_range(plan_path_of(slot->session->job, slot->sweep)->config->n.text) &&
            ladder_next_n(&ladder) < point->nominal_n);
}

/* NaN if the sweep needs no other. A list holds the only sizes that the target is known to take. */
static double next_n(const Session *session, const Sweep *sweep, const Slots *slots) {
    const SweepPath *own = plan_path_of(session->job, sweep);
    bool is_free = scales_is_open(own->config->n.text);
    FOR_EACH (const Slot, slot, slots->items, slots->count) {
        const Point *point = slot_point(slot);
        if (slot->sweep != sweep)
            continue;
        if (extend_skips(slots, slot))
            is_free = true;
        else if (point_attempts(point) == 0 || point->failed_count > 0 || point->timed_out)
            return NAN;
    }
    if (!scales_is_range(own->config->n.text))
        return NAN;
    const Ladder ladder = ladder_of_budget(session, sweep, CLEARLY_MORE);
    const Bracket bracket = ladder_bracket(&ladder);
    if (is_free && !bracket.over)
        return ladder_next_n(&ladder);
    const double at = n_for_at(session->run, own);
    if (session->run->plan.settles && !isnan(at) && !sweep_has_size(sweep, path_actual_n(&own->path, at)))
        return at;
    if (!is_free || (double)bracket.tried >= own->config->points.number)
        return NAN;
    /* A point close to the budget fixes the crossing, so a curve need not enclose it. */
    const bool is_fixed =
        bracket.nearer && fabs(log(ladder.load(session->run, bracket.nearer))) < log(SIZES_APART);
    const double nearer = is_fixed ? NAN : ladder_next_n(&ladder);
    return isnan(nearer) ? ladder_gap_n(&ladder, false) : nearer;
}

bool extend_sweep(Session *session, Sweep *sweep, Slots *slots, Error *error) {
    if (!has_sizes_and_budget(session->run, sweep))
        return true;
    if (!collapse_check(session, sweep, error))
        return false;
    const double n = next_n(session, sweep, slots);
    const size_t count = sweep->point_count;
    Point *point = isnan(n) ? NULL
                            : plan_point(session->pool, session->job, plan_path_followed(session->job, sweep),
                                         sweep, n, &(Error){0});
    if (sweep->point_count == count)
        return true;
    slots_add(session->pool, slots, session, sweep, point);
    return store_save(session->store, session->run, error);
}
