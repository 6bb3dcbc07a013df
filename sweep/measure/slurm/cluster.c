#include "measure/slurm/cluster.h"

#include "base/files.h"
#include "host/installed.h"
#include "host/interrupt.h"
#include "measure/progress.h"
#include "measure/slurm/slurm.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLUSTER_FOLDER "slurm"

/* The queue is asked less and less often, to spare a shared controller. */
static const double first_poll_s = 0.25;
static const double longest_poll_s = 15;
enum { UNANSWERED_POLLS_ALLOWED = 3, LARGEST_JOB_LIST = 1 << 24 };

typedef struct {
    Experiment *experiment;
    Pool *pool;
    const char *run_folder; /* absolute, like folder */
    const char *folder;
    Names jobs;
} Cluster;

bool cluster_check(Pool *pool, const Config *config, Error *error) {
    Names flags;
    size_t limit;
    return slurm_flags(pool, config, 1, &flags, error) && slurm_array_limit(pool, &limit, error) &&
           slurm_try_flags(pool, config, &flags, error);
}

bool cluster_has_run(Pool *pool, const char *folder) {
    return access(files_join(pool, folder, CLUSTER_FOLDER "/jobs"), F_OK) == 0;
}

static bool save_jobs(const Cluster *cluster, Error *error) {
    const char *ids = names_join(cluster->pool, &cluster->jobs, "\n");
    return files_write(files_join(cluster->pool, cluster->folder, "jobs"), ids, strlen(ids), error);
}

static bool load_jobs(Cluster *cluster, Error *error) {
    char *text;
    size_t length;
    if (!files_read(cluster->pool, files_join(cluster->pool, cluster->folder, "jobs"), LARGEST_JOB_LIST,
                    &text, &length, error))
        return false;
    const Names lines = text_split(cluster->pool, text, '\n');
    for (size_t i = 0; i < lines.count; i++)
        if (*lines.items[i] && !lines.items[i][strspn(lines.items[i], "0123456789")])
            names_add(cluster->pool, &cluster->jobs, lines.items[i]);
    return true;
}

/* The login node measures nothing, so the run must not describe it. */
static bool begin(Cluster *cluster, Error *error) {
    Run *run = &cluster->experiment->run;
    run->provenance.machine = run_blank(RUN_SWEEP).provenance.machine;
    names_add(cluster->pool, &run->results.notes,
              "Slurm measured each point on its own; samples.csv names the nodes.");
    return store_save(cluster->experiment->session.store, run, error) &&
           files_make_folders(cluster->folder, error) && save_jobs(cluster, error);
}

/* The reference is sampled only as far as time allows, so its points are never missed. */
static Names wanted_tasks(const Cluster *cluster, bool with_reference) {
    const Session *session = &cluster->experiment->session;
    const Run *run = session->run;
    Names lines = {0};
    for (const Sweep *sweep = run->results.sweeps; sweep < run->results.sweeps + run->results.sweep_count;
         sweep++) {
        const size_t wanted = sweep->kind != SWEEP_REFERENCE ? run->plan.repetitions : with_reference;
        for (const Point *point = sweep->points; point < sweep->points + sweep->point_count; point++)
            if (point_attempts(point) < wanted && session_can_sample(session, sweep, point))
                *POOL_APPEND(cluster->pool, lines.items, lines.count) =
                    cluster_task_line(cluster->pool, run, sweep, point);
    }
    return lines;
}

static bool submit_array(Cluster *cluster, const Names *flags, const Names *lines, Error *error) {
    Pool *pool = cluster->pool;
    const char *program = installed_program(pool, error);
    const char *list = pool_format(pool, "%s/%zu.tasks", cluster->folder, cluster->jobs.count + 1);
    const char *text = names_join(pool, lines, "\n");
    if (!program || !files_write(list, text, strlen(text), error))
        return false;
    const char *words[] = {program, "task", cluster->run_folder, list};
    const char *job =
        slurm_submit(pool, flags, lines->count, cluster->folder, &(Names){words, COUNT_OF(words)}, error);
    if (!job)
        return false;
    names_add(pool, &cluster->jobs, job);
    fprintf(stderr, "Submitted job %s, with %zu task%s\n", job, lines->count, lines->count == 1 ? "" : "s");
    return save_jobs(cluster, error);
}

static bool submit(Cluster *cluster, const Names *lines, Error *error) {
    Names flags;
    size_t limit;
    if (!slurm_flags(cluster->pool, &cluster->experiment->config, experiment_most_cpus(cluster->experiment),
                     &flags, error) ||
        !slurm_array_limit(cluster->pool, &limit, error))
        return false;
    for (size_t first = 0; first < lines->count && !interrupt_signal(); first += limit) {
        const Names part = {lines->items + first,
                            lines->count - first < limit ? lines->count - first : limit};
        if (!submit_array(cluster, &flags, &part, error))
            return false;
    }
    return true;
}

static bool count_tasks(const Cluster *cluster, QueueCount *count, Error *error) {
    Pool scratch = {0};
    const bool ok = slurm_count(&scratch, &cluster->jobs, count, error);
    pool_free(&scratch);
    return ok;
}

/* Returns once no task is left, with all that they wrote merged. An interrupt cancels them. */
static bool collect(Cluster *cluster, Error *error) {
    Session *session = &cluster->experiment->session;
    bool is_cancelled = false;
    double poll_s = first_poll_s;
    for (size_t unanswered = 0;;) {
        if (interrupt_signal() && !is_cancelled) {
            if (!slurm_cancel(cluster->pool, &cluster->jobs, error))
                return false;
            is_cancelled = true;
        }
        QueueCount count;
        Error silence;
        const bool is_known = count_tasks(cluster, &count, &silence);
        unanswered = is_known ? 0 : unanswered + 1;
        if (unanswered > UNANSWERED_POLLS_ALLOWED)
            return fail_broken(error, "%s", silence.message);
        const bool is_over = is_known && count.waiting + count.running == 0;
        if (!store_merge_shards(session->store, session->run, is_over, error))
            return false;
        if (is_over) {
            progress_clear();
            return !is_cancelled || fail_broken(error, "interrupted; the jobs are cancelled");
        }
        if (is_known && progress_is_due(NAN))
            progress_show(NAN, "Slurm: %zu tasks running and %zu waiting", count.running, count.waiting);
        if (is_cancelled)
            sleep(1);
        else
            interrupt_sleep(poll_s);
        poll_s = fmin(longest_poll_s, poll_s * 1.1);
    }
}

static bool finish(Cluster *cluster, Error *error) {
    Run *run = &cluster->experiment->run;
    const size_t missing = wanted_tasks(cluster, false).count;
    Names models = {0};
    for (size_t i = 0; i < run->results.sweep_count; i++)
        for (size_t j = 0; j < run->results.sweeps[i].point_count; j++)
            if (run->results.sweeps[i].points[j].cpu_model)
                names_add(cluster->pool, &models, run->results.sweeps[i].points[j].cpu_model);
    run->provenance.machine.cpu_model = models.count > 0 ? names_join(cluster->pool, &models, " and ") : NULL;
    if (missing == 0)
        return experiment_complete(cluster->experiment, error);
    return store_save(cluster->experiment->session.store, run, error) &&
           fail_broken(error,
                       "%zu point%s missing, as Slurm's tasks were lost, cancelled or pre-empted; their logs "
                       "are in %s",
                       missing, missing == 1 ? " is" : "s are", cluster->folder);
}

bool cluster_measure(Experiment *experiment, bool detaches, Error *error) {
    Pool *pool = experiment->session.pool;
    Cluster cluster = {experiment, pool,
                       .run_folder = files_resolve(pool, store_folder(experiment->session.store))};
    if (!cluster.run_folder)
        return fail_broken(error, "cannot find %s: %s", store_folder(experiment->session.store),
                           strerror(errno));
    cluster.folder = files_join(pool, cluster.run_folder, CLUSTER_FOLDER);
    QueueCount earlier;
    if (!(cluster_has_run(pool, cluster.run_folder) ? load_jobs(&cluster, error) : begin(&cluster, error)) ||
        !count_tasks(&cluster, &earlier, error))
        return false;
    if (detaches && earlier.waiting + earlier.running > 0)
        return true;

    /* A hang-up ends only the driver: the jobs go on, for --resume to collect. */
    interrupt_catch(false);
    if (!collect(&cluster, error))
        return false;
    if (wanted_tasks(&cluster, false).count > 0) {
        const Names lines = wanted_tasks(&cluster, true);
        if (!submit(&cluster, &lines, error))
            return false;
        if (detaches && !interrupt_signal())
            return true;
        if (!collect(&cluster, error))
            return false;
    }
    return finish(&cluster, error);
}
