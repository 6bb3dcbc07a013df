#include "profile/graph.h"

#include "profile/symbols.h"

#include <math.h>
#include <string.h>

/* Calls within a runtime are followed this deep. */
enum { DEEPEST_RUNTIME_CALL = 40 };

typedef struct {
    bool is_runtime;
    double own;
    double whole;       /* with all that it calls */
    double called;      /* the part of the whole for which a caller is known */
    double entered;     /* the part of that which callers outside its library are charged for */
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

static bool is_charged(const Graph *graph, const Sums *sums, const GraphCost *call) {
    return !sums[call->function].is_runtime &&
           (sums[call->callee].is_runtime ||
            symbols_enters_library(graph->functions[call->function], graph->functions[call->callee]));
}

static Sums *add_up(Pool *pool, const Graph *graph) {
    Sums *sums = pool_alloc(pool, graph->function_count, sizeof *sums);
    for (size_t i = 0; i < graph->function_count; i++)
        sums[i].is_runtime = symbols_is_runtime(graph->functions[i]);
    for (size_t i = 0; i < graph->cost_count; i++) {
        const GraphCost *cost = &graph->costs[i];
        sums[cost->function].whole += cost->place.count;
        if (cost->callee == NOT_FOUND) {
            sums[cost->function].own += cost->place.count;
            continue;
        }
        sums[cost->callee].called += cost->place.count;
        sums[cost->callee].entered += is_charged(graph, sums, cost) ? cost->place.count : 0;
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

/* The share of a call's whole cost that its caller is charged. */
static double charged_share(const Sums *callee) {
    const double charged = callee->is_runtime ? callee->whole - callee->called_back : callee->own;
    return charged / fmax(1, fmax(callee->whole, callee->called));
}

void graph_charge(const Graph *graph, Tally *tally) {
    Pool scratch = {0};
    Sums *sums = add_up(&scratch, graph);
    find_call_backs(&scratch, graph, sums);
    for (size_t i = 0; i < graph->cost_count; i++) {
        const GraphCost *cost = &graph->costs[i];
        const Sums *function = &sums[cost->function];
        LineCount place = cost->place;
        if (cost->callee == NOT_FOUND && !function->is_runtime) {
            place.count *= 1 - function->entered / fmax(function->whole, function->called);
            tally_add(tally, graph->functions[cost->function], place);
        } else if (cost->callee != NOT_FOUND && is_charged(graph, sums, cost)) {
            FunctionName routine = graph->functions[cost->callee];
            routine.caller = graph->functions[cost->function].name;
            place.count *= charged_share(&sums[cost->callee]);
            tally_add(tally, routine, place);
        }
    }

    /* What the runtime does unasked, such as loading the program. */
    for (size_t i = 0; i < graph->function_count; i++)
        if (sums[i].is_runtime)
            tally_add(tally, graph->functions[i],
                      (LineCount){.count = (sums[i].whole - sums[i].called) * charged_share(&sums[i])});
    pool_free(&scratch);
}

void graph_close(Graph *graph) {
    index_free(&graph->positions);
}
