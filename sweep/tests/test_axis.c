#include "tests/unit.h"

#include "analyse/summary.h"
#include "base/random.h"
#include "tests/support/made_runs.h"

typedef struct {
    double factor;
    double exponent;
} Path;

static Value on_path(const char *name, Path path, double n) {
    return (Value){
        .name = name, .number = path.factor * pow(n, path.exponent), .follows_n = path.exponent != 0};
}

/* With a sweep from 1k to 64k that takes n microseconds. */
static Run run_with_production(Pool *pool) {
    Run run = made_run(pool, RUN_SWEEP, NAN, SWEEP_CURVE);
    run.plan.has_production = true;
    made_power_law(pool, run.results.sweeps, 7, 1e-6, 1);
    return run;
}

/* A side whose factor is NaN lacks the parameter. */
static void set_paths(Pool *pool, Sweep *sweep, const char *name, Path here, Path production) {
    for (size_t i = 0; i < sweep->point_count; i++) {
        Point *point = &sweep->points[i];
        if (!isnan(here.factor))
            values_set(pool, &point->parameters, on_path(name, here, point->n));
        if (!isnan(production.factor))
            values_set(pool, &point->production, on_path(name, production, point->n));
    }
}

static void set_probe(Pool *pool, Sweep *sweep, Path path, double noise, Random *random) {
    for (size_t i = 0; i < sweep->point_count; i++) {
        Value probe = on_path("density", path, sweep->points[i].n);
        probe.number *= 1 + random_between(random, -noise, noise);
        values_set(pool, &sweep->points[i].probes, probe);
    }
}

static const AxisCheck *axis_of(Pool *pool, const Run *run) {
    return &summarise(pool, run)->sweeps[0].axis;
}

static const Path absent = {NAN, 0};

TEST(the_parameter_held_constant_is_named_first) {
    Run run = run_with_production(pool);
    set_paths(pool, run.results.sweeps, "world", (Path){5000, 0}, (Path){50, 0});
    set_paths(pool, run.results.sweeps, "targets", (Path){0.6, 1}, (Path){0.6, 1});
    set_paths(pool, run.results.sweeps, "foragers", (Path){400, 0}, (Path){0.4, 1});
    const AxisCheck *axis = axis_of(pool, &run);
    assert_int_equal(axis->status, AXIS_DIFFERS);
    assert_int_equal(axis->parameters.count, 2);
    const Departure *first = &axis->parameters.items[0];
    assert_string_equal(first->name, "foragers");
    assert_int_equal(first->kind, DEPARTS_IN_RATE);
    assert_near(first->n, 64000, 0);
    assert_near(first->exponent_here, 0, 0);
    assert_near(first->exponent_in_production, 1, 1e-9);
    assert_int_equal(axis->parameters.items[1].kind, DEPARTS_IN_LEVEL);
    assert_true(isnan(axis->understates_by));
    run.plan.has_production = false;
    assert_int_equal(axis_of(pool, &run)->status, AXIS_UNCHECKED);
}

TEST(a_parameter_on_one_side_counts_only_if_it_grows) {
    const struct {
        Path here, production;
        AxisStatus status;
    } cases[] = {{absent, {1, 1}, AXIS_DIFFERS},
                 {absent, {5, 0}, AXIS_MATCHES},
                 {{1, 1}, absent, AXIS_DIFFERS},
                 {{5, 0}, absent, AXIS_MATCHES},
                 {{2, 0}, {3, 0}, AXIS_DIFFERS}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_with_production(pool);
        set_paths(pool, run.results.sweeps, "x", cases[i].here, cases[i].production);
        assert_int_equal(axis_of(pool, &run)->status, cases[i].status);
    }
}

TEST(an_imported_sweep_without_parameters_is_unchecked) {
    Run run = run_with_production(pool);
    set_paths(pool, run.results.sweeps, "x", absent, (Path){1, 1});
    assert_int_equal(axis_of(pool, &run)->parameters.items->kind, DEPARTS_UNUSED);
    run.plan.kind = RUN_IMPORTED;
    assert_int_equal(axis_of(pool, &run)->status, AXIS_UNCHECKED);
}

TEST(settings_make_a_variant_and_helpers_nothing) {
    Run run = run_with_production(pool);
    for (size_t i = 0; i < run.results.sweeps->point_count; i++) {
        Point *point = &run.results.sweeps->points[i];
        values_set(pool, &point->parameters, (Value){.name = "search", .word = "brute", .is_setting = true});
        values_set(pool, &point->production, (Value){.name = "search", .word = "binned", .is_setting = true});
        values_set(pool, &point->parameters, (Value){.name = "share", .number = 1, .is_helper = true});
        values_set(pool, &point->production, (Value){.name = "share", .number = 2, .is_helper = true});
    }
    const AxisCheck *axis = axis_of(pool, &run);
    assert_int_equal(axis->status, AXIS_VARIANT);
    assert_int_equal(axis->settings.count, 1);
    assert_int_equal(axis->settings.items->kind, DEPARTS_IN_WORD);
}

TEST(an_observed_law_sets_the_tolerance_and_the_range) {
    Run run = run_with_production(pool);
    ObservedLaw laws[] = {{.name = "x", .tolerance = 0.1, .low_n = 1000, .high_n = 64000},
                          {.name = "density", .tolerance = 0.1, .low_n = 1000, .high_n = 64000}};
    run.plan.laws = laws;
    run.plan.law_count = COUNT_OF(laws);
    set_paths(pool, run.results.sweeps, "x", (Path){1.08, 1}, (Path){1, 1});
    set_paths(pool, run.results.sweeps, "density", absent, (Path){0.01, 1});
    assert_int_equal(axis_of(pool, &run)->status, AXIS_MATCHES);
    assert_false(axis_of(pool, &run)->is_extrapolated);
    laws[0].high_n = 20000;
    assert_true(axis_of(pool, &run)->is_extrapolated);
    set_probe(pool, run.results.sweeps, (Path){10, 0}, 0, &(Random){0});
    assert_int_equal(axis_of(pool, &run)->probes.count, 1);
    laws[0].tolerance = 0.05;
    laws[0].high_n = 64000;
    assert_int_equal(axis_of(pool, &run)->parameters.count, 1);
}

TEST(the_lie_is_measured_at_the_largest_common_size) {
    const SweepKind kinds[] = {SWEEP_REFERENCE, SWEEP_CURVE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Run run = run_with_production(pool);
        set_paths(pool, run.results.sweeps, "x", (Path){400, 0}, (Path){0.4, 1});
        set_probe(pool, run.results.sweeps, (Path){2, 0}, 0, &(Random){0});
        Sweep *production = run_add_sweep(pool, &run, "production", kinds[i]);
        made_power_law(pool, production, 5, 1e-9, 2);
        set_paths(pool, production, "x", (Path){0.4, 1}, (Path){0.4, 1});
        set_probe(pool, production, (Path){0.002, 1}, 0, &(Random){0});
        const Summary *summary = summarise(pool, &run);
        const AxisCheck *axis = &summary->sweeps[0].axis;
        assert_near(axis->compared_n, 16000, 0);
        assert_near(axis->understates_by, 16, 1e-9);
        assert_int_equal(axis->probes.count, 1);
        assert_int_equal(axis->probes.items->kind, DEPARTS_IN_RATE);
        const SweepSummary *honest = summary->reference ? summary->reference : &summary->sweeps[1];
        assert_int_equal(honest->axis.status, AXIS_MATCHES);
        assert_true(isnan(honest->axis.understates_by));
    }
}

/* x is held at 0.4 * 16k, so at 16k the two sweeps run the same job. */
TEST(the_lie_is_not_measured_where_the_parameters_are_equal) {
    const double held[][2] = {{6400, 8000}, {3200, 16000}};
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        Run run = run_with_production(pool);
        set_paths(pool, run.results.sweeps, "x", (Path){held[i][0], 0}, (Path){0.4, 1});
        Sweep *production = run_add_sweep(pool, &run, "production", SWEEP_CURVE);
        made_power_law(pool, production, 5, 1e-10, 2);
        set_paths(pool, production, "x", (Path){0.4, 1}, (Path){0.4, 1});
        const AxisCheck *axis = axis_of(pool, &run);
        assert_near(axis->compared_n, held[i][1], 0);
        assert_near(axis->understates_by, held[i][1] / 1e4, 1e-9);
    }
}

static Path random_path(Random *random) {
    const double exponent = random_below(random, 4) == 0 ? 0 : random_between(random, 0.3, 2);
    return (Path){random_between(random, 8, 100) / pow(1000, exponent), exponent};
}

/* Another level, or another rate that meets the path at n = 1000. */
static Path leave_path(Random *random, Path path, double least_factor, double least_rate) {
    if (random_below(random, 2) == 0)
        return (Path){path.factor *
                          pow(least_factor * random_between(random, 1, 3), random_below(random, 2) ? 1 : -1),
                      path.exponent};
    const double rate = least_rate * random_between(random, 1, 3) * (random_below(random, 2) ? 1 : -1);
    return (Path){path.factor / pow(1000, rate), path.exponent + rate};
}

TEST(a_path_matches_however_it_is_rounded_and_any_other_differs) {
    double (*const roundings[])(double) = {floor, ceil, round};
    Random random = {3};
    for (int trial = 0; trial < 400; trial++) {
        Run run = run_with_production(pool);
        const Path path = random_path(&random);
        const bool is_honest = trial % 2 == 0;
        set_paths(pool, run.results.sweeps, "x", is_honest ? path : leave_path(&random, path, 1.3, 0.1),
                  path);
        for (size_t i = 0; i < run.results.sweeps->point_count && path.exponent > 0; i++) {
            Value *value = run.results.sweeps->points[i].parameters.items;
            value->number = roundings[trial % 3](value->number);
        }
        assert_int_equal(axis_of(pool, &run)->status, is_honest ? AXIS_MATCHES : AXIS_DIFFERS);
    }
}

TEST(a_noisy_probe_over_another_range_differs_only_if_its_path_does) {
    Random random = {4};
    for (int trial = 0; trial < 600; trial++) {
        Run run = run_with_production(pool);
        const Path path = random_path(&random);
        const bool is_honest = trial % 2 == 0;
        const double noise = random_between(&random, 0, 0.2);
        set_probe(pool, run.results.sweeps, is_honest ? path : leave_path(&random, path, 2, 0.4), noise,
                  &random);
        Sweep *production = run_add_sweep(pool, &run, "production", SWEEP_REFERENCE);
        const double first_n = random_between(&random, 300, 3000);
        for (int i = 0; i < 5; i++)
            (void)made_point(pool, production, first_n * pow(3.5, i), SAMPLE_OK, 1);
        set_probe(pool, production, path, noise, &random);
        assert_int_equal(axis_of(pool, &run)->status, is_honest ? AXIS_MATCHES : AXIS_DIFFERS);
    }
}

TEST(a_probe_that_stays_at_zero_differs_from_one_that_grows) {
    Run run = run_with_production(pool);
    set_probe(pool, run.results.sweeps, (Path){0, 0}, 0, &(Random){0});
    Sweep *production = run_add_sweep(pool, &run, "production", SWEEP_REFERENCE);
    made_power_law(pool, production, 4, 1, 1);
    set_probe(pool, production, (Path){0, 0}, 0, &(Random){0});
    assert_int_equal(axis_of(pool, &run)->status, AXIS_MATCHES);
    set_probe(pool, production, (Path){1, 1.2}, 0, &(Random){0});
    assert_int_equal(axis_of(pool, &run)->status, AXIS_DIFFERS);
    assert_int_equal(axis_of(pool, &run)->probes.items->kind, DEPARTS_IN_RATE);
}

TEST(an_imported_column_counts_only_if_production_declares_it_in_any_case) {
    Run run = run_with_production(pool);
    run.plan.kind = RUN_IMPORTED;
    set_paths(pool, run.results.sweeps, "foragers", absent, (Path){0.4, 1});
    set_paths(pool, run.results.sweeps, "world", (Path){50, 0}, (Path){50, 0});
    set_paths(pool, run.results.sweeps, "rss_mb", (Path){0.01, 1}, absent);
    assert_int_equal(axis_of(pool, &run)->status, AXIS_UNCHECKED);
    set_paths(pool, run.results.sweeps, "Foragers", (Path){0.4, 1}, absent);
    assert_int_equal(axis_of(pool, &run)->status, AXIS_MATCHES);
    set_paths(pool, run.results.sweeps, "Foragers", (Path){400, 0}, absent);
    assert_int_equal(axis_of(pool, &run)->parameters.count, 1);
    assert_int_equal(axis_of(pool, &run)->parameters.items->kind, DEPARTS_IN_RATE);
}

TEST(rounding_to_a_step_matches_only_if_the_step_is_small) {
    const struct {
        double (*rounding)(double);
        double factor, step;
        AxisStatus status;
    } cases[] = {{round, 4.3, 1000, AXIS_MATCHES},
                 {floor, 4.3, 1000, AXIS_MATCHES},
                 {ceil, 4.3, 1000, AXIS_MATCHES},
                 {round, 4.6, 1000, AXIS_DIFFERS},
                 {ceil, 4.3, 20000, AXIS_DIFFERS}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_with_production(pool);
        set_paths(pool, run.results.sweeps, "x", (Path){cases[i].factor, 1}, (Path){4.3, 1});
        for (size_t j = 0; j < run.results.sweeps->point_count; j++) {
            Value *value = run.results.sweeps->points[j].parameters.items;
            value->number = cases[i].step * cases[i].rounding(value->number / cases[i].step);
        }
        assert_int_equal(axis_of(pool, &run)->status, cases[i].status);
    }
}

TEST(a_probe_may_leave_zero_anywhere_in_a_gap) {
    Run run = run_with_production(pool);
    set_probe(pool, run.results.sweeps, (Path){0, 0}, 0, &(Random){0});
    run.results.sweeps->points[6].probes.items->number = 0.0115;
    Sweep *production = run_add_sweep(pool, &run, "production", SWEEP_REFERENCE);
    for (int i = 0; i < 3; i++)
        (void)made_point(pool, production, ldexp(1000, 3 * i), SAMPLE_OK, 1);
    set_probe(pool, production, (Path){0, 0}, 0, &(Random){0});
    production->points[2].probes.items->number = 0.0115;
    assert_int_equal(axis_of(pool, &run)->status, AXIS_MATCHES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parameter_held_constant_is_named_first),
        cmocka_unit_test(a_parameter_on_one_side_counts_only_if_it_grows),
        cmocka_unit_test(an_imported_sweep_without_parameters_is_unchecked),
        cmocka_unit_test(settings_make_a_variant_and_helpers_nothing),
        cmocka_unit_test(an_observed_law_sets_the_tolerance_and_the_range),
        cmocka_unit_test(the_lie_is_not_measured_where_the_parameters_are_equal),
        cmocka_unit_test(the_lie_is_measured_at_the_largest_common_size),
        cmocka_unit_test(a_path_matches_however_it_is_rounded_and_any_other_differs),
        cmocka_unit_test(a_noisy_probe_over_another_range_differs_only_if_its_path_does),
        cmocka_unit_test(a_probe_that_stays_at_zero_differs_from_one_that_grows),
        cmocka_unit_test(an_imported_column_counts_only_if_production_declares_it_in_any_case),
        cmocka_unit_test(rounding_to_a_step_matches_only_if_the_step_is_small),
        cmocka_unit_test(a_probe_may_leave_zero_anywhere_in_a_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
