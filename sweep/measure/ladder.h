/* The one rule for the next size. A sweep climbs its rungs until a size is over a limit, closes in on the
 * crossing, and then may fill its widest gap. */
#ifndef SIMSWEEP_MEASURE_LADDER_H
#define SIMSWEEP_MEASURE_LADDER_H

#include "measure/session.h"

typedef struct {
    const Run *run;
    const Sweep *sweep; /* with the sizes tried so far */
    const Path *path;
    Scales rungs;     /* none is stepped over, so that no earlier crossing is missed */
    double precision; /* the crossing is found once its two sides are within this factor */

    /* The share that a point takes of the limit that it comes nearest to. It is above 1 only if the point is
     * over, infinite if nobody knows how far, and NaN if the point was not tried. */
    double (*load)(const Run *run, const Point *point);
} Ladder;

/* For a [sweep] of sizes, against [budget]. */
Ladder ladder_of_budget(const Session *session, const Sweep *sweep, double precision);

/* The first point that is over, and the last before it that is not. Either may be NULL. */
typedef struct {
    Point *below;
    Point *over;
    Point *nearer; /* of the two, to the limit */
    size_t tried;
    bool has_failure; /* or a size for which the machine has no room */
} Bracket;

Bracket ladder_bracket(const Ladder *ladder);

/* The n to plan next. NaN once the crossing is found, the rungs are used up, or a point has failed. */
double ladder_next_n(const Ladder *ladder);

/* The n in the middle of the widest gap up to the crossing, or NaN if no gap is wide. With `may_descend`,
 * half of the smallest size is a choice too. */
double ladder_gap_n(const Ladder *ladder, bool may_descend);

#endif
