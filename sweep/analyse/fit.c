#include "analyse/fit.h"

#include "analyse/stats.h"

/* A power law through the largest points. */
Fit fit_curve(Pool *pool, const CurvePoint *points, size_t count) {
    (void)pool;
    enum { TOP = 4 };
    Fit fit = {.exponent = UNKNOWN_ESTIMATE, .low_n = NAN, .high_n = NAN};
    double x[TOP];
    double y[TOP];
    size_t used = 0;
    for (size_t i = count; i-- > 0 && used < TOP;) {
        if (points[i].least > 0 && points[i].n > 0) {
            x[used] = log(points[i].n);
            y[used++] = log(points[i].least);
        }
    }
    const Line line = stats_line(x, y, used);
    if (isnan(line.scatter))
        return fit;
    const double margin = stats_student(0.05, used - 2) * line.scatter * line.leverage;
    return (Fit){.quality = line.slope > fmax(margin, 0.02) ? FIT_GOOD : FIT_FLAT,
                 .exponent = {line.slope, line.slope - margin, line.slope + margin},
                 .factor = exp(line.mean_y - line.slope * line.mean_x),
                 .power = line.slope,
                 .low_n = exp(x[used - 1]),
                 .high_n = exp(x[0])};
}

Estimate fit_predict(const Fit *fit, double n) {
    if (fit->quality == FIT_TOO_FEW_POINTS)
        return UNKNOWN_ESTIMATE;
    return stats_within_factor(fit->factor * pow(n, fit->power),
                               (fit->exponent.high - fit->power) * (1 + fabs(log(n / fit->high_n))));
}

Estimate fit_solve(const Fit *fit, double cost) {
    if (fit->quality != FIT_GOOD)
        return UNKNOWN_ESTIMATE;
    const double n = pow(cost / fit->factor, 1 / fit->power);
    return stats_within_factor(n, log(fit_predict(fit, n).high / cost) / fit->power);
}
