/* The files that watched runs leave behind, and whether a later run of the same size gains by them.
 */
#ifndef SIMSWEEP_MEASURE_LEFTOVERS_H
#define SIMSWEEP_MEASURE_LEFTOVERS_H

#include "model/sweep.h"

typedef struct {
    double n;
    const char *seed; /* or NULL */
    Names paths;
} Leftover;

typedef struct {
    Leftover *items;
    size_t count;
} Leftovers;

/* Takes a run that was watched for its files, and moves the point's `reuse` on. */
void leftovers_note(Pool *pool, Leftovers *leftovers, Point *point, const Sample *sample);

bool leftovers_exist(const Leftovers *leftovers, double n);

#endif
