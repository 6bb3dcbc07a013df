#include "model/sweep.h"

#include "model/kinds.h"

#include <math.h>

const char *const sweep_kind_names[SWEEP_KIND_COUNT] = {"curve", "reference", "grid", "gate", "growth"};

static void start_point(Point *point, double n, MetricId own) {
    *point = (Point){.n = n,
                     .nominal_n = n,
                     .size = NAN,
                     .cpus = NAN,
                     .lost_s = NAN,
                     .cpu_s = NAN,
                     .worst_tick_s = NAN,
                     .working_set_bytes = NAN,
                     .total.metric = own,
                     .cut_s = NAN,
                     .cut_low_s = NAN,
                     .stated_mean_s = NAN};
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
        point->others[metric].metric = metric;
}

Point *sweep_add_point(Pool *pool, Sweep *sweep, double n) {
    Point *point = POOL_APPEND(pool, sweep->points, sweep->point_count);
    start_point(point, n, sweep->metric);
    point->seeds = sweep->seeds;
    return point;
}

Point *point_find_seed(const Point *point, const char *seed) {
    for (size_t i = 0; i < point->seed_count; i++)
        if (text_equal(point->by_seed[i].seed, seed))
            return &point->by_seed[i];
    return NULL;
}

Point *point_seed(Pool *pool, Point *point, const char *seed) {
    Point *own = point_find_seed(point, seed);
    if (own)
        return own;
    own = POOL_APPEND(pool, point->by_seed, point->seed_count);
    start_point(own, point->n, point->total.metric);
    own->seed = pool_copy(pool, seed);
    return own;
}

void sweep_set_metric(Sweep *sweep, MetricId metric) {
    sweep->metric = metric;
    for (size_t i = 0; i < sweep->point_count; i++)
        sweep->points[i].total.metric = metric;
}

bool sweep_has_size(const Sweep *sweep, double n) {
    for (size_t i = 0; i < sweep->point_count; i++)
        if (sweep->points[i].n == n)
            return true;
    return false;
}

Series *point_system_series(Pool *pool, Sweep *sweep, Point *point, const char *system) {
    const size_t index = names_add(pool, &sweep->systems, system);
    while (point->system_count <= index)
        POOL_APPEND(pool, point->systems, point->system_count)->metric = sweep->metric;
    return &point->systems[index];
}

static void keep_first(Pool *pool, const char **kept, const char *text) {
    if (!*kept && text)
        *kept = pool_copy(pool, text);
}

static void add_success(Pool *pool, Sweep *sweep, Point *point, const Sample *sample) {
    if (point->total.count == 0 || sample->seconds < point->fastest_s) {
        point->fastest_s = sample->seconds;
        point->cpu_s = sample->cpu_s;
        point->worst_tick_s = sample->worst_tick_s;
        point->working_set_bytes = sample->working_set_bytes;
    }
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++) {
        const double value = metric_of_sample(metric, sample);
        if (metric != sweep->metric && !isnan(value))
            series_add(pool, &point->others[metric], value);
    }
    keep_first(pool, &point->hash, sample->hash);
    point->lost_s = sample->lost_s + (point->total.count > 0 ? point->lost_s : 0);
    if (sweep->metric == METRIC_TIME)
        series_add_time(pool, &point->total, sample_time(sample));
    else
        series_add(pool, &point->total, metric_of_sample(sweep->metric, sample));
    if (metrics[sweep->metric].is_profiled)
        *POOL_APPEND(pool, point->profiles, point->profile_count) = profile_copy(pool, &sample->profile);
    for (size_t i = 0; i < sample->systems.count; i++) {
        const Value *system = &sample->systems.items[i];
        series_add_time(pool, point_system_series(pool, sweep, point, system->name),
                        sample_part_time(sample, system->number));
    }
    if (sample->course.ticks > 0 && point->seed_count == 0 && sweep->metric == METRIC_TIME) {
        point->ageing = point->ageing ? point->ageing : ageing_start(pool);
        ageing_add(pool, point->ageing, sample, &sweep->systems, &point->total, point->systems);
    }
    if (!isnan(sample->worst_tick_s))
        series_add_time(pool, &point->worst_ticks, sample_worst_tick_time(sample));
    for (size_t i = 0; i < sample->probes.count; i++) {
        const Value *probe = &sample->probes.items[i];
        if (!values_find(&point->probes, probe->name))
            values_set(pool, &point->probes,
                       (Value){.name = pool_copy(pool, probe->name), .number = probe->number});
    }
}

static void add_sample(Pool *pool, Sweep *sweep, Point *point, const Sample *sample) {
    point->slowest_s = fmax(point->slowest_s, sample_time(sample).low);
    keep_first(pool, &point->cpu_model, sample->cpu_model);
    if (sample->status == SAMPLE_OK) {
        add_success(pool, sweep, point, sample);
        if (point->seed_count == 0)
            kinds_find_slow(pool, point, sample);
        return;
    }
    if (sample->status == SAMPLE_TIMEOUT || sample->status == SAMPLE_CUT) {
        point->cut_count++;
        point->cut_s = fmin(point->cut_s, sample->seconds);
        point->cut_low_s = fmin(point->cut_low_s, sample_time(sample).low);
        point->longest_cut_s = fmax(point->longest_cut_s, sample_time(sample).low);
        point->timed_out |= sample->status == SAMPLE_TIMEOUT;
    } else if (sample->status == SAMPLE_NO_ROOM) {
        point->no_room_count++;
        point->stopped_bytes = fmax(point->stopped_bytes, sample->max_rss_bytes);
    } else {
        if (point->failed_count++ == 0)
            point->detail = NULL;
        point->out_of_memory |= sample->status == SAMPLE_OUT_OF_MEMORY;
    }
    keep_first(pool, &point->detail, sample->detail);
}

void point_add_sample(Pool *pool, Sweep *sweep, Point *point, const Sample *sample) {
    if (sample->seed)
        add_sample(pool, sweep, point_seed(pool, point, sample->seed), sample);
    add_sample(pool, sweep, point, sample);
    if (point->seeds.by_mean)
        kinds_average_seeds(pool, point);
}

const Series *point_whole(const Point *point, MetricId metric) {
    return metric == point->total.metric ? &point->total : &point->others[metric];
}

const Series *point_system(const Point *point, size_t system) {
    static const Series empty = {0};
    return system < point->system_count ? &point->systems[system] : &empty;
}

size_t point_attempts(const Point *point) {
    return point->total.count + point->cut_count + point->no_room_count + point->failed_count;
}

static bool is_no_larger(const Sweep *sweep, const Point *a, const Point *b) {
    if (sweep->kind != SWEEP_GRID)
        return a->n <= b->n;
    for (size_t axis = 0; axis < COUNT_OF(sweep->grid_axes); axis++) {
        const char *name = sweep->grid_axes[axis];
        if (values_number(&a->parameters, name) > values_number(&b->parameters, name))
            return false;
    }
    return true;
}

static bool has_hit_a_limit(const Point *point) {
    bool has_hit =
        point->out_of_memory || point->no_room_count > 0 || (point->timed_out && point->total.count == 0);
    for (size_t i = 0; i < point->seed_count; i++)
        has_hit |= point->by_seed[i].timed_out && point->by_seed[i].total.count == 0;
    return has_hit;
}

bool point_is_out_of_reach(const Sweep *sweep, const Point *point) {
    if (point_attempts(point) > 0 || sweep_is_study(sweep))
        return false;
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *other = &sweep->points[i];
        if (has_hit_a_limit(other) && is_no_larger(sweep, other, point))
            return true;
    }
    return false;
}
