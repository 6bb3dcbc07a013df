/* There are never more than twice as many foragers as at the start. */
#include "systems/observer.h"

static EcoStatus check(const World *world, Observer *observer, EcoError *error) {
    (void)observer;
    if (world->foragers.count <= 2 * world->rules.foragers)
        return ECO_OK;
    return eco_fail(error, ECO_VIOLATED, "%u foragers are more than twice the initial %u",
                    world->foragers.count, world->rules.foragers);
}

const System check_population_bounded = {"check_population_bounded", .reads = DATA_ROWS, .check = check};
