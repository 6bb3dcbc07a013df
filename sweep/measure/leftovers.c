#include "measure/leftovers.h"

#include <math.h>

/* A first run is dearer than the next by less than this for no reason of the job's, such as cold pages. */
static const double least_saving_of_time = 1.2;
static const double least_saving_of_count = 1.005;

/* Starting a process varies by this much. */
static const double start_up_jitter_s = 0.005;

static const char *first_reread(const Names *left, const Names *read) {
    for (size_t i = 0; i < read->count; i++)
        if (paths_cover(left, read->items[i]))
            return read->items[i];
    return NULL;
}

/* A job may skip its work on finding its output there, as make does, without opening it. One that names its
 * output anew each time writes as many files as before. */
static const char *first_skipped(const Names *left, const Names *written) {
    for (size_t i = 0; written->count < left->count && i < left->count; i++)
        if (!paths_cover(written, left->items[i]))
            return left->items[i];
    return NULL;
}

static const char *first_used(const Leftovers *leftovers, const Point *point, const FileUse *files) {
    const char *used = NULL;
    FOR_EACH (const Leftover, left, leftovers->items, leftovers->count) {
        if (used || left->n != point->n || (left->seed && !text_equal(left->seed, point->seed)))
            continue;
        used = first_reread(&left->paths, &files->read);
        used = used ? used : first_skipped(&left->paths, &files->written);
    }
    return used;
}

static void move_on(Pool *pool, Point *point, const Sample *sample, const char *used) {
    Reuse *reuse = &point->reuse;
    const Metric *metric = &metrics[point->total.metric];
    const double cost =
        metric->is_profiled ? metric_of_sample(point->total.metric, sample) : sample_time(sample).low;
    const double least_saving =
        metric->is_profiled && !metric->is_sampled ? least_saving_of_count : least_saving_of_time;
    const bool is_first = reuse->stage == REUSE_UNWATCHED;
    const bool times_a_process =
        !metric->is_profiled && isnan(sample->ticks) && isnan(sample->process_lost_s);
    reuse->has_saved =
        !is_first && reuse->first_cost > least_saving * cost + (times_a_process ? start_up_jitter_s : 0);
    reuse->first_cost = cost;
    if (used && (is_first || reuse->has_saved)) {
        reuse->stage = REUSE_SUSPECTED;
        reuse->file = pool_copy(pool, used);
    } else {
        reuse->stage = is_first && sample->files.written.count > 0 ? REUSE_LEFT_FILES : REUSE_SETTLED;
    }
}

bool leftovers_exist(const Leftovers *leftovers, double n) {
    bool exist = false;
    for (size_t i = 0; i < leftovers->count; i++)
        exist |= leftovers->items[i].n == n;
    return exist;
}

void leftovers_note(Pool *pool, Leftovers *leftovers, Point *point, const Sample *sample) {
    if (sample->status == SAMPLE_OK)
        move_on(pool, point, sample, first_used(leftovers, point, &sample->files));
    if (sample->files.written.count == 0)
        return;
    Leftover *left = POOL_APPEND(pool, leftovers->items, leftovers->count);
    left->n = point->n;
    left->seed = point->seed;
    paths_merge(pool, &left->paths, &sample->files.written);
}
