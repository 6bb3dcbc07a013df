/* Systems are data: a name, what they read and write, and a function. Each has a file of its own.
 * harness/schedule.h checks a list of them and runs it. It refuses a list in which a message is read too
 * early, is stale or is never read, and a check that writes or comes before the state is final.
 *
 * To add a system, declare it here, and list it in schedule_live and plugin.c. A new check goes in
 * schedule_add_tests, and needs a fault in harness/faults.c that makes it fire. */
#ifndef ECO_SYSTEMS_H
#define ECO_SYSTEMS_H

#include "world/world.h"

typedef enum {
    /* State, which lasts from tick to tick. */
    DATA_ROWS = 1 << 0, /* which entities exist */
    DATA_POSITIONS = 1 << 1,
    DATA_ENERGY = 1 << 2,
    DATA_SIZE = 1 << 3,
    DATA_INPUTS = 1 << 4, /* the queue, the time step and the spawn rate */
    DATA_STATE = DATA_ROWS | DATA_POSITIONS | DATA_ENERGY | DATA_SIZE | DATA_INPUTS,
    /* Messages, which one system leaves for a later one in the same tick. */
    DATA_SEASON = 1 << 5,
    DATA_MATCHES = 1 << 6,
    DATA_MEALS = 1 << 7,
    DATA_BIRTHS = 1 << 8,
    DATA_DEATHS = 1 << 9,
    DATA_MESSAGES = DATA_SEASON | DATA_MATCHES | DATA_MEALS | DATA_BIRTHS | DATA_DEATHS
} Data;

typedef struct Observer Observer;
typedef EcoStatus Check(const World *world, Observer *observer, EcoError *error);

typedef struct {
    const char *name;
    unsigned reads;  /* the Data that its decisions depend on */
    unsigned writes; /* the Data that it sets or adjusts */
    /* One of the two. A check gets the world as const, and keeps its own notes in the observer. */
    EcoStatus (*run)(World *world, EcoError *error);
    Check *check;
    Check *begin; /* optional: lets a check see the world before the first tick */
} System;

/* A live tick, in order. */
extern const System food_spawn, motion, next_event, apply_eat, growth, apply_reproduce, apply_starve, cleanup;

/* Read-only. The first follows next_event, and the others cleanup. */
extern const System check_nearest_matches_brute, check_no_creature_moves_too_far, check_population_bounded,
    check_energy_balance, check_hash_matches, note_hash, inspect;

/* The energy that an average forager burns in a second: half of a full one lasts 16 ticks. */
enum { TYPICAL_BURN = FULL_ENERGY * 30 / 32 };

#endif
