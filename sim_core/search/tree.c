/* Node i has the children 2i and 2i + 1, and node 1 is the root. The nodes of one level share the
 * points equally, so no node stores its range. The points are a copy in the spare forager table. */
#include "search/tree.h"

#include "search/nearest.h"
#include "world/random.h"

#include <string.h>

enum { LEAF_POINTS = 24, DEEPEST = 32 };

typedef struct {
    const World *world;
    Table points;
    uint32_t *rows; /* each point's row in the forager table */
    TreeNode *nodes;
    uint32_t leaves, level_nodes;
} Tree;

static uint32_t leaf_count(uint32_t points) {
    uint32_t leaves = 1;
    while (points / leaves > LEAF_POINTS)
        leaves *= 2;
    return leaves;
}

size_t tree_node_count(uint32_t foragers) {
    return 2 * (size_t)leaf_count(foragers);
}

static void swap(uint32_t *column, size_t a, size_t b) {
    const uint32_t kept = column[a];
    column[a] = column[b];
    column[b] = kept;
}

/* Moves the points below limit to the front, without a branch to mispredict. Returns where they end. */
static uint32_t partition(const Tree *tree, const uint32_t *axis, Range range, uint64_t limit) {
    const Table points = tree->points;
    uint32_t end = range.first;
    for (size_t i = range.first; i < range.end; i++) {
        const bool below = axis[i] < limit;
        swap(points.x, i, end);
        swap(points.y, i, end);
        swap(tree->rows, i, end);
        end += below;
    }
    return end;
}

static uint32_t median_of_three(uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t low = a < b ? a : b, high = a < b ? b : a;
    return c < low ? low : c > high ? high : c;
}

/* Quickselect: afterwards no point before middle is above a point from middle on. */
static void split(const Tree *tree, const uint32_t *axis, Range range, uint32_t middle) {
    while (range.first < middle && middle < range.end) {
        const uint32_t length = range.end - range.first, *values = axis + range.first;
        const uint32_t chance = random_draw(range.first, length);
        const uint32_t pivot = median_of_three(values[scale_to(chance, length)], values[length / 2],
                                               values[scale_to(random_mix(chance), length)]);
        const uint32_t end = partition(tree, axis, range, pivot);
        if (middle <= end)
            range.end = end;
        else if (end > range.first)
            range.first = end;
        else /* the pivot is the least value: set aside all that equal it */
            range.first = partition(tree, axis, range, (uint64_t)pivot + 1);
    }
}

KERNEL int64_t build_node(const Tree *tree, uint32_t place) {
    const Table *points = &tree->points;
    const Range range = range_share(points->count, place, tree->level_nodes);
    uint32_t left = UINT32_MAX, right = 0, bottom = UINT32_MAX, top = 0;
#pragma omp simd reduction(min : left, bottom) reduction(max : right, top)
    for (size_t i = range.first; i < range.end; i++) {
        const uint32_t x = points->x[i], y = points->y[i];
        left = x < left ? x : left;
        right = x > right ? x : right;
        bottom = y < bottom ? y : bottom;
        top = y > top ? y : top;
    }
    TreeNode *node = &tree->nodes[tree->level_nodes + place];
    *node = (TreeNode){left, right, bottom, top, UINT32_MAX};
    if (tree->level_nodes < tree->leaves) {
        const uint32_t middle = range_share(points->count, 2 * place, 2 * tree->level_nodes).end;
        split(tree, right - left > top - bottom ? points->x : points->y, range, middle);
        return 0;
    }
    for (size_t i = range.first; i < range.end; i++)
        points->id[i] = tree->world->foragers.id[tree->rows[i]];
    node->lowest_id = range_spanned(points->id, range).first;
    return 0;
}
KERNEL_CLONES(build_node);

static void build(Tree *tree) {
    const World *world = tree->world;
    const uint32_t count = tree->points.count;
    memcpy(tree->points.x, world->foragers.x, count * sizeof(uint32_t));
    memcpy(tree->points.y, world->foragers.y, count * sizeof(uint32_t));
    for (uint32_t row = 0; row < count; row++)
        tree->rows[row] = row;
    for (tree->level_nodes = 1; tree->level_nodes <= tree->leaves; tree->level_nodes *= 2)
        parallel_sum(world->rules.threads, tree->level_nodes, build_node_clones[world->rules.vectors], tree);
    for (size_t node = tree->leaves - 1; node >= 1; node--) {
        const uint32_t a = tree->nodes[2 * node].lowest_id, b = tree->nodes[2 * node + 1].lowest_id;
        tree->nodes[node].lowest_id = a < b ? a : b;
    }
}

/* The short way round from a coordinate to an interval. */
static uint32_t gap(uint32_t at, uint32_t low, uint32_t high) {
    const uint32_t ahead = low - at, behind = at - high;
    const uint32_t shorter = ahead < behind ? ahead : behind;
    return at - low <= high - low ? 0 : shorter;
}

typedef struct {
    uint32_t node;
    float distance; /* no point of the node is nearer */
} Visit;

static inline Visit plan_visit(const Tree *tree, uint32_t node, uint32_t x, uint32_t y) {
    const TreeNode *box = &tree->nodes[node];
    return (Visit){node, distance_squared(gap(x, box->left, box->right), gap(y, box->bottom, box->top))};
}

/* Pruning by id as well keeps a heap of foragers on one spot from being read for every target. */
static Match find_nearest(const Tree *tree, uint32_t x, uint32_t y) {
    Match match = match_none(tree->world);
    Visit stack[DEEPEST] = {{1, 0}};
    for (uint32_t depth = 1; depth > 0;) {
        const Visit visit = stack[--depth];
        if (!match_loses_to(match, visit.distance, tree->nodes[visit.node].lowest_id))
            continue;
        if (visit.node >= tree->leaves) {
            const Range leaf = range_share(tree->points.count, visit.node - tree->leaves, tree->leaves);
            match = match_improve(match, &tree->points, leaf, x, y);
            continue;
        }
        const Visit a = plan_visit(tree, 2 * visit.node, x, y),
                    b = plan_visit(tree, 2 * visit.node + 1, x, y);
        const Match bound = {a.distance, tree->nodes[a.node].lowest_id, NO_ROW};
        const bool b_first = match_loses_to(bound, b.distance, tree->nodes[b.node].lowest_id);
        stack[depth + b_first] = b;
        stack[depth + !b_first] = a;
        depth += 2;
    }
    if (match.row != NO_ROW)
        match.row = tree->rows[match.row];
    return match;
}

static int64_t match_block(void *context, uint32_t block) {
    const Tree *tree = context;
    const World *world = tree->world;
    const Range rows = block_rows(block, world->targets.count);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        if (world->scratch.nearest[row] == DEFERRED_ROW)
            match_store(world, row, find_nearest(tree, world->targets.x[row], world->targets.y[row]));
    }
    return 0;
}

void tree_match_deferred(World *world) {
    Tree tree = {.world = world,
                 .points = world->scratch.foragers,
                 .rows = world->scratch.keys,
                 .nodes = world->scratch.tree,
                 .leaves = leaf_count(world->foragers.count)};
    tree.points.count = world->foragers.count;
    build(&tree);
    parallel_sum(world->rules.threads, block_count(world->targets.count), match_block, &tree);
}
