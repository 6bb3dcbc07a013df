#include "measure/session.h"

#include "analyse/claims/verdict.h"
#include "analyse/memory.h"
#include "analyse/seeds.h"
#include "host/clock.h"
#include "host/interrupt.h"
#include "host/quota.h"
#include "measure/repeat.h"
#include "target/fingerprint.h"
#include "target/process.h"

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
    process_fail(scratch, sample, SAMPLE_FAILED, detail, &(Output){0});
}

static bool is_kept(const Session *session, const Sample *sample, Keep keep) {
    if (sample->status == SAMPLE_CUT && keep != KEEP_ALL)
        return sample_time(sample).low > run_budget_s(session->run);
    return sample->status != SAMPLE_OK || keep != KEEP_TROUBLE;
}

static const char *unwatched_note(Pool *pool, const char *obstacle) {
    return pool_format(
        pool,
        "Not all of the job was watched, since %s. So a crash inside a script, a cache of results "
        "or a changed input could go unseen.",
        obstacle ? obstacle : "the config has watch = no");
}

/* From its first sample on, a point must not be resumed on other files. */
static bool note_files(Session *session, Pool *scratch, const FileUse *files, Error *error) {
    Run *run = session->run;
    const size_t known = session->files.read.count + session->files.written.count + run->results.notes.count;
    file_use_merge(session->pool, &session->files, files);
    if (files->obstacle || session->job->config->target.watch.number == 0)
        names_add(session->pool, &run->results.notes, unwatched_note(scratch, files->obstacle));
    if (session->is_task ||
        known == session->files.read.count + session->files.written.count + run->results.notes.count)
        return true;
    if (run->plan.kind == RUN_SWEEP || run->plan.kind == RUN_CEILING || run->plan.kind == RUN_KNOBS)
        run->provenance.target_digest =
            pool_copy(session->pool, fingerprint_update(scratch, run->provenance.target_digest, &files->read,
                                                        &session->files.written));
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
    if (keep == KEEP_TROUBLE && sample->status == SAMPLE_OK)
        point->warm_up_bytes = fmax(point->warm_up_bytes, sample->max_rss_bytes);
    if (keep == KEEP_UNSTORED)
        point_add_sample(session->pool, sweep, point, sample);
    else if (is_kept(session, sample, keep))
        return record(session, sweep, point, sample, error);
    else if (sample->status == SAMPLE_OK)
        point->slowest_s = fmax(point->slowest_s, sample_time(sample).low);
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

static const Point *rival_of(const Session *session, const Sweep *sweep, const Point *point) {
    const size_t count = session->rival ? session->rival->results.sweep_count : 0;
    for (size_t i = 0; i < count; i++) {
        const Sweep *other = &session->rival->results.sweeps[i];
        for (size_t j = 0; (count == 1 || text_equal(other->name, sweep->name)) && j < other->point_count;
             j++)
            if (other->points[j].n == point->n)
                return &other->points[j];
    }
    return NULL;
}

/* A profiler may count the sizes after this one beside it. */
static void choose_seeds(const Session *session, Sweep *sweep, Point *point) {
    const Point *last = metrics[sweep->metric].is_profiled ? &sweep->points[sweep->point_count - 1] : point;
    for (; point <= last && point->seeds.names.count > 0; point++)
        point->seed = seeds_next(point, rival_of(session, sweep, point));
}

Point *session_latest_part(Session *session, Point *point) {
    return point->seed ? point_seed(session->pool, point, point->seed) : point;
}

static void name_seed(const Session *session, Pool *scratch, const Point *point, Sample *sample) {
    sample->seed = point->seed;
    if (point->seed && sample->status != SAMPLE_OK && sample->status != SAMPLE_CUT)
        sample->detail = repeat_detail(scratch, session->job->config, point, sample->detail);
}

/* Why a size that has yet to be tried must not be; NULL if it may. */
static const char *why_no_room(const Session *session, const Sweep *sweep, const Point *point) {
    if (point_attempts(point) > 0)
        return NULL;
    const double free_bytes = quota_room().free_bytes;
    const double bytes = memory_foreseen_above(session->run, sweep, point->n, free_bytes);
    return isnan(bytes)
               ? NULL
               : pool_format(session->pool, "it is predicted to need %s, and this machine has %s free",
                             units_bytes(bytes).text, units_bytes(free_bytes).text);
}

bool session_sample(Session *session, Sweep *sweep, Point *point, Attempt attempt, Keep keep, Error *error) {
    Pool scratch = {0};
    Sample sample = sample_blank(SAMPLE_NO_ROOM);
    sample.detail = why_no_room(session, sweep, point);
    if (sample.detail)
        return keep_sample(session, sweep, point, &sample, keep, error);
    attempt.is_contended = session->is_contended;
    choose_seeds(session, sweep, point);
    Point *own = session_latest_part(session, point);
    /* A watched run is slower, so later seeds are spared it where the first left no files. */
    if (point->seed && own != point->by_seed && !leftovers_exist(&session->leftovers, point->n))
        own->reuse.stage = REUSE_SETTLED;
    attempt.watches_files = reuse_is_open(&own->reuse);
    /* One seed alone takes the mean over a limit only at that many times the limit. */
    attempt.cut_after_s *= point->seeds.by_mean ? (double)point->seeds.names.count : 1;
    bool ok = sample_unpaused(session->target, &scratch, point, attempt, &sample, error);
    if (ok) {
        session->is_contended = sample.lost_s > contended_share * sample.seconds;
        if (attempt.watches_files)
            leftovers_note(session->pool, &session->leftovers, own, &sample);
        check_hash(&scratch, own, &sample);
        name_seed(session, &scratch, point, &sample);
        sample.node = session->machine->node;
        sample.cpu_model = session->machine->cpu_model;
        ok = (!attempt.watches_files || note_files(session, &scratch, &sample.files, error)) &&
             keep_sample(session, sweep, point, &sample, keep, error);
    }
    pool_free(&scratch);
    return ok;
}

bool session_sample_seeds(Session *session, Sweep *sweep, Point *point, Attempt attempt, Keep keep,
                          Error *error) {
    bool ok;
    do
        ok = session_sample(session, sweep, point, attempt, keep, error);
    while (ok && seeds_are_due(point));
    return ok;
}

bool session_fail_point(Session *session, Sweep *sweep, Point *point, const char *detail, Error *error) {
    Sample failure = sample_blank(SAMPLE_FAILED);
    failure.detail = detail;
    return record(session, sweep, point, &failure, error);
}

bool session_can_sample(const Session *session, const Sweep *sweep, const Point *point) {
    if (point->failed_count + point->no_room_count > 0 || point_is_out_of_reach(sweep, point))
        return false;
    if (!point->timed_out)
        return true;
    const Verdict verdict = point_verdict(session->run, point, run_budget_s(session->run));
    return verdict != VERDICT_FAILED &&
           (point_cost(point, THE_WHOLE).count > 0 || verdict == VERDICT_INCONCLUSIVE);
}
