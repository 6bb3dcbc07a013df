#include "analyse/stats.h"

#include "analyse/squares.h"
#include "base/random.h"

#include <stdlib.h>

double stats_clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

Estimate stats_within_factor(double value, double log_margin) {
    return (Estimate){value, value * exp(-log_margin), value * exp(log_margin)};
}

size_t stats_first_at_least(const double *values, size_t count, double wanted) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (values[middle] < wanted)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static int by_value(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

void stats_sort(double *values, size_t count) {
    if (count > 1)
        qsort(values, count, sizeof *values, by_value);
}

size_t stats_sort_distinct(double *values, size_t count) {
    stats_sort(values, count);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (distinct == 0 || values[i] != values[distinct - 1])
            values[distinct++] = values[i];
    return distinct;
}

static void swap(double *a, double *b) {
    const double kept = *a;
    *a = *b;
    *b = kept;
}

/* Quickselect, split three ways so that equal values cost nothing. Afterwards none beyond rank is smaller. */
double stats_select(double *values, size_t count, size_t rank) {
    Random random = {count};
    for (size_t low = 0, high = count; high - low > 1;) {
        const double pivot = values[low + random_below(&random, high - low)];
        size_t below = low;
        size_t above = high;
        for (size_t i = low; i < above;) {
            if (values[i] < pivot)
                swap(&values[i++], &values[below++]);
            else if (values[i] > pivot)
                swap(&values[i], &values[--above]);
            else
                i++;
        }
        if (rank < below)
            high = below;
        else if (rank >= above)
            low = above;
        else
            break;
    }
    return values[rank];
}

double stats_quantile(double *values, size_t count, double share) {
    if (count == 0)
        return NAN;
    const double position = share * (double)(count - 1);
    const size_t rank = (size_t)position;
    const double lower = stats_select(values, count, rank);
    double upper = INFINITY;
    for (size_t i = rank + 1; i < count; i++)
        upper = values[i] < upper ? values[i] : upper;
    return isfinite(upper - lower) ? lower + (position - (double)rank) * (upper - lower) : lower;
}

double stats_median(double *values, size_t count) {
    return stats_quantile(values, count, 0.5);
}

/* P(|t| < sqrt(freedom) tan(angle)), by the finite series for whole degrees of freedom. */
static double student_within(double angle, size_t freedom) {
    const double cosine = cos(angle);
    const bool is_odd = freedom % 2 == 1;
    double term = is_odd ? cosine : 1;
    double sum = 0;
    for (size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return is_odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double stats_student(double tail, size_t freedom) {
    enum { NEARLY_NORMAL = 200, HALVINGS = 36 };
    if (freedom == 0)
        return NAN;
    freedom = freedom < NEARLY_NORMAL ? freedom : NEARLY_NORMAL;
    double low = 0;
    double high = M_PI_2;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        *(student_within(middle, freedom) < 1 - 2 * tail ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(low);
}

Line stats_line(const double *x, const double *y, size_t count) {
    Line line = {.slope = NAN, .leverage = NAN, .scatter = NAN};
    for (size_t i = 0; i < count; i++) {
        line.mean_x += x[i] / (double)count;
        line.mean_y += y[i] / (double)count;
    }
    Squares squares = {.size = 2};
    for (size_t i = 0; i < count; i++)
        squares_add(&squares, (double[]){1, x[i] - line.mean_x, 0}, y[i] - line.mean_y, 1);
    if (squares_solve(&squares)) {
        line.slope = squares.solution[1];
        line.leverage = squares_leverage(&squares, 1);
        line.scatter = squares_scatter(&squares);
    }
    return line;
}
