#include "measure/slurm/cluster.h"

#include "analyse/seeds.h"
#include "base/files.h"
#include "host/installed.h"
#include "host/interrupt.h"
#include "measure/progress.h"
#include "measure/slurm/flags.h"
#include "measure/slurm/queue.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define CLUSTER_FOLDER "slurm"

/* The queue is asked less and less often, to spare a shared controller. */
static const double first_poll_s = 0.25;
static const double longest_poll_s = 15;

/* NFS may show a folder as it was up to a minute ago. */
static const double longest_file_delay_s = 70;
static const double between_looks_s = 0.5;

typedef struct {
    Experiment *experiment;
    Queue queue;
    size_t lost_earlier; /* tasks that had been lost before the latest submission */
} Cluster;

bool cluster_check(Pool *pool, const Experiment *experiment, Error *error) {
    Names flags;
    size_t limit;
    return flags_for_point(pool, &experiment->job, experiment->run.results.sweeps[0].points, &flags, error) &&
           slurm_array_limit(pool, &flags, &limit, error) &&
           slurm_try_flags(pool, &experiment->config, &flags, error);
}

bool cluster_has_run(Pool *pool, const char *folder) {
    return access(files_join(pool, folder, CLUSTER_FOLDER "/" QUEUE_JOBS_FILE), F_OK) == 0;
}

/* The login node measures nothing, so the run must not describe it. */
static bool begin(Experiment *experiment, Error *error) {
    Run *run = &experiment->run;
    run->provenance.machine = run_blank(RUN_SWEEP).provenance.machine;
    names_add(experiment->session.pool, &run->results.notes,
              "Slurm measured each point on its own; samples.csv names the nodes.");
    return store_save(experiment->session.store, run, error);
}

static bool is_wanted(const Session *session, const Sweep *sweep, const Point *point) {
    const size_t wanted = sweep->kind == SWEEP_REFERENCE ? 1 : session->run->plan.repetitions;
    return point_repetitions(point) < wanted && session_can_sample(session, sweep, point);
}

/* The reference is sampled only as far as time allows, so its points are never missed. */
static size_t count_missing(const Session *session) {
    const Results *results = &session->run->results;
    size_t missing = 0;
    FOR_EACH (const Sweep, sweep, results->sweeps, results->sweep_count)
        for (size_t i = 0; sweep->kind != SWEEP_REFERENCE && i < sweep->point_count; i++)
            missing += is_wanted(session, sweep, &sweep->points[i]);
    return missing;
}

static bool plan_tasks(Cluster *cluster, Error *error) {
    const Session *session = &cluster->experiment->session;
    const Results *results = &session->run->results;
    FOR_EACH (const Sweep, sweep, results->sweeps, results->sweep_count) {
        FOR_EACH (const Point, point, sweep->points, sweep->point_count) {
            Names flags;
            if (!is_wanted(session, sweep, point))
                continue;
            if (!flags_for_point(session->pool, session->job, point, &flags, error))
                return false;
            queue_add_task(&cluster->queue, &flags,
                           cluster_task_line(session->pool, session->run, sweep, point));
        }
    }
    return store_expect_shards(session->store, error);
}

/* A point is called lost only once its file has had time to appear, unless Slurm says that its task was. */
static bool gather_last_shards(Cluster *cluster, size_t lost, Error *error) {
    Session *session = &cluster->experiment->session;
    const size_t lost_since = lost > cluster->lost_earlier ? lost - cluster->lost_earlier : 0;
    for (size_t looks = 0; (double)looks * between_looks_s < longest_file_delay_s &&
                           count_missing(session) > lost_since && !interrupt_signal();
         looks++) {
        if (progress_is_due(NAN))
            progress_show(NAN, "Slurm: the tasks have ended; waiting for their files");
        interrupt_sleep(between_looks_s);
        if (!store_merge_shards(session->store, session->run, false, error))
            return false;
    }
    return true;
}

/* Submits in waves, as Slurm has room. Returns once no task is left, with all that they wrote merged. An
 * interrupt cancels them. */
static bool follow(Cluster *cluster, Error *error) {
    Session *session = &cluster->experiment->session;
    Queue *queue = &cluster->queue;
    bool is_cancelled = false;
    double poll_s = first_poll_s;
    QueueCount count;
    for (size_t queued_before = SIZE_MAX;;) {
        if (interrupt_signal() && !is_cancelled && !slurm_cancel(queue->pool, &queue->jobs, error))
            return false;
        is_cancelled = is_cancelled || interrupt_signal();
        if (!queue_count(queue, &count, error) ||
            !store_merge_shards(session->store, session->run, false, error))
            return false;
        const size_t queued = count.waiting + count.running;
        const bool has_more = queue_unsubmitted(queue) > 0 && !is_cancelled;
        if (queued == 0 && !has_more)
            break;
        if (has_more && (queued < queued_before || queued == 0) && !queue_submit(queue, queued == 0, error))
            return false;
        queued_before = queued;
        if (progress_is_due(NAN))
            progress_show(NAN, "Slurm: %zu tasks running and %zu waiting", count.running,
                          count.waiting + queue_unsubmitted(queue));
        if (is_cancelled)
            sleep(1);
        else
            interrupt_sleep(poll_s);
        poll_s = fmin(longest_poll_s, poll_s * 1.1);
    }
    const bool ok = gather_last_shards(cluster, count.lost, error);
    progress_clear();
    cluster->lost_earlier = count.lost;
    return ok && (!is_cancelled || (store_merge_shards(session->store, session->run, true, error) &&
                                    fail_broken(error, "interrupted; the jobs are cancelled")));
}

static bool finish(Cluster *cluster, Error *error) {
    Session *session = &cluster->experiment->session;
    Run *run = session->run;
    if (!store_merge_shards(session->store, run, true, error))
        return false;
    const size_t missing = count_missing(session);
    Names models = {0};
    for (size_t i = 0; i < run->results.sweep_count; i++)
        for (size_t j = 0; j < run->results.sweeps[i].point_count; j++)
            if (run->results.sweeps[i].points[j].cpu_model)
                names_add(session->pool, &models, run->results.sweeps[i].points[j].cpu_model);
    run->provenance.machine.cpu_model = models.count > 0 ? names_join(session->pool, &models, " and ") : NULL;
    if (missing == 0)
        return experiment_complete(cluster->experiment, error);
    return store_save(session->store, run, error) &&
           fail_broken(error,
                       "%zu point%s missing, as Slurm's tasks were lost, cancelled or pre-empted; their logs "
                       "are in %s",
                       missing, missing == 1 ? " is" : "s are", cluster->queue.folder);
}

static bool open_cluster(Cluster *cluster, Error *error) {
    Pool *pool = cluster->experiment->session.pool;
    const char *named = store_folder(cluster->experiment->session.store);
    const char *folder = files_resolve(pool, named);
    if (!folder)
        return fail_broken(error, "cannot find %s: %s", named, strerror(errno));
    const char *program = installed_program(pool, error);
    if (!program)
        return false;
    cluster->queue = (Queue){pool, files_join(pool, folder, CLUSTER_FOLDER), .group_count = 0};
    const char *words[] = {program, "task", folder};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        names_add(pool, &cluster->queue.command, words[i]);
    return (cluster_has_run(pool, folder) || begin(cluster->experiment, error)) &&
           queue_open(&cluster->queue, error);
}

bool cluster_measure(Experiment *experiment, bool detaches, Error *error) {
    Session *session = &experiment->session;
    Cluster cluster = {.experiment = experiment};
    QueueCount earlier;
    if (!open_cluster(&cluster, error) || !queue_count(&cluster.queue, &earlier, error))
        return false;
    const bool is_under_way = earlier.waiting + earlier.running > 0;
    if (detaches && is_under_way)
        return true;

    /* A hang-up ends only the driver: the jobs go on, for --resume to collect. */
    interrupt_catch(false);
    cluster.lost_earlier = is_under_way ? 0 : earlier.lost;
    if ((is_under_way && !follow(&cluster, error)) ||
        !store_merge_shards(session->store, session->run, true, error))
        return false;
    if (count_missing(session) > 0) {
        if (!plan_tasks(&cluster, error) || !queue_submit(&cluster.queue, true, error))
            return false;
        if (detaches && !interrupt_signal())
            return true;
        if (!follow(&cluster, error))
            return false;
    }
    return finish(&cluster, error);
}
