#include "model/sample.h"

#include <math.h>

const char *const sample_status_names[SAMPLE_STATUS_COUNT] = {"ok",     "timeout",       "cut",
                                                              "failed", "out_of_memory", "no_room"};

Sample sample_blank(SampleStatus status) {
    return (Sample){.status = status,
                    .seconds = NAN,
                    .instructions = NAN,
                    .profile_count = NAN,
                    .heap_bytes = NAN,
                    .lost_s = NAN,
                    .surely_lost_s = NAN,
                    .process_lost_s = NAN,
                    .cpu_s = NAN,
                    .worst_tick_s = NAN,
                    .ticks = NAN,
                    .max_rss_bytes = NAN,
                    .working_set_bytes = NAN,
                    .disk_read_bytes = NAN};
}

void sample_add_other(Pool *pool, Sample *sample) {
    double rest_s = sample->seconds;
    for (size_t i = 0; i < sample->systems.count; i++)
        rest_s -= sample->systems.items[i].number;
    values_set(pool, &sample->systems, (Value){.name = OTHER_SYSTEM, .number = fmax(0, rest_s)});
    if (sample->course.ticks > 0)
        course_add_rest(pool, &sample->course);
}

static double most_lost_s(const Sample *sample) {
    return fmax(0, fmax(sample->lost_s, sample->process_lost_s));
}

BoundedTime sample_time(const Sample *sample) {
    /* A timer that bears no share of the loss is not a wall clock. */
    const double low =
        sample->seconds - (sample->lost_s > 0 ? fmin(most_lost_s(sample), sample->seconds) : 0);
    return (BoundedTime){sample->seconds, low, fmax(low, sample->seconds - fmax(0, sample->surely_lost_s))};
}

BoundedTime sample_part_time(const Sample *sample, double part_s) {
    /* Nor is one that is longer than the whole sure to be. */
    const double high = part_s > sample->seconds ? part_s : fmin(part_s, sample_time(sample).high);
    return (BoundedTime){part_s, fmax(0, part_s - most_lost_s(sample)), high};
}

BoundedTime sample_worst_tick_time(const Sample *sample) {
    const double worst_s = sample->worst_tick_s;
    const BoundedTime mean = sample_time(sample);
    if (!(sample->lost_s > 0))
        return (BoundedTime){worst_s, worst_s, worst_s};
    /* Where the ticks were not counted, any loss may explain it. */
    const double low = fmax(mean.low, worst_s - most_lost_s(sample) * sample->ticks);
    return (BoundedTime){worst_s, low, fmax(low, fmin(worst_s, mean.high * sample->ticks))};
}
