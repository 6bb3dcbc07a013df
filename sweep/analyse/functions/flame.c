#include "analyse/functions/flame.h"

#include "analyse/thresholds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct FlameStack {
    Names names;
    bool ends_in_routine;
    FlameCost cost;
};

void flame_cost_add(FlameCost *sum, FlameCost cost) {
    sum->now += cost.now;
    sum->then += cost.then;
    sum->steep += cost.steep;
    sum->known += cost.known;
    sum->known_times_exponent += cost.known_times_exponent;
}

double flame_exponent(const FlameNode *node) {
    return node->cost.known > 0 ? node->cost.known_times_exponent / node->cost.known : NAN;
}

void flame_add(FlameBuilder *builder, const Names *path, const char *routine, FlameCost cost) {
    Pool *pool = &builder->scratch;
    FlameStack stack = {.ends_in_routine = routine != NULL, cost};
    for (size_t i = 0; i < path->count + stack.ends_in_routine; i++)
        names_append(pool, &stack.names, pool_copy(pool, i < path->count ? path->items[i] : routine));
    *POOL_APPEND(pool, builder->stacks, builder->stack_count) = stack;
}

static size_t shared_depth(const Names *a, const Names *b) {
    size_t depth = 0;
    while (depth < a->count && depth < b->count && text_equal(a->items[depth], b->items[depth]))
        depth++;
    return depth;
}

static int by_path(const void *first, const void *second) {
    const Names *a = &((const FlameStack *)first)->names;
    const Names *b = &((const FlameStack *)second)->names;
    const size_t depth = shared_depth(a, b);
    if (depth < a->count && depth < b->count)
        return strcmp(a->items[depth], b->items[depth]);
    return (a->count > b->count) - (a->count < b->count);
}

Flame flame_finish(FlameBuilder *builder) {
    Flame flame = {0};
    size_t deepest = 0;
    for (size_t i = 0; i < builder->stack_count; i++)
        deepest = builder->stacks[i].names.count > deepest ? builder->stacks[i].names.count : deepest;
    if (builder->stack_count > 0)
        qsort(builder->stacks, builder->stack_count, sizeof *builder->stacks, by_path);
    size_t *open = pool_alloc(&builder->scratch, deepest + 1, sizeof *open); /* the node at each depth */
    POOL_APPEND(builder->pool, flame.nodes, flame.count)->size = 1;
    for (size_t i = 0; i < builder->stack_count; i++) {
        const FlameStack *stack = &builder->stacks[i];
        const size_t end = stack->names.count;
        for (size_t depth = i > 0 ? shared_depth(&stack[-1].names, &stack->names) : 0; depth < end; depth++) {
            open[depth + 1] = flame.count;
            *POOL_APPEND(builder->pool, flame.nodes, flame.count) =
                (FlameNode){pool_copy(builder->pool, stack->names.items[depth]),
                            stack->ends_in_routine && depth + 1 == end, .depth = depth + 1};
        }
        flame_cost_add(&flame.nodes[open[end]].own, stack->cost);
        for (size_t depth = 0; depth <= end; depth++) {
            flame_cost_add(&flame.nodes[open[depth]].cost, stack->cost);
            flame.nodes[open[depth]].size = flame.count - open[depth];
        }
    }
    pool_free(&builder->scratch);
    return flame;
}

static bool is_leaf(const FlameNode *node) {
    return node->own.steep * CLEARLY_MORE >= node->cost.steep;
}

const char *flame_holder(const Flame *flame) {
    for (const FlameNode *node = flame->nodes;;) {
        const FlameNode *holder = NULL;
        size_t leaves = 0;
        double in_branches = 0;
        for (const FlameNode *callee = node + 1; callee < node + node->size; callee += callee->size) {
            if (callee->is_routine || !(callee->cost.steep > 0))
                continue;
            leaves += is_leaf(callee);
            in_branches += is_leaf(callee) ? 0 : callee->cost.steep;
            holder = callee->cost.steep > flame->nodes->cost.steep / 2 ? callee : holder;
        }
        const bool is_all_leaves =
            leaves >= FEWEST_TELLING && in_branches < SHARE_THAT_MATTERS * node->cost.steep;
        if (!holder || (is_all_leaves && holder->size == 1))
            return is_leaf(node) ? NULL : node->name;
        node = holder;
    }
}
