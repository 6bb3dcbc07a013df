/* The two halves of cleanup. Each needs room for its new rows to have been reserved. */
#ifndef ECO_CLEANUP_H
#define ECO_CLEANUP_H

#include "world/world.h"

/* Drops the dead and adds the children, at the places given by scratch.changes. */
void cleanup_foragers(World *world);

/* Replaces or removes what was eaten, and adds what the season sows. */
void cleanup_targets(World *world);

#endif
