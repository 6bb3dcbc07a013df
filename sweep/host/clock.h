/* Time in 64-bit nanoseconds. */
#ifndef SIMSWEEP_HOST_CLOCK_H
#define SIMSWEEP_HOST_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

/* Later than any deadline, yet safe to add a clock reading to. */
#define NEVER_NS (INT64_MAX / 4)

static inline int64_t clock_read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}

static inline int64_t clock_now_ns(void) {
    return clock_read_ns(CLOCK_MONOTONIC);
}

static inline double seconds_from_ns(int64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}

/* NaN, like a very long time, gives NEVER_NS. */
static inline int64_t ns_from_seconds(double seconds) {
    return seconds < 1e9 ? (int64_t)(seconds * 1e9) : NEVER_NS;
}

/* A time already past gives zero. */
static inline struct timespec timespec_from_ns(int64_t nanoseconds) {
    return nanoseconds > 0 ? (struct timespec){nanoseconds / NS_PER_S, nanoseconds % NS_PER_S}
                           : (struct timespec){0};
}

#endif
