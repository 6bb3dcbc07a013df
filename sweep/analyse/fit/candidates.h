/* The curves that could have given the knots, each with the weight of the evidence for it. */
#ifndef SIMSWEEP_ANALYSE_FIT_CANDIDATES_H
#define SIMSWEEP_ANALYSE_FIT_CANDIDATES_H

#include "analyse/fit/fit.h"
#include "analyse/fit/knots.h"

/* With x = n / (the largest n): constant + linear * x + leading * x^power, the last times log(n) over its
 * value at the largest n if has_log. */
typedef struct {
    double constant;
    double linear;
    double leading;
    double power;
    bool has_log;
    double wander; /* how far the log of the cost strays over a factor of e in n; 0 for a formula */
    double weight; /* the log of the evidence, until candidates_normalise makes it a share */
} Candidate;

enum { MOST_CANDIDATES = 160 };

typedef struct {
    Candidate items[MOST_CANDIDATES];
    size_t count;
} Candidates;

struct FitPosterior {
    Knots knots;
    Candidates candidates;
    double wandering_share; /* of the weight */
    double wander;          /* the mean */
};

/* Makes the weights add up to 1, and drops the candidates that have next to none. */
void candidates_normalise(Candidates *candidates);

double candidate_cost(const Candidate *candidate, double top_n, double n);

/* The median and the outer quantiles of a value that each candidate has. They are smoothed, so that they move
 * only a little when the weights do. */
Estimate candidates_estimate(const Candidates *candidates, const double *values);

#endif
