/* Every target found the very forager that a look at all of them finds. It costs what brute costs. */
#include "search/nearest.h"
#include "systems/observer.h"

static const char *describe(const World *world, uint32_t row, char *text, size_t size) {
    if (row >= world->foragers.count)
        return "no forager";
    snprintf(text, size, "forager %u", world->foragers.id[row]);
    return text;
}

static EcoStatus check(const World *world, Observer *observer, EcoError *error) {
    (void)observer;
    for (uint32_t target = 0; target < world->targets.count; target++) {
        const uint32_t found = world->scratch.nearest[target], expected = match_brute(world, target).row;
        char texts[2][32];
        if (found != expected)
            return eco_fail(error, ECO_VIOLATED, "target %u found %s, but brute finds %s",
                            world->targets.id[target], describe(world, found, texts[0], sizeof texts[0]),
                            describe(world, expected, texts[1], sizeof texts[1]));
    }
    return ECO_OK;
}

const System check_nearest_matches_brute = {
    "check_nearest_matches_brute", .reads = DATA_ROWS | DATA_POSITIONS | DATA_MATCHES, .check = check};
