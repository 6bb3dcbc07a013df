#include "analyse/track.h"

#include "analyse/stats.h"
#include "analyse/thresholds.h"

Track track_with_room(Pool *pool, size_t capacity) {
    return (Track){.n = pool_alloc(pool, capacity, sizeof(double)),
                   .values = pool_alloc(pool, capacity, sizeof(double))};
}

void track_add(Track *track, double n, double value) {
    if (!isfinite(value))
        return;
    if (track->count > 0 && track->n[track->count - 1] == n) {
        track->values[track->count - 1] = fmin(track->values[track->count - 1], value);
        return;
    }
    track->n[track->count] = n;
    track->values[track->count++] = value;
}

double track_blend(double from, double to, double share) {
    return from > 0 && to > 0 ? from * pow(to / from, share) : from + share * (to - from);
}

double track_share(double from, double to, double value) {
    if (from == to)
        return 0;
    return from > 0 && to > 0 ? log(value / from) / log(to / from) : (value - from) / (to - from);
}

double track_at(const Track *track, double n) {
    const size_t above = stats_first_at_least(track->n, track->count, n);
    if (above < track->count && track->n[above] == n)
        return track->values[above];
    if (above == 0 || above == track->count)
        return NAN;
    return track_blend(track->values[above - 1], track->values[above],
                       track_share(track->n[above - 1], track->n[above], n));
}

double track_slope_between(double from_n, double from, double to_n, double to) {
    const double slope = log(to / from) / log(to_n / from_n);
    return from_n > 0 && to_n >= SAME_WITHIN * from_n && isfinite(slope) ? slope : NAN;
}

double track_slope(const Track *track, size_t step) {
    if (step >= track->count || step + 1 == track->count)
        return NAN;
    return track_slope_between(track->n[step], track->values[step], track->n[step + 1],
                               track->values[step + 1]);
}

double track_exponent(Pool *pool, const Track *track) {
    double *log_n = pool_alloc(pool, track->count, sizeof *log_n);
    double *log_values = pool_alloc(pool, track->count, sizeof *log_values);
    size_t count = 0;
    bool varies = false;
    for (size_t i = 0; i < track->count; i++) {
        varies |= track->values[i] != track->values[0];
        if (track->n[i] > 0 && track->values[i] != 0) {
            log_n[count] = log(track->n[i]);
            log_values[count++] = log(fabs(track->values[i]));
        }
    }
    return track->count > 1 && !varies ? 0 : stats_line(log_n, log_values, count).slope;
}
