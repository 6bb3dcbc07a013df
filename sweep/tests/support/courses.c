#include "tests/support/courses.h"

static double between(Random *random, double low, double high) {
    return low * pow(high / low, random_between(random, 0, 1));
}

static bool happens(Random *random, double chance) {
    return random_between(random, 0, 1) < chance;
}

Story story_draw(Random *random, DriftKind kind) {
    Story story = {(uint64_t)between(random, 50, 5000), .power = 1, .cooling = 1};
    story.samples = happens(random, 0.5) ? 3 : 5;
    story.noise = between(random, 0.01, 0.15);
    story.pauses = happens(random, 0.5) ? 0.01 : 0;
    story.load = happens(random, 0.3) ? between(random, 0.2, 2) : 0;
    if (happens(random, 0.4)) {
        story.period = (uint64_t)between(random, 2, (double)story.ticks / 8);
        story.periodic = between(random, 0.5, 5);
    }
    if (kind == DRIFT_RISING) {
        story.gain = between(random, 1, 8);
        story.power = happens(random, 0.75) ? 1 : 2;
    }
    if (kind == DRIFT_WARMING || happens(random, 0.3)) {
        story.cold = between(random, 2, 20);
        story.cooling = kind == DRIFT_WARMING ? between(random, 0.3, 1) : between(random, 0.005, 0.04);
    }
    return story;
}

static double smooth_ms(const Story *story, double tick) {
    const double age = tick / (double)story->ticks;
    return 1 + story->gain * pow(age, story->power) + story->cold * exp(-age / story->cooling);
}

double story_cost_s(const Story *story, double tick) {
    return 1e-3 * (smooth_ms(story, tick) + (story->period ? story->periodic / (double)story->period : 0));
}

static Sample tell(Pool *pool, Random *random, const Story *story) {
    Sample sample = sample_blank(SAMPLE_OK);
    Recorder recorder = {0};
    const double ticks = sample.ticks = (double)story->ticks, spells = between(random, 1, 20);
    bool is_loaded = happens(random, 0.5);
    sample.seconds = sample.lost_s = 0;
    for (uint64_t age = 0; age < story->ticks; age++) {
        const double normal =
            sqrt(-2 * log(1 - random_between(random, 0, 1))) * cos(2 * M_PI * random_between(random, 0, 1));
        const bool is_due = story->period && age % story->period == 0;
        const double own_s = 1e-3 * (smooth_ms(story, (double)age + 1) + is_due * story->periodic) *
                                 exp(story->noise * normal) +
                             0.02 * happens(random, story->pauses);
        is_loaded ^= happens(random, spells / ticks);
        const double lost_s = is_loaded * story->load * own_s;
        recorder_add(&recorder, age, own_s + lost_s);
        sample.seconds += (own_s + lost_s) / ticks;
        sample.lost_s += lost_s / ticks;
    }
    sample.surely_lost_s = sample.lost_s;
    sample.course = course_start(pool, 0, story->ticks);
    recorder_finish(&recorder, &sample.course, LANE_WHOLE);
    return sample;
}

Run story_run(Pool *pool, Random *random, const Story *story, double budget_s) {
    Run run = run_blank(RUN_SWEEP);
    run.plan.budget.limits[METRIC_TIME] = budget_s;
    Sweep *sweep = run_add_sweep(pool, &run, "story", SWEEP_CURVE);
    Point *point = sweep_add_point(pool, sweep, 1);
    for (size_t i = 0; i < story->samples; i++) {
        const Sample sample = tell(pool, random, story);
        point_add_sample(pool, sweep, point, &sample);
    }
    return run;
}

Drift story_drift(const Run *run) {
    return drift_read(run, run->results.sweeps, run->results.sweeps->points);
}
