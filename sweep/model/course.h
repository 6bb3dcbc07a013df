/* How a sample's ticks went, from first to last, in space that does not grow with their number. They are
 * summed in stretches of equal width, and the last stretch also takes the remainder. */
#ifndef SIMSWEEP_MODEL_COURSE_H
#define SIMSWEEP_MODEL_COURSE_H

#include "base/pool.h"

#include <stdint.h>

enum { MOST_STRETCHES = 64 };

/* A lane has a whole number for each stretch: nanoseconds, or resident bytes at its end, or 0 if unseen. */
enum { LANE_WHOLE, LANE_RESIDENT, LANE_FIRST_SYSTEM };

/* A zeroed one stands for a sample without ticks. An age is a number of timed ticks that have passed. */
typedef struct {
    uint64_t untimed_ticks; /* that ran before the first stretch */
    uint64_t ticks;
    size_t lane_count; /* the systems' are in the sample's order */
    double *sums;
} Course;

static inline uint64_t course_width(uint64_t ticks) {
    uint64_t width = 1;
    while (ticks / width > MOST_STRETCHES)
        width *= 2;
    return width;
}

static inline size_t course_length(const Course *course) {
    return course->ticks / course_width(course->ticks);
}

static inline double *course_lane(const Course *course, size_t lane) {
    return course->sums + lane * course_length(course);
}

/* The age at which a stretch starts, or for the one after the last, at which the course ends. */
double course_age(const Course *course, size_t stretch);

/* With the whole's lane and the memory's, both of zeros. */
Course course_start(Pool *pool, uint64_t untimed_ticks, uint64_t ticks);

/* Appends a lane of zeros. It invalidates earlier addresses of lanes. */
double *course_add_lane(Pool *pool, Course *course);

/* Appends the lane of what no system covers. */
void course_add_rest(Pool *pool, Course *course);

/* The mean tick between two ages, in seconds; NaN if the course ends before the first. */
double course_mean_s(const Course *course, size_t lane, double from_age, double to_age);

/* Sums one lane while the number of ticks is still unknown. A zeroed one is empty. */
typedef struct {
    unsigned doublings;
    double seconds[2 * MOST_STRETCHES];
} Recorder;

void recorder_add(Recorder *recorder, uint64_t age, double seconds);

/* Adds what was recorded to a lane. */
void recorder_finish(const Recorder *recorder, Course *course, size_t lane);

#endif
