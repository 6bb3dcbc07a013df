/* Reads a cost curve from its minima. It weighs two accounts of them by the evidence: a formula that holds at
 * every size (formula.h), and a ruler along the top (ruler.h). */
#ifndef SIMSWEEP_ANALYSE_FIT_FIT_H
#define SIMSWEEP_ANALYSE_FIT_FIT_H

#include "analyse/estimate.h"
#include "analyse/fit/curve.h"
#include "model/run.h"

typedef enum {
    FIT_TOO_FEW_POINTS, /* nothing else in the Fit is known */
    FIT_GOOD,
    FIT_FLAT,             /* no growth shows above the noise */
    FIT_STILL_STEEPENING, /* the range ends before the leading term has taken over */
    FIT_POOR              /* no smooth growing curve describes the points */
} FitQuality;

typedef struct {
    double after_n;
    double factor; /* the jump, beyond the growth on either side of it */
} Cliff;

typedef struct FitPosterior FitPosterior;

typedef struct {
    Estimate exponent;

    /* The formula to show: constant + linear * n + factor * n^power, the last times log2(n) if has_log.
     * A term that the data does not call for is 0. */
    double constant;
    double linear;
    double factor;
    double power;
    bool has_log;
    bool outruns_powers; /* still steepening, and too steep for a formula: the factor is NaN */
    double miss; /* the largest share by which it is off one of its points, if that stands out; else 0 */
    FitQuality quality;
    bool is_warming_up; /* at some size the ticks were still falling when the run ended */

    /* A higher power than the exponent that the top of the range hints at, and the size that would settle it.
     * Both are 0 if there is none. */
    double suspected_power;
    double settling_n;

    Cliff *cliffs;
    size_t cliff_count;
    double *disturbed_n; /* points above the curve that lost time or disagreeing samples explain */
    size_t disturbed_count;
    double low_n; /* the range that was fitted */
    double high_n;
    const FitPosterior *posterior;
} Fit;

/* The points are in order of n, with no n twice. */
Fit fit_curve(Pool *pool, const CurvePoint *points, size_t count);

/* For counts by function, which show steep work long before their total does. */
void fit_take_exponent(Fit *fit, Estimate exponent);

/* Whether the formula's leading power is not the exponent, so that the two must not stand together unmarked.
 */
bool fit_formula_differs(const Fit *fit);

/* All NaN for FIT_TOO_FEW_POINTS. On a rising curve it is never below a clean point at a smaller size. */
Estimate fit_predict(const Fit *fit, double n);

/* The n at which the curve first exceeds `cost`: 0 if it always does, infinity if it never does. */
Estimate fit_solve(const Fit *fit, double cost);

#endif
