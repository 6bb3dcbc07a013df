/* Small statistics that the analyses share. */
#ifndef SIMSWEEP_ANALYSE_STATS_H
#define SIMSWEEP_ANALYSE_STATS_H

#include "analyse/fit/fit.h"

#include <math.h>

/* 90% of a normal distribution lies within this many standard deviations. */
#define NORMAL_90 1.6448536269514722

double stats_clamp(double value, double low, double high);

/* A smooth switch that is 1 at 0, a half at 1, and next to nothing from 2 on. */
static inline double stats_fade(double x) {
    const double cube = x * x * x;
    return 1 / (1 + cube * cube);
}

/* value divided and multiplied by exp(log_margin). */
Estimate stats_within_factor(double value, double log_margin);

/* The index of the first of the rising values that is at least `wanted`, or count. */
size_t stats_first_at_least(const double *values, size_t count, double wanted);

void stats_sort(double *values, size_t count);

/* Sorts, drops repeats, and gives how many are left. */
size_t stats_sort_distinct(double *values, size_t count);

/* The value that `share` of the others lie below, in linear time. It reorders them; none gives NaN. */
double stats_quantile(double *values, size_t count, double share);
double stats_median(double *values, size_t count);

/* The value that sorting would put at that index. It reorders them. */
double stats_select(double *values, size_t count, size_t rank);

/* The value that Student's t exceeds with probability `tail`, which is below a half. */
double stats_student(double tail, size_t freedom);

/* A least-squares line, which passes through (mean_x, mean_y). */
typedef struct {
    double mean_x;
    double mean_y;
    double slope;    /* NaN unless x varies */
    double leverage; /* the slope's standard error is scatter * leverage */
    double scatter;  /* NaN for fewer than three points */
} Line;

Line stats_line(const double *x, const double *y, size_t count);

#endif
