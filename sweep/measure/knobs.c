#include "measure/knobs.h"

#include "analyse/claims/work.h"
#include "analyse/forecast.h"
#include "analyse/knobs.h"
#include "analyse/settled.h"
#include "analyse/thresholds.h"
#include "measure/rounds.h"
#include "model/kinds.h"
#include "plan/knobs.h"

enum {
    RANKING_SAMPLES = 2,
    CHEAP_SAMPLES = 8,
    DISTURBED_SAMPLES = 6,
    DOUBTFUL_SAMPLES = 16,
    MOST_SUSPECTS = 2
};

/* By the wall clock, of one run: a plug-in's is quick up to the first, and a command's up to the second. */
static const double quick_plugin_s = 0.12;
static const double quick_command_s = 1.5;

/* Until the cost is this many times that of the smallest size, the climb goes on to runs as much longer. */
static const double clear_of_start_up = 5;

/* A point whose runs are short gets as many as fit in this time. */
static const double cheap_s = 0.1;

/* One that leaves the answer in doubt gets as many as fit in this. */
static const double doubtful_s = 8;

/* A move that takes this many times the centre's time has gone the dear way, and is cut short. */
static const double too_dear = 6;

static double quick_s(const Session *session) {
    return session->target->warms_itself_up ? quick_plugin_s : quick_command_s;
}

static bool is_slow(const Slots *slots, const Slot *slot) {
    const Sweep *climb = slot->sweep;
    const double grown = forecast_power(climb, slot_point(slot)->n).top.cost /
                         forecast_power(climb, nextafter(climb->points->n, INFINITY)).top.cost;
    const double allowed_s = quick_s(slot->session) * (grown < clear_of_start_up ? clear_of_start_up : 1);
    return slot->session->run->plan.skips_sizes && slots_expected_cost_s(slots, slot) > allowed_s;
}

/* One run of each size in turn, until one fails after another has run, or the next would be slow. */
static Turn climb_turn(const Policy *policy, const Slot *slot) {
    const Slots *slots = policy->context;
    const Point *point = slot_point(slot);
    if (point_attempts(point) > 0 || slot->index == 0)
        return turn_of(point_attempts(point) == 0);
    const bool is_first_to_run =
        point[-1].failed_count > 0 && slot->index < FEWEST_TELLING && !point_has_cost(slot->sweep->points);
    return turn_of(is_first_to_run || (point_has_cost(point - 1) && !is_slow(slots, slot)));
}

static bool choose_centre(Session *session, Error *error) {
    Run *run = session->run;
    Slots slots = {0};
    slots_add_sweep(&slots, session, run->results.sweeps);
    if (!loop_run(&(Policy){climb_turn, .context = &slots}, &slots, error))
        return false;
    for (size_t i = 0; i < slots.count; i++)
        if (point_has_cost(slot_point(&slots.items[i])))
            run->plan.centre_n = slot_point(&slots.items[i])->n;
    if (knobs_centre(run))
        knobs_plan_around(session->pool, session->job, run, knobs_centre(run));
    return store_save(session->store, run, error);
}

/* Only the first point to run in a sweep gives an exponent. */
static bool gives_exponent(const Slot *slot) {
    for (size_t i = 0; i < slot->index; i++)
        if (point_has_cost(&slot->sweep->points[i]))
            return false;
    return !sweep_is_knob(slot->sweep) || !point_value(slot_point(slot), slot->sweep->axis.name).word;
}

static size_t samples_needed(const Slot *slot) {
    const Plan *plan = &slot->session->run->plan;
    const Point *point = slot_point(slot);
    if (!isnan(plan->set_repetitions))
        return plan->repetitions;
    if (work_is_unsure(slot->sweep, point))
        return RAREST_KIND + 1;
    if (slot->sweep != slot->session->run->results.sweeps && !gives_exponent(slot))
        return RANKING_SAMPLES;
    const size_t usual = (size_t)fmin(CHEAP_SAMPLES, fmax(FEWEST_TELLING, cheap_s / slot->cost_s));
    const size_t needed = usual > DISTURBED_SAMPLES || point_is_settled(point) ? usual : DISTURBED_SAMPLES;
    return needed > slot->least_samples ? needed : slot->least_samples;
}

static size_t samples_left(const Slot *slot) {
    const Point *point = slot_point(slot);
    return point->total.count == 0 && point->cut_count > 0 ? 0
                                                           : rounds_samples_left(slot, samples_needed(slot));
}

/* Every slope starts from the centre, which is the first slot, so it runs in every round. */
static Turn move_turn(const Policy *policy, const Slot *slot) {
    const Slots *slots = policy->context;
    const Session *session = slot->session;
    Turn turn = turn_of(samples_left(slot));
    const bool follows_others = slot == slots->items && isnan(session->run->plan.set_repetitions) &&
                                session_can_sample(session, slot->sweep, slot_point(slot));
    for (size_t i = 1; follows_others && turn.runs_left == 0 && i < slots->count; i++)
        turn.runs_left = samples_left(&slots->items[i]) > 0;
    if (slot != slots->items && slot_point(slot)->total.count == 0)
        turn.attempt.cut_after_s =
            fmax(too_dear * point_cost(slot_point(slots->items), THE_WHOLE).value,
                 session->run->plan.is_per_tick ? cheap_s / too_dear : quick_command_s);
    /* Another word may be a thousand times dearer, and a plug-in is cut only between ticks. */
    if (sweep_is_knob(slot->sweep) && point_value(slot_point(slot), slot->sweep->axis.name).word &&
        slot_point(slot)->total.count == 0)
        turn.attempt.time_limit_s = too_dear * fmax(slots->items->cost_s, quick_s(session) / 2);
    if (!point_has_cost(slot_point(slots->items)))
        return turn_of(0);
    return rounds_warm_up_if_asked(slot, turn);
}

static double factor_of(const Sweep *sweep, const Point *point, const Point *centre) {
    return point->n > fabs(point_value(centre, sweep->axis.name).number) ? 2 : 0.5;
}

/* A knob whose first value was rejected, or far dearer, goes the other way. */
static void turn_back(Session *session, const KnobList *list, const Point *centre) {
    Run *run = session->run;
    FOR_EACH (const Knob, knob, list->items, list->count)
        if (knob->rejected && knob->sweep->point_count == 1)
            knobs_plan_move(session->pool, session->job,
                            &run->results.sweeps[knob->sweep - run->results.sweeps], centre,
                            1 / factor_of(knob->sweep, knob->rejected, centre));
}

static bool is_ranked(const Run *run) {
    const size_t enough = run->plan.set_repetitions == 1 ? 1 : RANKING_SAMPLES;
    FOR_EACH (const Sweep, sweep, run->results.sweeps, run->results.sweep_count) {
        const Point *last =
            sweep_is_knob(sweep) && sweep->point_count > 0 ? &sweep->points[sweep->point_count - 1] : NULL;
        if (last && (point_attempts(last) == 0 || (point_has_cost(last) && point_attempts(last) < enough)) &&
            !point_is_out_of_reach(sweep, last))
            return false;
    }
    return true;
}

/* A third value tells a knob's own growth from start-up, which its ceiling needs. */
static void follow_up(Session *session, Pool *scratch, const Knobs *knobs) {
    Run *run = session->run;
    Names suspects = {0};
    FOR_EACH (const Knob, knob, knobs->workload.items, knobs->workload.count) {
        if (!knob_may_hurt(knob))
            continue;
        if (!knob->value.follows_n && suspects.count < MOST_SUSPECTS)
            names_append(scratch, &suspects, knob->value.name);
        Sweep *sweep = &run->results.sweeps[knob->sweep - run->results.sweeps];
        const double factor = factor_of(sweep, knob->moved, knobs->centre);
        if (run_has_budget(run) && sweep->point_count == 1U + (knob->rejected != NULL) &&
            !knobs_plan_move(session->pool, session->job, sweep, knobs->centre, factor * factor) &&
            !knob->rejected)
            knobs_plan_move(session->pool, session->job, sweep, knobs->centre, 1 / factor);
    }
    knobs_plan_paths(session->pool, session->job, run, knobs->centre, &suspects);
}

/* Sweeps move in memory when one is added, so the slots are made anew, with what is known of each. */
static void renew_slots(Session *session, Slots *slots, const Sweep *old_sweeps) {
    Results *results = &session->run->results;
    Slots renewed = {0};
    slots_add(session->pool, &renewed, session, results->sweeps, knobs_centre(session->run));
    for (size_t i = 1; i < results->sweep_count; i++)
        slots_add_sweep(&renewed, session, &results->sweeps[i]);
    FOR_EACH (const Slot, old, slots->items, slots->count) {
        FOR_EACH (Slot, slot, renewed.items, renewed.count) {
            if (slot->sweep - results->sweeps == old->sweep - old_sweeps && slot->index == old->index) {
                slot->runs = old->runs;
                slot->cost_s = old->cost_s;
            }
        }
    }
    *slots = renewed;
}

/* More samples go to the knobs that may be the steepest, and to slight effects, which noise can mimic. */
static void mark_doubtful(const KnobList *list, Slots *slots) {
    FOR_EACH (const Knob, knob, list->items, list->count) {
        const Knob *other = knob == list->items && list->count > 1 ? knob + 1 : list->items;
        const bool is_contested = other != knob && knobs_may_be_level(knob, other);
        const bool is_slight = knob->effect != KNOB_DEAD && fabs(knob->time.value) < MORE_THAN_LOG;
        const double most = is_contested ? DOUBTFUL_SAMPLES : is_slight ? CHEAP_SAMPLES : 0;
        FOR_EACH (Slot, slot, slots->items, slots->count)
            if (slot_point(slot) == knob->moved)
                slot->least_samples = (size_t)fmin(most, fmax(DISTURBED_SAMPLES, doubtful_s / slot->cost_s));
    }
}

static size_t count_planned(const Run *run) {
    size_t count = run->results.sweep_count;
    for (size_t i = 0; i < run->results.sweep_count; i++)
        count += run->results.sweeps[i].point_count;
    return count;
}

static bool plan_round(const Policy *policy, Slots *slots, Error *error) {
    (void)policy;
    Session *session = slots->items->session;
    Run *run = session->run;
    const Sweep *old_sweeps = run->results.sweeps;
    const size_t planned = count_planned(run);
    Pool scratch = {0};
    const Knobs knobs = knobs_rank(&scratch, run);
    mark_doubtful(&knobs.workload, slots);
    if (knobs.centre && !sweep_is_path(run, &run->results.sweeps[run->results.sweep_count - 1])) {
        turn_back(session, &knobs.workload, knobs.centre);
        turn_back(session, &knobs.settings, knobs.centre);
        if (planned == count_planned(run) && is_ranked(run))
            follow_up(session, &scratch, &knobs);
    }
    pool_free(&scratch);
    if (planned == count_planned(run))
        return true;
    renew_slots(session, slots, old_sweeps);
    return store_save(session->store, run, error);
}

bool knobs_measure(Session *session, Error *error) {
    if (!knobs_centre(session->run) && !choose_centre(session, error))
        return false;
    if (!knobs_centre(session->run) || session->run->results.is_complete)
        return true;
    Slots slots = {0};
    renew_slots(session, &slots, NULL);
    return loop_run(&(Policy){move_turn, plan_round, .context = &slots}, &slots, error);
}
