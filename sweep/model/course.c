#include "model/course.h"

#include <math.h>

static const double ns_per_s = 1e9;

double course_age(const Course *course, size_t stretch) {
    return (double)(stretch < course_length(course) ? stretch * course_width(course->ticks) : course->ticks);
}

double *course_add_lane(Pool *pool, Course *course) {
    course->sums = pool_grow(pool, course->sums, course->lane_count, course_length(course) * sizeof(double));
    return course_lane(course, course->lane_count++);
}

Course course_start(Pool *pool, uint64_t untimed_ticks, uint64_t ticks) {
    Course course = {untimed_ticks, .ticks = ticks};
    while (course.lane_count < LANE_FIRST_SYSTEM)
        course_add_lane(pool, &course);
    return course;
}

void course_add_rest(Pool *pool, Course *course) {
    double *rest = course_add_lane(pool, course);
    for (size_t i = 0; i < course_length(course); i++) {
        rest[i] = course_lane(course, LANE_WHOLE)[i];
        for (size_t lane = LANE_FIRST_SYSTEM; lane + 1 < course->lane_count; lane++)
            rest[i] = fmax(0, rest[i] - course_lane(course, lane)[i]);
    }
}

static size_t stretch_at(const Course *course, uint64_t age) {
    const size_t stretch = age / course_width(course->ticks);
    return stretch < course_length(course) ? stretch : course_length(course) - 1;
}

double course_mean_s(const Course *course, size_t lane, double from_age, double to_age) {
    to_age = fmin(to_age, (double)course->ticks);
    if (from_age >= to_age)
        return NAN;
    double sum_ns = 0;
    for (size_t i = stretch_at(course, (uint64_t)from_age); course_age(course, i) < to_age; i++) {
        const double start = course_age(course, i), end = course_age(course, i + 1);
        sum_ns += course_lane(course, lane)[i] * (fmin(end, to_age) - fmax(start, from_age)) / (end - start);
    }
    return sum_ns / ns_per_s / (to_age - from_age);
}

void recorder_add(Recorder *recorder, uint64_t age, double seconds) {
    double *sums = recorder->seconds;
    for (; age >> recorder->doublings >= COUNT_OF(recorder->seconds); recorder->doublings++)
        for (size_t i = 0; i < COUNT_OF(recorder->seconds); i++)
            sums[i] = i < MOST_STRETCHES ? sums[2 * i] + sums[2 * i + 1] : 0;
    sums[age >> recorder->doublings] += seconds;
}

void recorder_finish(const Recorder *recorder, Course *course, size_t lane) {
    for (uint64_t i = 0; i < COUNT_OF(recorder->seconds); i++)
        course_lane(course, lane)[stretch_at(course, i << recorder->doublings)] +=
            round(ns_per_s * recorder->seconds[i]);
}
