/* How often generated courses of ticks are named rightly, and how well the breaking tick is foreseen. */
#include "tests/support/courses.h"

#include <stdio.h>

enum { COURSES = 1000, TIMES_BEYOND = 3 };

static void put_row(const char *what, const char *kind, size_t count, const char *target, bool is_met) {
    printf("| %s%s, of 100 | %.1f | %s | %s |\n", kind, what, 100.0 * (double)count / COURSES, target,
           is_met ? "met" : "MISSED");
}

int main(void) {
    Random random = {1};
    for (DriftKind kind = 0; kind < DRIFT_KIND_COUNT; kind++) {
        size_t named[DRIFT_KIND_COUNT] = {0}, foreseen = 0;
        for (size_t i = 0; i < COURSES; i++) {
            Pool pool = {0};
            const Story story = story_draw(&random, kind);
            const double breaking_tick = TIMES_BEYOND * (double)story.ticks;
            const Run run = story_run(&pool, &random, &story, story_cost_s(&story, breaking_tick));
            const Drift drift = story_drift(&run);
            named[drift.kind]++;
            foreseen += fabs(drift.breaking_tick.value / breaking_tick - 1) <= 0.2;
            pool_free(&pool);
        }
        put_row(" courses named rightly", drift_kind_names[kind], named[kind], "at least 95",
                100 * named[kind] >= 95 * (size_t)COURSES);
        if (kind == DRIFT_STEADY)
            put_row(" courses called rising", "steady", named[DRIFT_RISING], "at most 1",
                    100 * named[DRIFT_RISING] <= COURSES);
        if (kind == DRIFT_RISING)
            put_row("breaking ticks within 20%, three times beyond the run", "", foreseen, "at least 90",
                    100 * foreseen >= 90 * (size_t)COURSES);
    }
    return 0;
}
