#include "analyse/compare/parts.h"

#include "analyse/estimate.h"
#include "base/index.h"

#include <math.h>
#include <string.h>

typedef struct {
    Pool pool;
    Index positions;
    PartChange *items;
    size_t count;
} Parts;

static void add_cost(Parts *parts, FunctionName id, size_t side, double cost) {
    /* Each side was built in a folder of its own. */
    FunctionName portable = id;
    portable.source = id.source ? basename(id.source) : NULL;
    const char *key = function_key(&parts->pool, portable);
    const size_t position = index_find_or_add(&parts->positions, key, strlen(key), parts->count);
    if (position == parts->count)
        POOL_APPEND(&parts->pool, parts->items, parts->count)->id = id;
    if (side == SIDE_B)
        parts->items[position].id = id;
    parts->items[position].costs[side] += cost;
}

static void add_side(Parts *parts, const Sweep *sweep, const Point *point, size_t side) {
    for (size_t i = 0; i < sweep->systems.count; i++)
        if (point_system(point, i)->count > 0)
            add_cost(parts, (FunctionName){.name = sweep->systems.items[i]}, side,
                     point_cost(point, THE_SYSTEM(i)).high);
    /* An offset in a stripped program means something else in the next build. */
    for (size_t i = 0; point->profile_count > 0 && i < point->profiles->function_count; i++)
        if (!function_is_unnamed(point->profiles->functions[i].id))
            add_cost(parts, point->profiles->functions[i].id, side, point->profiles->functions[i].count);
}

PartChange parts_changed_most(const Sweep *const sweeps[SIDES], const Point *const points[SIDES],
                              bool only_dearer) {
    Parts parts = {0};
    for (size_t side = 0; side < SIDES; side++)
        add_side(&parts, sweeps[side], points[side], side);
    PartChange found = {0};
    double most = 0;
    for (size_t i = 0; i < parts.count; i++) {
        const double added = parts.items[i].costs[SIDE_B] - parts.items[i].costs[SIDE_A];
        if ((only_dearer ? added : fabs(added)) > most) {
            most = fabs(added);
            found = parts.items[i];
        }
    }
    index_free(&parts.positions);
    pool_free(&parts.pool);
    return found;
}
