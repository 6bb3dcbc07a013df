#include "analyse/steepness.h"

#include <math.h>

/* Over this reach, a quadratic that is too small for a clock to see comes to matter. */
static const double far_reach = 8;

const SystemSummary *steepness_driving_system(const SweepSummary *sweep, double at) {
    const SystemSummary *binding = sweep->binding_system;
    if (!binding || binding->fit.quality == FIT_TOO_FEW_POINTS)
        return NULL;
    const double n = functions_far_n(sweep->fit.high_n, at);
    const SystemSummary *driver = NULL;
    double most = fit_predict(&binding->fit, n).value;
    FOR_EACH (const SystemSummary, system, sweep->systems, sweep->system_count) {
        if (system->fit.quality == FIT_TOO_FEW_POINTS ||
            !(system->fit.exponent.low > binding->fit.exponent.high))
            continue;
        const double cost = fit_predict(&system->fit, n).value;
        driver = cost > most ? system : driver;
        most = fmax(most, cost);
    }
    return driver;
}

Steepness steepness_of(const Summary *summary) {
    Steepness found = STEEPNESS_NONE;
    FOR_EACH (const SweepSummary, sweep, summary->sweeps, summary->sweep_count) {
        if (metrics[sweep->sweep->metric].is_profiled || sweep->sweep->axis.kind != AXIS_OF_SIZE ||
            sweep->fit.quality == FIT_TOO_FEW_POINTS)
            continue;
        const Estimate exponent = sweep->fit.exponent;
        if ((exponent.low > 1 && exponent.value >= STEEP_EXPONENT) || sweep->driving_system)
            return STEEPNESS_SHOWN;
        if (fmax(sweep->at.n, sweep->ceiling.n.value) >= far_reach * sweep->fit.high_n)
            found = STEEPNESS_MAY_HIDE;
    }
    return found;
}
