#include "analyse/functions/growth.h"

#include "analyse/squares.h"
#include "analyse/stats.h"

/* A single step has nothing to agree with, so it must give a whole number. */
static const double whole_number_margin = 0.03;

/* A count that was steep all along cannot be steeper than it looks by more than this. */
static const double most_hidden_in_steep = 0.5;

/* Exponents that rise or fall in turn are a trend only above this; a staircase's dip below it. */
static const double least_in_trend = 0.9;

/* A count has a stair where its slope drops by this much from one step to the next. */
static const double least_stair = 0.5;

static double step_exponent(const CountCurve *curve, size_t last, GrowthOrder order) {
    const size_t first = last - order - 1;
    return growth_power(curve->n + first, curve->counts + first, order);
}

static Estimate within(double value, double margin) {
    return growth_rounded((Estimate){value, value - margin, value + margin});
}

/* Unknown unless the last steps agree, or move one way. */
static Estimate steady_exponent(const CountCurve *curve, GrowthOrder order) {
    double steps[FEWEST_TELLING]; /* the last first */
    size_t count = 0;
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (; count < FEWEST_TELLING && count + order + 1 < curve->size_count; count++) {
        steps[count] = step_exponent(curve, curve->size_count - 1 - count, order);
        if (!isfinite(steps[count]))
            return UNKNOWN_ESTIMATE;
        lowest = fmin(lowest, steps[count]);
        highest = fmax(highest, steps[count]);
    }
    if (count == 1 && fabs(steps[0] - round(steps[0])) <= whole_number_margin)
        return within(steps[0], fabs(steps[0] - round(steps[0])));
    if (count < 2)
        return UNKNOWN_ESTIMATE;
    if (highest - lowest <= MORE_THAN_LOG)
        return within((steps[0] + steps[1]) / 2, fmax(fabs(steps[0] - steps[1]), (highest - lowest) / 2));
    const bool is_trend = count == FEWEST_TELLING && lowest > least_in_trend &&
                          (steps[0] - steps[1]) * (steps[1] - steps[2]) > 0;
    return is_trend ? within(steps[0], fabs(steps[0] - steps[1])) : UNKNOWN_ESTIMATE;
}

/* Passes through the last order + 1 counts: the steep term, then for order 2 a linear one, then a constant.
 */
static Growth peel_terms(const CountCurve *curve, GrowthOrder order, Estimate exponent) {
    const size_t last = curve->size_count - 1;
    Growth growth = {.term_count = order + 1};
    CountCurve rest = *curve;
    for (size_t i = 0; i <= order; i++) {
        const double power = i == 0 ? exponent.value : (double)(order - i);
        double shape[GROWTH_MOST_SIZES];
        for (size_t j = 0; j <= last; j++)
            shape[j] = pow(curve->n[j] / curve->n[last], power);
        const GrowthOrder left = (GrowthOrder)(order - i);
        const double *n = curve->n + last - left;
        const double count = growth_difference(n, rest.counts + last - left, left) /
                             growth_difference(n, shape + last - left, left);
        growth.terms[i] = (Term){count, power, i == 0 ? exponent : within(power, 0)};
        for (size_t j = 0; j <= last; j++)
            rest.counts[j] -= count * shape[j];
    }
    return growth;
}

/* The slope of a straight line on logarithmic axes, with each sampled count weighed by its error. */
static Estimate overall_exponent(const CountCurve *curve) {
    Squares squares = {.size = 2};
    for (size_t i = 0; i < curve->size_count; i++)
        if (curve->counts[i] > 0)
            squares_add(&squares, (double[]){1, log(curve->n[i] / curve->n[0])}, log(curve->counts[i]),
                        curve->is_sampled ? pow(curve->counts[i] / curve->errors[i], 2) : 1);
    if (squares.rows < FEWEST_TELLING || !squares_solve(&squares))
        return (Estimate){NAN, 0, INFINITY};
    const double by_scatter = stats_student(BOUNDS_TAIL, squares.rows - 2) * squares_scatter(&squares);
    return within(squares.solution[1],
                  fmax(by_scatter, curve->is_sampled ? NORMAL_90 : 0) * squares_leverage(&squares, 1));
}

static double chord(const CountCurve *curve, size_t from, size_t to) {
    return log(curve->counts[to] / curve->counts[from]) / log(curve->n[to] / curve->n[from]);
}

/* The steepest that an exact count can be, for all its jumps. One that jumped long ago, as when a routine
 * changes its method, goes by its last steps; and a staircase, as of a table that doubles, by its longest
 * spans. */
static double steepest_despite_jumps(const CountCurve *curve) {
    const size_t last = curve->size_count - 1;
    double longest = -INFINITY;
    bool has_stairs = false;
    for (size_t i = 0; i + 2 <= last; i++) {
        has_stairs |= chord(curve, i, i + 1) - chord(curve, i + 1, i + 2) > least_stair;
        longest = FEWEST_TELLING * i <= last ? fmax(longest, chord(curve, i, last)) : longest;
    }
    const double latest = fmax(chord(curve, last - 2, last - 1), chord(curve, last - 1, last));
    return has_stairs ? fmax(1, growth_round(fmin(longest, latest))) : INFINITY;
}

/* Among many functions some look steep by chance, so growth beyond linear is carried on only as far as it
 * stands out from its error. */
static Growth read_unsteady(const CountCurve *curve) {
    const size_t last = curve->size_count - 1;
    Estimate exponent = overall_exponent(curve);
    if (!curve->is_sampled && !isnan(exponent.value)) {
        const double most = steepest_despite_jumps(curve);
        const double latest = fmax(1, growth_round(chord(curve, last - 1, last)));
        exponent = (Estimate){fmin(exponent.value, most), fmin(exponent.low, fmin(most, latest)),
                              fmin(exponent.high, most)};
    }
    const double excess = exponent.value - 1;
    const double doubt = (exponent.value - exponent.low) / excess;
    const double power =
        exponent.low > 1 ? 1 + excess * (1 - doubt * doubt) : fmax(0, fmin(exponent.value, 1));
    return (Growth){{{curve->counts[last], power, exponent}}, 1};
}

/* A count that was steep all along hides no term under a flatter one. */
static bool may_hide(const CountCurve *curve, double exponent) {
    const size_t last = curve->size_count - 1;
    for (size_t i = 0; i < last; i++)
        if (!(chord(curve, i, i + 1) > STEEP_EXPONENT))
            return true;
    return exponent <= chord(curve, last - 1, last) + most_hidden_in_steep;
}

Growth growth_read(const CountCurve *curve) {
    if (curve->is_sampled)
        return read_unsteady(curve);
    const Estimate first = steady_exponent(curve, LESS_CONSTANT);
    const Estimate second = steady_exponent(curve, LESS_LINEAR);
    const bool has_first = first.low >= MORE_THAN_LOG && may_hide(curve, first.value);

    /* Each order magnifies the noise, so the second must show more than the first, or show it more sharply.
     */
    const bool adds =
        !has_first || second.low > first.high || second.high - second.low < first.high - first.low;
    if (second.low >= STEEP_EXPONENT && adds && may_hide(curve, second.value))
        return peel_terms(curve, LESS_LINEAR, second);
    return has_first ? peel_terms(curve, LESS_CONSTANT, first) : read_unsteady(curve);
}
