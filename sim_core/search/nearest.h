/* What "nearest" means, for every search. */
#ifndef ECO_NEAREST_H
#define ECO_NEAREST_H

#include "world/world.h"

/* Differences wrap, so as signed numbers they are the short way round the torus. Each step rounds
 * monotonically: a bound on the differences is therefore an exact bound on the result. */
static inline float distance_squared(uint32_t dx, uint32_t dy) {
    const float across = (float)(int32_t)dx, up = (float)(int32_t)dy;
    return across * across + up * up;
}

static inline float length_squared(uint32_t length) {
    return (float)length * (float)length;
}

typedef struct {
    float distance; /* squared */
    uint32_t id, row;
} Match;

/* Only a forager in reach beats this. */
static inline Match match_none(const World *world) {
    return (Match){world->rules.reach, 0, NO_ROW};
}

static inline bool match_loses_to(Match match, float distance, uint32_t id) {
    return distance < match.distance || (distance == match.distance && id < match.id);
}

static inline void match_store(const World *world, uint32_t target, Match match) {
    world->scratch.nearest[target] = match.row;
    world->scratch.distance[target] = match.distance;
}

/* The better of match and the best of some foragers, for a target at (x, y). */
Match match_improve(Match match, const Table *foragers, Range rows, uint32_t x, uint32_t y);

/* The oracle: one target against every forager. */
Match match_brute(const World *world, uint32_t target);

#endif
