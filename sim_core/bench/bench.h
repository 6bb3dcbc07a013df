/* The parts of the ecosystem's benchmark. Times are seconds. */
#ifndef ECO_BENCH_H
#define ECO_BENCH_H

#include "world/world.h"

double seconds_now(void);

/* Says why, and exits. */
_Noreturn void give_up(const char *reason);

/* One memcpy of 32 bytes for each entity: the best of several. */
double time_unit(size_t entities);

/* One plain scalar 3x3 scan, given a world that next_event has just sorted by cell and matched. It
 * gives up unless it finds the same foragers. */
double time_scalar_scan(const World *world);

/* How often this process, its libraries included, has asked the allocator for memory. */
uint64_t allocations_so_far(void);

#endif
