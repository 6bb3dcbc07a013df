#include "tests/unit.h"

#include "report/phrases/phrases.h"
#include "tests/support/exhibits.h"

static SweepSummary lying_sweep(Pool *pool) {
    return summarise(pool, exhibit_foraging(pool))->sweeps[1];
}

static const char *all_of(Pool *pool, Phrases phrases) {
    const char *text = "";
    for (size_t i = 0; i < phrases.count; i++)
        text = pool_format(pool, "%s%s\n", text, phrases.items[i].text);
    return text;
}

TEST(numbers_are_exact_and_unknown_ones_are_not_said) {
    assert_string_equal(phrase_number(pool, 2147483647), "2,147,483,647");
    assert_string_equal(phrase_number(pool, 999), "999");
    assert_string_equal(phrase_number(pool, 0.125), "0.125");
    assert_string_equal(phrase_decimal(pool, -0.001), "0.00");
    assert_null(phrase_number(pool, NAN));
    assert_null(phrase_estimate(pool, (Estimate){NAN, 1, 2}));
    assert_string_equal(phrase_estimate(pool, (Estimate){1, NAN, NAN}), "1.00");
}

TEST(a_share_just_over_the_whole_does_not_round_to_it) {
    assert_string_equal(phrase_share(pool, 1), "100%");
    assert_string_equal(phrase_share(pool, 1.0001), "100.1%");
    assert_string_equal(phrase_share(pool, 1e-6), "<0.1%");
    assert_string_equal(phrase_share(pool, 0), "0%");
}

TEST(a_formula_has_only_the_terms_that_the_fit_has) {
    Fit fit = {.quality = FIT_GOOD, .constant = 0.041, .factor = 29e-6, .power = 1, .exponent.value = 1};
    assert_string_equal(phrase_formula(pool, &fit, "n", METRIC_TIME), "41 ms + 29 us × n");
    fit = (Fit){.quality = FIT_GOOD,
                .linear = 2e-9,
                .factor = 3e-8,
                .power = 1,
                .has_log = true,
                .exponent.value = 1.1};
    assert_string_equal(phrase_formula(pool, &fit, "size", METRIC_TIME),
                        "2 ns × size + 30 ns × size log2 size");
    fit = (Fit){.quality = FIT_GOOD, .factor = 2e-16, .power = 2, .exponent.value = 2};
    fit.high_n = 1e6;
    assert_string_equal(phrase_formula(pool, &fit, "n", METRIC_TIME), "c × n^2 (200 us at 1M)");
    fit.quality = FIT_TOO_FEW_POINTS;
    assert_null(phrase_formula(pool, &fit, "n", METRIC_TIME));
    assert_string_equal(phrase_exponent(pool, &fit), "too few points");
}

TEST(the_axis_warning_gives_cause_cost_and_cure) {
    const SweepSummary sweep = lying_sweep(pool);
    assert_string_equal(phrase_axis_warning(pool, &sweep),
                        "wrong axis: foragers is held at 4,000 but grows as n in production; density stays "
                        "flat here but grows as n in production. At n = 1M this sweep shows 15.9 ms and "
                        "production takes 1 s, 63 times more. It shows 32.2 MB of memory at n = 1M and "
                        "production needs 52 MB, 1.6 times more. To follow production, remove line 24 of the "
                        "config; simsweep knobs shows what each parameter costs.");
}

TEST(the_axis_warning_claims_no_cost_that_was_not_measured) {
    SweepSummary sweep = lying_sweep(pool);
    sweep.axis.understates_by = 0.25;
    assert_contains(phrase_axis_warning(pool, &sweep), "4.0 times less");
    sweep.axis.understates_by = NAN;
    assert_null(strstr(phrase_axis_warning(pool, &sweep), "takes"));
}

TEST(a_probe_alone_is_named_in_the_cure) {
    SweepSummary sweep = lying_sweep(pool);
    sweep.axis.parameters.count = 0;
    assert_contains(phrase_axis_warning(pool, &sweep), "a workload that has production's density");
}

TEST(probes_that_depart_alike_share_a_clause) {
    SweepSummary sweep = lying_sweep(pool);
    Departure probes[] = {sweep.axis.probes.items[0], sweep.axis.probes.items[0]};
    probes[1].name = "in_reach";
    sweep.axis.probes = (Departures){probes, COUNT_OF(probes)};
    assert_contains(phrase_axis_warning(pool, &sweep), "in production, and likewise in_reach. At");
}

TEST(a_vague_exponent_is_briefly_its_interval) {
    Fit fit = {.quality = FIT_GOOD, .exponent = {2.8, 1, 3.6}};
    assert_string_equal(phrase_exponent_briefly(pool, &fit), "1.00 to 3.60");
    fit.exponent = (Estimate){2, 1.9, 2.1};
    assert_string_equal(phrase_exponent_briefly(pool, &fit), "2.00");
}

TEST(only_a_match_is_ticked) {
    Run *run = exhibit_foraging(pool);
    SweepSummary sweep = summarise(pool, run)->sweeps[0];
    assert_contains(phrase_axis(pool, run, &sweep).text, "✓");
    assert_null(phrase_axis_warning(pool, &sweep));

    Departure search = {"search", DEPARTS_IN_WORD, 1e6, {.word = "brute"}, {.word = "binned"}, NAN, NAN};
    sweep.axis = (AxisCheck){.status = AXIS_VARIANT, .settings = {&search, 1}};
    assert_int_equal(phrase_axis(pool, run, &sweep).tone, TONE_NOTE);
    assert_contains(phrase_axis(pool, run, &sweep).text, "search is brute here but binned in production");

    run->plan.has_production = false;
    const char *report = exhibit_report(pool, report_terminal, run);
    assert_contains(report, "[production]");
    assert_null(strstr(report, "✓"));
}

TEST(a_wrong_axis_alone_never_reads_as_within_budget) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    exhibit_add_foraging(pool, run, "lie", SWEEP_CURVE, 4000);
    const Phrase headline = phrase_headline(pool, summarise(pool, run));
    assert_int_not_equal(headline.tone, TONE_GOOD);
    assert_contains(headline.text, "not production's ceiling");
    assert_null(strstr(headline.text, "Within budget"));

    exhibit_add_foraging(pool, run, "production", SWEEP_REFERENCE, NAN);
    assert_contains(phrase_headline(pool, summarise(pool, run)).text, "Over budget. At n = 1M, production");
}

TEST(a_run_that_only_failed_says_so_first) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, run, "broken", SWEEP_CURVE);
    exhibit_add_point(pool, sweep, 10, SAMPLE_FAILED, NAN);
    exhibit_add_point(pool, sweep, 100, SAMPLE_OUT_OF_MEMORY, NAN);
    assert_contains(phrase_headline(pool, summarise(pool, run)).text, "Failed at every size");

    exhibit_add_point(pool, sweep, 1000, SAMPLE_OK, 0.001);
    assert_null(strstr(phrase_headline(pool, summarise(pool, run)).text, "every size"));
}

TEST(the_gate_calls_the_scale_what_the_config_does) {
    Run *run = exhibit_gate(pool, SAMPLE_OK, 1, 0);
    run->plan.scale = "agents";
    assert_contains(phrase_gate(pool, summarise(pool, run)->gate), "gate over at agents = ");
}

TEST(a_ceiling_says_how_it_is_known) {
    const Run *run = exhibit_foraging(pool);
    SweepSummary sweep = summarise(pool, run)->sweeps[0];
    sweep.dropped_frame = (DroppedFrame){0};
    sweep.ceiling = (Ceiling){CEILING_IN_RANGE, {213400, 213400, 213900}, BASIS_MEASURED, 213400, 213900, 0};
    assert_string_equal(phrase_ceiling(pool, run, &sweep).text, "n = 213,400 (measured; 213,900 is over)");
    sweep.ceiling = (Ceiling){CEILING_IN_RANGE, {49.6, 48.2, 50.1}, BASIS_INTERPOLATED, 32, 100, 0};
    assert_string_equal(phrase_ceiling(pool, run, &sweep).text, "n = 49 (interpolated; 48 to 51)");
    sweep.ceiling = (Ceiling){CEILING_ABOVE_RANGE, {5e6, 4e6, NAN}, BASIS_EXTRAPOLATED, 1e6, NAN, 0};
    assert_string_equal(phrase_ceiling(pool, run, &sweep).text,
                        "n = 5M (extrapolated; 4M or more), above the range measured");
    sweep.ceiling = (Ceiling){CEILING_BELOW_RANGE, {NAN, NAN, NAN}, BASIS_EXTRAPOLATED, NAN, 1e4, 0};
    assert_contains(phrase_ceiling(pool, run, &sweep).text,
                    "below the range measured: n = 10k is already over");
    assert_string_equal(phrase_ceiling_briefly(pool, &sweep).text, "< 10k");
}

TEST(each_caveat_is_said_only_when_it_holds) {
    const Run *run = exhibit_foraging(pool);
    SweepSummary sweep = summarise(pool, run)->sweeps[0];
    sweep.fit = (Fit){.quality = FIT_GOOD};
    assert_int_equal(phrase_caveats(pool, run, &sweep).count, 0);

    sweep.fit = (Fit){.quality = FIT_STILL_STEEPENING, .cliffs = &(Cliff){8000, 110}, .cliff_count = 1};
    sweep.cache_bends = &(CacheBend){30000, 2, 0x1p20};
    sweep.cache_bend_count = 1;
    sweep.ceiling.later_crossings = 2;
    sweep.points[1].is_noisy = true;
    const char *text = all_of(pool, phrase_caveats(pool, run, &sweep));
    assert_contains(text, "still steepening");
    assert_contains(text, "a cliff: after n = 8,000 the cost jumps 110 times");
    assert_contains(text, "after n = 30,000, where the working set outgrows the L2 cache (1 MiB)");
    assert_contains(text, "crosses the budget 2 more times");
    assert_contains(text, "far above the minimum at n = 30k");
}

TEST(an_observed_law_gives_its_formula_fit_and_range) {
    ObservedLaw law = {"foragers", 0, 0.4, 1, 0.9981, 0.031, 0.1, 1e4, 8e5, 200};
    assert_string_equal(phrase_law(pool, &law), "0.4 × n (R^2 0.998, scatter 3.1%, 200 rows); "
                                                "extrapolated outside n = 10k to 800k");
    law = (ObservedLaw){"world", 0, 50, 0, NAN, 0, 0.1, 1e4, 8e5, 200};
    assert_contains(phrase_law(pool, &law), "50 (does not grow");
}

TEST(no_size_is_called_within_budget_on_the_way_to_a_crash) {
    for (int crashes = 0; crashes <= 1; crashes++) {
        Run *run = exhibit_blank(pool, RUN_SWEEP);
        run->plan.budget.at = 12000;
        Sweep *sweep = run_add_sweep(pool, run, "main", SWEEP_CURVE);
        for (int i = 0; i < 4; i++)
            exhibit_add_point(pool, sweep, ldexp(1000, i), SAMPLE_OK, ldexp(1e-4, i));
        if (crashes)
            exhibit_add_point(pool, sweep, 16000, SAMPLE_FAILED, 1e-4);
        assert_int_equal(summarise(pool, run)->verdict, crashes ? VERDICT_INCONCLUSIVE : VERDICT_UNDER);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_exact_and_unknown_ones_are_not_said),
        cmocka_unit_test(a_share_just_over_the_whole_does_not_round_to_it),
        cmocka_unit_test(a_formula_has_only_the_terms_that_the_fit_has),
        cmocka_unit_test(the_axis_warning_gives_cause_cost_and_cure),
        cmocka_unit_test(the_axis_warning_claims_no_cost_that_was_not_measured),
        cmocka_unit_test(a_probe_alone_is_named_in_the_cure),
        cmocka_unit_test(probes_that_depart_alike_share_a_clause),
        cmocka_unit_test(a_vague_exponent_is_briefly_its_interval),
        cmocka_unit_test(only_a_match_is_ticked),
        cmocka_unit_test(a_wrong_axis_alone_never_reads_as_within_budget),
        cmocka_unit_test(a_run_that_only_failed_says_so_first),
        cmocka_unit_test(the_gate_calls_the_scale_what_the_config_does),
        cmocka_unit_test(a_ceiling_says_how_it_is_known),
        cmocka_unit_test(each_caveat_is_said_only_when_it_holds),
        cmocka_unit_test(an_observed_law_gives_its_formula_fit_and_range),
        cmocka_unit_test(no_size_is_called_within_budget_on_the_way_to_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
