/* Seeds, and runs that do different work without one. */
#include "tests/unit.h"

#include "analyse/compare/compare.h"
#include "analyse/seeds.h"
#include "base/random.h"
#include "report/phrases/phrases.h"
#include "tests/support/scripted.h"

#include <stdlib.h>

#define PLAIN "[target]\ncommand = sim {n}\n"
#define SEEDED "[target]\ncommand = sim {n} {seed}\n"
#define GATE "[budget]\ntime = 200ms\nat = 1k\n"
#define SIZES "[sweep a]\nn = 1k..12k\n"

/* The runs take these times in turn. Whatever is above the least is lost time, if that is so. */
typedef struct {
    double seconds[10];
    size_t count;
    bool is_lost;
} Cycle;

static Sample in_a_cycle(Scripted *scripted, const Point *point) {
    const Cycle *cycle = scripted->context;
    double least_s = INFINITY;
    for (size_t i = 0; i < cycle->count; i++)
        least_s = fmin(least_s, cycle->seconds[i]);
    const double seconds = cycle->seconds[point_attempts(point) % (cycle->count ? cycle->count : 1)];
    Sample sample = scripted_sample(seconds, cycle->is_lost ? seconds - least_s : 0);
    sample.surely_lost_s = sample.lost_s;
    return sample;
}

static const Summary *measured(Pool *pool, const char *config, RunKind kind,
                               Sample (*script)(Scripted *, const Point *), const void *context) {
    Scripted *scripted = scripted_open(pool, config, kind, script);
    assert_non_null(scripted);
    scripted->context = context;
    scripted->state = &(Random){7};
    if (kind == RUN_SWEEP)
        experiment_plan_climb(pool, &scripted->experiment, false);
    return scripted_measure(scripted);
}

static const Gate *gated(Pool *pool, Cycle cycle) {
    return measured(pool, PLAIN GATE, RUN_GATE, in_a_cycle, &cycle)->gate;
}

static const char *caveats_of(Pool *pool, const Summary *summary) {
    const Phrases caveats = phrase_caveats(pool, summary->run, summary->sweeps);
    Text text = {0};
    for (size_t i = 0; i < caveats.count; i++)
        text_append(pool, &text, caveats.items[i].text);
    return text_string(&text);
}

TEST(cheap_runs_pass_no_gate_wherever_they_fall_unless_the_rest_lost_time) {
    const double ten[] = {0.1, 0.1, 0.3, 0.3, 0.3, 0.3, 0.1, 0.3, 0.3, 0.3};
    for (size_t start = 0; start < COUNT_OF(ten); start++) {
        Cycle cycle = {.count = COUNT_OF(ten)};
        for (size_t i = 0; i < cycle.count; i++)
            cycle.seconds[i] = ten[(start + i) % cycle.count];
        const Gate *gate = gated(pool, cycle);
        assert_int_equal(gate->verdict, VERDICT_OVER);
        assert_contains(phrase_claim(pool, gate->claims), "different work");
        assert_contains(phrase_claim(pool, gate->claims), "{seed}");
        cycle.is_lost = true;
        assert_true(verdict_is_within(gated(pool, cycle)->verdict));
    }
}

TEST(a_slow_first_run_one_stall_or_a_slow_kind_within_budget_is_no_failure) {
    const Cycle cycles[] = {{{0.9, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1}, .count = 10},
                            {{0.1, 0.9, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1}, .count = 10},
                            {{0.05, 0.15}, .count = 2}};
    for (size_t i = 0; i < COUNT_OF(cycles); i++)
        assert_true(verdict_is_within(gated(pool, cycles[i])->verdict));
}

static Sample with_a_hash(Scripted *scripted, const Point *point) {
    Sample sample = in_a_cycle(scripted, point);
    sample.hash = "cafe";
    return sample;
}

TEST(a_pass_takes_three_runs_unless_a_count_is_set_or_a_hash_vouches) {
    const Cycle steady = {{0.1}, .count = 1};
    assert_int_equal(gated(pool, steady)->claims->samples, 3);
    const char *once = PLAIN GATE "[measure]\nrepetitions = 1\n";
    assert_int_equal(measured(pool, once, RUN_GATE, in_a_cycle, &steady)->gate->claims->samples, 1);
    assert_int_equal(measured(pool, PLAIN GATE, RUN_GATE, with_a_hash, &steady)->gate->claims->samples, 1);
}

TEST(only_lost_time_is_put_down_to_a_busy_machine) {
    Cycle cycle = {{0.171, 0.119, 0.16, 0.15, 0.165}, .count = 5};
    const char *config = PLAIN "[sweep a]\nn = 1k\n[measure]\nrepetitions = 5\nwarmup = 0\n";
    const char *said = caveats_of(pool, measured(pool, config, RUN_SWEEP, in_a_cycle, &cycle));
    assert_contains(said, "lost time does not explain it");
    assert_null(strstr(said, "busy machine"));
    cycle.is_lost = true;
    assert_contains(caveats_of(pool, measured(pool, config, RUN_SWEEP, in_a_cycle, &cycle)), "busy machine");
}

TEST(a_job_of_two_kinds_fails_no_size_and_costs_the_slow_one) {
    const Cycle cycle = {{0.1, 0.6, 0.6, 0.1, 0.6}, .count = 5};
    const Summary *summary = measured(pool, PLAIN SIZES, RUN_SWEEP, in_a_cycle, &cycle);
    assert_int_equal(summary->failed_points, 0);
    for (size_t i = 0; i < summary->sweeps->point_count; i++)
        assert_near(summary->sweeps->points[i].min, 0.6, 0);
    assert_contains(caveats_of(pool, summary), "{seed}");
    assert_null(strstr(caveats_of(pool, summary), "cache"));
}

static double outbreak_s(double n) {
    return 0.1 + 2.5e-8 * n * n;
}

/* It dies out in half of the runs, and which seeds do so depends on the size. */
static Sample epidemic(Scripted *scripted, const Point *point) {
    const bool dies_out = point->seed ? fmod(strtod(point->seed, NULL) + point->n, 2) == 0
                                      : random_between(scripted->state, 0, 1) < 0.5;
    return scripted_sample(dies_out ? 0.1 : outbreak_s(point->n), 0);
}

TEST(an_epidemic_gives_the_outbreaks_curve_and_warns_without_a_seed) {
    const Summary *seeded = measured(pool, SEEDED SIZES, RUN_SWEEP, epidemic, NULL);
    for (size_t i = 0; i < seeded->sweeps->point_count; i++) {
        const PointSummary *point = &seeded->sweeps->points[i];
        assert_near(point->min, outbreak_s(point->point->n), 0);
        assert_int_equal(point->point->seed_count, 8);
        assert_int_equal(point_attempts(point->point), 9);
    }
    assert_near(seeded->sweeps->fit.exponent.value, 2, 0.05);
    assert_string_equal(caveats_of(pool, seeded), "");

    const Summary *plain = measured(pool, PLAIN SIZES, RUN_SWEEP, epidemic, NULL);
    assert_int_equal(plain->failed_points, 0);
    assert_contains(caveats_of(pool, plain), "{seed}");
    assert_near(plain->sweeps->points[6].min, outbreak_s(12000), 0);
}

TEST(the_ceiling_is_the_outbreaks) {
    const char *config = SEEDED "[budget]\ntime = 1s\n[sweep a]\nn = 1k..\n";
    const Ceiling ceiling = measured(pool, config, RUN_CEILING, epidemic, NULL)->sweeps->ceiling;
    assert_true(ceiling.n.low <= 6000 && 6000 <= ceiling.n.high && ceiling.n.high < 1.04 * ceiling.n.low);
}

/* Seed s takes s times the context, but for a slow first run. */
static Sample by_seed(Scripted *scripted, const Point *point) {
    const double seconds = *(const double *)scripted->context * strtod(point->seed, NULL);
    return scripted_sample(scripted->calls == 0 ? 10 * seconds : seconds, 0);
}

TEST(claims_go_by_the_worst_seed_or_by_the_mean_of_their_minima) {
    const double step_s = 0.03;
    const Gate *worst = measured(pool, SEEDED GATE, RUN_GATE, by_seed, &step_s)->gate;
    assert_int_equal(worst->verdict, VERDICT_OVER);
    assert_contains(phrase_claim(pool, worst->claims), "the worst seed (8)");
    const char *listed = SEEDED GATE "[measure]\nseeds = 5, 2\n";
    assert_true(verdict_is_within(measured(pool, listed, RUN_GATE, by_seed, &step_s)->gate->verdict));
    const char *mean = SEEDED GATE "over_seeds = mean\n[measure]\nrepetitions = 2\n";
    const Gate *by_mean = measured(pool, mean, RUN_GATE, by_seed, &step_s)->gate;
    assert_int_equal(by_mean->verdict, VERDICT_UNDER);
    assert_near(by_mean->min_s, 4.5 * step_s, 1e-12);
    assert_int_equal(by_mean->claims->samples, 16);
}

static const SweepComparison *compared(Pool *pool, const char *seeds_of_b, double step_of_b_s) {
    const char *config = SEEDED "[sweep a]\nn = 1k\n[measure]\nrepetitions = 5\nseeds = ";
    const Summary *a =
        measured(pool, pool_format(pool, "%s1, 2, 9\n", config), RUN_SWEEP, by_seed, &(double){1});
    const Summary *b =
        measured(pool, pool_format(pool, "%s%s\n", config, seeds_of_b), RUN_SWEEP, by_seed, &step_of_b_s);
    return compare_runs(pool, a, b, NAN)->sweeps;
}

TEST(a_comparison_sets_a_seed_against_itself) {
    assert_near(compared(pool, "2, 1", 1)->points->total.ratio.value, 1, 1e-12);
    assert_int_equal(compared(pool, "2, 1", 1.5)->change, CHANGE_SLOWER);
    assert_false(names_have(&compared(pool, "2, 1", 1)->differing_parameters, "seed"));
    assert_true(names_have(&compared(pool, "3, 4", 1)->differing_parameters, "seed"));
}

/* Each seed ends in a state of its own, but the one in the context never in the same twice. */
static Sample hashed_by_seed(Scripted *scripted, const Point *point) {
    Sample sample = scripted_sample(0.1, 0);
    sample.hash = pool_format(scripted->experiment.session.pool, "%s%zu", point->seed,
                              text_equal(point->seed, scripted->context) ? scripted->calls : 0);
    return sample;
}

TEST(hashes_must_agree_only_within_a_seed) {
    const char *config = SEEDED GATE "[measure]\nrepetitions = 2\n";
    assert_int_equal(measured(pool, config, RUN_GATE, hashed_by_seed, "none")->gate->verdict, VERDICT_UNDER);
    const Claim *claim = measured(pool, config, RUN_GATE, hashed_by_seed, "3")->gate->claims;
    assert_contains(claim->failure, "with seed 3, two repetitions ended in different states");
    assert_contains(claim->failure, "sim 1000 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cheap_runs_pass_no_gate_wherever_they_fall_unless_the_rest_lost_time),
        cmocka_unit_test(a_slow_first_run_one_stall_or_a_slow_kind_within_budget_is_no_failure),
        cmocka_unit_test(a_pass_takes_three_runs_unless_a_count_is_set_or_a_hash_vouches),
        cmocka_unit_test(only_lost_time_is_put_down_to_a_busy_machine),
        cmocka_unit_test(a_job_of_two_kinds_fails_no_size_and_costs_the_slow_one),
        cmocka_unit_test(an_epidemic_gives_the_outbreaks_curve_and_warns_without_a_seed),
        cmocka_unit_test(the_ceiling_is_the_outbreaks),
        cmocka_unit_test(claims_go_by_the_worst_seed_or_by_the_mean_of_their_minima),
        cmocka_unit_test(a_comparison_sets_a_seed_against_itself),
        cmocka_unit_test(hashes_must_agree_only_within_a_seed),
    };
    return cmocka_run_group_tests_name("seeds", tests, NULL, NULL);
}
