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

/* An interval that is wider than this, in powers of n, shows nothing. */
static const double widest_earned = 1.5;

/* The powers that a fit tries are this far apart. */
static const double power_step = 0.02;

/* Caches and other work move a sampled count by this share, however many samples it has. */
static const double least_sampled_error = CLEARLY_MORE - 1;

/* Fewer samples than this may all come from one event, such as a wait for the JIT compiler. */
static const double fewest_samples_for_steep = 50;

/* A fit to sampled counts is weighed by its own values, and so is repeated. */
enum { REWEIGHINGS = 12 };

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
    const double margin = fabs(steps[0] - steps[1]);
    return is_trend && 2 * margin <= widest_earned ? within(steps[0], margin) : UNKNOWN_ESTIMATE;
}

/* The relative scatter about a constant, a linear term and a rising one of this power; or else infinity. */
static double scatter_about(const CountCurve *curve, double power) {
    Squares squares = {.size = GROWTH_MOST_TERMS};
    const size_t last = curve->size_count - 1;
    for (size_t i = 0; i <= last; i++) {
        const double n = curve->n[i] / curve->n[last];
        squares_add(&squares, (double[]){1, n, pow(n, power)}, curve->counts[i] / curve->counts[last],
                    pow(curve->counts[last] / fmax(1, curve->counts[i]), 2));
    }
    return squares_solve(&squares) && squares.solution[LESS_LINEAR] > 0 ? squares_scatter(&squares)
                                                                        : INFINITY;
}

/* The power of a term above the linear one, from all the sizes at once. Rounding in the job's own arithmetic,
 * as in n / 16, upsets single steps, but not this. Unknown unless it is sharp. */
static Estimate fitted_exponent(const CountCurve *curve) {
    const size_t last = curve->size_count - 1;
    if (curve->size_count <= GROWTH_MOST_READ ||
        !(growth_difference(curve->n + last - LESS_LINEAR, curve->counts + last - LESS_LINEAR, LESS_LINEAR) >
          0))
        return UNKNOWN_ESTIMATE;
    enum { POWERS = 150 };
    double scatters[POWERS];
    size_t best = 0;
    for (size_t i = 0; i < POWERS; i++) {
        scatters[i] = scatter_about(curve, 1 + power_step * (double)(i + 1));
        best = scatters[i] < scatters[best] ? i : best;
    }
    const size_t freedom = curve->size_count - GROWTH_MOST_READ;
    const double allowed =
        scatters[best] * sqrt(1 + pow(stats_student(BOUNDS_TAIL, freedom), 2) / (double)freedom);
    double margin = 0;
    for (size_t i = 0; i < POWERS; i++)
        if (scatters[i] <= allowed)
            margin = fmax(margin, power_step * fabs((double)i - (double)best));
    return margin <= MORE_THAN_LOG && best + 1 < POWERS ? within(1 + power_step * (double)(best + 1), margin)
                                                        : UNKNOWN_ESTIMATE;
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
        growth.terms[i] = (Term){count, power, .exponent = i == 0 ? exponent : within(power, 0)};
        for (size_t j = 0; j <= last; j++)
            rest.counts[j] -= count * shape[j];
    }
    return growth;
}

/* The slope of a straight line on logarithmic axes. */
static Estimate overall_exponent(const CountCurve *curve) {
    Squares squares = {.size = 2};
    for (size_t i = 0; i < curve->size_count; i++)
        if (curve->counts[i] > 0)
            squares_add(&squares, (double[]){1, log(curve->n[i] / curve->n[0])}, log(curve->counts[i]), 1);
    if (squares.rows < FEWEST_TELLING || !squares_solve(&squares))
        return (Estimate){NAN, 0, INFINITY};
    const double by_scatter = stats_student(BOUNDS_TAIL, squares.rows - 2) * squares_scatter(&squares);
    return within(squares.solution[1], by_scatter * squares_leverage(&squares, 1));
}

/* The same for samples from size `first` on. Each is weighed by what the line expects of it, so that a size
 * with no sample at all is evidence too. */
static Estimate sampled_exponent(const CountCurve *curve, size_t first) {
    const size_t last = curve->size_count - 1;
    Squares squares = {.solution = {log(curve->counts[last]), 1}};
    for (int round = 0; round < REWEIGHINGS; round++) {
        Squares next = {.size = 2};
        for (size_t i = first; i <= last; i++) {
            const double x = log(curve->n[i] / curve->n[last]);
            const double level = squares.solution[0] + squares.solution[1] * x;
            squares_add(&next, (double[]){1, x}, level + fmin(curve->counts[i] / exp(level) - 1, 2),
                        1 / (curve->dispersions[i] / exp(level) + pow(least_sampled_error, 2)));
        }
        if (next.rows < FEWEST_TELLING || !(curve->counts[last] > 0) || !squares_solve(&next) ||
            !isfinite(next.solution[1]))
            return (Estimate){NAN, 0, INFINITY};
        squares = next;
    }
    Estimate exponent = within(squares.solution[1], NORMAL_90 * fmax(1, squares_scatter(&squares)) *
                                                        squares_leverage(&squares, 1));
    if (curve->counts[last] < fewest_samples_for_steep)
        exponent.low = fmin(exponent.low, 1);
    return exponent;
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

/* The slope from size `first` on, without the steepest step. */
static double slope_without_jump(const CountCurve *curve, size_t first) {
    double rise = 0, run = 0;
    double jump_rise = -INFINITY, jump_run = 1;
    for (size_t i = first; i + 1 < curve->size_count; i++) {
        /* Half a count is added, so that a step from none has a slope. */
        const double step_rise = log((2 * curve->counts[i + 1] + 1) / (2 * curve->counts[i] + 1));
        const double step_run = log(curve->n[i + 1] / curve->n[i]);
        rise += step_rise;
        run += step_run;
        if (step_rise / step_run > jump_rise / jump_run) {
            jump_rise = step_rise;
            jump_run = step_run;
        }
    }
    return (rise - jump_rise) / (run - jump_run);
}

/* Among many functions some look steep by chance, so growth beyond linear is carried on only as far as it
 * stands out from its error. */
static Term term_of(const CountCurve *curve, size_t first, Estimate exponent) {
    const double count = curve->counts[curve->size_count - 1];
    if (exponent.value > STEEP_EXPONENT &&
        (exponent.high - exponent.low > widest_earned || slope_without_jump(curve, first) < STEEP_EXPONENT))
        return (Term){count, 1, {NAN, fmin(exponent.low, 1), exponent.high}, .is_unearned = true};
    const double excess = exponent.value - 1;
    const double doubt = (exponent.value - exponent.low) / excess;
    const double power =
        exponent.low > 1 ? 1 + excess * (1 - doubt * doubt) : fmax(0, fmin(exponent.value, 1));
    return (Term){count, power, .exponent = exponent};
}

static Growth read_unsteady(const CountCurve *curve) {
    const size_t last = curve->size_count - 1;
    Estimate exponent = overall_exponent(curve);
    if (!isnan(exponent.value)) {
        const double most = steepest_despite_jumps(curve);
        const double latest = fmax(1, growth_round(chord(curve, last - 1, last)));
        exponent = (Estimate){fmin(exponent.value, most), fmin(exponent.low, fmin(most, latest)),
                              fmin(exponent.high, most)};
    }
    return (Growth){{term_of(curve, 0, exponent)}, 1};
}

/* Start-up and a JIT compiler flatten the small sizes, so those are left out if the rest show more. */
static Growth read_sampled(const CountCurve *curve) {
    Term best = term_of(curve, 0, sampled_exponent(curve, 0));
    for (size_t first = 1; first + FEWEST_TELLING <= curve->size_count; first++) {
        const Term term = term_of(curve, first, sampled_exponent(curve, first));
        if (term.exponent.low > fmax(best.exponent.low, 1))
            best = term;
    }
    return (Growth){{best}, 1};
}

static bool is_steep_all_along(const CountCurve *curve) {
    for (size_t i = 0; i + 1 < curve->size_count; i++)
        if (!(chord(curve, i, i + 1) > STEEP_EXPONENT))
            return false;
    return true;
}

/* A count that was steep all along hides no term under a flatter one, and is not itself flat. */
static bool is_plausible(const CountCurve *curve, Estimate exponent) {
    const size_t last = curve->size_count - 1;
    return !is_steep_all_along(curve) ||
           (exponent.low >= STEEP_EXPONENT &&
            exponent.value <= chord(curve, last - 1, last) + most_hidden_in_steep);
}

Growth growth_read(const CountCurve *curve) {
    const Estimate first = steady_exponent(curve, LESS_CONSTANT);
    Estimate second = steady_exponent(curve, LESS_LINEAR);
    /* Chance does not make several steps agree so closely: a user's profiler may count, and not sample. */
    if (curve->is_sampled && !(curve->size_count > GROWTH_MOST_READ && second.low >= STEEP_EXPONENT &&
                               second.high - second.low <= LEAST_EXPONENT_MARGIN))
        return read_sampled(curve);
    if (!(second.low >= STEEP_EXPONENT) && !(first.low >= STEEP_EXPONENT))
        second = fitted_exponent(curve);
    const bool has_first = first.low >= MORE_THAN_LOG && is_plausible(curve, first);

    /* Each order magnifies the noise, so the second must show more than the first, or show it more sharply.
     */
    const bool adds =
        !has_first || second.low > first.high || second.high - second.low < first.high - first.low;
    if (second.low >= STEEP_EXPONENT && adds && is_plausible(curve, second))
        return peel_terms(curve, LESS_LINEAR, second);
    return has_first ? peel_terms(curve, LESS_CONSTANT, first) : read_unsteady(curve);
}
