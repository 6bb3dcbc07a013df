#include "measure/slurm/queue.h"

#include "base/files.h"
#include "host/interrupt.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* A controller that restarts is silent for minutes. Each pause is twice the last, up to the longest. */
static const double first_pause_s = 0.5;
static const double longest_pause_s = 60;
static const double longest_silence_s = 600;
enum { LARGEST_JOB_LIST = 1 << 24 };

/* False once it is time to give up. Start `waited_s` at 0. */
static bool back_off(double *waited_s) {
    if (*waited_s >= longest_silence_s || interrupt_signal())
        return false;
    const double pause_s = fmin(longest_pause_s, *waited_s + first_pause_s);
    interrupt_sleep(pause_s);
    *waited_s += pause_s;
    return true;
}

static bool save_jobs(const Queue *queue, Error *error) {
    const char *ids = names_join(queue->pool, &queue->jobs, "\n");
    return files_write(files_join(queue->pool, queue->folder, QUEUE_JOBS_FILE), ids, strlen(ids), error);
}

bool queue_open(Queue *queue, Error *error) {
    const char *path = files_join(queue->pool, queue->folder, QUEUE_JOBS_FILE);
    if (access(path, F_OK) != 0)
        return files_make_folders(queue->folder, error) && save_jobs(queue, error);
    char *text;
    size_t length;
    if (!files_read(queue->pool, path, LARGEST_JOB_LIST, &text, &length, error))
        return false;
    const Names lines = text_split(queue->pool, text, '\n');
    for (size_t i = 0; i < lines.count; i++)
        if (slurm_is_job(lines.items[i]))
            names_add(queue->pool, &queue->jobs, lines.items[i]);
    return true;
}

static bool are_same(const Names *a, const Names *b) {
    bool is_same = a->count == b->count;
    for (size_t i = 0; is_same && i < a->count; i++)
        is_same = text_equal(a->items[i], b->items[i]);
    return is_same;
}

void queue_add_task(Queue *queue, const Names *flags, const char *line) {
    size_t index = 0;
    while (index < queue->group_count && !are_same(&queue->groups[index].flags, flags))
        index++;
    if (index == queue->group_count)
        POOL_APPEND(queue->pool, queue->groups, queue->group_count)->flags = *flags;
    Names *lines = &queue->groups[index].lines;
    names_append(queue->pool, lines, line);
}

size_t queue_unsubmitted(const Queue *queue) {
    size_t count = 0;
    for (size_t i = 0; i < queue->group_count; i++)
        count += queue->groups[i].lines.count;
    return count;
}

/* An sbatch that got no answer may still have been obeyed, so it is repeated only once the job is seen to be
 * absent. */
static SlurmReply submit_once(const Queue *queue, const JobArray *array, const char **job, Error *error) {
    SlurmReply reply = slurm_submit(queue->pool, array, job, error);
    for (double waited_s = 0; reply == SLURM_SILENT && back_off(&waited_s);) {
        reply = slurm_find(queue->pool, array, &queue->jobs, job, error);
        if (reply == SLURM_DONE && !*job)
            reply = slurm_submit(queue->pool, array, job, error);
    }
    return reply;
}

/* Takes the group's first `count` tasks. */
static SlurmReply submit_array(Queue *queue, TaskGroup *group, size_t count, Error *error) {
    Pool *pool = queue->pool;
    const char *list = pool_format(pool, "%s/%zu.tasks", queue->folder, queue->jobs.count + 1);
    const char *text = names_join(pool, &(Names){group->lines.items, count}, "\n");
    if (!files_write(list, text, strlen(text), error))
        return SLURM_REFUSED;
    JobArray array = {group->flags, count, queue->folder, {0}};
    for (size_t i = 0; i <= queue->command.count; i++)
        *POOL_APPEND(pool, array.command.items, array.command.count) =
            i < queue->command.count ? queue->command.items[i] : list;
    const char *job;
    const SlurmReply reply = submit_once(queue, &array, &job, error);
    if (reply != SLURM_DONE)
        return reply;
    names_add(pool, &queue->jobs, job);
    group->lines = (Names){group->lines.items + count, group->lines.count - count};
    fprintf(stderr, "Submitted job %s, with %zu task%s\n", job, count, count == 1 ? "" : "s");
    return save_jobs(queue, error) ? SLURM_DONE : SLURM_REFUSED;
}

bool queue_submit(Queue *queue, bool is_idle, Error *error) {
    const size_t jobs_before = queue->jobs.count;
    FOR_EACH (TaskGroup, group, queue->groups, queue->group_count) {
        size_t most = 0;
        if (group->lines.count > 0 && !slurm_array_limit(queue->pool, &group->flags, &most, error))
            return false;
        while (group->lines.count > 0 && !interrupt_signal()) {
            const size_t count = group->lines.count < most ? group->lines.count : most;
            Error refusal;
            const SlurmReply reply = submit_array(queue, group, count, &refusal);
            if (reply == SLURM_DONE)
                continue;
            /* Slurm does not say how much room there is. */
            most = count / 2;
            if (reply == SLURM_FULL && most > 0)
                continue;
            return (reply == SLURM_FULL && (!is_idle || queue->jobs.count > jobs_before)) ||
                   fail_broken(error, "%s", refusal.message);
        }
    }
    return true;
}

bool queue_count(const Queue *queue, QueueCount *count, Error *error) {
    SlurmReply reply;
    Error silence;
    double waited_s = 0;
    do {
        Pool scratch = {0};
        reply = slurm_count(&scratch, &queue->jobs, count, &silence);
        pool_free(&scratch);
    } while (reply == SLURM_SILENT && back_off(&waited_s));
    return reply == SLURM_DONE || fail_broken(error, "%s", silence.message);
}
