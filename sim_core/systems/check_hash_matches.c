/* One run notes its hash at each tick, and another has to reach the same ones. */
#include "systems/observer.h"

#include <inttypes.h>

static EcoStatus note(const World *world, Observer *observer, EcoError *error) {
    (void)error;
    observer->hashes[world->tick - 1] = world_hash(world);
    return ECO_OK;
}

static EcoStatus check(const World *world, Observer *observer, EcoError *error) {
    const uint64_t found = world_hash(world), expected = observer->expected_hashes[world->tick - 1];
    if (found == expected)
        return ECO_OK;
    return eco_fail(error, ECO_VIOLATED, "the state differs: its hash is %016" PRIx64 ", not %016" PRIx64,
                    found, expected);
}

const System note_hash = {"note_hash", .reads = DATA_STATE, .check = note};
const System check_hash_matches = {"check_hash_matches", .reads = DATA_STATE, .check = check};
