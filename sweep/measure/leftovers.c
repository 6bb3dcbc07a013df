#include "measure/leftovers.h"

#include <math.h>

/* A first run is dearer than the next by less than this for no reason of the job's, such as cold pages. */
static const double least_saving_of_time = 1.2;
static const double least_saving_of_count = 1.005;

static const char *first_reread(const Leftovers *leftovers, double n, const Names *read) {
    for (const Leftover *left = leftovers->items; left < leftovers->items + leftovers->count; left++)
        for (size_t i = 0; left->n == n && i < read->count; i++)
            if (paths_cover(&left->paths, read->items[i]))
                return read->items[i];
    return NULL;
}

static void move_on(Pool *pool, Point *point, const Sample *sample, const char *reread) {
    Reuse *reuse = &point->reuse;
    const Metric *metric = &metrics[point->total.metric];
    const double cost =
        metric->is_profiled ? metric_of_sample(point->total.metric, sample) : sample_time(sample).low;
    const double least_saving =
        metric->is_profiled && !metric->is_sampled ? least_saving_of_count : least_saving_of_time;
    const bool is_first = reuse->stage == REUSE_UNWATCHED;
    reuse->has_saved = !is_first && reuse->first_cost > least_saving * cost;
    reuse->first_cost = cost;
    if (reread && (is_first || reuse->has_saved)) {
        reuse->stage = REUSE_SUSPECTED;
        reuse->file = pool_copy(pool, reread);
    } else {
        reuse->stage = is_first && sample->files.written.count > 0 ? REUSE_LEFT_FILES : REUSE_SETTLED;
    }
}

void leftovers_note(Pool *pool, Leftovers *leftovers, Point *point, const Sample *sample) {
    if (sample->status == SAMPLE_OK)
        move_on(pool, point, sample, first_reread(leftovers, point->n, &sample->files.read));
    if (sample->files.written.count == 0)
        return;
    Leftover *left = POOL_APPEND(pool, leftovers->items, leftovers->count);
    left->n = point->n;
    paths_merge(pool, &left->paths, &sample->files.written);
}
