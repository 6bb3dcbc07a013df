/* How a point's ticks change with their age, and so which of them its cost is taken from: the late stretch if
 * they rise, and otherwise all but a warm-up that has ended. */
#ifndef SIMSWEEP_MODEL_AGEING_H
#define SIMSWEEP_MODEL_AGEING_H

#include "model/metric.h"
#include "model/shape.h"

/* Where one lane of a sample went in the point's series, and its time over all the ticks. */
typedef struct {
    size_t system; /* among the sweep's; NOT_FOUND for the whole */
    size_t position;
    BoundedTime time;
} LanePlace;

typedef struct {
    Course course;
    LanePlace *entries; /* the whole's, and then the systems' */
    size_t entry_count;
} KeptCourse;

/* The samples of one seed, or of a point without seeds. */
typedef struct {
    KeptCourse *samples;
    size_t sample_count;

    /* The least mean tick at each age, in seconds, by the stretches of the first sample. */
    double whole[MOST_STRETCHES];
    double (*systems)[MOST_STRETCHES]; /* indexed like Sweep.systems, but perhaps shorter */
    size_t system_count;
    double resident_bytes[MOST_STRETCHES];

    size_t
        witnesses[DRIFT_KIND_COUNT]; /* how many samples, each alone, end higher or lower than they start */
    double least_lost_s;             /* for each tick */
    Shape shape;
    DriftKind suspected; /* the kind that the samples show, even if they are too few to tell it from load */
} Ageing;

/* The stretches that the least costs are of. */
static inline const Course *ageing_course(const Ageing *ageing) {
    return &ageing->samples->course;
}

Ageing *ageing_start(Pool *pool);

/* The age from which a sample's ticks count. */
double ageing_judged_from(const Ageing *ageing, const Course *course);

/* Takes the sample that was last added to these series, and restates all their times. */
void ageing_add(Pool *pool, Ageing *ageing, const Sample *sample, const Names *system_names, Series *whole,
                Series *systems);

#endif
