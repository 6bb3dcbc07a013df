#include "analyse/seeds.h"

#include <string.h>

static size_t attempts_of(const Point *point, const char *seed) {
    const Point *own = point ? point_find_seed(point, seed) : NULL;
    return own ? point_attempts(own) : 0;
}

/* The first of those that have run least often. */
static const char *least_tried(const Point *point) {
    const Names *names = &point->seeds.names;
    const char *least = NULL;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < names->count && fewest > 0; i++) {
        const size_t attempts = attempts_of(point, names->items[i]);
        least = attempts < fewest ? names->items[i] : least;
        fewest = attempts < fewest ? attempts : fewest;
    }
    return least;
}

/* The worst seed, if it was always cut short; otherwise NULL. */
static const Point *unfinished(const Point *point) {
    const Point *worst = point->cut_count > 0 ? point_worst_seed(point, THE_WHOLE) : point;
    return worst != point && worst->total.count == 0 ? worst : NULL;
}

bool seeds_are_missing(const Point *point) {
    return point->seeds.names.count > 0 && attempts_of(point, least_tried(point)) == 0;
}

bool seeds_are_due(const Point *point) {
    return seeds_are_missing(point) && point->failed_count == 0 && !unfinished(point);
}

size_t point_repetitions(const Point *point) {
    if (point->seeds.names.count == 0 || point->failed_count > 0)
        return point_attempts(point);
    if (unfinished(point))
        return point_attempts(unfinished(point));
    const size_t rounds = attempts_of(point, least_tried(point));
    return point->seeds.is_even || rounds == 0 ? rounds
                                               : point_attempts(point) + 1 - point->seeds.names.count;
}

const char *seeds_next(const Point *point, const Point *rival) {
    const Names *names = &point->seeds.names;
    if (names->count == 0)
        return NULL;
    if (unfinished(point))
        return unfinished(point)->seed;
    if (point->seeds.is_even || seeds_are_missing(point))
        return least_tried(point);
    for (size_t i = 0; i < names->count; i++)
        if (attempts_of(rival, names->items[i]) > attempts_of(point, names->items[i]))
            return names->items[i];
    const Point *paired = rival ? seeds_paired(point, rival) : point;
    return (paired != point ? paired : point_worst_seed(point, THE_WHOLE))->seed;
}

/* Later runs must not move the choice, or the pairs would be spread over all the seeds. */
static double early_cost(const Point *seed) {
    const Cost cost = point_cost(seed, THE_WHOLE);
    return cost.count > 1 ? fmin(cost.highs[0], cost.highs[1]) : cost.high;
}

const Point *seeds_paired(const Point *point, const Point *other) {
    const Point *paired = point;
    double most = -INFINITY;
    for (size_t i = 0; i < point->seed_count && !(point->seeds.by_mean && other->seeds.by_mean); i++) {
        const Point *own = &point->by_seed[i];
        const Point *theirs = point_find_seed(other, own->seed);
        if (!theirs || point_attempts(own) == 0 || point_attempts(theirs) == 0)
            continue;
        const double cost = fmax(early_cost(own), early_cost(theirs));
        /* Both sides must choose alike, in whatever order they list the seeds. */
        if (cost > most || (cost == most && strcmp(own->seed, paired->seed) < 0)) {
            paired = own;
            most = cost;
        }
    }
    return paired;
}

bool seeds_differ(const Point *a, const Point *b) {
    size_t shared = 0;
    for (size_t i = 0; i < a->seed_count; i++)
        shared += point_find_seed(b, a->by_seed[i].seed) != NULL;
    const bool needs_all = a->seeds.by_mean && b->seeds.by_mean;
    return (needs_all || shared == 0) && (shared < a->seed_count || shared < b->seed_count);
}
