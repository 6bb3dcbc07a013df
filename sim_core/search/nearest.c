#include "search/nearest.h"

Match match_improve(Match match, const Table *foragers, Range rows, uint32_t x, uint32_t y) {
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const float distance = distance_squared(x - foragers->x[row], y - foragers->y[row]);
        if (distance <= match.distance && match_loses_to(match, distance, foragers->id[row]))
            match = (Match){distance, foragers->id[row], row};
    }
    return match;
}

Match match_brute(const World *world, uint32_t target) {
    const Range all = {0, world->foragers.count};
    return match_improve(match_none(world), &world->foragers, all, world->targets.x[target],
                         world->targets.y[target]);
}
