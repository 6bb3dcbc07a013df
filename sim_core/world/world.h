/* The ecosystem's state. Systems (systems/systems.h) change it; this module makes and reads it. */
#ifndef ECO_WORLD_H
#define ECO_WORLD_H

#include "world/input.h"
#include "world/parameters.h"
#include "world/table.h"

enum {
    FULL_ENERGY = 1 << 16, /* a forager with this much splits in two */
    LARGEST_SIZE = 1 << 16,
    TOP_SPEED = 3 /* along each axis, in units of length a second */
};

/* What the parameters fix for a world's whole life. */
typedef struct {
    uint32_t foragers, targets, threads;
    uint64_t seed;
    double side;
    Search search;
    Layout layout;
    Vectors vectors;
    uint32_t radius;  /* in coordinate units */
    float reach;      /* its square: a forager is in reach if its squared distance is less */
    uint32_t cells;   /* along each side; a cell is at least as wide as the radius */
    uint32_t patches; /* along each side, a multiple of cells; a patch starts with a few foragers */
} Rules;

/* New targets, scattered over a square. */
typedef struct {
    uint32_t x, y, width, count;
} Sowing;

/* What food_spawn decides for one tick. */
typedef struct {
    int64_t harvest;    /* the energy that the tick's meals share */
    uint32_t withering; /* the chance, in 2^-32ths, that an eaten target does not regrow */
    uint32_t sowing_count;
    Sowing sowings[MOST_INPUTS_A_TICK + 1];
} Season;

/* What happened in the latest tick. */
typedef struct {
    uint32_t meals, births, deaths;
    int64_t fed, burnt;
} Tally;

/* The changes queued for one block of foragers, and where cleanup puts the result. */
typedef struct {
    uint32_t births, deaths, destination, earlier_births;
} BlockChanges;

/* A node of the tree in search/tree.h: inclusive bounds, and the lowest id inside them. */
typedef struct {
    uint32_t left, right, bottom, top, lowest_id;
} TreeNode;

/* Memory that each tick uses again. Nothing here is state. */
typedef struct {
    Table foragers, targets; /* the other halves of two double buffers */
    uint32_t *keys;          /* each row's grid square while a table is sorted; then see search/crowd.h */
    Range *spans;            /* for each block, the range of its keys or its nearest rows */
    uint32_t *square_start;  /* the first forager of each grid square, then their count */
    uint32_t *strip_start;   /* the first target of each row of squares, then their count */
    uint32_t *band_start;    /* the first row that each thread sorts */
    TreeNode *tree;
    uint32_t *nearest;        /* for each target: a forager's row, or NO_ROW */
    float *distance;          /* and the square of its distance */
    uint8_t *eaten;           /* for each target */
    uint64_t *claims;         /* for each forager: the distance and row of the best target so far */
    uint32_t *parents, *dead; /* lists of rows, one at the start of each block */
    BlockChanges *changes;
    uint64_t *newborn[2]; /* a parent's id and its child's row; twice, for sorting */
} Scratch;

typedef struct {
    Rules rules;
    Table foragers, targets;
    uint32_t tick; /* how many are complete */
    uint32_t next_forager_id, next_target_id;
    uint32_t step_microseconds, rate_percent;

    uint32_t input_count;
    Input inputs[MOST_INPUTS_A_TICK];
    Season season;
    Tally tally;

    bool targets_sorted;
    Scratch scratch;
    uint32_t forager_capacity, target_capacity;
    void *memory; /* the one allocation that holds every column */
    size_t memory_bytes;
} World;

/* The parameters must be within their bounds, and vectors no wider than vectors_widest(). All the
 * memory that a steady tick needs is allocated and touched here. */
EcoStatus world_create(const Parameters *parameters, Vectors vectors, World **world, EcoError *error);
void world_destroy(World *world);

/* Restores the state that world_create built. */
void world_reset(World *world);

/* Queues an input for the next tick. It is the only way to affect a world from outside. */
EcoStatus world_push_input(World *world, Input input, EcoError *error);

/* Makes room for this many rows. If it has to grow, every column moves, with its contents. */
EcoStatus world_reserve(World *world, uint64_t foragers, uint64_t targets, EcoError *error);

/* A digest of the state, whatever the order of the rows. */
uint64_t world_hash(const World *world);

/* Foragers to the unit of area. */
double world_density(const World *world);

/* The mean number of foragers in reach of a target, from a sample of some thousands of targets that
 * is chosen by id; NaN if there is none. Call it between ticks: it reorders rows. */
double world_in_reach(World *world);

/* The bytes that a steady tick touches. */
uint64_t world_working_set_bytes(const World *world);

/* A position in the world's units as a coordinate, wrapped round the torus. */
uint32_t world_coordinate(const World *world, double position);

static inline float world_step_seconds(const World *world) {
    return (float)world->step_microseconds * 1e-6F;
}

#endif
