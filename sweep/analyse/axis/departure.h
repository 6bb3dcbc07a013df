/* Whether one quantity leaves production's path, and how. */
#ifndef SIMSWEEP_ANALYSE_AXIS_DEPARTURE_H
#define SIMSWEEP_ANALYSE_AXIS_DEPARTURE_H

#include "analyse/summary.h"

/* Like values_find, but an imported run's names match in any letter case. */
const Value *departure_find(const Run *run, const Values *values, const char *name);

bool departure_within_rounding(const Value *a, const Value *b);

/* Each is true, and fills the departure, if the quantity departs. */
bool departure_of_parameter(const Run *run, const SweepSummary *sweep, const char *name, Departure *found);

/* Whether a parameter that departs is unlike production's at this size. */
bool departure_shows_at(const SweepSummary *sweep, const Departure *departure, double n);

/* Against an observed value if there is one, or else against `production`, which may be NULL. */
bool departure_of_probe(const Run *run, const SweepSummary *sweep, const SweepSummary *production,
                        const char *name, Departure *found);

/* Puts the most telling first. */
void departures_sort(Departures *departures);

#endif
