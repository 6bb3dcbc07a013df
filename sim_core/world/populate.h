/* The seeded starting state of both tables. */
#ifndef ECO_POPULATE_H
#define ECO_POPULATE_H

#include "world/world.h"

/* Replaces all rows with the numbers that the rules ask for, in order of id. */
void populate(World *world);

#endif
