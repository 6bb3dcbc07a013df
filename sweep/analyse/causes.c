#include "analyse/causes.h"

#include "analyse/points.h"
#include "analyse/stats.h"

/* A step is a bend if it costs this much more than the growth on either side explains. */
#define LEAST_BEND 1.2

/* A cache is shared and not fully associative, so it starts to miss before it is full, and goes on after. */
#define CACHE_REACH 2.0

/* The crossing, or the nearest size to it at which there are times. */
static double binding_n(const SweepSummary *summary, const Track *minima) {
    const Ceiling *ceiling = &summary->ceiling;
    const double n = ceiling->place == CEILING_IN_RANGE ? ceiling->n.value : ceiling->first_over_n;
    return isnan(n) ? INFINITY : fmax(n, minima->n[0]);
}

void causes_find_binding(SweepSummary *summary) {
    Pool scratch = {0};
    const Track minima = points_minima(&scratch, summary);
    Track times = track_with_room(&scratch, summary->point_count);
    double largest_s = 0;
    for (size_t index = 0; index < summary->system_count && minima.count > 0; index++) {
        SystemSummary *system = &summary->systems[index];
        times.count = 0;
        for (size_t i = 0; i < summary->point_count; i++)
            track_add(&times, summary->points[i].point->n, system->min[i]);
        const double n = fmin(binding_n(summary, &minima), minima.n[minima.count - 1]);
        const double seconds = track_at(&times, n);
        const double whole_s = track_at(&minima, n);
        system->share = whole_s > 0 ? seconds / whole_s : NAN;
        if (seconds > largest_s) {
            largest_s = seconds;
            summary->binding_system = system;
        }
    }
    pool_free(&scratch);
}

/* The log of the factor by which a step outgrows those around it. The slope must come down again afterwards,
 * or the step is only a higher term taking over; at the end of the range the fit must call it a cliff. */
static double bend_size(const SweepSummary *summary, const Track *minima, size_t step) {
    const Fit *fit = &summary->fit;
    for (size_t i = 0; i < fit->cliff_count; i++)
        if (fit->cliffs[i].after_n == minima->n[step])
            return log(fit->cliffs[i].factor);
    const double before = step > 0 ? track_slope(minima, step - 1) : NAN;
    const double after = fmin(track_slope(minima, step + 1), track_slope(minima, step + 2));
    if (!(before > 0 && after > 0) || points_is_set_aside(summary, minima->n[step + 1]))
        return NAN;
    return (track_slope(minima, step) - fmax(before, after)) * log(minima->n[step + 1] / minima->n[step]);
}

void causes_find_cache_bends(Pool *pool, const Machine *machine, SweepSummary *summary) {
    Pool scratch = {0};
    const Track minima = points_minima(&scratch, summary);
    Track sets = track_with_room(&scratch, summary->point_count);
    for (size_t i = 0; i < summary->point_count; i++)
        track_add(&sets, summary->points[i].point->n, summary->points[i].point->working_set_bytes);

    double claimed_n = NAN;
    for (unsigned level = 1; level <= COUNT_OF(machine->cache_bytes) && sets.count > 1; level++) {
        CacheBend bend = {.after_n = NAN, .level = level, .cache_bytes = machine->cache_bytes[level - 1]};
        double largest = log(LEAST_BEND);
        for (size_t step = 0; step + 1 < minima.count; step++) {
            if (!(track_at(&sets, minima.n[step]) <= bend.cache_bytes * CACHE_REACH &&
                  track_at(&sets, minima.n[step + 1]) >= bend.cache_bytes / CACHE_REACH))
                continue;
            const double size = bend_size(summary, &minima, step);
            if (size > largest && minima.n[step] != claimed_n) {
                largest = size;
                bend.after_n = minima.n[step];
            }
        }
        if (!isnan(bend.after_n)) {
            *POOL_APPEND(pool, summary->cache_bends, summary->cache_bend_count) = bend;
            claimed_n = bend.after_n;
        }
    }
    pool_free(&scratch);
}
