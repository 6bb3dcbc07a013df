/* The gate ends, and takes as many samples as its claims need. */
#include "tests/unit.h"

#include "analyse/summary.h"
#include "base/random.h"
#include "tests/support/scripted.h"

#define TARGET "[target]\ncommand = sim {n}\n"
#define GROWTH "max_exponent = 1.3\nrange = 1k..64k\n"

typedef struct {
    double power;
    double jitter;
    size_t hangs; /* how many of the first runs never end */
    Random random;
    size_t crowded; /* in how many of the first runs it waits for a CPU */
} Behaviour;

static Sample behave(Scripted *scripted, const Point *point) {
    Behaviour *behaviour = scripted->state;
    const Config *config = &scripted->experiment.config;
    if (scripted->calls >= behaviour->hangs) {
        const double cost_s = 0.05 * pow(point->n / 64e3, behaviour->power) *
                              (1 + random_between(&behaviour->random, 0, behaviour->jitter));
        const double lost_s = scripted->calls < behaviour->crowded ? 0.1 * sqrt(point->n / 64e3) : 0;
        return scripted_sample(cost_s + lost_s, lost_s);
    }
    if (config->budget.time.text && !config->target.clock.text)
        return scripted_sample(1e9, 0);
    /* Nothing but the timeout ends it. */
    assert_true(config->target.timeout.number > 0);
    Sample sample = scripted_sample(config->target.clock.text ? NAN : config->target.timeout.number, 0);
    sample.status = SAMPLE_TIMEOUT;
    return sample;
}

static const Scripted *gated(Pool *pool, const char *config, Behaviour behaviour, Verdict expected) {
    Scripted *scripted = scripted_open(pool, config, RUN_GATE, behave);
    assert_non_null(scripted);
    scripted->state = &behaviour;
    assert_int_equal(scripted_measure(scripted)->gate->verdict, expected);
    scripted->state = NULL;
    return scripted;
}

TEST(a_hang_ends_with_a_verdict_whatever_the_claims) {
    const struct {
        const char *config;
        Verdict verdict;
    } cases[] = {
        {TARGET "[budget]\ntime = 100ms\nat = 64k\n" GROWTH, VERDICT_OVER},
        {TARGET "[budget]\n" GROWTH, VERDICT_FAILED},
        {TARGET "[budget]\nmemory = 1GB\nat = 64k\n" GROWTH, VERDICT_FAILED},
        {TARGET "clock = t\n[timers]\nt = took (\\S+)\n[budget]\ntime = 100ms\nat = 64k\n", VERDICT_FAILED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Scripted *hung = gated(pool, cases[i].config, (Behaviour){.hangs = SIZE_MAX}, cases[i].verdict);
        assert_true(scripted_elapsed_s(hung) <= 60);
        assert_in_range(hung->calls, 1, 4);
    }
    gated(pool, cases[0].config, (Behaviour){.power = 1}, VERDICT_UNDER);
}

TEST(the_default_timeout_leaves_room_for_the_budget_and_yields_to_one_that_is_set) {
    const Behaviour linear = {.power = 1};
    const Scripted *long_job = gated(pool, TARGET "[budget]\ntime = 1h\nat = 1k\n", linear, VERDICT_UNDER);
    assert_near(long_job->experiment.config.target.timeout.number, 20 * 3600, 0);
    const Scripted *told =
        gated(pool, TARGET "timeout = 5s\n[budget]\ntime = 1s\nat = 1k\n", linear, VERDICT_UNDER);
    assert_near(told->experiment.config.target.timeout.number, 5, 0);
}

TEST(a_run_that_was_cut_short_is_not_forgiven_by_a_quick_one) {
    gated(pool, TARGET "[budget]\ntime = 100ms\nat = 64k\n", (Behaviour){1, .hangs = 1}, VERDICT_FAILED);
}

TEST(a_count_or_warm_up_that_is_set_is_honoured_without_waiting) {
    const Scripted *scripted =
        gated(pool, TARGET "[budget]\ntime = 1s\nat = 1k\n[measure]\nrepetitions = 10\nwarmup = 2\n",
              (Behaviour){.power = 1}, VERDICT_UNDER);
    assert_int_equal(scripted->calls, 12);
    assert_true(scripted_elapsed_s(scripted) < 0.1);
}

TEST(growth_is_sampled_until_it_is_decided_or_more_would_not_help) {
    const char *config = TARGET "[budget]\n" GROWTH;
    assert_int_equal(gated(pool, config, (Behaviour){.power = 1}, VERDICT_UNDER)->calls, 3 * 7);
    assert_true(scripted_elapsed_s(gated(pool, config, (Behaviour){.power = 2}, VERDICT_OVER)) >= 2);
    assert_true(gated(pool, config, (Behaviour){1.33, 0.5, .random = {5}}, VERDICT_INCONCLUSIVE)->calls >=
                20 * 7);
    assert_true(gated(pool, config, (Behaviour){.power = 0}, VERDICT_INCONCLUSIVE)->calls < 10 * 7);
}

TEST(growth_that_only_lost_time_hides_is_waited_for_but_not_for_ever) {
    const char *config = TARGET "[budget]\n" GROWTH;
    gated(pool, config, (Behaviour){.power = 2, .crowded = 40 * 7}, VERDICT_OVER);
    const Behaviour always = {.power = 2, .crowded = SIZE_MAX};
    assert_near(scripted_elapsed_s(gated(pool, config, always, VERDICT_INCONCLUSIVE)), 30, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hang_ends_with_a_verdict_whatever_the_claims),
        cmocka_unit_test(the_default_timeout_leaves_room_for_the_budget_and_yields_to_one_that_is_set),
        cmocka_unit_test(a_run_that_was_cut_short_is_not_forgiven_by_a_quick_one),
        cmocka_unit_test(a_count_or_warm_up_that_is_set_is_honoured_without_waiting),
        cmocka_unit_test(growth_is_sampled_until_it_is_decided_or_more_would_not_help),
        cmocka_unit_test(growth_that_only_lost_time_hides_is_waited_for_but_not_for_ever),
    };
    return cmocka_run_group_tests_name("gate_sampling", tests, NULL, NULL);
}
