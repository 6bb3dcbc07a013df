#include "analyse/functions/functions.h"

#include "analyse/functions/gather.h"
#include "analyse/stats.h"
#include "analyse/track.h"

#include <stdlib.h>
#include <string.h>

static const double default_reach = 30;

/* A line is read apart from its function if it has this share of the whole, and is steep. */
static const double least_line_share = 1e-4;

/* Among samples it takes more, since some of many small parts would look steep by chance. */
static const double least_sampled_share = 0.01;

/* With fewer samples at the largest size, a function that is 1% of them is lost in its error. */
static const double fewest_samples = 1000;

/* Overtaking is looked for up to this many times far_n. */
static const double overtaking_reach = 100;

typedef struct {
    Pool *pool;
    const Functions *functions;
    const Point *const *points;
    size_t chosen[GROWTH_MOST_SIZES]; /* the points that growth is read from, the largest first */
    size_t chosen_count;
    bool is_sampled;
    bool has_jit;
} Reading;

static double top_n(const Functions *functions) {
    return functions->n[functions->size_count - 1];
}

double functions_far_n(double largest_n, double at) {
    return fmax(at, default_reach * largest_n);
}

static double terms_at(const Functions *functions, const Term *terms, size_t count, double n) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += terms[i].count * pow(n / top_n(functions), terms[i].power);
    return fmax(0, sum);
}

double function_count_at(const Functions *functions, const FunctionSummary *function, double n) {
    if (n > top_n(functions))
        return functions->has_growth ? terms_at(functions, function->terms, function->term_count, n) : NAN;
    return track_at(&(Track){functions->n, function->counts, functions->size_count}, n);
}

double functions_total_at(const Functions *functions, double n) {
    double total = 0;
    for (size_t i = 0; i < functions->count; i++)
        total += function_count_at(functions, &functions->items[i], n);
    return total;
}

/* What a term of the function will count at far_n. */
static double term_far(const Functions *functions, const FunctionSummary *function, const Term *term) {
    return fmin(terms_at(functions, term, 1, functions->far_n),
                function_count_at(functions, function, functions->far_n));
}

const FunctionSummary *functions_most_above(const Functions *functions, double limit, bool is_shown) {
    const FunctionSummary *culprit = NULL;
    double most = 0;
    FOR_EACH (const FunctionSummary, function, functions->items, functions->count) {
        double above = 0;
        FOR_EACH (const Term, term, function->terms, function->term_count)
            if ((is_shown ? term->exponent.low : term->exponent.high) > limit)
                above += term_far(functions, function, term);
        culprit = above > most ? function : culprit;
        most = fmax(most, above);
    }
    return culprit;
}

typedef struct {
    double exponent;
    double count;
} Portion;

static int steepest_first(const void *first, const void *second) {
    const Portion *a = first;
    const Portion *b = second;
    return (a->exponent < b->exponent) - (a->exponent > b->exponent);
}

static double steepest_of(Portion *portions, size_t portion_count, double count) {
    if (portion_count > 0)
        qsort(portions, portion_count, sizeof *portions, steepest_first);
    for (size_t i = 0; i < portion_count; i++)
        if ((count -= portions[i].count) <= 0)
            return portions[i].exponent;
    return NAN;
}

/* The greatest exponent with which at least `count` of these functions' work at far_n grows. */
static Estimate exponent_of(const Functions *functions, const FunctionSummary *first, size_t function_count,
                            double count) {
    Pool pool = {0};
    double found[3];
    for (size_t part = 0; part < COUNT_OF(found); part++) {
        Portion *portions = NULL;
        size_t portion_count = 0;
        FOR_EACH (const FunctionSummary, function, first, function_count) {
            FOR_EACH (const Term, term, function->terms, function->term_count) {
                const double parts[] = {term->exponent.value, term->exponent.low, term->exponent.high};
                if (!isnan(parts[part]))
                    *POOL_APPEND(&pool, portions, portion_count) =
                        (Portion){parts[part], term_far(functions, function, term)};
            }
        }
        found[part] = steepest_of(portions, portion_count, count);
    }
    pool_free(&pool);
    return (Estimate){found[0], found[1], found[2]};
}

/* Of a function's counts, or of a part of them. */
static Growth growth_of(const Reading *reading, const FunctionSummary *function, const double *counts) {
    CountCurve curve = {reading->chosen_count, .is_sampled = reading->is_sampled};
    for (size_t i = 0; i < curve.size_count; i++) {
        const size_t point = reading->chosen[curve.size_count - 1 - i];
        curve.n[i] = reading->functions->n[point];
        curve.counts[i] = counts[point];
        curve.dispersions[i] = function->errors && function->counts[point] > 0
                                   ? pow(function->errors[point], 2) / function->counts[point]
                                   : 1 / (double)reading->points[point]->profile_count;
    }
    return growth_read(&curve);
}

/* A user's profiler may count and not sample, which shows in repetitions that all agree. */
static bool is_sampled(const Point *const *points, size_t point_count) {
    bool agree = points[point_count - 1]->total.count > 1;
    for (size_t i = 0; i < point_count; i++)
        for (size_t j = 1; j < points[i]->total.count; j++)
            agree &= points[i]->total.values[j] == points[i]->total.values[0];
    return metrics[points[0]->total.metric].is_sampled && !agree;
}

/* From how the repetitions differ, and at least that of counting events that come at random. */
static double *errors_of(const Reading *reading, const FunctionCounts *counted) {
    double *errors = pool_alloc(reading->pool, reading->functions->size_count, sizeof *errors);
    for (size_t i = 0; i < reading->functions->size_count; i++) {
        const double runs = (double)reading->points[i]->profile_count;
        const double mean = counted->counts[i];
        const double variance = runs > 1 ? (counted->mean_squares[i] - mean * mean) * runs / (runs - 1) : 0;
        errors[i] = sqrt(fmax(variance, mean) / runs);
    }
    return errors;
}

static void add_terms(Pool *pool, FunctionSummary *function, const Growth *growth) {
    for (size_t i = 0; i < growth->term_count; i++)
        *POOL_APPEND(pool, function->terms, function->term_count) = growth->terms[i];
}

/* Gives the function the terms of each part that is steep, and takes the part from `rest`. It also points the
 * function at the line that will cost most. */
static void read_parts(const Reading *reading, FunctionSummary *function, PartList parts, double least,
                       double *rest) {
    const Functions *functions = reading->functions;
    const size_t last = functions->size_count - 1;
    double costliest = 0;
    FOR_EACH (const PartCounts, part, parts.items, parts.count) {
        const Growth growth =
            part->counts[last] >= least ? growth_of(reading, function, part->counts) : (Growth){0};
        double cost = part->counts[last] * functions->far_n / top_n(functions);
        if (growth.term_count > 0 && growth.terms[0].exponent.low >= STEEP_EXPONENT) {
            add_terms(reading->pool, function, &growth);
            cost = terms_at(functions, growth.terms, growth.term_count, functions->far_n);
            for (size_t i = 0; i <= last; i++)
                rest[i] = fmax(0, rest[i] - part->counts[i]);
        }
        if (cost > costliest && part->line.file) {
            costliest = cost;
            function->file = part->line.file;
            function->line = part->line.line;
        }
    }
}

/* A steep loop that was inlined has lines of its own, where the noise of the rest cannot hide it. A function
 * that is plainly steep is read whole, since its lines would add only their noise. So is any at three sizes,
 * which give one step: among many lines, some step looks like a whole power by chance. And so is any under a
 * JIT, whose inlining moves samples from line to line as the run gets longer. */
static FunctionSummary read_function(const Reading *reading, const FunctionCounts *counted) {
    const Functions *functions = reading->functions;
    const size_t last = functions->size_count - 1;
    const size_t bytes = functions->size_count * sizeof(double);
    FunctionSummary function = {counted->id, counted->id.source, .overtakes_n = NAN};
    function.counts = memcpy(pool_alloc(reading->pool, 1, bytes), counted->counts, bytes);
    function.errors = reading->is_sampled ? errors_of(reading, counted) : NULL;
    const Term leading = growth_of(reading, &function, counted->counts).terms[0];
    /* A collector or a JIT compiler sets in at some size, which is no growth to carry on. */
    if (reading->is_sampled && counted->id.owner == OWNER_RUNTIME) {
        add_terms(
            reading->pool, &function,
            &(Growth){{{counted->counts[last], fmin(leading.power, 1), .exponent = UNKNOWN_ESTIMATE}}, 1});
        return function;
    }
    const bool is_read_whole =
        reading->has_jit || reading->chosen_count <= FEWEST_TELLING ||
        (leading.exponent.low >= STEEP_EXPONENT && leading.count >= counted->counts[last] / 2);
    const double least = is_read_whole ? INFINITY
                                       : (reading->is_sampled ? least_sampled_share : least_line_share) *
                                             point_cost(reading->points[last], THE_WHOLE).value;
    read_parts(reading, &function, counted->lines, least, counted->counts);
    /* Some profilers know no lines, but do know which routine was called. */
    if (function.term_count == 0 && (reading->is_sampled || counted->lines.count == 0))
        read_parts(reading, &function, counted->paths, least, counted->counts);
    const Growth growth = growth_of(reading, &function, counted->counts);
    add_terms(reading->pool, &function, &growth);
    return function;
}

static double steep_far(const Functions *functions, const FunctionSummary *function) {
    double steep = 0;
    FOR_EACH (const Term, term, function->terms, function->term_count)
        steep += term->exponent.low > STEEP_EXPONENT ? term_far(functions, function, term) : 0;
    return steep;
}

/* Shares the function's cost among its paths, now and as each of them grows, and names the costliest. */
static void read_paths(const Reading *reading, FunctionSummary *function, PartList paths,
                       FlameBuilder *flame) {
    const Functions *functions = reading->functions;
    const size_t last = functions->size_count - 1;
    PartCounts only = {.path.callers = "", .counts = function->counts};
    paths = paths.count > 0 ? paths : (PartList){&only, 1};
    Pool scratch = {0};
    FlameCost *costs = pool_alloc(&scratch, paths.count, sizeof *costs);
    FlameCost sum = {0};
    const double steep = steep_far(functions, function);
    const double then = function_count_at(functions, function, functions->at_n);
    size_t costliest = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const double now = paths.items[i].counts[last];
        const Growth growth = steep > 0 && paths.count > 1
                                  ? growth_of(reading, function, paths.items[i].counts)
                                  : (Growth){{{now, .power = 1}}, 1};
        costs[i] = (FlameCost){
            now,
            terms_at(functions, growth.terms, growth.term_count, fmax(functions->at_n, top_n(functions))),
            .steep = terms_at(functions, growth.terms, growth.term_count, functions->far_n)};
        flame_cost_add(&sum, costs[i]);
        costliest = costs[i].steep > costs[costliest].steep ? i : costliest;
    }
    for (size_t i = 0; i < paths.count; i++) {
        const PathCount *path = &paths.items[i].path;
        Names names = text_split(&scratch, pool_format(&scratch, "%s%s", path->callers, function->id.name),
                                 *PATH_SEPARATOR);
        for (size_t j = 0; i == costliest && j < names.count; j++)
            names_append(reading->pool, &function->path, pool_copy(reading->pool, names.items[j]));
        if (i == costliest && path->routine && costs[i].steep > sum.steep / 2)
            function->routine = pool_copy(reading->pool, path->routine);
        const double far_share = costs[i].steep / sum.steep;
        const double known = isnan(function->exponent.value)
                                 ? 0
                                 : far_share * function_count_at(functions, function, functions->far_n);
        /* A path that grows less than its function is not to take the function's colour. */
        const double own_power =
            log(costs[i].steep / costs[i].now) / log(functions->far_n / top_n(functions));
        const double exponent =
            steep > 0 && paths.count > 1 && own_power < CLEARLY_MORE ? own_power : function->exponent.value;
        if (flame && sum.now > 0)
            flame_add(flame, &names, path->routine,
                      (FlameCost){function->counts[last] * costs[i].now / sum.now,
                                  then * costs[i].then / sum.then, steep * far_share, known,
                                  known > 0 ? known * exponent : 0});
    }
    pool_free(&scratch);
}

static int costliest_first(const void *first, const void *second) {
    const FunctionSummary *a = first;
    const FunctionSummary *b = second;
    if (a->share_at < b->share_at || a->share_at > b->share_at)
        return a->share_at < b->share_at ? 1 : -1;
    return a->share != b->share ? (a->share < b->share ? 1 : -1) : strcmp(a->id.name, b->id.name);
}

static void find_shares(Functions *functions) {
    const double now = functions_total_at(functions, top_n(functions));
    const double then = functions_total_at(functions, functions->at_n);
    const double far = functions_total_at(functions, functions->far_n);
    FOR_EACH (FunctionSummary, function, functions->items, functions->count) {
        function->share = function->counts[functions->size_count - 1] / now;
        function->share_at = function_count_at(functions, function, functions->at_n) / then;
        const double own = function_count_at(functions, function, functions->far_n);
        function->exponent = functions->has_growth ? exponent_of(functions, function, 1,
                                                                 fmin(SHARE_THAT_MATTERS * far, own / 2))
                                                   : UNKNOWN_ESTIMATE;
    }
    if (functions->has_growth)
        functions->exponent =
            exponent_of(functions, functions->items, functions->count, SHARE_THAT_MATTERS * far);
}

static double share_at(const Functions *functions, const FunctionSummary *function, double n) {
    return function_count_at(functions, function, n) / functions_total_at(functions, n);
}

static double close_in(const Functions *functions, const FunctionSummary *function, double low, double high) {
    for (int step = 0; step < SOLVER_STEPS && high - low > 1; step++) {
        const double middle = sqrt(low * high);
        *(share_at(functions, function, middle) > 0.5 ? &high : &low) = middle;
    }
    return round(high);
}

static void find_overtaking(Functions *functions) {
    const double steps = log(overtaking_reach * functions->far_n / functions->n[0]) / log(SIZES_APART);
    const FunctionSummary *leader = NULL;
    for (int step = 0; step <= steps; step++) {
        const double n = functions->n[0] * pow(SIZES_APART, step);
        const double half = functions_total_at(functions, n) / 2;
        FunctionSummary *function = functions->items;
        while (function < functions->items + functions->count &&
               !(function_count_at(functions, function, n) > half))
            function++;
        if (function < functions->items + functions->count && function != leader && step > 0 &&
            isnan(function->overtakes_n))
            function->overtakes_n = close_in(functions, function, n / SIZES_APART, n);
        leader = function;
    }
}

static bool is_unearned(const FunctionSummary *function) {
    return function->terms[function->term_count - 1].is_unearned;
}

static void choose_lead(Functions *functions) {
    const bool is_steep = functions->exponent.low > STEEP_EXPONENT;
    functions->lead = is_steep ? functions_most_above(functions, STEEP_EXPONENT, true) : NULL;
    functions->suspect = !is_steep && functions->exponent.high >= STEEP_EXPONENT
                             ? functions_most_above(functions, STEEP_EXPONENT, false)
                             : NULL;
    for (size_t i = 0; !functions->lead && i < functions->count; i++)
        if (functions->items[i].id.owner != OWNER_RUNTIME && !is_unearned(&functions->items[i]))
            functions->lead = &functions->items[i];
    if (!functions->lead && functions->count > 0)
        functions->lead = functions->items;
}

/* The flame is of the first reading, which has no holder. */
static void read_all(const Reading *reading, Functions *functions, const FunctionName *holder) {
    Pool scratch = {0};
    const Gathered gathered = gather_counts(&scratch, reading->points, functions->size_count, holder);
    functions->items = pool_alloc(reading->pool, gathered.count, sizeof *functions->items);
    for (functions->count = 0; functions->count < gathered.count; functions->count++)
        functions->items[functions->count] = read_function(reading, &gathered.items[functions->count]);
    find_shares(functions);
    FlameBuilder flame = {.pool = reading->pool};
    for (size_t i = 0; i < gathered.count; i++)
        read_paths(reading, &functions->items[i], gathered.items[i].paths, holder ? NULL : &flame);
    if (!holder)
        functions->flame = flame_finish(&flame);
    pool_free(&scratch);
    if (functions->count > 0)
        qsort(functions->items, functions->count, sizeof *functions->items, costliest_first);
    choose_lead(functions);
}

/* In a program that is all someone else's, the growth is best named by the frame that holds it. */
static void gather_under_holder(const Reading *reading, Functions *functions) {
    if (!(functions->exponent.low > STEEP_EXPONENT) || !functions->lead ||
        functions->lead->id.owner != OWNER_PACKAGE)
        return;
    FunctionName holder = {flame_holder(&functions->flame), .owner = OWNER_PACKAGE};
    if (!holder.name)
        return;
    for (size_t i = 0; i < functions->count; i++)
        if (text_equal(functions->items[i].id.name, holder.name))
            holder = functions->items[i].id;
    const Functions apart = *functions;
    read_all(reading, functions, &holder);
    /* Added up, its leaves may be too uneven to show what they show apart. */
    if (!(functions->exponent.low > STEEP_EXPONENT))
        *functions = apart;
}

Functions functions_read(Pool *pool, const Point *const *points, size_t point_count, double at,
                         bool has_jit) {
    Functions functions = {pool_alloc(pool, point_count, sizeof(double)), point_count, .at_n = at, NAN,
                           .exponent = UNKNOWN_ESTIMATE};
    if (point_count == 0)
        return functions;
    Reading reading = {
        pool, &functions, points, .chosen = {point_count - 1}, .chosen_count = 1, .has_jit = has_jit};
    for (size_t i = point_count; i-- > 0;) {
        functions.n[i] = points[i]->n;
        if (reading.chosen_count < GROWTH_MOST_SIZES &&
            functions.n[i] * SIZES_APART <= functions.n[reading.chosen[reading.chosen_count - 1]])
            reading.chosen[reading.chosen_count++] = i;
    }
    functions.has_growth = reading.chosen_count >= FEWEST_TELLING;
    functions.far_n = functions_far_n(top_n(&functions), at);
    functions.at_n = isnan(at) ? functions.far_n : fmax(at, functions.n[0]);

    reading.is_sampled = is_sampled(points, point_count);
    functions.is_exact = !reading.is_sampled && reading.chosen_count >= GROWTH_MOST_READ;

    read_all(&reading, &functions, NULL);
    gather_under_holder(&reading, &functions);
    functions.has_few_samples = reading.is_sampled && functions_total_at(&functions, top_n(&functions)) *
                                                              (double)points[point_count - 1]->profile_count <
                                                          fewest_samples;
    find_overtaking(&functions);
    return functions;
}
