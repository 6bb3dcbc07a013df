#include "tests/support/scripted.h"

#include "base/files.h"
#include "measure/progress.h"
#include "measure/reference.h"
#include "tests/support/jobs.h"

#include <math.h>
#include <stdlib.h>

static double now;

static double now_s(void) {
    return now;
}

static void pass_time(double seconds) {
    now += seconds;
}

static const Clock scripted_clock = {now_s, pass_time};

Sample scripted_sample(double seconds, double lost_s) {
    Sample sample = sample_blank(SAMPLE_OK);
    sample.seconds = seconds;
    sample.lost_s = lost_s;
    return sample;
}

static bool take_sample(Target *target, Pool *scratch, const Point *point, Attempt attempt, Sample *sample,
                        Error *error) {
    (void)scratch;
    (void)error;
    Scripted *scripted = (Scripted *)target;
    Pool *pool = scripted->experiment.session.pool;
    *sample = scripted->script(scripted, point);
    size_t turns = scripted->calls;
    *POOL_APPEND(pool, scripted->cpu_turns, turns) = attempt.cpu_turn;
    *POOL_APPEND(pool, scripted->visited_n, scripted->calls) = point->n;

    const double share =
        fmin(attempt.cut_after_s * 1.001 / sample_time(sample).low, attempt.time_limit_s / sample->seconds);
    if (sample->status == SAMPLE_OK && share < 1) {
        const FileUse files = sample->files;
        *sample = scripted_sample(sample->seconds * share, sample->lost_s * share);
        sample->status = SAMPLE_CUT;
        sample->files = files;
    }
    pass_time(fmax(0, sample->seconds));
    return true;
}

Scripted *scripted_open(Pool *pool, const char *config, RunKind kind,
                        Sample (*script)(Scripted *, const Point *)) {
    Scripted *scripted = pool_alloc(pool, 1, sizeof *scripted);
    *scripted = (Scripted){.target.sample = take_sample, .script = script, .started_s = now};
    Experiment *experiment = &scripted->experiment;
    Error error;
    if (!jobs_plan(pool, config, kind, experiment, &error))
        return NULL;
    if (kind == RUN_SWEEP)
        reference_plan(pool, &experiment->job, &experiment->run);
    const char *folder = mkdtemp(pool_copy(pool, P_tmpdir "/simsweep-test-XXXXXX"));
    Store *store = folder ? store_create(pool, folder, &experiment->run, &(Names){0}, &error) : NULL;
    experiment->session = (Session){pool,
                                    &experiment->job,
                                    &experiment->run,
                                    &scripted->target,
                                    store,
                                    &scripted_clock,
                                    .machine = &experiment->run.provenance.machine};
    progress_silence();
    return store ? scripted : NULL;
}

const Summary *scripted_measure(Scripted *scripted) {
    Experiment *experiment = &scripted->experiment;
    const bool ok = experiment_measure(experiment, &(Error){0});
    scripted_close(scripted);
    return ok ? summarise(experiment->session.pool, &experiment->run) : NULL;
}

double scripted_elapsed_s(const Scripted *scripted) {
    return now - scripted->started_s;
}

void scripted_close(Scripted *scripted) {
    Store *store = scripted->experiment.session.store;
    store_close(store);
    files_remove_tree(store_folder(store), &(Error){0});
}
