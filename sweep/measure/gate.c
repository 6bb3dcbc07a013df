#include "measure/gate.h"

#include "analyse/scaling/study.h"
#include "analyse/seeds.h"
#include "analyse/thresholds.h"
#include "measure/counting.h"
#include "measure/lifetime.h"
#include "measure/rounds.h"

/* Jitter narrows little after this many samples. Quick ones are spaced out so that as many fill the
 * patience, since noise comes in spells. */
enum { MANY_SAMPLES = 24 };

/* A slow job is not repeated beyond this many times the patience, once it has the samples that it must. */
static const double longest_in_patiences = 15;

typedef struct {
    Session *session;
    double start_s;
    size_t least;    /* samples, whatever they show */
    Verdict verdict; /* of the claims that are being sampled, after the latest round */
    ExponentDoubt doubt;
} Sampling;

double gate_default_timeout_s(const Budget *budget) {
    double longest_s = budget->limits[METRIC_TIME];
    for (size_t i = 0; i < budget->systems.count; i++)
        longest_s = fmax(longest_s, budget->systems.items[i].number);
    return target_default_timeout_s(longest_s);
}

static Sampling sampling_of(Session *session, size_t usual_least) {
    const bool is_explicit = session->job->config->measure.repetitions.text != NULL;
    return (Sampling){session, session->clock->now_s(),
                      is_explicit ? session->run->plan.repetitions : usual_least, VERDICT_NONE,
                      EXPONENT_DECIDED};
}

/* In units of [measure] patience. */
static double spent(const Sampling *sampling) {
    return (sampling->session->clock->now_s() - sampling->start_s) /
           sampling->session->job->config->measure.patience.number;
}

/* Notes the worst verdict of the claims of one kind. CLAIM_TIME stands for all that are judged at budget.at.
 */
static void note_verdict(Sampling *sampling, ClaimKind kind) {
    Pool pool = {0};
    const Gate *gate = summarise(&pool, sampling->session->run)->gate;
    sampling->verdict = VERDICT_UNDER;
    FOR_EACH (const Claim, claim, gate->claims, gate->claim_count) {
        const bool has_own_points = claim->kind == CLAIM_EXPONENT || claim->kind == CLAIM_EFFICIENCY;
        if ((has_own_points ? claim->kind : CLAIM_TIME) == kind && claim->verdict > sampling->verdict) {
            sampling->verdict = claim->verdict;
            sampling->doubt = claim->growth.doubt;
            if (claim->study_point && !claim->study_point->is_starved)
                sampling->doubt = EXPONENT_NOISY;
        }
    }
    pool_free(&pool);
}

/* Whether noise has had its chance to pass. */
static bool has_waited(const Sampling *sampling, size_t samples) {
    return samples >= sampling->session->run->plan.repetitions
               ? spent(sampling) >= 1
               : samples >= 2 && spent(sampling) >= longest_in_patiences;
}

/* A gate warms up only if it is told to. */
static Turn gate_turn(const Sampling *sampling, const Slot *slot) {
    const Run *run = slot->session->run;
    Turn turn = turn_of(1);
    if ((slot_point(slot)->n <= run->plan.budget.at && !sweep_is_study(slot->sweep)) ||
        slot->sweep->kind == SWEEP_GATE) {
        turn.attempt.cut_after_s = rounds_patient_cut_s(run);
        turn.attempt.most_bytes = fmax(0, run->plan.budget.limits[METRIC_MEMORY]);
    }
    if (sampling->verdict > VERDICT_VARIANCE)
        turn.wait_s =
            (fmin(1, (double)point_repetitions(slot_point(slot)) / MANY_SAMPLES) - spent(sampling)) *
            slot->session->job->config->measure.patience.number;
    return rounds_warm_up_if_asked(slot, turn);
}

static Turn production_turn(const Policy *policy, const Slot *slot) {
    const Point *point = slot_point(slot);
    /* A second try tells a job that always hangs, which is over, from one that hung once. */
    if (point_repetitions(point) >= 2 && !session_can_sample(slot->session, slot->sweep, point))
        return turn_of(0);
    Turn turn = gate_turn(policy->context, slot);
    turn.attempt.cpu_turn = point_repetitions(point);
    return turn;
}

static bool awaits_kinds(const Sampling *sampling, const Slots *slots) {
    bool awaits = false;
    FOR_EACH (const Slot, slot, slots->items, slots->count)
        awaits |= work_is_unsure(slot->sweep, slot_point(slot));
    return awaits && spent(sampling) < longest_in_patiences &&
           isnan(sampling->session->run->plan.set_repetitions);
}

static bool production_is_decided(const Policy *policy, const Slots *slots) {
    Sampling *sampling = policy->context;
    const Point *point = slot_point(slots->items);
    const size_t samples = point_repetitions(point);
    if (samples == 0)
        return false;
    note_verdict(sampling, CLAIM_TIME);
    if (sampling->verdict == VERDICT_FAILED || samples < sampling->least)
        return sampling->verdict == VERDICT_FAILED;
    if (verdict_is_within(sampling->verdict))
        return work_is_shown(sampling->session->run, point) && !awaits_kinds(sampling, slots);
    return has_waited(sampling, samples) && !awaits_kinds(sampling, slots);
}

static Turn growth_turn(const Policy *policy, const Slot *slot) {
    const Point *point = slot_point(slot);
    for (const Point *other = slot->sweep->points; other <= point; other++)
        if (other->cut_count > 0 && !other->timed_out)
            return turn_of(0);
    return session_can_sample(slot->session, slot->sweep, point) ? gate_turn(policy->context, slot)
                                                                 : turn_of(0);
}

static bool is_doubling(size_t from, size_t count) {
    while (from < count)
        from *= 2;
    return from == count;
}

static bool growth_is_decided(const Policy *policy, const Slots *slots) {
    Sampling *sampling = policy->context;
    size_t samples = 0;
    FOR_EACH (const Slot, slot, slots->items, slots->count)
        if (point_repetitions(slot_point(slot)) > samples)
            samples = point_repetitions(slot_point(slot));
    if (samples < sampling->least || slots->count == 0 || awaits_kinds(sampling, slots))
        return false;
    note_verdict(sampling, sweep_is_study(slots->items->sweep) ? CLAIM_EFFICIENCY : CLAIM_EXPONENT);
    /* Stopping at the first lucky round would favour a pass, so one counts only when the samples have
     * doubled. */
    if (sampling->verdict == VERDICT_UNDER && !is_doubling(sampling->least, samples))
        return false;
    if (sampling->verdict != VERDICT_INCONCLUSIVE)
        return sampling->verdict != VERDICT_OVER || has_waited(sampling, samples);
    /* The next sample may always be the one that loses no time. */
    const size_t most = 2 * sampling->least > MANY_SAMPLES ? 2 * sampling->least : MANY_SAMPLES;
    const bool samples_may_tell =
        sampling->doubt == EXPONENT_LOST_TIME || (sampling->doubt == EXPONENT_NOISY && samples < most);
    return has_waited(sampling, samples) && (!samples_may_tell || spent(sampling) >= longest_in_patiences);
}

static bool sample_sweep(Policy policy, Sampling *sampling, SweepKind kind, Error *error) {
    const Results *results = &sampling->session->run->results;
    Slots slots = {0};
    FOR_EACH (Sweep, sweep, results->sweeps, results->sweep_count)
        if (sweep->kind == kind)
            slots_add_sweep(&slots, sampling->session, sweep);
    policy.context = sampling;
    return loop_run(&policy, &slots, error);
}

bool gate_measure(Session *session, Error *error) {
    const Config *config = session->job->config;
    const double timeout_s = config->target.timeout.text ? config->target.timeout.number : INFINITY;
    const double allowed_s = fmin(timeout_s / 2, longest_in_patiences * config->measure.patience.number);
    Sweep *sweep = run_find_kind(session->run, SWEEP_GATE);
    if (sweep && sweep->point_count > 0 && !lifetime_choose(session, sweep, sweep->points, allowed_s, error))
        return false;
    Sampling production = sampling_of(session, 1);
    if (!sample_sweep((Policy){production_turn, .is_decided = production_is_decided}, &production, SWEEP_GATE,
                      error))
        return false;
    if (session->run->plan.profiler)
        return production.verdict == VERDICT_FAILED || counting_measure(session, error);
    /* A gate's only curves are its studies. */
    static const SweepKind kinds[] = {SWEEP_GROWTH, SWEEP_CURVE};
    for (size_t i = 0; production.verdict != VERDICT_FAILED && i < COUNT_OF(kinds); i++) {
        Sampling sampling = sampling_of(session, FEWEST_TELLING);
        if (!sample_sweep((Policy){growth_turn, .is_decided = growth_is_decided}, &sampling, kinds[i], error))
            return false;
    }
    return true;
}
