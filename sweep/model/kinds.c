#include "model/kinds.h"

#include <math.h>

/* Even an idle machine takes a little from a run, and starts a process some milliseconds late. */
static const double most_lost_share = 0.05;
static const double longest_hiccup_s = 0.01;

/* Beyond this many samples, they are sorted again only as their number grows by an eighth. */
enum { ALWAYS_SORTED = 256 };

/* A point's series of times, in one row. */
enum { TOTAL, WORST_TICKS, FIRST_SYSTEM };

static const Series *times_of(const Point *point, size_t part) {
    static const Series none = {0};
    if (part < FIRST_SYSTEM)
        return part == TOTAL ? &point->total : &point->worst_ticks;
    return part - FIRST_SYSTEM < point->system_count ? &point->systems[part - FIRST_SYSTEM] : &none;
}

static BoundedTime time_at(const Series *series, size_t i) {
    const double value = series->values[i];
    return (BoundedTime){value, series->lows ? series->lows[i] : value,
                         series->lows ? series->highs[i] : value};
}

static Series *stand_in_times(Pool *pool, Point *point, size_t part) {
    Point *own = point->stand_in = point->stand_in ? point->stand_in : pool_alloc(pool, 1, sizeof *own);
    while (own->system_count + FIRST_SYSTEM <= part)
        POOL_APPEND(pool, own->systems, own->system_count)->count = 0;
    Series *series = part == TOTAL         ? &own->total
                     : part == WORST_TICKS ? &own->worst_ticks
                                           : &own->systems[part - FIRST_SYSTEM];
    series->metric = times_of(point, part)->metric;
    return series;
}

bool kinds_is_clean(double measured_s, double low_s) {
    return low_s >= (1 - most_lost_share) * measured_s;
}

/* Its time if it lost none, and otherwise 0. */
static double clean_s(const Series *series, size_t i) {
    const BoundedTime time = time_at(series, i);
    return kinds_is_clean(time.measured, time.low) ? time.low : 0;
}

/* Where the slowest kind that is no rarity starts; infinite if there is none from least_s up. A first run may
 * be slow for many reasons, so it is no witness. */
static double slow_kind_from_s(const Series *total, double least_s) {
    double from_s = 0;
    for (size_t i = 1; i < total->count; i++)
        from_s = fmax(from_s, clean_s(total, i));
    for (bool has_more = from_s >= least_s; has_more; has_more = from_s > least_s) {
        from_s = fmax(least_s, from_s / DIFFERENT_WORK);
        size_t witnesses = 0;
        for (size_t i = 1; i < total->count; i++)
            witnesses += clean_s(total, i) >= from_s;
        if (witnesses * RAREST_KIND >= total->count)
            return from_s;
    }
    return INFINITY;
}

void kinds_find_slow(Pool *pool, Point *point, const Sample *latest) {
    const Series *total = &point->total;
    if (total->count > ALWAYS_SORTED && total->count < point->sorted_count + point->sorted_count / 8)
        return;
    point->sorted_count = total->count;
    /* Equal hashes vouch for equal work, and with no account of lost time nothing is evidence. */
    const bool may_differ = total->metric == METRIC_TIME && !point->hash && !isnan(point->lost_s);
    const double quickest_s = shape_block(total->values, total->count, 0, 1).least;
    const double least_s =
        fmax(DIFFERENT_WORK * quickest_s, quickest_s + longest_hiccup_s / fmax(1, latest->ticks));
    const double from_s = may_differ ? slow_kind_from_s(total, least_s) : INFINITY;
    if (isinf(from_s) && !point->stand_in)
        return;
    for (size_t part = 0; part < FIRST_SYSTEM + point->system_count; part++) {
        const Series *all = times_of(point, part);
        Series *slow = stand_in_times(pool, point, part);
        slow->count = 0;
        for (size_t i = 0; all->count == total->count && i < all->count; i++)
            if (clean_s(total, i) >= from_s)
                series_add_time(pool, slow, time_at(all, i));
    }
}

void kinds_average_seeds(Pool *pool, Point *point) {
    const double count = (double)point->seeds.names.count;
    for (size_t part = 0; count > 0 && part < FIRST_SYSTEM + point->system_count; part++) {
        Series *means = stand_in_times(pool, point, part);
        BoundedTime sum = {0};
        size_t finished = 0;
        for (size_t i = 0; i < point->seed_count; i++) {
            const Series *own = times_of(&point->by_seed[i], part);
            if (own->count <= means->count)
                continue;
            const BoundedTime time = time_at(own, means->count);
            sum = (BoundedTime){sum.measured + time.measured, sum.low + time.low, sum.high + time.high};
            finished++;
        }
        if (finished == point->seeds.names.count)
            series_add_time(pool, means,
                            (BoundedTime){sum.measured / count, sum.low / count, sum.high / count});
    }
}
