#include "analyse/growth.h"

#include "analyse/thresholds.h"

/* A difference below this share of the values is their rounding. */
#define ROUNDING 1e-9

#define HUNDREDTHS 100.0

double growth_difference(const double *n, const double *values, GrowthOrder order) {
    double difference = 0;
    for (size_t i = 0; i <= order; i++) {
        double term = values[i];
        for (size_t j = 0; j <= order; j++)
            term /= i == j ? 1 : n[i] - n[j];
        difference += term;
    }
    return difference;
}

static double ratio_for_power(const double *n, double power, GrowthOrder order) {
    double values[GROWTH_MOST_READ] = {0};
    for (size_t i = 0; i <= order + 1; i++)
        values[i] = pow(n[i] / n[order + 1], power);
    return growth_difference(n + 1, values + 1, order) / growth_difference(n, values, order);
}

double growth_power(const double *n, const double *values, GrowthOrder order) {
    const double lower = growth_difference(n, values, order);
    const double upper = growth_difference(n + 1, values + 1, order);
    const double least = order == LESS_NOTHING ? 0 : ROUNDING * fabs(values[order]) / pow(n[order], order);
    if (!(upper > least && lower > least))
        return upper > least ? INFINITY : -INFINITY;
    const double last_step = log(n[order + 1] / n[order]);
    if (order == LESS_NOTHING)
        return log(upper / lower) / last_step;
    const double lower_power = (double)order - 1;
    double low = lower_power;
    double high = (double)order + STEEPEST_POWER + fabs(log(upper / lower)) / last_step;
    for (int step = 0; step < SOLVER_STEPS && high - low > sqrt(ROUNDING); step++) {
        const double power = (low + high) / 2;
        *(ratio_for_power(n, power, order) < upper / lower ? &low : &high) = power;
    }
    return low > lower_power ? (low + high) / 2 : -INFINITY;
}

Estimate growth_between(const double *n, const Estimate *values, GrowthOrder order) {
    double middle[GROWTH_MOST_READ] = {0};
    double flattest[GROWTH_MOST_READ] = {0};
    double steepest[GROWTH_MOST_READ] = {0};
    for (size_t i = 0; i <= order + 1; i++) {
        /* The power rises with the last value, falls with the one before, and so on in turn. */
        const bool steepens = (order + 1 - i) % 2 == 0;
        middle[i] = values[i].value;
        flattest[i] = steepens ? values[i].low : values[i].high;
        steepest[i] = steepens ? values[i].high : values[i].low;
    }
    return (Estimate){growth_power(n, middle, order), growth_power(n, flattest, order),
                      growth_power(n, steepest, order)};
}

double growth_round(double power) {
    return round(HUNDREDTHS * power) / HUNDREDTHS;
}

Estimate growth_rounded(Estimate power) {
    return (Estimate){growth_round(power.value), growth_round(power.low), growth_round(power.high)};
}
