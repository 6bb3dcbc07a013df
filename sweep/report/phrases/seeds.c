#include "report/phrases/seeds.h"

#include "report/phrases/phrases.h"

#include <string.h>

const char *phrase_over_seeds(Pool *pool, const Sweep *sweep) {
    size_t most = 0;
    for (size_t i = 0; i < sweep->point_count; i++)
        most = sweep->points[i].seed_count > most ? sweep->points[i].seed_count : most;
    return most > 1 ? pool_format(pool, "the %s of %zu seeds", sweep->seeds.by_mean ? "mean" : "worst", most)
                    : NULL;
}

static const char *worst_seed(Pool *pool, const Point *point, Part part) {
    const char *seed = point_worst_seed(point, part)->seed;
    return seed ? text_legible(pool, seed, strlen(seed)) : NULL;
}

const char *phrase_cost_basis(Pool *pool, const Point *point) {
    if (point->seed_count < 2)
        return "the minimum";
    return point->seeds.by_mean
               ? "the seeds' mean"
               : pool_format(pool, "the worst seed (%s)", worst_seed(pool, point, THE_WHOLE));
}

const char *phrase_uneven_claim(Pool *pool, const Claim *claim, const char *budget) {
    const Point *point = point_worst_seed(claim->point, THE_WHOLE);
    const bool is_cut = claim->measured.value <= point->fastest_s;
    return pool_format(pool,
                       "the runs do different work, with no time lost: some take %s, and the slow kind %s%s, "
                       "against %s.%s %s",
                       units_time(point->fastest_s).text, is_cut ? "> " : "",
                       units_time(is_cut ? point->cut_s : claim->measured.value).text, budget,
                       work_keeps_differing(point) ? "" : " It came too seldom to tell from a stall.",
                       point->seed ? "They had one seed, so check that {seed} fixes every random number"
                                   : GIVE_A_SEED);
}

void seeds_put_cells(Pool *pool, Table *table, const PointSummary *point) {
    const Point *worst = point_worst_seed(point->point, THE_WHOLE);
    const bool is_known = !isnan(point->min);
    table_put_number(table, "worst seed",
                     is_known ? phrase_time(pool, point_cost(worst, THE_WHOLE).value)
                              : phrase_minimum(pool, point));
    table_put_number(table, "which",
                     point->point->failed_count ? NULL : worst_seed(pool, point->point, THE_WHOLE));
    table_put_number(table, "seeds' mean",
                     is_known ? phrase_time(pool, point_mean_of_seeds(point->point, THE_WHOLE).value) : NULL);
}
