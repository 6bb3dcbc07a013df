#include "model/shape.h"

#include "analyse/stats.h"
#include "analyse/thresholds.h"
#include "model/course.h"

#include <string.h>

const char *const drift_kind_names[DRIFT_KIND_COUNT] = {"steady", "rising", "warming"};

Block shape_block(const double *costs, size_t count, size_t block, size_t blocks) {
    Block read = {INFINITY, .first = block * count / blocks, .end = (block + 1) * count / blocks};
    for (size_t i = read.first; i < read.end; i++) {
        read.least_at = costs[i] < read.least ? i : read.least_at;
        read.least = fmin(read.least, costs[i]);
        read.mean += costs[i] / (double)(read.end - read.first);
    }
    return read;
}

/* The factor from the first two levels to the lower of the last two, or 1 if their setbacks may explain it.
 */
static double climb(const double levels[SHAPE_BLOCKS]) {
    double highest = 0, setback = 0;
    for (size_t i = 0; i < SHAPE_BLOCKS; i++) {
        highest = fmax(highest, levels[i]);
        setback = fmax(setback, highest - levels[i]);
    }
    const double start = (levels[0] + levels[1]) / 2;
    const double end = fmin(levels[SHAPE_BLOCKS - 2], levels[SHAPE_BLOCKS - 1]);
    return end - start > SURE_ERRORS * setback ? end / start : 1;
}

/* The blocks' least costs see through pauses and periodic work, and their means see such work grow. */
static double sure_change(const double *costs, size_t count, DriftKind direction) {
    if (count < SHAPE_BLOCKS)
        return 1;
    double least[SHAPE_BLOCKS], means[SHAPE_BLOCKS];
    for (size_t i = 0; i < SHAPE_BLOCKS; i++) {
        const Block block =
            shape_block(costs, count, direction == DRIFT_RISING ? i : SHAPE_BLOCKS - 1 - i, SHAPE_BLOCKS);
        least[i] = block.least;
        means[i] = block.mean;
    }
    return fmax(climb(least), climb(means));
}

static double median_of(const double *costs, size_t count) {
    double copy[MOST_STRETCHES];
    return stats_median(memcpy(copy, costs, count * sizeof *costs), count);
}

static double mean_of(const double *costs, size_t count) {
    return shape_block(costs, count, 0, 1).mean;
}

/* How many costs pass before they come down to the lowest level that any quarter of them keeps. */
static size_t find_descent(const double *costs, size_t count) {
    const size_t quarter = count / 4;
    double level = INFINITY;
    for (size_t i = 0; i + quarter <= count; i++)
        level = fmin(level, median_of(costs + i, quarter));
    size_t descent = 0;
    while (descent + FEWEST_TELLING < count &&
           fmax(costs[descent], median_of(costs + descent, FEWEST_TELLING)) > CLEARLY_MORE * level)
        descent++;
    return descent;
}

/* Periodic work that happens to come first is no warm-up, since it comes again. */
static bool is_unmatched_start(const double *costs, size_t count, size_t start) {
    for (size_t i = start; i + start <= count; i++)
        if (mean_of(costs, start) <= CLEARLY_MORE * mean_of(costs + i, start))
            return false;
    return mean_of(costs, count) > SAME_WITHIN * mean_of(costs + start, count - start);
}

Shape shape_read(const double *costs, size_t count) {
    if (count < SHAPE_BLOCKS)
        return (Shape){DRIFT_STEADY, 0, 1};
    const size_t half = count / 2, descent = find_descent(costs, count);
    const size_t start = descent <= half && count - descent >= SHAPE_BLOCKS ? descent : 0;
    const double rise = sure_change(costs + start, count - start, DRIFT_RISING);
    if (rise >= CLEARLY_MORE)
        return (Shape){DRIFT_RISING, start, rise};
    const double fall = sure_change(costs, count, DRIFT_WARMING);
    const double late_fall = sure_change(costs + half, count - half, DRIFT_WARMING);
    if (fall >= CLEARLY_MORE && (descent > half || late_fall > 1 + UNMEASURED_MARGIN))
        return (Shape){DRIFT_WARMING, 0, fall};
    const bool has_warmed_up = descent > 0 && descent <= half && is_unmatched_start(costs, count, descent);
    return (Shape){DRIFT_STEADY, has_warmed_up ? descent : 0, 1};
}
