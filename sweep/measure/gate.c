#include "measure/gate.h"

#include "analyse/scaling/study.h"
#include "measure/counting.h"
#include "measure/rounds.h"

#include <math.h>

/* Quick samples are spaced out to about this many, since noise comes in spells. */
static const double samples_within_patience = 20;

/* A slow job is not repeated beyond this many times the patience, once it has the samples that it must. */
static const double longest_in_patiences = 15;

/* An exponent's interval comes from each point's three lowest samples. */
enum { LEAST_GROWTH_SAMPLES = 3, MOST_GROWTH_SAMPLES = 24 };

typedef struct {
    Session *session;
    double start_s;
    size_t least;    /* samples, whatever they show */
    Verdict verdict; /* of the claims that are being sampled, after the latest round */
    ExponentDoubt doubt;
} Trial;

double gate_default_timeout_s(const Budget *budget) {
    double longest_s = budget->limits[METRIC_TIME];
    for (size_t i = 0; i < budget->systems.count; i++)
        longest_s = fmax(longest_s, budget->systems.items[i].number);
    return target_default_timeout_s(longest_s);
}

static Trial trial_of(Session *session, size_t usual_least) {
    const bool is_explicit = session->job->config->measure.repetitions.text != NULL;
    return (Trial){session, session->clock->now_s(),
                   is_explicit ? session->run->plan.repetitions : usual_least, VERDICT_NONE,
                   EXPONENT_DECIDED};
}

/* In units of [measure] patience. */
static double spent(const Trial *trial) {
    return (trial->session->clock->now_s() - trial->start_s) /
           trial->session->job->config->measure.patience.number;
}

/* Notes the worst verdict of the claims of one kind. CLAIM_TIME stands for all that are judged at budget.at.
 */
static void judge(Trial *trial, ClaimKind kind) {
    Pool pool = {0};
    const Gate *gate = summarise(&pool, trial->session->run)->gate;
    trial->verdict = VERDICT_UNDER;
    for (const Claim *claim = gate->claims; claim < gate->claims + gate->claim_count; claim++) {
        const bool has_own_points = claim->kind == CLAIM_EXPONENT || claim->kind == CLAIM_EFFICIENCY;
        if ((has_own_points ? claim->kind : CLAIM_TIME) == kind && claim->verdict > trial->verdict) {
            trial->verdict = claim->verdict;
            trial->doubt = claim->growth.doubt;
            if (claim->study_point && !claim->study_point->is_starved)
                trial->doubt = EXPONENT_NOISY;
        }
    }
    pool_free(&pool);
}

/* Whether noise has had its chance to pass. */
static bool has_waited(const Trial *trial, size_t samples) {
    return samples >= trial->session->run->plan.repetitions
               ? spent(trial) >= 1
               : samples >= 2 && spent(trial) >= longest_in_patiences;
}

/* A gate warms up only if it is told to. */
static Turn gate_turn(const Trial *trial, const Slot *slot) {
    const Run *run = slot->session->run;
    Turn turn = turn_of(1);
    if ((slot_point(slot)->n <= run->plan.budget.at && !sweep_is_study(slot->sweep)) ||
        slot->sweep->kind == SWEEP_GATE)
        turn.attempt.cut_after_s = rounds_patient_cut_s(run);
    if (trial->verdict > VERDICT_VARIANCE)
        turn.wait_s =
            (fmin(1, (double)point_attempts(slot_point(slot)) / samples_within_patience) - spent(trial)) *
            slot->session->job->config->measure.patience.number;
    return slot->session->job->config->measure.warmup.text ? rounds_warm_up(slot, turn) : turn;
}

static Turn production_turn(const Policy *policy, const Slot *slot) {
    const Point *point = slot_point(slot);
    /* A second try tells a job that always hangs, which is over, from one that hung once. */
    if (point_attempts(point) >= 2 && !session_can_sample(slot->session, slot->sweep, point))
        return turn_of(0);
    Turn turn = gate_turn(policy->context, slot);
    turn.attempt.cpu_turn = point_attempts(point);
    return turn;
}

static bool production_is_decided(const Policy *policy, const Slots *slots) {
    Trial *trial = policy->context;
    const size_t samples = point_attempts(slot_point(slots->items));
    if (samples == 0)
        return false;
    judge(trial, CLAIM_TIME);
    return trial->verdict == VERDICT_FAILED ||
           (samples >= trial->least && (verdict_is_within(trial->verdict) || has_waited(trial, samples)));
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
    Trial *trial = policy->context;
    size_t samples = 0;
    for (const Slot *slot = slots->items; slot < slots->items + slots->count; slot++)
        if (point_attempts(slot_point(slot)) > samples)
            samples = point_attempts(slot_point(slot));
    if (samples < trial->least || slots->count == 0)
        return false;
    judge(trial, sweep_is_study(slots->items->sweep) ? CLAIM_EFFICIENCY : CLAIM_EXPONENT);
    /* Stopping at the first lucky round would favour a pass, so one counts only when the samples have
     * doubled. */
    if (trial->verdict == VERDICT_UNDER && !is_doubling(trial->least, samples))
        return false;
    if (trial->verdict != VERDICT_INCONCLUSIVE)
        return trial->verdict != VERDICT_OVER || has_waited(trial, samples);
    /* Jitter narrows little after so many samples, but the next one may always be the one that loses no time.
     */
    const size_t most = 2 * trial->least > MOST_GROWTH_SAMPLES ? 2 * trial->least : MOST_GROWTH_SAMPLES;
    const bool samples_may_tell =
        trial->doubt == EXPONENT_LOST_TIME || (trial->doubt == EXPONENT_NOISY && samples < most);
    return has_waited(trial, samples) && (!samples_may_tell || spent(trial) >= longest_in_patiences);
}

static bool sample_sweep(Policy policy, Trial *trial, SweepKind kind, Error *error) {
    const Results *results = &trial->session->run->results;
    Slots slots = {0};
    for (Sweep *sweep = results->sweeps; sweep < results->sweeps + results->sweep_count; sweep++)
        if (sweep->kind == kind)
            slots_add_sweep(&slots, trial->session, sweep);
    policy.context = trial;
    return loop_run(&policy, &slots, error);
}

bool gate_measure(Session *session, Error *error) {
    Trial production = trial_of(session, 1);
    if (!sample_sweep((Policy){production_turn, .is_decided = production_is_decided}, &production, SWEEP_GATE,
                      error))
        return false;
    if (session->run->plan.profiler)
        return production.verdict == VERDICT_FAILED || counting_measure(session, error);
    /* A gate's only curves are its studies. */
    static const SweepKind kinds[] = {SWEEP_GROWTH, SWEEP_CURVE};
    for (size_t i = 0; production.verdict != VERDICT_FAILED && i < COUNT_OF(kinds); i++) {
        Trial trial = trial_of(session, LEAST_GROWTH_SAMPLES);
        if (!sample_sweep((Policy){growth_turn, .is_decided = growth_is_decided}, &trial, kinds[i], error))
            return false;
    }
    return true;
}
