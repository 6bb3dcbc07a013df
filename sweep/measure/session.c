#include "measure/session.h"

#include "analyse/claims/verdict.h"
#include "host/clock.h"
#include "host/interrupt.h"
#include "target/fingerprint.h"

/* A sample that lost more than this share of its time shows a busy machine. */
static const double contended_share = 0.2;

/* Slurm signals the target too when it cancels a task, and that death must not be stored as a failure. */
static const double cancellation_grace_s = 2;

/* A scheduler that suspends jobs in turns may never let a long sample through. */
static const int most_paused_tries = 10;

/* What went on samples that were thrown away, which counts against no limit. */
static _Atomic int64_t paused_ns;

static double real_now_s(void) {
    return seconds_from_ns(clock_now_ns() - paused_ns);
}

const Clock real_clock = {real_now_s, interrupt_sleep};

static void check_hash(Pool *scratch, const Point *point, Sample *sample) {
    if (!point->hash || !sample->hash || text_equal(point->hash, sample->hash))
        return;
    const char *detail =
        pool_format(scratch,
                    "two repetitions ended in different states (hash %s, then %s), so they did not "
                    "do the same work; build the state from a fixed seed alone",
                    point->hash, sample->hash);
    *sample = sample_blank(SAMPLE_FAILED);
    sample->detail = detail;
}

static bool is_kept(const Session *session, const Sample *sample, Keep keep) {
    if (sample->status == SAMPLE_CUT && keep != KEEP_ALL)
        return sample_unimpeded_s(sample) > run_budget_s(session->run);
    return sample->status != SAMPLE_OK || keep != KEEP_TROUBLE;
}

/* From its first sample on, a point must not be resumed on other files. */
static bool note_files(Session *session, Pool *scratch, const FileStamps *stamps, Error *error) {
    Run *run = session->run;
    const char *digest = fingerprint_update(scratch, run->provenance.target_digest, stamps);
    if (text_equal(digest, run->provenance.target_digest))
        return true;
    run->provenance.target_digest = pool_copy(session->pool, digest);
    return store_save(session->store, run, error);
}

static bool record(Session *session, Sweep *sweep, Point *point, const Sample *sample, Error *error) {
    if (sample->status == SAMPLE_FAILED || sample->status == SAMPLE_OUT_OF_MEMORY) {
        session->clock->sleep(session->is_task ? cancellation_grace_s : 0);
        if (interrupt_signal())
            return fail_broken(error, "interrupted");
    }
    if (!store_append(session->store, sweep, point, sample, error))
        return false;
    point_add_sample(session->pool, sweep, point, sample);
    return true;
}

static bool keep_sample(Session *session, Sweep *sweep, Point *point, const Sample *sample, Keep keep,
                        Error *error) {
    if (keep == KEEP_UNSTORED)
        point_add_sample(session->pool, sweep, point, sample);
    else if (is_kept(session, sample, keep))
        return record(session, sweep, point, sample, error);
    else if (sample->status == SAMPLE_OK)
        point_add_run(session->pool, point, sample);
    return true;
}

/* While the driver is stopped nobody reads the target's output, so the target may stand still too. */
static bool sample_unpaused(Target *target, Pool *scratch, const Point *point, Attempt attempt,
                            Sample *sample, Error *error) {
    for (int tries = 0; tries < most_paused_tries; tries++) {
        const int pauses = interrupt_pause_count();
        const int64_t start_ns = clock_now_ns();
        if (!target->sample(target, scratch, point, attempt, sample, error))
            return false;
        if (interrupt_pause_count() == pauses)
            return true;
        paused_ns += clock_now_ns() - start_ns;
    }
    return fail_broken(
        error, "simsweep was suspended during each of %d tries at one sample; let it run without a pause",
        most_paused_tries);
}

bool session_sample(Session *session, Sweep *sweep, Point *point, Attempt attempt, Keep keep, Error *error) {
    Pool scratch = {0};
    Sample sample;
    attempt.is_contended = session->is_contended;
    const bool is_new = point_attempts(point) == 0 && !session->is_task && keep != KEEP_UNSTORED;
    const FileStamps stamps =
        is_new ? fingerprint_stamp(&scratch, session->job->config, point, true) : (FileStamps){0};
    bool ok = sample_unpaused(session->target, &scratch, point, attempt, &sample, error);
    if (ok) {
        session->is_contended = sample.lost_s > contended_share * sample.seconds;
        check_hash(&scratch, point, &sample);
        sample.node = session->machine->node;
        sample.cpu_model = session->machine->cpu_model;
        ok = (stamps.paths.count == 0 || note_files(session, &scratch, &stamps, error)) &&
             keep_sample(session, sweep, point, &sample, keep, error);
    }
    pool_free(&scratch);
    return ok;
}

bool session_fail_point(Session *session, Sweep *sweep, Point *point, const char *detail, Error *error) {
    Sample failure = sample_blank(SAMPLE_FAILED);
    failure.detail = detail;
    return record(session, sweep, point, &failure, error);
}

bool session_can_sample(const Session *session, const Sweep *sweep, const Point *point) {
    if (point->failed_count > 0 || point_is_out_of_reach(sweep, point))
        return false;
    if (!point->timed_out)
        return true;
    const Verdict verdict = point_verdict(session->run, point, run_budget_s(session->run));
    return verdict != VERDICT_FAILED && (point->total.count > 0 || verdict == VERDICT_INCONCLUSIVE);
}
