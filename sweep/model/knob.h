/* A point's parameters, as things to move. */
#ifndef SIMSWEEP_MODEL_KNOB_H
#define SIMSWEEP_MODEL_KNOB_H

#include "model/run.h"

/* The parameter of that name, or n itself. Its number is NaN if the point has none. */
Value point_value(const Point *point, const char *name);

/* It is named seed, or ends in _seed. */
bool value_is_seed(const Value *value);

static inline bool point_has_cost(const Point *point) {
    return point->total.count > 0 && point->failed_count == 0;
}

/* A run of knobs has three sorts of sweep. The first climbs to the centre. A knob's is named after the
 * parameter that its axis names, and its n is that value. Any other is a path down from the centre, and
 * its first point's `production` may hold the formulas that declare it, as words. */
static inline bool sweep_is_knob(const Sweep *sweep) {
    return sweep->axis.name != NULL;
}

static inline bool sweep_is_path(const Run *run, const Sweep *sweep) {
    return sweep != run->results.sweeps && !sweep_is_knob(sweep);
}

#endif
