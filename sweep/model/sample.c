#include "model/sample.h"

#include <math.h>

const char *const sample_status_names[SAMPLE_STATUS_COUNT] = {"ok", "timeout", "cut", "failed",
                                                              "out_of_memory"};

Sample sample_blank(SampleStatus status) {
    return (Sample){.status = status,
                    .seconds = NAN,
                    .instructions = NAN,
                    .profile_count = NAN,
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
}

double sample_unimpeded_s(const Sample *sample) {
    return isnan(sample->lost_s) ? sample->seconds : sample->seconds - sample->lost_s;
}

double sample_lowest_s(const Sample *sample, double part_s) {
    return fmax(0, part_s - fmax(0, fmax(sample->lost_s, sample->process_lost_s)));
}

double sample_whole_lowest_s(const Sample *sample) {
    /* A timer that bears no share of the loss is not a wall clock. */
    return sample->lost_s > 0 ? sample_lowest_s(sample, sample->seconds) : sample->seconds;
}

double sample_worst_tick_lowest_s(const Sample *sample) {
    const double lost_a_tick_s = sample->lost_s > 0 ? fmax(sample->lost_s, sample->process_lost_s) : 0;
    /* Where the ticks were not counted, any loss may explain it. */
    return fmax(sample_whole_lowest_s(sample),
                sample->worst_tick_s - (lost_a_tick_s > 0 ? lost_a_tick_s * sample->ticks : 0));
}

double sample_high_s(const Sample *sample) {
    return sample->seconds - fmax(0, sample->surely_lost_s);
}

double sample_part_high_s(const Sample *sample, double part_s) {
    /* A timer that is longer than the whole is not a wall clock. */
    return part_s > sample->seconds ? part_s : fmin(part_s, sample_high_s(sample));
}

double sample_worst_tick_high_s(const Sample *sample) {
    const double all_ticks_s = sample->surely_lost_s > 0 ? sample_high_s(sample) * sample->ticks : NAN;
    return fmin(sample->worst_tick_s, all_ticks_s);
}

double sample_own_s(const Sample *sample) {
    /* Scattered small reads from a network disk. */
    static const double slowest_disk_bytes_per_s = 2e6;
    return fmax(0,
                sample_whole_lowest_s(sample) - fmax(0, sample->disk_read_bytes) / slowest_disk_bytes_per_s);
}
