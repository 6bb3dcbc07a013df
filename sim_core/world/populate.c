#include "world/populate.h"

#include "search/grid.h"
#include "world/random.h"

enum { CLUMPS = 8, HERD_DOUBLINGS = 6, HERD_BITS = 4, LATTICE_BITS = 4, ROOM_FOR_A_FOUNDER = 16 };

typedef struct {
    uint32_t x, y;
} Site;

/* Nine in ten crowd into a few clumps, each at most a sixteenth of the world across and densest in
 * its middle. Foragers and targets share the clumps. */
static Site clump(const Rules *rules, Site site, uint32_t chance) {
    if (scale_to(chance, 10) == 0)
        return site;
    const uint32_t centre = random_key(rules->seed, RANDOM_CLUMP, chance % CLUMPS);
    const uint32_t shift = 5 + chance / CLUMPS % 3;
    return (Site){random_draw(centre, 0) + (site.x >> shift) - (random_mix(site.y) >> shift),
                  random_draw(centre, 1) + (site.y >> shift) - (random_mix(site.x) >> shift)};
}

/* The seed decides whether there are 1, 2, 4 and so on up to 32 herds. Each is a sixteenth of the world
 * across, so the fewer they are, the more crowded. */
static Site herd(const Rules *rules, Site site, uint32_t chance) {
    const uint32_t herds = 1U << scale_to(random_key(rules->seed, RANDOM_CLUMP, UINT32_MAX), HERD_DOUBLINGS);
    const uint32_t corner = random_key(rules->seed, RANDOM_CLUMP, chance % herds);
    return (Site){random_draw(corner, 0) + (site.x >> HERD_BITS),
                  random_draw(corner, 1) + (site.y >> HERD_BITS)};
}

/* Moves a uniformly random site to where the layout wants it. */
static Site arrange(const Rules *rules, Site site) {
    const uint32_t chance = random_draw(site.x, site.y);
    const uint32_t width = grid_square_width(rules->cells);
    const uint32_t lattice = UINT32_MAX << (32 - LATTICE_BITS);
    switch (rules->layout) {
    case LAYOUT_CLUMPED:
        return clump(rules, site, chance);
    case LAYOUT_CELL:
        return (Site){scale_to(site.x, width), scale_to(site.y, width)};
    case LAYOUT_SEAM:
        return (Site){chance & 1 ? site.x : scale_to(site.x, width) - width / 2,
                      chance % 4 == 0 ? site.y : scale_to(site.y, width) - width / 2};
    case LAYOUT_LATTICE:
        return (Site){site.x & lattice, site.y & lattice};
    case LAYOUT_HERDS:
        return herd(rules, site, chance);
    default:
        return site;
    }
}

static void place(const Rules *rules, Table *table, uint32_t count, Purpose purpose) {
    const uint32_t key_x = random_key(rules->seed, purpose, 0), key_y = random_key(rules->seed, purpose, 1);
    table->count = count;
    for (uint32_t id = 0; id < count; id++) {
        Site site = {random_draw(key_x, id), random_draw(key_y, id)};
        if (rules->layout != LAYOUT_UNIFORM)
            site = arrange(rules, site);
        table->x[id] = site.x;
        table->y[id] = site.y;
        table->id[id] = id;
    }
}

void populate(World *world) {
    const Rules *rules = &world->rules;
    const uint32_t room = rules->layout == LAYOUT_COLONY ? ROOM_FOR_A_FOUNDER : 1;
    const uint32_t founders = (rules->foragers + room - 1) / room;
    place(rules, &world->foragers, founders, RANDOM_FORAGER_SITE);
    place(rules, &world->targets, rules->targets, RANDOM_TARGET_SITE);
    world->next_forager_id = founders;
    world->next_target_id = rules->targets;

    /* Energies cover the whole range, so that some split and some starve from the first tick on. */
    const uint32_t key = random_key(rules->seed, RANDOM_BODY, 0);
    for (uint32_t id = 0; id < founders; id++) {
        const uint32_t body = random_draw(key, id);
        world->foragers.energy[id] = 1 + (int32_t)scale_to(body, FULL_ENERGY - 1);
        world->foragers.size[id] = LARGEST_SIZE / 2 + (int32_t)(body % (LARGEST_SIZE / 2));
    }
}
