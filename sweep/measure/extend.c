#include "measure/extend.h"

#include "analyse/forecast.h"
#include "base/units.h"
#include "plan/plan.h"

#include <math.h>

/* A size is skipped if it would cost this many budgets, and take this long to run. */
static const double far_over_budgets = 10;
static const double slow_s = 3;

/* Where the curve is to end if it has not yet crossed the budget. */
static const double past_budget = 1.5;
static const double least_step = 1.2;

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
           !isnan(run_budget_s(run));
}

bool extend_may_skip(const Slot *slot) {
    const Run *run = slot->session->run;
    if (!run->plan.skips_sizes || !has_sizes_and_budget(run, slot->sweep) || slot->index == 0)
        return false;
    const SweepPath *sweep_path = plan_path_of(slot->session->job, slot->sweep);
    const double at = n_for_at(run, sweep_path);
    return isnan(at) || slot_point(slot)->n != path_actual_n(&sweep_path->path, at);
}

/* The n that should take the curve a little past the budget. */
static double n_past_budget(const Path *path, LocalPower power, double budget_s) {
    /* Start-up can hide a steep curve, so no step may take even a cubic far over. */
    const double step = fmin(SCALES_OPEN_STEP, cbrt(far_over_budgets / 2 * budget_s / power.top.cost));
    const double size = fmin(step * power.top.n, local_power_size(power, past_budget * budget_s));
    return plan_n_reaching(path, ceil(fmax(size, least_step * power.top.n)));
}

bool extend_skips(const Slots *slots, const Slot *slot) {
    const Point *point = slot_point(slot);
    if (slot->runs > 0 || point_attempts(point) > 0 || !extend_may_skip(slot))
        return false;
    const double budget_s = run_budget_s(slot->session->run);
    const LocalPower power = forecast_power(slot->sweep, point->n);
    if (isnan(power.exponent) || local_power_cost(power, point->n) < far_over_budgets * budget_s ||
        !(slots_expected_cost_s(slots, slot) >= slow_s))
        return false;
    /* The crossing must be measured, by this size if there can be no smaller. */
    const SweepPath *sweep_path = plan_path_of(slot->session->job, slot->sweep);
    return power.top.cost > budget_s ||
           (scales_is_range(sweep_path->config->n.text) &&
            path_actual_n(&sweep_path->path, n_past_budget(&sweep_path->path, power, budget_s)) < point->n);
}

typedef struct {
    size_t tried;
    double first_skipped_n; /* infinite if none is */
    bool is_pending;        /* a point is still to be tried, and may change the answer */
    bool has_failure;
} Progress;

static Progress progress_of(const Slots *slots, const Sweep *sweep) {
    Progress progress = {.first_skipped_n = INFINITY};
    for (const Slot *slot = slots->items; slot < slots->items + slots->count; slot++) {
        const Point *point = slot_point(slot);
        if (slot->sweep != sweep || point_is_out_of_reach(sweep, point))
            continue;
        if (extend_skips(slots, slot))
            progress.first_skipped_n = fmin(progress.first_skipped_n, point->n);
        else if (point_attempts(point) == 0)
            progress.is_pending = true;
        else
            progress.tried++;
        progress.has_failure |= point->failed_count > 0 || point->timed_out;
    }
    return progress;
}

static bool is_new(const Sweep *sweep, const Path *path, double n) {
    return n <= LARGEST_SCALE && !sweep_has_size(sweep, path_actual_n(path, n));
}

/* NaN if the sweep needs no other. A list holds the only sizes that the target is known to take. */
static double next_n(const Session *session, const Sweep *sweep, const Slots *slots) {
    const SweepPath *sweep_path = plan_path_of(session->job, sweep);
    const Scales *scales = &sweep_path->scales;
    const Path *path = &sweep_path->path;
    const Progress progress = progress_of(slots, sweep);
    if (progress.is_pending || progress.has_failure)
        return NAN;
    const double at = n_for_at(session->run, sweep_path);
    if (!scales_is_open(sweep_path->config->n.text) && isinf(progress.first_skipped_n))
        return session->run->plan.settles && scales_is_range(sweep_path->config->n.text) ? at : NAN;
    const double budget_s = run_budget_s(session->run);
    const LocalPower power = forecast_power(sweep, progress.first_skipped_n);
    if (power.top.cost <= budget_s)
        return fmin(n_past_budget(path, power, budget_s), scales->items[scales->count - 1]);
    if (is_new(sweep, path, at))
        return at;
    const double size = round(forecast_telling_size(sweep, budget_s));
    const bool has_room = scales_is_range(sweep_path->config->n.text) &&
                          (double)progress.tried < sweep_path->config->points.number;
    return has_room && !isnan(size) ? plan_n_reaching(path, size) : NAN;
}

bool extend_sweep(Session *session, Sweep *sweep, Slots *slots, Error *error) {
    if (!has_sizes_and_budget(session->run, sweep))
        return true;
    const Path *path = &plan_path_of(session->job, sweep)->path;
    const double n = next_n(session, sweep, slots);
    Point *point =
        is_new(sweep, path, n) ? plan_point(session->pool, session->job, path, sweep, n, &(Error){0}) : NULL;
    if (!point)
        return true;
    slots_add(session->pool, slots, session, sweep, point);
    return store_save(session->store, session->run, error);
}
