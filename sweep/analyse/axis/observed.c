#include "analyse/axis/observed.h"

#include "analyse/squares.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"
#include "base/random.h"
#include "base/units.h"

/* Up to this many rows are used from each stretch of log n, so that rare sizes count and huge logs are quick.
 */
enum { STRETCHES = 32, ROWS_A_STRETCH = 256 };

/* A log that is this close to its law is exact. */
#define LEAST_SCATTER 1e-4
#define MAD_TO_DEVIATION 1.4826

/* Cauchy weights halve at this many standard deviations, and a row at twice that is no evidence. */
#define HALF_WEIGHT 2.4

/* A law gets another term, or is out by more than its tolerance, by chance this seldom. */
#define CHANCE 0.005

/* LogRows in rough order of n. x is log n less the middle of its range, and y the log of the value's size. */
typedef struct {
    double *x;
    double *y;
    double *work;
    size_t count;
    double middle;
    double half_span;
} LogRows;

enum { LEVEL, EXPONENT, OFFSET };

/* exp(terms[LEVEL] + terms[EXPONENT] * x) + terms[OFFSET], of which the first `size` terms are free. */
typedef struct {
    size_t size;
    double terms[MOST_UNKNOWNS];
    double scatter;
    double
        doubt; /* how far from it a law with one more term would lie, that the rows do not quite call for */
    Squares squares; /* of the last step, which give the terms' standard errors */
} Law;

static double log_value(const Law *law, double x) {
    return log(exp(law->terms[LEVEL] + law->terms[EXPONENT] * x) + law->terms[OFFSET]);
}

/* Of log_value, by each term. */
static void set_gradient(const Law *law, double x, double row[MOST_UNKNOWNS]) {
    const double growing = exp(law->terms[LEVEL] + law->terms[EXPONENT] * x);
    row[OFFSET] = 1 / (growing + law->terms[OFFSET]);
    row[LEVEL] = growing * row[OFFSET];
    row[EXPONENT] = x * row[LEVEL];
}

static double robust_scatter(const LogRows *rows, const Law *law) {
    for (size_t i = 0; i < rows->count; i++)
        rows->work[i] = fabs(rows->y[i] - log_value(law, rows->x[i]));
    /* The law can pass through as many rows as it has terms, so those say nothing. */
    const double middle = 0.5 + (double)law->size / (double)(2 * rows->count);
    return fmax(LEAST_SCATTER, MAD_TO_DEVIATION * stats_quantile(rows->work, rows->count, fmin(middle, 1)));
}

static double loss_of(const LogRows *rows, const Law *law) {
    double loss = 0;
    for (size_t i = 0; i < rows->count; i++)
        loss += log1p(pow((rows->y[i] - log_value(law, rows->x[i])) / (HALF_WEIGHT * law->scatter), 2));
    return loss;
}

static double furthest_apart(const LogRows *rows, const Law *a, const Law *b) {
    return fmax(fabs(log_value(a, -rows->half_span) - log_value(b, -rows->half_span)),
                fabs(log_value(a, rows->half_span) - log_value(b, rows->half_span)));
}

/* One reweighted Gauss-Newton step, shortened until it helps. False once it no longer moves the law. */
static bool improve(const LogRows *rows, Law *law) {
    law->scatter = robust_scatter(rows, law);
    law->squares = (Squares){.size = law->size};
    for (size_t i = 0; i < rows->count; i++) {
        double row[MOST_UNKNOWNS];
        set_gradient(law, rows->x[i], row);
        const double error = rows->y[i] - log_value(law, rows->x[i]);
        squares_add(&law->squares, row, error, 1 / (1 + pow(error / (HALF_WEIGHT * law->scatter), 2)));
    }
    if (!squares_solve(&law->squares)) {
        law->scatter = INFINITY;
        return false;
    }
    const double loss = loss_of(rows, law);
    for (int halvings = 0; halvings < SOLVER_STEPS; halvings++) {
        Law next = *law;
        for (size_t term = 0; term < law->size; term++)
            next.terms[term] += ldexp(law->squares.solution[term], -halvings);
        const bool moves = furthest_apart(rows, law, &next) > LEAST_SCATTER * law->scatter;
        if (loss_of(rows, &next) <= loss) {
            *law = next;
            return moves;
        }
    }
    return false;
}

static Law settle(const LogRows *rows, Law law) {
    for (int step = 0; step < SOLVER_STEPS && improve(rows, &law); step++)
        ;
    return law;
}

/* A start that outliers cannot move: medians of the slopes across half the rows, and of the levels. */
static Law first_guess(const LogRows *rows, size_t size) {
    Law law = {.size = size};
    size_t count = 0;
    for (size_t i = 0, j = rows->count / 2; size > EXPONENT && j < rows->count; i++, j++)
        if (rows->x[j] != rows->x[i])
            rows->work[count++] = (rows->y[j] - rows->y[i]) / (rows->x[j] - rows->x[i]);
    law.terms[EXPONENT] = count > 0 ? stats_median(rows->work, count) : 0;
    for (size_t i = 0; i < rows->count; i++)
        rows->work[i] = rows->y[i] - law.terms[EXPONENT] * rows->x[i];
    law.terms[LEVEL] = stats_median(rows->work, rows->count);
    return law;
}

static double margin_of(const LogRows *rows, const Law *law, size_t term, double tail) {
    return stats_student(tail, rows->count - law->size) * law->scatter *
           squares_leverage(&law->squares, term);
}

/* Whether the term that `full` has beyond `simple` matters, and is more than chance. */
static bool is_called_for(const LogRows *rows, Law *simple, const Law *full) {
    simple->doubt = fmax(0, furthest_apart(rows, simple, full));
    return simple->doubt > log(SAME_WITHIN) &&
           fabs(full->terms[simple->size]) > margin_of(rows, full, simple->size, CHANCE);
}

/* The simplest law that the rows allow. */
static Law choose_law(const LogRows *rows, Law power) {
    Law constant = settle(rows, first_guess(rows, 1));
    if (!is_called_for(rows, &constant, &power))
        return constant;
    Law offset = power;
    offset.size++;
    if (rows->count < offset.size + FEWEST_TELLING)
        return power;
    offset = settle(rows, offset);
    return is_called_for(rows, &power, &offset) && offset.terms[OFFSET] > 0 ? offset : power;
}

static double explained_share(const LogRows *rows, const Law *law) {
    Squares about_mean = {.size = 1};
    double unexplained = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const double error = rows->y[i] - log_value(law, rows->x[i]);
        if (fabs(error) > 2 * HALF_WEIGHT * law->scatter)
            continue;
        squares_add(&about_mean, (double[]){1, 0, 0}, rows->y[i], 1);
        unexplained += error * error;
    }
    return squares_solve(&about_mean) && about_mean.residual > 0
               ? fmax(0, 1 - unexplained / about_mean.residual)
               : NAN;
}

/* How far the law itself may be out, at either end of the log. */
static double doubt_of(const LogRows *rows, const Law *law) {
    double leverage = 0;
    for (int end = -1; end <= 1; end += 2) {
        double row[MOST_UNKNOWNS];
        set_gradient(law, end * rows->half_span, row);
        leverage = fmax(leverage, squares_leverage_at(&law->squares, row));
    }
    return stats_student(CHANCE / 2, rows->count - law->size) * law->scatter * leverage;
}

static bool is_row(double n, double value) {
    return n > 0 && isfinite(n) && isfinite(value);
}

/* Of the rows whose value has that sign. */
static LogRows choose_rows(Pool *pool, const double *n, const double *values, size_t count, double sign,
                           const ObservedLaw *range) {
    const size_t room = (size_t)STRETCHES * ROWS_A_STRETCH;
    LogRows rows = {.x = pool_alloc(pool, room, sizeof(double)),
                    .y = pool_alloc(pool, room, sizeof(double)),
                    .work = pool_alloc(pool, room, sizeof(double)),
                    .middle = (log(range->high_n) + log(range->low_n)) / 2,
                    .half_span = (log(range->high_n) - log(range->low_n)) / 2};
    size_t seen[STRETCHES] = {0};
    Random random = {count};
    for (size_t i = 0; i < count; i++) {
        if (!is_row(n[i], values[i]) || !(sign * values[i] > 0))
            continue;
        const double x = log(n[i]) - rows.middle;
        const size_t stretch =
            (size_t)stats_clamp((x / rows.half_span + 1) * STRETCHES / 2, 0, STRETCHES - 1);
        /* Reservoir sampling: every row of a stretch is as likely to be kept. */
        const size_t place =
            seen[stretch] < ROWS_A_STRETCH ? seen[stretch] : random_below(&random, seen[stretch] + 1);
        seen[stretch]++;
        if (place < ROWS_A_STRETCH) {
            rows.x[stretch * ROWS_A_STRETCH + place] = x;
            rows.y[stretch * ROWS_A_STRETCH + place] = log(sign * values[i]);
        }
    }
    for (size_t i = 0; i < room; i++) {
        if (i % ROWS_A_STRETCH < seen[i / ROWS_A_STRETCH]) {
            rows.x[rows.count] = rows.x[i];
            rows.y[rows.count++] = rows.y[i];
        }
    }
    return rows;
}

static bool learn_from(const LogRows *rows, double sign, ObservedLaw *result, Error *error) {
    const Law power = settle(rows, first_guess(rows, 2));
    if (!(margin_of(rows, &power, EXPONENT, BOUNDS_TAIL) < 0.5))
        return fail_input(error,
                          "its %zu rows scatter too widely to show how it grows; log more rows, or a wider "
                          "range of n",
                          result->rows);
    const Law law = choose_law(rows, power);
    result->offset = law.size > OFFSET ? sign * law.terms[OFFSET] : 0;
    result->exponent = law.terms[EXPONENT];
    result->factor = sign * exp(law.terms[LEVEL] - law.terms[EXPONENT] * rows->middle);
    result->r_squared = law.size > EXPONENT ? explained_share(rows, &law) : NAN;
    result->scatter = law.scatter > LEAST_SCATTER ? law.scatter : 0;
    /* A path that keeps well inside the scatter is as much production's as the law is. */
    result->tolerance =
        expm1(log(SAME_WITHIN) + hypot(law.doubt, doubt_of(rows, &law)) + result->scatter / 2);
    return true;
}

bool observed_learn(const double *n, const double *values, size_t rows, ObservedLaw *law, Error *error) {
    *law =
        (ObservedLaw){.name = law->name, .r_squared = NAN, .tolerance = SAME_WITHIN - 1, .low_n = INFINITY};
    size_t positive = 0;
    size_t negative = 0;
    double first = NAN;
    bool varies = false;
    for (size_t i = 0; i < rows; i++) {
        if (!is_row(n[i], values[i]))
            continue;
        first = law->rows++ == 0 ? values[i] : first;
        varies |= values[i] != first;
        positive += values[i] > 0;
        negative += values[i] < 0;
        law->low_n = fmin(law->low_n, n[i]);
        law->high_n = fmax(law->high_n, n[i]);
    }
    if (law->rows < FEWEST_TELLING)
        return fail_input(
            error, "only %zu rows have a value and an n above zero; it takes at least %d to show growth",
            law->rows, FEWEST_TELLING);
    if (law->high_n < SIZES_APART * law->low_n)
        return fail_input(error,
                          "n only runs from %s to %s; to show growth, the largest must be at least %g times "
                          "the smallest",
                          units_count(law->low_n).text, units_count(law->high_n).text, SIZES_APART);
    const size_t most = positive > negative ? positive : negative;
    if (!varies || most < FEWEST_TELLING ||
        most * 10 < law->rows) { /* exactly constant, or all but always zero */
        law->factor = varies ? 0 : first;
        return true;
    }
    if ((positive + negative - most) * 4 > most)
        return fail_input(error, "its values are both above and below zero, so no power of n describes them");

    Pool scratch = {0};
    const double sign = positive > negative ? 1 : -1;
    const LogRows chosen = choose_rows(&scratch, n, values, rows, sign, law);
    const bool is_learnt = learn_from(&chosen, sign, law, error);
    pool_free(&scratch);
    return is_learnt;
}
