#include "analyse/functions/limit.h"

#include "analyse/summary.h"
#include "base/random.h"
#include "profile/tally.h"
#include "report/phrases/functions.h"
#include "unit.h"

typedef double Law(double n);

static double start_up(double n) {
    return 1e6 + 0 * n;
}

static double linear(double n) {
    return 5000 + 1000 * n;
}

static double sorting(double n) {
    return 100 * n * log2(n);
}

static double doubling(double n) {
    return 700 * exp2(ceil(log2(n)));
}

/* 1% of `linear` at 16k. */
static double sliver(double n) {
    return n * (n - 1) / 1600;
}

static double inlined(double n) {
    return linear(n) + sliver(n);
}

static double speck(double n) {
    return sliver(n) / 100;
}

static double switches_on(double n) {
    return n > 10e3 ? 1000 * n : 10;
}

static double changes_method(double n) {
    return n > 3000 ? 1000 * n : 50 * n;
}

typedef struct {
    Law *laws[3]; /* of the functions a, b and c */
    double low_n;
    size_t sizes; /* from there to 16k */
    double at;
    Random *noise; /* if set, the counts are samples */
} Job;

static const SweepSummary *count(Pool *pool, Job job) {
    static const char *const names[] = {"a", "b", "c"};
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = run_blank(RUN_WHY);
    run->plan.budget.at = job.at;
    run->plan.budget.limits[METRIC_TIME] = 1;
    Sweep *sweep = run_add_sweep(pool, run, "job", SWEEP_CURVE);
    sweep->metric = job.noise ? METRIC_PROFILE_COUNT : METRIC_INSTRUCTIONS;
    for (size_t i = 0; i < job.sizes; i++) {
        const double n = round(job.low_n * pow(16e3 / job.low_n, (double)i / (double)(job.sizes - 1)));
        Point *point = sweep_add_point(pool, sweep, n);
        for (int repetition = 0; repetition < (job.noise ? 5 : 1); repetition++) {
            FunctionCount functions[COUNT_OF(names)];
            Sample sample = sample_blank(SAMPLE_OK);
            sample.profile.functions = functions;
            for (size_t j = 0; j < COUNT_OF(names) && job.laws[j]; j++)
                functions[sample.profile.function_count++] = (FunctionCount){
                    .id.name = names[j],
                    .count = round(job.laws[j](n) * (job.noise ? random_between(job.noise, 0.7, 1.3) : 1))};
            metric_set_in_sample(sweep->metric, &sample, profile_total(&sample.profile));
            point_add_sample(pool, sweep, point, &sample);
        }
    }
    return summarise(pool, run)->sweeps;
}

static Verdict judge(Pool *pool, Job job, double limit, const char *blamed) {
    const FunctionSummary *culprit;
    const Verdict verdict = limit_judge(&count(pool, job)->functions, limit, &culprit).verdict;
    assert_true(text_equal(culprit ? culprit->id.name : NULL, blamed));
    return verdict;
}

TEST(functions_are_ranked_by_what_they_will_cost) {
    const SweepSummary *sweep = count(pool, (Job){{linear, sliver, start_up}, 1000, 5, .at = 16e6});
    const FunctionSummary *first = sweep->functions.items;
    assert_string_equal(first->id.name, "b");
    assert_near(first->exponent.value, 2, 0.01);
    assert_near(sweep->fit.exponent.value, 2, 0.01);
    assert_true(fit_formula_differs(&sweep->fit));
    assert_near(first->share, 0.0093, 0.0002);
    assert_near(first->share_at, 10.0 / 11, 0.005);
    assert_near(first->overtakes_n, 1.6e6, 2e4);
    assert_near(sweep->at.cost.value / (linear(16e6) + sliver(16e6)), 1, 0.02);
    assert_int_equal(sweep->points->verdict, VERDICT_NONE);
    assert_int_equal(sweep->ceiling.place, CEILING_UNKNOWN);
}

TEST(the_steep_function_leads_even_where_another_will_still_cost_more) {
    const Functions *near = &count(pool, (Job){{linear, sliver}, 1000, 5, .at = NAN})->functions;
    assert_near(near->at_n, 30 * 16e3, 0);
    assert_string_equal(near->items->id.name, "a");
    assert_string_equal(near->lead->id.name, "b");
    assert_string_equal(count(pool, (Job){{linear, speck}, 1000, 5, .at = NAN})->functions.lead->id.name,
                        "a");
}

TEST(a_quadratic_of_one_percent_is_over_alone_or_inlined_at_any_spacing) {
    for (size_t sizes = 4; sizes <= 12; sizes++) {
        assert_int_equal(judge(pool, (Job){{sorting, sliver, start_up}, 700, sizes, .at = NAN}, 1.3, "b"),
                         VERDICT_OVER);
        assert_int_equal(judge(pool, (Job){{inlined, start_up}, 700, sizes, .at = 16e3}, 1.3, "a"),
                         VERDICT_OVER);
        assert_int_equal(judge(pool, (Job){{inlined, start_up}, 700, sizes, .at = 16e3}, 2, NULL),
                         VERDICT_UNDER);
    }
}

TEST(honest_work_is_never_over) {
    Random random = {1};
    size_t under = 0;
    for (int trial = 0; trial < 200; trial++) {
        const Job job = {{linear, sorting, doubling}, random_between(&random, 100, 1000), 7, .at = 1e9};
        const FunctionSummary *culprit;
        const Verdict verdict = limit_judge(&count(pool, job)->functions, 1.3, &culprit).verdict;
        assert_int_not_equal(verdict, VERDICT_OVER);
        under += verdict == VERDICT_UNDER;
    }
    assert_in_range(under, 190, 200);
    assert_int_equal(judge(pool, (Job){{changes_method}, 700, 7, .at = NAN}, 1.3, NULL), VERDICT_UNDER);
    assert_int_equal(judge(pool, (Job){{linear}, 1000, 5, .at = NAN}, 1, NULL), VERDICT_UNDER);
    assert_int_equal(judge(pool, (Job){{sorting}, 1000, 5, .at = NAN}, 1, "a"), VERDICT_OVER);
}

/* Atoms in a lattice gain their neighbours a shell at a time. */
TEST(the_unevenness_of_a_steep_count_is_not_taken_for_a_steeper_term) {
    const CountCurve pairs = {
        5, {500, 864, 1372, 2048, 2916}, .counts = {15276, 41264, 95238, 224802, 475136}};
    assert_near(growth_read(&pairs).terms[0].exponent.value, 2, 0.1);
}

static double in_integers(double n) {
    return 200 * n + pow(floor(n / 16), 2);
}

static double in_integers_twin(double n) {
    return 200 * n + 16 * floor(n / 16);
}

TEST(rounding_in_the_jobs_own_arithmetic_hides_no_quadratic) {
    for (size_t sizes = 5; sizes <= 9; sizes++) {
        for (int low_n = 500; low_n < 1100; low_n += 37) {
            assert_int_equal(judge(pool, (Job){{in_integers}, low_n, sizes, .at = NAN}, 1.3, "a"),
                             VERDICT_OVER);
            assert_int_equal(judge(pool, (Job){{in_integers_twin}, low_n, sizes, .at = NAN}, 1.3, NULL),
                             VERDICT_UNDER);
        }
    }
}

/* A search for neighbours, as it starts to level off. */
TEST(a_count_that_is_steep_at_every_step_is_read_as_steep) {
    const CountCurve scan = {
        5, {5000, 10000, 21544, 46416, 100000}, .counts = {362357, 1108404, 4316618, 15518517, 44347206}};
    assert_true(growth_read(&scan).terms[0].exponent.low > STEEP_EXPONENT);
}

/* A function of SUMO's, when the first jam forms. */
static double jam(double n) {
    static const double counts[] = {1105, 2001, 3554, 7272, 672157};
    return 100 * counts[lround(4 * log(n / 2847) / log(16e3 / 2847))];
}

TEST(one_jump_never_leads) {
    const Functions *beside = &count(pool, (Job){{linear, jam, sliver}, 2847, 5, .at = 1e8})->functions;
    assert_string_equal(beside->lead->id.name, "c");
    assert_string_equal(beside->items->id.name, "c");
    const SweepSummary *alone = count(pool, (Job){{linear, jam}, 2847, 5, .at = 1e8});
    assert_string_equal(alone->functions.lead->id.name, "a");
    const Run run = run_blank(RUN_WHY);
    assert_contains(phrase_functions_headline(pool, &run, alone).text, "b may grow faster than n");
    assert_contains(
        phrase_functions_headline(pool, &run, count(pool, (Job){{linear}, 2847, 5, .at = 1e8})).text,
        "Nothing that matters");
    assert_contains(
        phrase_functions_headline(pool, &run, count(pool, (Job){{linear}, 2847, 3, .at = 1e8})).text,
        "could hide a small term");
}

/* main calls solve, which calls `kernels` quadratic leaves, of which the first costs most, and may call a
 * helper. */
static const FunctionSummary *lead_of_solver(Pool *pool, Owner owner, size_t kernels, const char *helper) {
    static const char *const names[] = {"dot33", "dot32", "dot31"};
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = run_blank(RUN_WHY);
    Sweep *sweep = run_add_sweep(pool, run, "job", SWEEP_CURVE);
    sweep->metric = METRIC_INSTRUCTIONS;
    for (int n = 100; n <= 1600; n *= 2) {
        Tally tally = {.pool = pool};
        Frame frames[] = {
            {.id.owner = owner}, {.id = {"solve", .owner = owner}}, {.id = {"main", .owner = owner}}};
        for (size_t i = 0; i < kernels; i++) {
            frames->id.name = names[i];
            tally_add_stack(&tally, frames, COUNT_OF(frames), (i == 0 ? 8 : 1) * n * n);
        }
        const Frame helped[] = {
            {.id = {helper, .owner = owner}}, {.id = {names[0], .owner = owner}}, frames[1], frames[2]};
        if (helper)
            tally_add_stack(&tally, helped, COUNT_OF(helped), 0.1 * n * n);
        Sample sample = sample_blank(SAMPLE_OK);
        sample.profile = tally_finish(&tally);
        metric_set_in_sample(sweep->metric, &sample, profile_total(&sample.profile));
        point_add_sample(pool, sweep, sweep_add_point(pool, sweep, n), &sample);
    }
    return summarise(pool, run)->sweeps->functions.lead;
}

TEST(someone_elses_program_is_led_by_the_frame_that_holds_its_leaves) {
    const FunctionSummary *holder = lead_of_solver(pool, OWNER_PACKAGE, 3, NULL);
    assert_string_equal(names_join(pool, &holder->path, ">"), "main>solve");
    assert_string_equal(holder->routine, "dot33");
    assert_near(holder->share, 1, 1e-9);
    assert_string_equal(lead_of_solver(pool, OWNER_PACKAGE, 1, NULL)->id.name, "dot33");
    assert_string_equal(lead_of_solver(pool, OWNER_PACKAGE, 3, "tally")->id.name, "dot33");
    assert_string_equal(names_join(pool, &lead_of_solver(pool, OWNER_USER, 3, NULL)->path, ">"),
                        "main>solve>dot33");
}

/* A linear function, of which one line has a share that grows with n. */
static Estimate exponent_of_shifting_lines(Pool *pool, const char *profiler) {
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = run_blank(RUN_WHY);
    run->plan.profiler = profiler;
    Sweep *sweep = run_add_sweep(pool, run, "job", SWEEP_CURVE);
    sweep->metric = METRIC_PROFILE_COUNT;
    for (int n = 100; n <= 1600; n *= 2) {
        Tally tally = {.pool = pool};
        const FunctionName id = {"schedule", .source = "sim", OWNER_USER};
        tally_add(&tally, id, (LineCount){"sim", 3, n * n / 2000.0});
        tally_add(&tally, id, (LineCount){"sim", 5, n - n * n / 2000.0});
        Sample sample = sample_blank(SAMPLE_OK);
        sample.profile = tally_finish(&tally);
        metric_set_in_sample(sweep->metric, &sample, profile_total(&sample.profile));
        point_add_sample(pool, sweep, sweep_add_point(pool, sweep, n), &sample);
    }
    return summarise(pool, run)->sweeps->functions.lead->exponent;
}

TEST(samples_that_a_jit_moves_between_lines_are_no_growth) {
    assert_near(exponent_of_shifting_lines(pool, "java").value, 1, 0.05);
    assert_near(exponent_of_shifting_lines(pool, "python").value, 2, 0.05);
}

TEST(a_speck_matters_only_if_production_is_far_enough) {
    assert_int_equal(judge(pool, (Job){{linear, speck}, 1000, 5, .at = NAN}, 1.3, NULL), VERDICT_UNDER);
    assert_int_equal(judge(pool, (Job){{linear, speck}, 1000, 5, .at = 1e8}, 1.3, "b"), VERDICT_OVER);
}

TEST(a_pass_needs_evidence) {
    assert_int_equal(judge(pool, (Job){{linear, switches_on}, 1000, 5, .at = NAN}, 1.3, "b"),
                     VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(pool, (Job){{start_up}, 1000, 5, .at = NAN}, 1.3, NULL), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(pool, (Job){{linear}, 1000, 2, .at = NAN}, 1.3, NULL), VERDICT_FAILED);
    assert_int_equal(judge(pool, (Job){{linear}, 12e3, 7, .at = NAN}, 1.3, NULL), VERDICT_FAILED);
}

TEST(sampled_counts_are_averaged_and_their_interval_mostly_holds) {
    Random random = {2};
    size_t held = 0;
    double mean = 0;
    for (int trial = 0; trial < 100; trial++) {
        const FunctionSummary *only = count(pool, (Job){{sliver}, 1000, 5, NAN, &random})->functions.items;
        held += only->exponent.low <= 2 && only->exponent.high >= 2;
        mean += only->counts[4] / sliver(16e3) / 100;
        assert_true(only->errors[4] > sqrt(only->counts[4]));
    }
    assert_in_range(held, 85, 100);
    assert_near(mean, 1, 0.03);
}

TEST(a_stripped_function_is_named_with_its_program) {
    assert_string_equal(phrase_function(pool, (FunctionName){.name = "step", .object = "sim"}), "step");
    assert_string_equal(phrase_function(pool, (FunctionName){.name = "0x1a", .object = "sim"}), "sim+0x1a");
}

/* Of many lines, one is bound to take a single step that looks like a whole power. */
TEST(three_sizes_do_not_let_one_line_set_a_functions_exponent) {
    static const double wholes[] = {6480778, 22693733, 63791636};
    Run run = run_blank(RUN_SWEEP);
    run.plan.budget.at = 1e6;
    Sweep *sweep = run_add_sweep(pool, &run, "job", SWEEP_CURVE);
    sweep->metric = METRIC_INSTRUCTIONS;
    for (size_t i = 0; i < COUNT_OF(wholes); i++) {
        const double cubic = 1e5 + 1e4 * pow(8, (double)i);
        LineCount lines[] = {{.file = "a.c", .line = 1, .count = wholes[i] - cubic},
                             {.file = "a.c", .line = 2, .count = cubic}};
        FunctionCount function = {
            .id.name = "a", .count = wholes[i], .lines = lines, .line_count = COUNT_OF(lines)};
        Sample sample = sample_blank(SAMPLE_OK);
        sample.profile = (Profile){.functions = &function, .function_count = 1};
        metric_set_in_sample(sweep->metric, &sample, wholes[i]);
        point_add_sample(pool, sweep, sweep_add_point(pool, sweep, ldexp(50e3, (int)i)), &sample);
    }
    assert_near(summarise(pool, &run)->sweeps->functions.lead->exponent.value, 1.65, 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_are_ranked_by_what_they_will_cost),
        cmocka_unit_test(the_steep_function_leads_even_where_another_will_still_cost_more),
        cmocka_unit_test(a_quadratic_of_one_percent_is_over_alone_or_inlined_at_any_spacing),
        cmocka_unit_test(honest_work_is_never_over),
        cmocka_unit_test(the_unevenness_of_a_steep_count_is_not_taken_for_a_steeper_term),
        cmocka_unit_test(rounding_in_the_jobs_own_arithmetic_hides_no_quadratic),
        cmocka_unit_test(a_count_that_is_steep_at_every_step_is_read_as_steep),
        cmocka_unit_test(one_jump_never_leads),
        cmocka_unit_test(someone_elses_program_is_led_by_the_frame_that_holds_its_leaves),
        cmocka_unit_test(samples_that_a_jit_moves_between_lines_are_no_growth),
        cmocka_unit_test(a_speck_matters_only_if_production_is_far_enough),
        cmocka_unit_test(a_pass_needs_evidence),
        cmocka_unit_test(sampled_counts_are_averaged_and_their_interval_mostly_holds),
        cmocka_unit_test(three_sizes_do_not_let_one_line_set_a_functions_exponent),
        cmocka_unit_test(a_stripped_function_is_named_with_its_program)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
