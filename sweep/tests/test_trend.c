#include "tests/unit.h"

#include "report/phrases/history.h"
#include "tests/support/curves.h"
#include "tests/support/made_runs.h"

typedef struct {
    size_t commits;
    double factor; /* of the last commit's cost over the first's, spread evenly */
    double noise;  /* of each run as a whole */
    bool is_apart;
    double step; /* at the middle commit */
} Creeping;

static Run *run_at(Pool *pool, Random *random, Creeping drift, size_t commit) {
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
    run->provenance.revision.commit = pool_format(pool, "%07zu", commit);
    run->provenance.turns = (Partnership){drift.is_apart ? NULL : "together", .is_until_decided = true};
    const double seconds = pow(drift.factor, (double)commit / (double)(drift.commits - 1)) *
                           (2 * commit >= drift.commits ? drift.step : 1) *
                           exp(drift.noise * curve_normal(random));
    Point *point = sweep_add_point(pool, run->results.sweeps, 1000);
    for (int i = 0; i < 12; i++)
        made_sample(pool, run->results.sweeps, point, SAMPLE_OK, seconds, 0);
    return run;
}

static const Trend *trend_for(Pool *pool, Random *random, Creeping drift) {
    History *history = pool_alloc(pool, 1, sizeof *history);
    *history = (History){.limit = 0.05, .range_count = drift.commits, .is_in_turns = !drift.is_apart};
    for (size_t i = 0; i < drift.commits; i++) {
        HistoryEntry *entry = POOL_APPEND(pool, history->entries, history->count);
        entry->run = run_at(pool, random, drift, i);
        entry->revision = entry->run->provenance.revision;
        entry->before = i > 0 && !drift.is_apart ? run_at(pool, random, drift, i - 1) : NULL;
    }
    return trend_of(pool, history);
}

static const char *headline_for(Pool *pool, Creeping drift) {
    return phrase_trend_headline(pool, trend_for(pool, &(Random){1}, drift)).text;
}

TEST(a_creep_of_four_times_over_300_commits_is_said_first) {
    for (int is_apart = 0; is_apart < 2; is_apart++) {
        const char *text = headline_for(pool, (Creeping){300, 4, 0.002, is_apart, 1});
        assert_non_null(text_after(text, "The time at n = 1,000 has crept up by "));
        assert_contains(text, "over 300 commits. No step of over 5%");
        assert_near(trend_for(pool, &(Random){1}, (Creeping){300, 4, 0, is_apart, 1})->creep.value, 4, 1e-9);
        assert_non_null(text_after(headline_for(pool, (Creeping){300, 1, 0.001, is_apart, 1}), "No step"));
    }
}

TEST(a_step_is_no_creep_and_does_not_hide_one) {
    assert_non_null(text_after(headline_for(pool, (Creeping){30, 1, 0, false, 2}), "1 step"));
    const Trend *trend = trend_for(pool, &(Random){1}, (Creeping){30, 2, 0, false, 2});
    assert_near(trend->creep.value, pow(2, 28.0 / 29), 1e-9);
    assert_contains(phrase_trend_headline(pool, trend).text, "not counting the steps. 1 step");
}

/* Of 100 histories. */
static int count_creeps(Creeping drift) {
    Random random = {2};
    int count = 0;
    for (int i = 0; i < 100; i++) {
        Pool pool = {0};
        count += trend_for(&pool, &random, drift)->creep_verdict == VERDICT_OVER;
        pool_free(&pool);
    }
    return count;
}

TEST(the_errors_that_add_up_along_a_history_are_no_creep) {
    for (int is_apart = 0; is_apart < 2; is_apart++) {
        assert_in_range(count_creeps((Creeping){30, 1, 0.01, is_apart, 1}), 0, 2);
        assert_in_range(count_creeps((Creeping){30, 1.5, 0.01, is_apart, 1}), 95, 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_creep_of_four_times_over_300_commits_is_said_first),
        cmocka_unit_test(a_step_is_no_creep_and_does_not_hide_one),
        cmocka_unit_test(the_errors_that_add_up_along_a_history_are_no_creep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
