#include "analyse/fit/candidates.h"

#include <math.h>

#define NEGLIGIBLE_WEIGHT 1e-4

/* The evidence is surer of itself than real curves bear out, so a 90% interval takes this much off each end.
 */
#define TAIL 0.02

/* Values this close, in log cost or in exponent, are averaged rather than ranked. So are those that are
 * close for the spread of them all. */
#define SMOOTHING 0.02

void candidates_normalise(Candidates *candidates) {
    double most = -INFINITY;
    for (size_t i = 0; i < candidates->count; i++)
        most = fmax(most, candidates->items[i].weight);
    double total = 0;
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        Candidate candidate = candidates->items[i];
        candidate.weight = exp(candidate.weight - most) - NEGLIGIBLE_WEIGHT;
        if (candidate.weight > 0) {
            total += candidate.weight;
            candidates->items[kept++] = candidate;
        }
    }
    candidates->count = kept;
    for (size_t i = 0; i < kept; i++)
        candidates->items[i].weight /= total;
}

double candidate_cost(const Candidate *candidate, double top_n, double n) {
    const double x = n / top_n;
    return candidate->constant + candidate->linear * x +
           candidate->leading * pow(x, candidate->power) *
               (candidate->has_log ? log(fmax(n, 1)) / log(top_n) : 1);
}

/* Reweighted means close in on the quantile. Stopping early is what keeps it smooth. */
static double approach_quantile(const Candidates *candidates, const double *values, double from, double close,
                                double share) {
    for (int step = 0; step < (share == 0.5 ? 3 : 8); step++) {
        double sum = 0;
        double total = 0;
        for (size_t i = 0; i < candidates->count; i++) {
            const double weight = candidates->items[i].weight * (values[i] > from ? share : 1 - share) /
                                  (close + fabs(values[i] - from));
            sum += weight * values[i];
            total += weight;
        }
        from = sum / total;
    }
    return from;
}

Estimate candidates_estimate(const Candidates *candidates, const double *values) {
    double mean = 0;
    for (size_t i = 0; i < candidates->count; i++)
        mean += candidates->items[i].weight * values[i];
    double close = SMOOTHING;
    for (size_t i = 0; i < candidates->count; i++)
        close += candidates->items[i].weight * fabs(values[i] - mean) / 2;
    const double median = approach_quantile(candidates, values, mean, close, 0.5);
    return (Estimate){median, fmin(median, approach_quantile(candidates, values, mean, close, TAIL)),
                      fmax(median, approach_quantile(candidates, values, mean, close, 1 - TAIL))};
}
