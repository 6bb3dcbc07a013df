#include "measure/rounds.h"

#include "analyse/seeds.h"

size_t rounds_samples_left(const Slot *slot, size_t repetitions) {
    const size_t attempts = point_repetitions(slot_point(slot));
    const bool is_open =
        attempts < repetitions && session_can_sample(slot->session, slot->sweep, slot_point(slot));
    if (!is_open)
        return 0;
    const Point *point = slot_point(slot);
    const size_t seeds = point->seeds.names.count;
    const size_t runs = point->seeds.is_even ? repetitions * seeds : repetitions + seeds - (seeds > 0);
    return runs > point_attempts(point) ? runs - point_attempts(point) : 1;
}

static size_t warm_up_count(const Slot *slot) {
    const bool is_needless =
        slot->session->target->warms_itself_up || metrics[slot->sweep->metric].is_profiled;
    return is_needless ? 0 : (size_t)slot->session->job->config->measure.warmup.number;
}

Turn rounds_warm_up(const Slot *slot, Turn turn) {
    if (turn.runs_left > 0 && slot->runs < warm_up_count(slot)) {
        turn.runs_left += warm_up_count(slot) - slot->runs;
        turn.keep = KEEP_TROUBLE;
    }
    return turn;
}

Turn rounds_warm_up_if_asked(const Slot *slot, Turn turn) {
    return slot->session->job->config->measure.warmup.text ? rounds_warm_up(slot, turn) : turn;
}

double rounds_patient_cut_s(const Run *run) {
    /* A plug-in's budget is for one of many ticks. */
    const double least_s = run->plan.is_per_tick ? 1 : 10;
    return isnan(run_budget_s(run)) ? NAN : fmax(FAR_OVER_BUDGETS * run_budget_s(run), least_s);
}

static Turn warmed_turn(const Policy *policy, const Slot *slot) {
    return rounds_warm_up(slot, turn_of(rounds_samples_left(slot, policy->repetitions)));
}

Policy rounds_policy(size_t repetitions) {
    return (Policy){.turn = warmed_turn, .repetitions = repetitions};
}

bool rounds_run(Slots *slots, size_t repetitions, Error *error) {
    const Policy policy = rounds_policy(repetitions);
    return loop_run(&policy, slots, error);
}

static Turn hurried_turn(const Policy *policy, const Slot *slot) {
    Turn turn = turn_of(rounds_samples_left(slot, policy->repetitions));
    turn.keep = KEEP_TELLING;
    return turn;
}

bool rounds_run_within(Slots *slots, size_t repetitions, double allowed_s, Error *error) {
    const Policy policy = {
        .turn = hurried_turn, .repetitions = repetitions, .has_time_limit = true, .allowed_s = allowed_s};
    return loop_run(&policy, slots, error);
}
