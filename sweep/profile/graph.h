/* Functions and the calls between them, for a profiler that gives no whole stacks. A Graph starts zeroed but
 * for its pool. */
#ifndef SIMSWEEP_PROFILE_GRAPH_H
#define SIMSWEEP_PROFILE_GRAPH_H

#include "profile/tally.h"

/* What a line of a function cost by itself, or else what a call from it cost in all. */
typedef struct {
    size_t function;
    size_t callee; /* NOT_FOUND for the function's own cost */
    LineCount place;
} GraphCost;

typedef struct {
    Pool *pool;
    FunctionName *functions;
    size_t function_count;
    Index positions;
    GraphCost *costs;
    size_t cost_count;
} Graph;

/* The function's position; it is added if it is new. */
size_t graph_function(Graph *graph, FunctionName id);

void graph_add(Graph *graph, GraphCost cost);

/* Gives each function its own cost, and charges other people's routines to the nearest caller of the user's
 * own. A profile of calls has no whole paths, so a function's cost is shared among them as its callers' calls
 * are. */
void graph_charge(const Graph *graph, Tally *tally);

void graph_close(Graph *graph);

#endif
