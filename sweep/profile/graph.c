#include "profile/graph.h"

#include <math.h>
#include <string.h>

/* Calls within a runtime are followed this deep. */
enum { DEEPEST_RUNTIME_CALL = 40 };

/* A path forks only where each branch has this share of the function's cost, and it is only so long. */
static const double least_fork = 0.02;
enum { LONGEST_PATH = 60 };

typedef struct {
    size_t function;
    double count;
} Caller;

typedef struct {
    bool is_runtime; /* or in any other way less the user's own than some of the graph */
    bool is_on_path;
    Caller *callers;
    size_t caller_count;
    PathCount *paths; /* with shares for counts */
    size_t path_count;
    double own;
    double whole;       /* with all that it calls */
    double called;      /* the part of the whole for which a caller is known */
    double called_back; /* the part of a runtime routine's whole that is spent in the program's functions */
} Sums;

size_t graph_function(Graph *graph, FunctionName id) {
    Pool scratch = {0};
    const char *key = function_key(&scratch, id);
    const size_t position = index_find_or_add(&graph->positions, key, strlen(key), graph->function_count);
    if (position == graph->function_count)
        *POOL_APPEND(graph->pool, graph->functions, graph->function_count) = id;
    pool_free(&scratch);
    return position;
}

void graph_add(Graph *graph, GraphCost cost) {
    /* What a function spends in calling itself is counted already, as its own or its callees'. */
    if (cost.callee != cost.function && cost.place.count > 0)
        *POOL_APPEND(graph->pool, graph->costs, graph->cost_count) = cost;
}

static void add_caller(Pool *pool, Sums *callee, const GraphCost *call) {
    if (callee->caller_count == 0 || callee->callers[callee->caller_count - 1].function != call->function)
        POOL_APPEND(pool, callee->callers, callee->caller_count)->function = call->function;
    callee->callers[callee->caller_count - 1].count += call->place.count;
}

static Sums *add_up(Pool *pool, const Graph *graph) {
    Sums *sums = pool_alloc(pool, graph->function_count, sizeof *sums);
    Owner highest = OWNER_PACKAGE;
    for (size_t i = 0; i < graph->function_count; i++)
        highest = graph->functions[i].owner > highest ? graph->functions[i].owner : highest;
    for (size_t i = 0; i < graph->function_count; i++)
        sums[i].is_runtime = graph->functions[i].owner < highest;
    for (size_t i = 0; i < graph->cost_count; i++) {
        const GraphCost *cost = &graph->costs[i];
        sums[cost->function].whole += cost->place.count;
        if (cost->callee == NOT_FOUND) {
            sums[cost->function].own += cost->place.count;
            continue;
        }
        sums[cost->callee].called += cost->place.count;
        add_caller(pool, &sums[cost->callee], cost);
    }
    return sums;
}

/* qsort is charged for its helpers, but not for the program's comparison, which has a count of its own. */
static void find_call_backs(Pool *pool, const Graph *graph, Sums *sums) {
    double *next = pool_alloc(pool, graph->function_count, sizeof *next);
    bool has_changed = true;
    for (int depth = 0; has_changed && depth < DEEPEST_RUNTIME_CALL; depth++) {
        memset(next, 0, graph->function_count * sizeof *next);
        for (size_t i = 0; i < graph->cost_count; i++) {
            const GraphCost *call = &graph->costs[i];
            if (call->callee == NOT_FOUND || !sums[call->function].is_runtime)
                continue;
            const Sums *callee = &sums[call->callee];
            next[call->function] +=
                call->place.count * (callee->is_runtime ? callee->called_back / fmax(1, callee->whole) : 1);
        }
        has_changed = false;
        for (size_t i = 0; i < graph->function_count; i++) {
            has_changed |= sums[i].called_back != next[i];
            sums[i].called_back = next[i];
        }
    }
}

/* The share of a call to a runtime routine that its caller is charged. */
static double charged_share(const Sums *callee) {
    return fmax(0, callee->whole - callee->called_back) / fmax(1, fmax(callee->whole, callee->called));
}

typedef struct {
    Pool *pool;
    const Graph *graph;
    Sums *sums;
    Sums *start;
} Climb;

/* From a function towards the roots. Branches that are too thin to follow go with the thickest. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than LONGEST_PATH
static void climb(const Climb *from, Sums *function, PathCount path, size_t depth) {
    function->is_on_path = true;
    const size_t count = depth < LONGEST_PATH ? function->caller_count : 0;
    const Caller *thickest = NULL;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        const Caller *caller = &function->callers[i];
        if (!from->sums[caller->function].is_on_path) {
            total += caller->count;
            thickest = thickest && thickest->count >= caller->count ? thickest : caller;
        }
    }
    double left = path.count;
    for (size_t i = 0; thickest && i <= count; i++) {
        const Caller *caller = i < count ? &function->callers[i] : thickest;
        Sums *above = &from->sums[caller->function];
        const double share = i < count ? path.count * caller->count / total : left;
        if (i < count && (caller == thickest || above->is_on_path || share < least_fork))
            continue;
        left -= share;
        const char *callers = above->is_runtime
                                  ? path.callers
                                  : pool_format(from->pool, "%s" PATH_SEPARATOR "%s",
                                                from->graph->functions[caller->function].name, path.callers);
        climb(from, above, (PathCount){callers, NULL, share}, depth + 1);
    }
    if (!thickest)
        *POOL_APPEND(from->pool, from->start->paths, from->start->path_count) = path;
    function->is_on_path = false;
}

static void add_paths(const Climb *from, Tally *tally, const char *routine, double count) {
    Sums *function = from->start;
    if (function->path_count == 0)
        climb(from, function, (PathCount){"", NULL, 1}, 0);
    FOR_EACH (const PathCount, path, function->paths, function->path_count)
        tally_add_path(tally, from->graph->functions[function - from->sums],
                       (PathCount){path->callers, routine, count * path->count});
}

void graph_charge(const Graph *graph, Tally *tally) {
    Pool scratch = {0};
    Sums *sums = add_up(&scratch, graph);
    find_call_backs(&scratch, graph, sums);
    FOR_EACH (const GraphCost, cost, graph->costs, graph->cost_count) {
        const bool is_call = cost->callee != NOT_FOUND;
        if (sums[cost->function].is_runtime || (is_call && !sums[cost->callee].is_runtime))
            continue;
        LineCount place = cost->place;
        place.count *= is_call ? charged_share(&sums[cost->callee]) : 1;
        tally_add(tally, graph->functions[cost->function], place);
        if (is_call)
            add_paths(&(Climb){&scratch, graph, sums, &sums[cost->function]}, tally,
                      graph->functions[cost->callee].name, place.count);
    }
    for (size_t i = 0; i < graph->function_count; i++) {
        /* What the runtime does unasked, such as loading the program, is its own. */
        if (sums[i].is_runtime)
            tally_add(tally, graph->functions[i],
                      (LineCount){.count = (sums[i].whole - sums[i].called) * charged_share(&sums[i])});
        else
            add_paths(&(Climb){&scratch, graph, sums, &sums[i]}, tally, NULL, sums[i].own);
    }
    pool_free(&scratch);
}

void graph_close(Graph *graph) {
    index_free(&graph->positions);
}
