#include "analyse/scaling/law.h"

#include "analyse/squares.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

/* Times that agree better than this differ only by arithmetic. */
static const double least_noise = 1e-6;

const char *const overhead_names[OVERHEAD_COUNT] = {"none", "linear", "log", "root", "square", "surface"};

typedef struct {
    const LawPoint *points;
    size_t count;
    bool is_weak;
} Data;

/* In a weak study the work, and with it the serial part, grows with the workers. */
static double amdahl(bool is_weak, double serial, double workers) {
    return (serial + (1 - serial) / workers) * (is_weak ? workers : 1);
}

/* Each is 0 for one worker. */
static double overhead_at(bool is_weak, Overhead overhead, double workers) {
    switch (overhead) {
    case OVERHEAD_LINEAR:
        return is_weak ? 0 : workers - 1; /* in a weak study, that is the serial part itself */
    case OVERHEAD_LOG:
        return log2(workers);
    case OVERHEAD_ROOT:
        return sqrt(workers) - 1;
    case OVERHEAD_SQUARE:
        return workers * workers - 1;
    case OVERHEAD_SURFACE:
        return (is_weak ? 1 : 1 / sqrt(workers)) - 1 / workers;
    default:
        return 0;
    }
}

double law_seconds(const ScalingLaw *law, double workers) {
    return law->one_worker_s * amdahl(law->is_weak, law->serial.value, workers) +
           law->overhead_s * overhead_at(law->is_weak, law->overhead, workers);
}

typedef struct {
    ScalingLaw law;
    double misfit; /* the sum of the squares of the relative errors */
} FittedLaw;

static bool solve(const Data *data, Overhead overhead, double serial, FittedLaw *fitted) {
    Squares squares = {.size = overhead == OVERHEAD_NONE ? 1 : 2};
    FOR_EACH (const LawPoint, point, data->points, data->count)
        squares_add(&squares,
                    (double[]){amdahl(data->is_weak, serial, point->workers) / point->seconds,
                               overhead_at(data->is_weak, overhead, point->workers) / point->seconds},
                    1, 1);
    if (!squares_solve(&squares) || squares.solution[0] <= 0 || squares.solution[1] < 0)
        return false;
    *fitted = (FittedLaw){
        {data->is_weak, squares.solution[0], {serial, NAN, NAN}, overhead, squares.solution[1], NAN},
        squares.residual};
    return true;
}

/* The best law with this serial share. An overhead cannot save time. */
static FittedLaw with_share(const Data *data, Overhead overhead, double serial) {
    FittedLaw fitted = {{.is_weak = data->is_weak, .one_worker_s = NAN, .serial = UNKNOWN_ESTIMATE},
                        INFINITY};
    if (!solve(data, overhead, serial, &fitted))
        (void)solve(data, OVERHEAD_NONE, serial, &fitted);
    return fitted;
}

static FittedLaw best_with(const Data *data, Overhead overhead) {
    double low = 0;
    double high = 1;
    for (int step = 0; step < SOLVER_STEPS; step++) {
        const double lower = low + (high - low) / 3;
        const double upper = high - (high - low) / 3;
        if (with_share(data, overhead, lower).misfit <= with_share(data, overhead, upper).misfit)
            high = upper;
        else
            low = lower;
    }
    return with_share(data, overhead, high == 1 ? high : low);
}

/* How far the share can go from `inside` towards `end` while the law still fits. */
static double furthest_share(const Data *data, Overhead overhead, double inside, double end,
                             double most_misfit) {
    if (with_share(data, overhead, end).misfit <= most_misfit)
        return end;
    for (int step = 0; step < SOLVER_STEPS; step++) {
        const double middle = (inside + end) / 2;
        *(with_share(data, overhead, middle).misfit <= most_misfit ? &inside : &end) = middle;
    }
    return end;
}

/* How much more misfit chance can explain, going by the repetitions and the scatter about the law; NaN if
 * there are neither. Repetitions may agree and still all be off the law, so the larger counts. */
static double chance_misfit(const Data *data, const FittedLaw *fitted) {
    const size_t unknowns = fitted->law.overhead == OVERHEAD_NONE ? 2 : 3;
    const size_t spare = data->count > unknowns ? data->count - unknowns : 0;
    size_t repeated = 0;
    double squares = 0;
    FOR_EACH (const LawPoint, point, data->points, data->count) {
        repeated += isnan(point->noise) ? 0U : 1U;
        squares += isnan(point->noise) ? 0 : point->noise * point->noise;
    }
    if (spare + repeated == 0)
        return NAN;
    const double by_scatter =
        spare ? pow(stats_student(BOUNDS_TAIL, spare), 2) * fitted->misfit / (double)spare : 0;
    const double by_repeats =
        repeated ? pow(stats_student(BOUNDS_TAIL, repeated), 2) * squares / (double)repeated : 0;
    return fmax(fmax(by_scatter, by_repeats), least_noise * least_noise);
}

ScalingLaw law_fit(const LawPoint *points, size_t count, bool is_weak) {
    if (count < 2)
        return (ScalingLaw){is_weak, NAN, UNKNOWN_ESTIMATE, OVERHEAD_NONE, NAN, NAN};
    const Data data = {points, count, is_weak};
    FittedLaw laws[OVERHEAD_COUNT];
    const FittedLaw *closest = laws;
    for (Overhead overhead = 0; overhead < OVERHEAD_COUNT; overhead++) {
        laws[overhead] = best_with(&data, overhead);
        /* Where several fit exactly, as with three counts, the first is the likeliest. */
        if (overhead != OVERHEAD_SURFACE &&
            laws[overhead].misfit < closest->misfit - least_noise * least_noise)
            closest = &laws[overhead];
    }
    /* A serial part cannot make more workers slower, so then an overhead needs no other evidence. */
    bool turns = false;
    for (size_t i = 0; !is_weak && count > 2 && i < count; i++)
        turns |= points[count - 1].seconds > CLEARLY_MORE * points[i].seconds;
    const bool has_overhead = turns || laws->misfit - closest->misfit > chance_misfit(&data, closest);
    const FittedLaw *chosen = has_overhead ? closest : laws;
    ScalingLaw law = chosen->law;
    law.typical_error = sqrt(chosen->misfit / (double)count);
    const double most_misfit = chosen->misfit + chance_misfit(&data, chosen);
    for (Overhead overhead = 0; overhead < OVERHEAD_COUNT; overhead++) {
        if (!(laws[overhead].misfit <= most_misfit))
            continue;
        const double share = laws[overhead].law.serial.value;
        law.serial.low = fmin(law.serial.low, furthest_share(&data, overhead, share, 0, most_misfit));
        law.serial.high = fmax(law.serial.high, furthest_share(&data, overhead, share, 1, most_misfit));
    }
    return law;
}
