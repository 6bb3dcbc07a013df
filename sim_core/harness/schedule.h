/* The one scheduler. Live and test runs differ only in the list of systems that it is given. */
#ifndef ECO_SCHEDULE_H
#define ECO_SCHEDULE_H

#include "systems/systems.h"

enum { MOST_SYSTEMS = 24 };

typedef struct {
    const System *systems[MOST_SYSTEMS + 1]; /* ended by NULL */
} Schedule;

/* food_spawn to cleanup, and nothing else. */
Schedule schedule_live(void);

/* Adds a system straight after another, or at the end if `after` is NULL. There must be room. */
void schedule_add(Schedule *schedule, const System *system, const System *after);

/* Adds the checks of a test run, and inspect, at the end. */
void schedule_add_tests(Schedule *schedule);

/* Refuses a list in which
 * - a message is read before it is written, or is never read;
 * - a message is read after the data that it was worked out from has changed;
 * - a check writes, or judges state that a later system still changes. */
EcoStatus schedule_validate(const Schedule *schedule, EcoError *error);

/* Validates the list, and shows the checks the starting world. */
EcoStatus schedule_begin(const Schedule *schedule, const World *world, Observer *observer, EcoError *error);

/* Runs one tick. If a system fails the tick stops, and *failed is that system. */
EcoStatus schedule_tick(const Schedule *schedule, World *world, Observer *observer, const System **failed,
                        EcoError *error);

#endif
