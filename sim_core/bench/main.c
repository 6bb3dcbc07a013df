/* The ecosystem's speed targets, as rows of a Markdown table. Every world has 40% foragers and
 * radius 2. A time is the mean tick of a window that starts at reset: the best of several windows,
 * taken in turn from all the worlds, so that a noisy spell cannot spoil one side of a ratio. */
#include "bench/bench.h"
#include "harness/schedule.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { WINDOW = 8, ROUNDS = 12 };

typedef enum {
    SPARSE,
    SPARSE_SMALL,
    SPARSE_LARGE,
    SPARSE_THREADED,
    DENSE_BINNED,
    DENSE_BINNED_AVX2,
    DENSE_ADAPTIVE,
    DENSE_ADAPTIVE_SMALL,
    CLUMPED,
    CLUMPED_SMALL,
    CASE_COUNT
} CaseName;

typedef struct {
    double entities, side; /* a side of 0 gives 0.4 entities to the unit of area */
    Search search;
    Layout layout;
    int threads, period; /* a slow case runs in one round of every `period` */
    bool is_held_to_avx2;
} Case;

static const Case cases[CASE_COUNT] = {
    [SPARSE] = {1e6, 0, SEARCH_BINNED, LAYOUT_UNIFORM, 1, 1, false},
    [SPARSE_SMALL] = {1e5, 0, SEARCH_BINNED, LAYOUT_UNIFORM, 1, 1, false},
    [SPARSE_LARGE] = {1e7, 0, SEARCH_BINNED, LAYOUT_UNIFORM, 1, 3, false},
    [SPARSE_THREADED] = {1e6, 0, SEARCH_BINNED, LAYOUT_UNIFORM, 2, 1, false},
    [DENSE_BINNED] = {1e6, 100, SEARCH_BINNED, LAYOUT_UNIFORM, 1, 3, false},
    [DENSE_BINNED_AVX2] = {1e6, 100, SEARCH_BINNED, LAYOUT_UNIFORM, 1, 3, true},
    [DENSE_ADAPTIVE] = {1e6, 100, SEARCH_ADAPTIVE, LAYOUT_UNIFORM, 1, 1, false},
    [DENSE_ADAPTIVE_SMALL] = {1e5, 100, SEARCH_ADAPTIVE, LAYOUT_UNIFORM, 1, 1, false},
    [CLUMPED] = {1e6, 100, SEARCH_ADAPTIVE, LAYOUT_CLUMPED, 1, 2, false},
    [CLUMPED_SMALL] = {1e5, 100, SEARCH_ADAPTIVE, LAYOUT_CLUMPED, 1, 2, false},
};

typedef struct {
    double tick[CASE_COUNT], search[CASE_COUNT], unit, scalar_scan, peak_bytes;
    uint64_t allocations;
} Results;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void give_up(const char *reason) {
    fprintf(stderr, "ecosystem benchmark: %s\n", reason);
    exit(EXIT_FAILURE);
}

static double time_system(const System *system, World *world) {
    EcoError error;
    const double start = seconds_now();
    if (system->run(world, &error) != ECO_OK)
        give_up(error.message);
    return seconds_now() - start;
}

/* Returns the time of the whole tick, and adds that of next_event to *search. */
static double time_tick(World *world, double *search) {
    const Schedule live = schedule_live();
    double total = 0;
    for (size_t i = 0; live.systems[i]; i++) {
        const double seconds = time_system(live.systems[i], world);
        total += seconds;
        *search += live.systems[i] == &next_event ? seconds : 0;
    }
    if (world->tally.meals == 0 || world->tally.births == 0 || world->tally.deaths == 0)
        give_up("a tick had no meals, no births or no deaths");
    return total;
}

static World *create_warm(const Case *setup) {
    Parameters parameters = parameters_default();
    parameters.value[PARAMETER_FORAGERS] = round(0.4 * setup->entities);
    parameters.value[PARAMETER_TARGETS] = round(0.6 * setup->entities);
    parameters.value[PARAMETER_WORLD] = setup->side > 0 ? setup->side : sqrt(setup->entities / 0.4);
    parameters.value[PARAMETER_SEARCH] = setup->search;
    parameters.value[PARAMETER_LAYOUT] = setup->layout;
    parameters.value[PARAMETER_THREADS] = setup->threads;
    World *world;
    EcoError error;
    const Vectors widest = vectors_widest();
    const Vectors vectors = setup->is_held_to_avx2 && widest > VECTORS_AVX2 ? VECTORS_AVX2 : widest;
    if (world_create(&parameters, vectors, &world, &error) != ECO_OK)
        give_up(error.message);
    time_tick(world, &(double){0});
    return world;
}

static void time_window(World *world, CaseName name, Results *results) {
    world_reset(world);
    const uint64_t allocations = allocations_so_far();
    double tick = 0, search = 0;
    for (int i = 0; i < WINDOW; i++)
        tick += time_tick(world, &search);
    results->allocations += allocations_so_far() - allocations;
    results->tick[name] = fmin(results->tick[name], tick / WINDOW);
    results->search[name] = fmin(results->search[name], search / WINDOW);
}

static Results measure(void) {
    Results results = {.unit = INFINITY, .scalar_scan = INFINITY};
    World *worlds[CASE_COUNT];
    for (CaseName name = 0; name < CASE_COUNT; name++) {
        worlds[name] = create_warm(&cases[name]);
        results.tick[name] = results.search[name] = INFINITY;
        struct rusage usage;
        if (name == SPARSE && getrusage(RUSAGE_SELF, &usage) == 0) /* while it is the only world */
            results.peak_bytes = (double)usage.ru_maxrss * 1024;
    }
    if (allocations_so_far() < CASE_COUNT)
        give_up("allocations are not being counted");
    for (int round = 0; round < ROUNDS; round++) {
        for (CaseName name = 0; name < CASE_COUNT; name++) {
            if (round % cases[name].period == 0)
                time_window(worlds[name], name, &results);
        }
        if (round % cases[DENSE_BINNED].period == 0) {
            results.unit = fmin(results.unit, time_unit((size_t)cases[SPARSE].entities));
            time_system(&next_event, worlds[DENSE_BINNED]);
            results.scalar_scan = fmin(results.scalar_scan, time_scalar_scan(worlds[DENSE_BINNED]));
        }
    }
    for (CaseName name = 0; name < CASE_COUNT; name++)
        world_destroy(worlds[name]);
    return results;
}

typedef enum { AT_MOST, AT_LEAST } Bound;

/* seconds is shown beside the ratio unless it is 0. */
static void print_row(const char *what, double measured, double seconds, Bound bound, double target,
                      const char *unit) {
    printf("| ecosystem: %s | %.3g%s", what, measured, unit);
    if (seconds > 0)
        printf(" (%.3g ms)", seconds * 1e3);
    const bool met = bound == AT_MOST ? measured <= target : measured >= target;
    printf(" | at %s %g%s | %s |\n", bound == AT_MOST ? "most" : "least", target, unit,
           met ? "met" : "MISSED");
}

int main(void) {
    const Results results = measure();
    const double *tick = results.tick, *search = results.search;
    print_row("whole tick, 1M entities, 0.4 to the unit of area", tick[SPARSE] / results.unit, tick[SPARSE],
              AT_MOST, 8, " U");
    print_row("cost of an entity at 100k, against 1M", tick[SPARSE_SMALL] * 10 / tick[SPARSE],
              tick[SPARSE_SMALL], AT_MOST, 1.5, " times");
    print_row("cost of an entity at 10M, against 1M", tick[SPARSE_LARGE] / 10 / tick[SPARSE],
              tick[SPARSE_LARGE], AT_MOST, 1.5, " times");
    print_row("speed of two threads, against one", tick[SPARSE] / tick[SPARSE_THREADED],
              tick[SPARSE_THREADED], AT_LEAST, 1.6, " times");
    print_row("speed of `binned`, 1M in a world of 100, against a scalar 3x3 scan",
              results.scalar_scan / search[DENSE_BINNED], search[DENSE_BINNED], AT_LEAST, 10, " times");
    print_row("the same with vectors no wider than AVX2", results.scalar_scan / search[DENSE_BINNED_AVX2],
              search[DENSE_BINNED_AVX2], AT_LEAST, 10, " times");
    print_row("`adaptive`, 1M in a world of 100", search[DENSE_ADAPTIVE] / results.unit,
              search[DENSE_ADAPTIVE], AT_MOST, 8, " U");
    print_row("the same in a clumped world", search[CLUMPED] / results.unit, search[CLUMPED], AT_MOST, 20,
              " U");
    print_row("exponent of `adaptive`, 100k to 1M",
              log10(search[DENSE_ADAPTIVE] / search[DENSE_ADAPTIVE_SMALL]), 0, AT_MOST, 1.15, "");
    print_row("exponent of `adaptive` in a clumped world, 100k to 1M",
              log10(search[CLUMPED] / search[CLUMPED_SMALL]), 0, AT_MOST, 1.15, "");
    print_row("peak memory of the process at 1M, for each entity",
              results.peak_bytes / cases[SPARSE].entities, 0, AT_MOST, 96, " bytes");
    print_row("allocations in all timed ticks", (double)results.allocations, 0, AT_MOST, 0, "");
    return 0;
}
