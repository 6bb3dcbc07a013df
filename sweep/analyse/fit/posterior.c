#include "analyse/fit/posterior.h"

#include "analyse/stats.h"

/* What is believed before any point is seen. */
#define CONSTANT_CHANCE 0.8
#define LINEAR_CHANCE 0.4
#define LEAST_POWER 0.05
#define LEAST_POWER_ABOVE_LINEAR 1.2 /* a lower power could not be told from the linear term under it */
#define UNUSUAL_POWER_CHANCE 0.45

static const double texture_chances[TEXTURE_COUNT] = {0.7, 0.3};

static const struct {
    double power;
    bool has_log;
    double chance;
} usual_powers[] = {{0.5, false, 0.04}, {1, false, 0.17}, {1, true, 0.08},
                    {1.5, false, 0.06}, {2, false, 0.14}, {3, false, 0.06}};

static double unusual_power_density(double power) {
    return UNUSUAL_POWER_CHANCE * (power < 0.45 ? 0.1 : power <= 3.1 ? 0.35 : power <= 4.1 ? 0.02 : 0.004);
}

enum {
    FORM_COUNT = 4 * TEXTURE_COUNT,
    STRETCHES = 16,
    MOST_ZOOMS = 5,
    MOST_CANDIDATES = FORM_COUNT * (STRETCHES + COUNT_OF(usual_powers)),
    TRIALS = 800,
    FORMULA_TRIALS = 16
};

/* A stretch of powers with less than this share of the best one's mass is left out of the next zoom. */
#define NEGLIGIBLE 3e-3

typedef struct {
    Family family;
    double width; /* of its stretch of powers; 0 for a usual one */
    double prior;
    double mass; /* judged from one shape */
} Candidate;

static double form_chance(Form form, double power) {
    const double linear = power >= LEAST_POWER_ABOVE_LINEAR ? LINEAR_CHANCE : 0;
    return texture_chances[form.texture] * (form.has_constant ? CONSTANT_CHANCE : 1 - CONSTANT_CHANCE) *
           (form.has_linear ? linear : 1 - linear);
}

static Form form_number(size_t number) {
    return (Form){(Texture)(number / 4), number % 2 == 1, number / 2 % 2 == 1};
}

static void set_power(const Evidence *evidence, Family *family, double power, bool has_log) {
    family->power = power;
    family->has_log = has_log;
    const double per_log = has_log ? 1 / log(evidence->top_n) : 0;
    for (size_t i = 0; i < evidence->count; i++)
        family->leading[i] = exp(power * evidence->log_x[i]) * (1 + per_log * evidence->log_x[i]);
}

static void weigh(const Evidence *evidence, Candidate *candidate, double power_chance) {
    Shape shape;
    candidate->prior = power_chance * form_chance(candidate->family.form, candidate->family.power);
    candidate->mass = 0;
    if (candidate->prior > 0 && shape_prepare(evidence, &candidate->family))
        candidate->mass =
            candidate->prior * shape_draw(evidence, &candidate->family, (double[]){0.5, 0.5}, &shape);
}

/* Cuts the powers from low to high into stretches, and gives the greatest mass among them. */
static double weigh_stretches(const Evidence *evidence, Form form, double low, double high,
                              Candidate *stretches) {
    const double width = (high - low) / STRETCHES;
    Family step;
    set_power(evidence, &step, width, false);
    set_power(evidence, &stretches[0].family, low + width / 2, false);
    double greatest = 0;
    for (size_t i = 0; i < STRETCHES; i++) {
        Family *family = &stretches[i].family;
        family->form = form;
        family->has_log = false;
        family->power = low + width * ((double)i + 0.5);
        for (size_t knot = 0; i > 0 && knot < evidence->count; knot++)
            family->leading[knot] = stretches[i - 1].family.leading[knot] * step.leading[knot];
        stretches[i].width = width;
        weigh(evidence, &stretches[i], width * unusual_power_density(family->power));
        greatest = fmax(greatest, stretches[i].mass);
    }
    return greatest;
}

/* Narrows the range of powers until most of its stretches matter. */
static void zoom(const Evidence *evidence, Form form, Candidate *stretches) {
    double low = form.has_linear ? LEAST_POWER_ABOVE_LINEAR : LEAST_POWER;
    double high = MOST_POWER;
    for (int pass = 0; pass < MOST_ZOOMS; pass++) {
        const double least = NEGLIGIBLE * weigh_stretches(evidence, form, low, high, stretches);
        size_t first = 0;
        size_t last = STRETCHES - 1;
        while (stretches[first].mass < least)
            first++;
        while (stretches[last].mass < least)
            last--;
        if (last - first >= STRETCHES / 2 - 1)
            return;
        low = fmax(low, stretches[first].family.power - stretches[first].width);
        high = fmin(high, stretches[last].family.power + stretches[last].width);
    }
}

static size_t list_candidates(const Evidence *evidence, Candidate *candidates) {
    size_t count = 0;
    for (size_t form = 0; form < FORM_COUNT; form++, count += STRETCHES)
        zoom(evidence, form_number(form), &candidates[count]);
    for (size_t i = 0; i < COUNT_OF(usual_powers); i++) {
        if (usual_powers[i].has_log && evidence->x[0] * evidence->top_n < 1)
            continue;
        Candidate usual = {0};
        set_power(evidence, &usual.family, usual_powers[i].power, usual_powers[i].has_log);
        for (size_t form = 0; form < FORM_COUNT; form++) {
            usual.family.form = form_number(form);
            weigh(evidence, &usual, usual_powers[i].chance);
            candidates[count++] = usual;
        }
    }
    return count;
}

/* Steps through the unit square more evenly than chance would (the R2 sequence). */
static void next_quantiles(double quantiles[2]) {
    static const double steps[] = {0.7548776662466927, 0.5698402909980532};
    for (size_t i = 0; i < 2; i++) {
        quantiles[i] += steps[i];
        quantiles[i] -= quantiles[i] >= 1 ? 1 : 0;
    }
}

typedef struct {
    Shape shape;
    double width;
    double weight;
} Trial;

/* Importance sampling. Trials are shared out by the root of each candidate's mass, since that is rough. */
static size_t run_trials(const Evidence *evidence, const Candidate *candidates, size_t count, Trial *trials) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += sqrt(candidates[i].mass);
    size_t done = 0;
    double due = 0.5;
    double quantiles[2] = {0.5, 0.5};
    for (size_t i = 0; i < count && total > 0; i++) {
        const Candidate *candidate = &candidates[i];
        const double expected = TRIALS * sqrt(candidate->mass) / total;
        due += expected;
        const size_t share = (size_t)fmin(due, TRIALS) - done;
        for (size_t j = 0; j < share; j++) {
            Trial *trial = &trials[done++];
            next_quantiles(quantiles);
            trial->width = candidate->width;
            trial->weight = candidate->prior *
                            shape_draw(evidence, &candidate->family, quantiles, &trial->shape) /
                            (expected < 1 ? expected : (double)share);
        }
    }
    return done;
}

bool posterior_sample(const Knots *knots, Shapes *shapes) {
    const Evidence evidence = shape_evidence(knots);
    Candidate candidates[MOST_CANDIDATES];
    Trial trials[TRIALS];
    const size_t count = run_trials(&evidence, candidates, list_candidates(&evidence, candidates), trials);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += trials[i].weight;
    if (count == 0 || !(total > 0 && isfinite(total)))
        return false;

    *shapes = (Shapes){.top_n = evidence.top_n, .probability = total};
    size_t trial = 0;
    double passed = trials[0].weight;
    double quantiles[2] = {0.5, 0.5};
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        while (passed < total * ((double)i + 0.5) / SHAPE_COUNT && trial + 1 < count)
            passed += trials[++trial].weight;
        next_quantiles(quantiles);
        shapes->items[i] = trials[trial].shape;
        shapes->rough_share += shapes->items[i].texture == TEXTURE_ROUGH ? 1.0 / SHAPE_COUNT : 0;
        shapes->power_offsets[i] = trials[trial].width * (quantiles[1] - 0.5);
    }
    return true;
}

double posterior_probability(const Knots *knots) {
    const Evidence evidence = shape_evidence(knots);
    Candidate stretches[STRETCHES];
    double total = 0;
    for (size_t number = 0; number < FORM_COUNT; number++) {
        /* A constant may be all but nothing, and a rough curve can bend without a linear term. */
        const Form form = form_number(number);
        if (!form.has_constant || (form.has_linear && form.texture == TEXTURE_ROUGH))
            continue;
        zoom(&evidence, form, stretches);
        for (size_t i = 0; i < STRETCHES; i++)
            total += stretches[i].mass;
    }
    return total / (CONSTANT_CHANCE * UNUSUAL_POWER_CHANCE);
}

/* Gives the family's probability. */
static double mean_shape(const Evidence *evidence, const Family *family, Shape *mean) {
    *mean = (Shape){.power = family->power, .has_log = family->has_log, .texture = family->form.texture};
    double total = 0;
    double quantiles[2] = {0.5, 0.5};
    for (int i = 0; i < FORMULA_TRIALS; i++, next_quantiles(quantiles)) {
        Shape shape;
        const double weight = shape_draw(evidence, family, quantiles, &shape);
        if (!(weight > 0))
            continue;
        total += weight;
        mean->level += (shape.level - mean->level) * weight / total;
        mean->constant += (shape.constant - mean->constant) * weight / total;
        mean->linear += (shape.linear - mean->linear) * weight / total;
        mean->error_scale += (shape.error_scale - mean->error_scale) * weight / total;
    }
    return total;
}

Shape posterior_formula(const Knots *knots, Texture texture, double power, bool has_log) {
    const double doubt_of_a_term = 2;
    const Evidence evidence = shape_evidence(knots);
    Shape best = {.level = NAN};
    double greatest = 0;
    Family family;
    set_power(&evidence, &family, power, has_log);
    for (size_t form = 0; form < FORM_COUNT; form++) {
        family.form = form_number(form);
        if (family.form.texture != texture || form_chance(family.form, power) == 0 ||
            !shape_prepare(&evidence, &family))
            continue;
        Shape shape;
        const double mass =
            mean_shape(&evidence, &family, &shape) / pow(doubt_of_a_term, (double)family.squares.size);
        if (mass > greatest) {
            greatest = mass;
            best = shape;
        }
    }
    return best;
}
