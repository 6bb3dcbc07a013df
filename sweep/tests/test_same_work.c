/* Runs that differ many times over: a cache of results, a one-off warm-up, or something that explains it. */
#include "tests/unit.h"

#include "analyse/summary.h"
#include "tests/support/scripted.h"

#define TARGET "[target]\ncommand = sim {n}\n[budget]\ntime = 100ms\n"
#define GATE TARGET "at = 1k\n"
#define SWEEP TARGET "[sweep a]\nn = 1k..64k\n"
#define GROWTH "[target]\ncommand = sim {n}\n[budget]\nmax_exponent = 1.3\nrange = 1k..64k\n"

typedef struct {
    double first_s; /* of a run that finds no file, and makes it; later ones take a microsecond for each n */
    bool is_for_each_size; /* or else one file serves all */
    double lost_s;
    bool never_reads;
    bool writes_again;
    bool takes_only_thousands;
} FirstRun;

static Sample with_file(Scripted *scripted, Sample sample, double key, bool is_written, bool is_read) {
    Pool *pool = scripted->experiment.session.pool;
    const char *path = pool_format(pool, "/job/cache.%g", key);
    sample.files.is_seen = true;
    names_append(pool, &sample.files.written, is_written ? path : NULL);
    names_append(pool, &sample.files.read, is_read ? path : NULL);
    return sample;
}

static Sample slow_at_first(Scripted *scripted, const Point *point) {
    const FirstRun *first = scripted->context;
    const double key = first->is_for_each_size ? point->n : 0;
    if (first->takes_only_thousands && fmod(point->n, 1000) != 0)
        return sample_blank(SAMPLE_FAILED);
    for (size_t i = 0; i < scripted->calls; i++)
        if (!first->is_for_each_size || scripted->visited_n[i] == point->n)
            return with_file(scripted, scripted_sample(point->n * 1e-6, 0), key, first->writes_again,
                             !first->never_reads);
    return with_file(scripted, scripted_sample(first->first_s, first->lost_s), key, true, false);
}

static const Summary *measured(Pool *pool, const char *config, RunKind kind, FirstRun first) {
    Scripted *scripted = scripted_open(pool, config, kind, slow_at_first);
    assert_non_null(scripted);
    scripted->context = &first;
    return scripted_measure(scripted);
}

static const Point *first_point(const Summary *summary) {
    return summary->sweeps[0].points[0].point;
}

TEST(a_cache_fails_every_way_of_measuring_and_a_warm_up_none) {
    const struct {
        const char *config;
        RunKind kind;
    } ways[] = {{GATE, RUN_GATE},
                {GROWTH, RUN_GATE},
                {SWEEP, RUN_SWEEP},
                {SWEEP "[measure]\nrepetitions = 1\nwarmup = 2\n", RUN_SWEEP},
                {SWEEP, RUN_CEILING}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const Summary *cached =
            measured(pool, ways[i].config, ways[i].kind, (FirstRun){0.15, .is_for_each_size = true});
        assert_int_equal(cached->sweeps[0].points[0].verdict, VERDICT_FAILED);
        assert_contains(first_point(cached)->detail, "/job/cache.1000");
        assert_contains(first_point(cached)->detail, "setup");
        assert_true(!cached->gate || cached->gate->verdict == VERDICT_FAILED);

        const Summary *warmed = measured(pool, ways[i].config, ways[i].kind, (FirstRun){.first_s = 0.15});
        assert_int_equal(warmed->failed_points, 0);
        assert_int_equal(work_of_point(first_point(warmed)), WORK_WARMED_UP);
        assert_near(warmed->sweeps[0].points[0].min, 0.001, 1e-12);
        assert_true(!warmed->gate || verdict_is_within(warmed->gate->verdict));
    }
}

static Verdict gated(Pool *pool, const char *config, FirstRun first) {
    return measured(pool, config, RUN_GATE, first)->gate->verdict;
}

TEST(a_cache_takes_both_a_saving_and_a_file_that_is_read_or_not_written_again) {
    const char *tight = "[target]\ncommand = sim {n}\n[budget]\ntime = 120ms\nat = 100k\n";
    assert_int_equal(gated(pool, tight, (FirstRun){0.16, .is_for_each_size = true}), VERDICT_FAILED);
    assert_true(verdict_is_within(gated(pool, GATE, (FirstRun){0.003, .is_for_each_size = true})));
    assert_int_equal(gated(pool, GATE, (FirstRun){0.5, true, .never_reads = true}), VERDICT_FAILED);
    assert_true(verdict_is_within(
        gated(pool, GATE, (FirstRun){0.5, true, .never_reads = true, .writes_again = true})));
    assert_true(verdict_is_within(gated(pool, GATE, (FirstRun){0.5, true, .lost_s = 0.499})));
    assert_int_equal(gated(pool, GATE, (FirstRun){0.5, true, .lost_s = 0.3}), VERDICT_FAILED);
}

TEST(with_no_fresh_size_there_is_no_pass) {
    assert_int_equal(gated(pool, GATE, (FirstRun){0.5, true, .takes_only_thousands = true}),
                     VERDICT_INCONCLUSIVE);
}

static Sample cached_by_cells(Scripted *scripted, const Point *point) {
    const double cells = values_number(&point->parameters, "cells");
    for (size_t i = 0; i < scripted->calls; i++)
        if (round(cbrt(scripted->visited_n[i])) == cells)
            return with_file(scripted, scripted_sample(0.001, 0), cells, false, true);
    return with_file(scripted, scripted_sample(0.5, 0), cells, true, false);
}

TEST(a_fresh_size_differs_in_every_value_that_grows) {
    Scripted *scripted = scripted_open(pool,
                                       "[target]\ncommand = sim {n} {cells}\n[budget]\ntime = 0.1s\nat = "
                                       "64\n[production]\ncells = round(cbrt(n))\n",
                                       RUN_GATE, cached_by_cells);
    assert_int_equal(scripted_measure(scripted)->gate->verdict, VERDICT_FAILED);
}

/* The context is how many runs there are to each slow one. */
static Sample slow_now_and_then(Scripted *scripted, const Point *point) {
    (void)point;
    const size_t period = *(const size_t *)scripted->context;
    return scripted_sample(scripted->calls % period == period - 1 ? 0.5 : 0.001, 0);
}

TEST(slow_runs_that_keep_coming_back_are_work_and_one_stall_is_not) {
    const size_t periods[] = {3, 8};
    for (size_t i = 0; i < COUNT_OF(periods); i++) {
        Scripted *scripted =
            scripted_open(pool, GATE "[measure]\nrepetitions = 10\n", RUN_GATE, slow_now_and_then);
        scripted->context = &periods[i];
        assert_int_equal(scripted_measure(scripted)->gate->verdict, i == 0 ? VERDICT_OVER : VERDICT_UNDER);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cache_fails_every_way_of_measuring_and_a_warm_up_none),
        cmocka_unit_test(a_cache_takes_both_a_saving_and_a_file_that_is_read_or_not_written_again),
        cmocka_unit_test(with_no_fresh_size_there_is_no_pass),
        cmocka_unit_test(a_fresh_size_differs_in_every_value_that_grows),
        cmocka_unit_test(slow_runs_that_keep_coming_back_are_work_and_one_stall_is_not),
    };
    return cmocka_run_group_tests_name("same_work", tests, NULL, NULL);
}
