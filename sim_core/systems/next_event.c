/* Finds each target's nearest forager in reach, ties to the lower id. */
#include "search/crowd.h"
#include "search/nearest.h"
#include "search/scan.h"
#include "search/sort.h"
#include "search/tree.h"
#include "systems/systems.h"

static int64_t match_one(void *context, uint32_t target) {
    match_store(context, target, match_brute(context, target));
    return 0;
}

static EcoStatus run(World *world, EcoError *error) {
    (void)error;
    static Task *const scan_strip[VECTORS_COUNT] = {scan_strip_baseline, scan_strip_avx2, scan_strip_avx512};
    const Rules *rules = &world->rules;
    sort_tables(world);
    if (rules->search == SEARCH_ADAPTIVE)
        crowd_sort_foragers(world);
    if (rules->search == SEARCH_BRUTE)
        parallel_sum(rules->threads, world->targets.count, match_one, world);
    else if (parallel_sum(rules->threads, sort_grid_side(rules), scan_strip[rules->vectors], world) > 0)
        tree_match_deferred(world);
    return ECO_OK;
}

const System next_event = {"next_event", .reads = DATA_ROWS | DATA_POSITIONS, .writes = DATA_MATCHES,
                           .run = run};
