#include "analyse/compare/sequential.h"

#include "analyse/stats.h"

#include <string.h>

/* What the sign test may risk of the high bound's 3%. The test on the lowest samples risks 2.8%. */
#define HIGH_RISK 0.001

/* To hide a slowdown as no change, spikes on A must be of just its size. To make it a gain, any will do. So a
 * ratio below this needs more pairs. */
#define SEEMING_GAIN 0.97
enum { PAIRS_FOR_GAIN = 8 };

/* What a gambler makes of one unit by betting on each pair in turn, with a quarter of it at each of these
 * odds. In a fair game it ever reaches 1 / risk with a chance of at most that risk (Ville's inequality). */
static double winnings(size_t wins, size_t losses) {
    static const double chances[] = {0.6, 0.75, 0.9, 0.99};
    const size_t count = COUNT_OF(chances);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += exp((double)wins * log(2 * chances[i]) + (double)losses * log(2 - 2 * chances[i]));
    return sum / (double)count;
}

/* One more than the pairs that may lie beyond a bound on their median; 0 if there is no such bound yet. */
static size_t bounding_rank(size_t pairs, double risk) {
    size_t rank = 0;
    while (2 * rank < pairs && winnings(pairs - rank, rank) * risk >= 1)
        rank++;
    return rank;
}

static const double *sorted_copy(Pool *pool, const double *values, size_t count) {
    double *copy = memcpy(pool_alloc(pool, count, sizeof *copy), values, count * sizeof *copy);
    stats_sort(copy, count);
    return copy;
}

/* Were the two alike, two more than half of B's samples would ever lie below all of A's with a chance
 * of 2.8%: 1 in 70 at four pairs, 1 in 132 at six, and so on. This lets a quiet machine pass after four. It
 * is of no use to a noisy one, since B keeps its lost time, and A's least must repeat or the gap counts
 * against B. */
static double high_by_lowest(Pool *pool, const Cost *a, const Cost *b, size_t pairs) {
    const size_t rank = (pairs + 1) / 2 + 2;
    if (rank > pairs)
        return INFINITY;
    const double *of_a = sorted_copy(pool, a->highs, pairs);
    const double gap = of_a[pairs / 2] / of_a[0];
    const double high = sorted_copy(pool, b->values, pairs)[rank - 1] / of_a[0] * gap;
    return high < SEEMING_GAIN && pairs < PAIRS_FOR_GAIN ? INFINITY : high;
}

Estimate sequential_ratio(const Cost *a, const Cost *b, double risk) {
    const size_t pairs = a->count < b->count ? a->count : b->count;
    if (pairs == 0)
        return UNKNOWN_ESTIMATE;
    Pool pool = {0};
    double *ratios = pool_alloc(&pool, pairs, sizeof *ratios);
    for (size_t i = 0; i < pairs; i++)
        ratios[i] = b->highs[i] == a->highs[i] ? 1 : b->highs[i] / a->highs[i];
    stats_sort(ratios, pairs);
    const size_t low_rank = bounding_rank(pairs, risk);
    const size_t high_rank = bounding_rank(pairs, HIGH_RISK);
    const double median = sqrt(ratios[(pairs - 1) / 2] * ratios[pairs / 2]);
    const double low = low_rank > 0 ? ratios[low_rank - 1] : 0;
    const double high =
        fmin(high_rank > 0 ? ratios[pairs - high_rank] : INFINITY, high_by_lowest(&pool, a, b, pairs));
    pool_free(&pool);
    return (Estimate){median, low, high};
}
