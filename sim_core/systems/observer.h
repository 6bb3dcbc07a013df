/* What the read-only systems remember between ticks. It lies outside the world, so a check cannot
 * change a hash, and a live run has none. */
#ifndef ECO_OBSERVER_H
#define ECO_OBSERVER_H

#include "systems/systems.h"

#include <stdio.h>

typedef struct {
    uint32_t id, x, y;
} Sighting;

/* What inspect has seen over the whole run. */
typedef struct {
    uint32_t fewest_foragers, most_foragers, fewest_targets, most_targets;
    uint64_t meals, births, deaths;
} Census;

/* Zero it, and set whichever of the first four are wanted. */
struct Observer {
    FILE *log, *csv;                 /* where inspect writes each tick */
    uint64_t *hashes;                /* where note_hash writes, one for each tick */
    const uint64_t *expected_hashes; /* what check_hash_matches compares with */

    Census census;
    int64_t energy;
    Sighting *sightings; /* a hash table by id, with NO_ROW in empty slots */
    size_t sighting_slots;
};

void observer_release(Observer *observer);

#endif
