#include "profile/profiled.h"

#include "base/files.h"
#include "profile/lane.h"

#include <pthread.h>

/* Each lane holds the job's memory and the profiler's. */
enum { MOST_LANES_BY_DEFAULT = 4 };

/* A sample that was taken before it was asked for waits here. */
typedef struct {
    Lane lane;
    const Point *point; /* NULL unless there is such a sample */
    Pool pool;
    Sample sample;
    bool ok;
    Error error;
    pthread_t thread;
} Worker;

typedef struct {
    Target target;
    Target *plain;
    const Job *job;
    const Run *run;
    const Topology *topology;
    const char *folder;
    const Profiler *profiler; /* that the lanes are open for */
    Pool *pool;
    Worker *workers;
    size_t worker_count;
    size_t width; /* how many may run at once; 0 until one run has shown whether that is safe */
} Profiled;

static void *work(void *context) {
    Worker *worker = context;
    pool_free(&worker->pool);
    worker->ok = lane_sample(&worker->lane, &worker->pool, worker->point, &worker->sample, &worker->error);
    return NULL;
}

/* The points after this one in its sweep that are as far behind as it is. */
static size_t count_followers(const Run *run, const Point *point) {
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        const Sweep *sweep = &run->results.sweeps[i];
        for (size_t first = 0; first < sweep->point_count; first++) {
            if (&sweep->points[first] != point)
                continue;
            size_t end = first + 1;
            while (end < sweep->point_count && point_attempts(&sweep->points[end]) == point_attempts(point) &&
                   !point_is_out_of_reach(sweep, &sweep->points[end]))
                end++;
            return end - first - 1;
        }
    }
    return 0;
}

/* Nothing is left running on return, so a timed sample may follow. Sizes that write the same files would
 * spoil each other, so a job that is seen to write any keeps to one at a time. */
static void take_batch(Profiled *profiled, const Point *point, double time_limit_s) {
    Worker *workers = profiled->workers;
    /* The odd batch comes first, so that the largest sizes run together. */
    const size_t wanted =
        profiled->width == 0 ? 1 : count_followers(profiled->run, point) % profiled->width + 1;
    size_t started = 1;
    for (size_t i = 0; i < profiled->worker_count; i++) {
        workers[i].point = i < wanted ? point + i : NULL;
        workers[i].lane.time_limit_s = time_limit_s;
    }
    while (started < wanted && pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0)
        started++;
    work(workers);
    for (size_t i = 1; i < wanted; i++) {
        if (i < started)
            pthread_join(workers[i].thread, NULL);
        else
            workers[i].point = NULL;
    }
    const FileUse *files = &workers->sample.files;
    if (workers->ok && profiled->width != 1)
        profiled->width = files->is_seen && files->written.count == 0 ? profiled->worker_count : 1;
}

static void close_lanes(Profiled *profiled) {
    for (size_t i = 0; i < profiled->worker_count; i++) {
        lane_close(&profiled->workers[i].lane);
        pool_free(&profiled->workers[i].pool);
    }
    profiled->worker_count = profiled->width = 0;
}

static size_t choose_worker_count(const Profiler *profiler, const Config *config, const Topology *topology) {
    if (metrics[profiler->metric].is_sampled)
        return 1;
    if (config->profile.jobs.text)
        return (size_t)config->profile.jobs.number;
    return topology->count < MOST_LANES_BY_DEFAULT ? topology->count : MOST_LANES_BY_DEFAULT;
}

/* The plan may turn to another profiler, where the first is too slow. */
static bool open_lanes(Profiled *profiled, Error *error) {
    const Profiler *profiler = profilers_find(profiled->run->plan.profiler);
    if (profiler == profiled->profiler)
        return true;
    close_lanes(profiled);
    profiled->profiler = profiler;
    const size_t count = choose_worker_count(profiler, profiled->job->config, profiled->topology);
    profiled->workers = pool_alloc(profiled->pool, count, sizeof(Worker));
    bool ok = files_make_folders(profiled->folder, error);
    for (size_t i = 0; ok && i < count; i++, profiled->worker_count++)
        ok = lane_open(&profiled->workers[i].lane, profiler, profiled->job, profiled->topology,
                       profiled->folder, i, error);
    return ok;
}

static bool take_sample(Target *target, Pool *pool, const Point *point, Attempt attempt, Sample *sample,
                        Error *error) {
    Profiled *profiled = (Profiled *)target;
    if (!metrics[point->total.metric].is_profiled)
        return profiled->plain->sample(profiled->plain, pool, point, attempt, sample, error);
    if (!open_lanes(profiled, error))
        return false;
    Worker *worker = profiled->workers;
    for (size_t i = 0; i < profiled->worker_count; i++)
        worker = profiled->workers[i].point == point ? &profiled->workers[i] : worker;
    if (worker->point != point)
        take_batch(profiled, point, attempt.time_limit_s);
    worker->point = NULL;
    *sample = worker->sample;
    if (!worker->ok)
        *error = worker->error;
    return worker->ok;
}

static void close_profiled(Target *target) {
    Profiled *profiled = (Profiled *)target;
    close_lanes(profiled);
    profiled->plain->close(profiled->plain);
    files_remove_tree(profiled->folder, &(Error){0});
}

Target *profiled_open(Pool *pool, const Job *job, const Run *run, const Topology *topology, Target *plain,
                      const char *folder, Error *error) {
    Profiled *profiled = pool_alloc(pool, 1, sizeof *profiled);
    *profiled = (Profiled){*plain, plain, job, run, topology, folder, .pool = pool};
    profiled->target.sample = take_sample;
    profiled->target.close = close_profiled;
    if (open_lanes(profiled, error))
        return &profiled->target;
    close_profiled(&profiled->target);
    return NULL;
}
