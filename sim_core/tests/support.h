/* What the ecosystem's tests share. */
#ifndef ECO_TEST_SUPPORT_H
#define ECO_TEST_SUPPORT_H

#include "harness/schedule.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

Parameters sized(double foragers, double targets, double side);
World *create(Parameters parameters);

/* Each of these fails the test if a system fails. */
void run_system(const System *system, World *world);
void run_ticks(World *world, uint32_t ticks);

/* Puts the entity with an id at a position in the world's units. */
void put(World *world, Table *table, uint32_t id, double x, double y);
uint32_t row_of(const Table *table, uint32_t id);

void assert_mentions(const EcoError *error, const char *text);

#endif
