/* What a Fit keeps for fit_predict and fit_solve. */
#ifndef SIMSWEEP_ANALYSE_FIT_PREDICT_H
#define SIMSWEEP_ANALYSE_FIT_PREDICT_H

#include "analyse/fit/posterior.h"

struct FitPosterior {
    Shapes shapes;
    Knots knots;        /* as measured, without the disturbed ones */
    bool follows_knots; /* no curve passes through them, so within their range they are joined by lines */
    double noise;       /* of the log of a cost, as a standard deviation */
    double drift;       /* the same, for one factor of e beyond the knots */
    double top_doubt;   /* the factor by which a last point that was set aside lay above the curve, or 1 */
};

#endif
