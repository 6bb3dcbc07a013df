/* What a size will cost, going by the points measured below it. It is quick and rough, for choosing what to
 * sample next; reports go by the fit. */
#ifndef SIMSWEEP_ANALYSE_FORECAST_H
#define SIMSWEEP_ANALYSE_FORECAST_H

#include "model/sweep.h"

typedef struct {
    double n;
    double cost; /* NaN if unknown */
} SizeCost;

/* The power law that leaves the largest size whose cost is known. */
typedef struct {
    SizeCost top;
    double exponent; /* never below 0; NaN unless a second size, well below the first, is known */
} LocalPower;

/* Of the items whose size is below n, in any order. */
LocalPower local_power_below(double n, const void *items, size_t count,
                             SizeCost (*item)(const void *items, size_t index));

/* With no exponent, the cost stays level. */
double local_power_cost(LocalPower power, double n);

LocalPower forecast_power(const Sweep *sweep, double n);

#endif
