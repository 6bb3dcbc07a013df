/* A profiled sweep's call paths as a tree, with what each frame and all below it cost now and will cost. */
#ifndef SIMSWEEP_ANALYSE_FUNCTIONS_FLAME_H
#define SIMSWEEP_ANALYSE_FUNCTIONS_FLAME_H

#include "base/text.h"

typedef struct {
    double now;   /* at the largest size */
    double then;  /* at Functions.at_n; NaN if nothing is predicted */
    double steep; /* at Functions.far_n, of the work that is shown to grow faster than n */
    double known; /* and of the work whose exponent is known */
    double known_times_exponent;
} FlameCost;

typedef struct {
    const char *name;
    bool is_routine; /* someone else's, and charged to the frame above */
    size_t depth;
    size_t size; /* of its subtree, with itself */
    FlameCost cost;
    FlameCost own; /* without its callees */
} FlameNode;

/* Each node is followed by its callees' subtrees, in order of name. The first is the whole, and has no name.
 */
typedef struct {
    FlameNode *nodes;
    size_t count;
} Flame;

typedef struct FlameStack FlameStack;

/* It starts zeroed but for its pool. */
typedef struct {
    Pool *pool;
    Pool scratch;
    FlameStack *stacks;
    size_t stack_count;
} FlameBuilder;

void flame_cost_add(FlameCost *sum, FlameCost cost);

/* The mean of the exponents below it, each weighed by what it will cost; NaN if none is known. */
double flame_exponent(const FlameNode *node);

/* The path has the outermost frame first; `routine` may be NULL. Both are copied. */
void flame_add(FlameBuilder *builder, const Names *path, const char *routine, FlameCost cost);
Flame flame_finish(FlameBuilder *builder);

/* The deepest frame that holds most of the steep work, unless its caller only hands that work to several
 * leaves and it calls nothing, as a kernel does. NULL if no frame does, or if it does that work itself. */
const char *flame_holder(const Flame *flame);

#endif
