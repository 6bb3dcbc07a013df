/* The family of curves that the fit considers, and how well one of them explains the knots.
 *
 * With x = n / (the largest n), a curve is level * (constant + linear * x + (1 - constant - linear) *
 * x^power), so that `constant` and `linear` are shares of the largest point. The knots may stray from it in
 * two ways. If the curve is smooth, each lies above it by an exponential amount, as a minimum does. If it is
 * rough, as caches make it, each step from knot to knot is out by a Laplace amount, and more so far from the
 * top. Either way the level and the size of the errors are integrated out exactly, which leaves three
 * unknowns. */
#ifndef SIMSWEEP_ANALYSE_FIT_SHAPE_H
#define SIMSWEEP_ANALYSE_FIT_SHAPE_H

#include "analyse/fit/knots.h"
#include "analyse/squares.h"

typedef enum { TEXTURE_SMOOTH, TEXTURE_ROUGH, TEXTURE_COUNT } Texture;

typedef struct {
    Texture texture;
    bool has_constant;
    bool has_linear;
} Form;

typedef struct {
    double level; /* the cost at the largest n */
    double constant;
    double linear;
    double power;
    bool has_log;
    double error_scale; /* how much larger than expected the knots' errors are, were this the curve */
    Texture texture;
} Shape;

/* A step of width 1 in log n, at the top of a rough curve, is expected to be out by this much. */
#define ROUGHNESS 0.04

/* The knots, scaled to the largest, with what every likelihood needs. */
typedef struct {
    size_t count;
    double top_n;
    double top_cost;
    double x[MOST_KNOTS];
    double log_x[MOST_KNOTS];
    double inverse_cost[MOST_KNOTS];
    double weights[TEXTURE_COUNT][MOST_KNOTS]; /* 1 over the expected error of each knot, or of each step */
    double total_weight;                       /* of the knots */
    unsigned confidence[TEXTURE_COUNT];        /* in the expected errors, counted in observations */
    double normaliser[TEXTURE_COUNT];
    double least_shares[2]; /* the constant and linear shares below which no knot could show them */
    double log_ranges[2];   /* from those up to 1 */
} Evidence;

Evidence shape_evidence(const Knots *knots);

/* A form and a power, with the least-squares curve around which its shapes are tried. */
typedef struct {
    Form form;
    double power;
    bool has_log;
    double leading[MOST_KNOTS]; /* the leading term at each knot, as a share of the top one */
    Squares squares;
    double spread;
} Family;

/* Solves a family whose form, power and leading term are set. False if the knots cannot settle it. */
bool shape_prepare(const Evidence *evidence, Family *family);

/* The family's shape at two quantiles, each between 0 and 1. The result is its importance weight, whose mean
 * over the quantiles is the probability of the knots given the family. */
double shape_draw(const Evidence *evidence, const Family *family, const double quantiles[2], Shape *shape);

double shape_cost(const Shape *shape, double top_n, double n);

#endif
