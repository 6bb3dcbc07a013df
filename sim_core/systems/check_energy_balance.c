/* The foragers hold what they held a tick ago, plus what they ate, less what they burnt: exactly. */
#include "systems/observer.h"

#include <inttypes.h>

static EcoStatus count_energy(const World *world, Observer *observer, EcoError *error) {
    (void)error;
    observer->energy = 0;
    for (uint32_t row = 0; row < world->foragers.count; row++)
        observer->energy += world->foragers.energy[row];
    return ECO_OK;
}

static EcoStatus check(const World *world, Observer *observer, EcoError *error) {
    const int64_t expected = observer->energy + world->tally.fed - world->tally.burnt;
    count_energy(world, observer, error);
    if (observer->energy == expected)
        return ECO_OK;
    return eco_fail(error, ECO_VIOLATED,
                    "the foragers hold %" PRId64 " energy, but meals and motion leave %" PRId64,
                    observer->energy, expected);
}

const System check_energy_balance = {"check_energy_balance", .reads = DATA_ROWS | DATA_ENERGY, .check = check,
                                     .begin = count_energy};
