#include "tests/unit.h"

#include "tests/support/exhibits.h"

#include <jansson.h>

static json_t *parse(const char *text, size_t length) {
    json_error_t error;
    json_t *root = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        fail_msg("line %d: %s", error.line, error.text);
    return root;
}

static json_t *parsed(Pool *pool, Report *report, const Run *run) {
    const char *text = exhibit_report(pool, report, run);
    return parse(text, strlen(text));
}

/* The path is like "sweeps.0.name". */
static json_t *find(Pool *pool, json_t *value, const char *path) {
    const Names steps = text_split(pool, path, '.');
    for (size_t i = 0; i < steps.count; i++)
        value = json_is_array(value) ? json_array_get(value, strtoul(steps.items[i], NULL, 10))
                                     : json_object_get(value, steps.items[i]);
    if (!value)
        fail_msg("there is no %s", path);
    return value;
}

static void assert_json(Pool *pool, json_t *root, const char *path, const char *expected) {
    char *text = json_dumps(find(pool, root, path), JSON_ENCODE_ANY | JSON_REAL_PRECISION(4));
    const char *actual = pool_format(pool, "%s is %s", path, text);
    free(text);
    assert_string_equal(actual, pool_format(pool, "%s is %s", path, expected));
}

static void assert_all(Pool *pool, json_t *root, const char *const (*expected)[2], size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_json(pool, root, expected[i][0], expected[i][1]);
}

TEST(the_summary_keeps_the_contract) {
    static const char *const expected[][2] = {{"format", "1"},
                                              {"budget_s", "0.03333"},
                                              {"gate", "null"},
                                              {"complete", "true"},
                                              {"production", "null"},
                                              {"sweeps.0.axis.status", "\"matches\""},
                                              {"sweeps.0.axis.warning", "null"},
                                              {"sweeps.0.axis.understates_by", "null"},
                                              {"sweeps.0.ceiling.basis", "\"interpolated\""},
                                              {"sweeps.0.cliffs", "[]"},
                                              {"sweeps.0.binding_system", "\"next_event\""},
                                              {"sweeps.1.name", "\"targets-only\""},
                                              {"sweeps.1.axis.status", "\"differs\""},
                                              {"sweeps.1.axis.parameters", "[\"foragers\"]"},
                                              {"sweeps.1.axis.probes", "[\"density\"]"},
                                              {"sweeps.1.axis.understates_by", "62.74"},
                                              {"sweeps.1.at.n", "1000000"},
                                              {"sweeps.1.at.seconds", "0.01594"},
                                              {"sweeps.1.systems.1.name", "\"next_event\""},
                                              {"sweeps.1.systems.1.points.0.n", "10000"},
                                              {"sweeps.1.systems.1.points.0.min_s", "9.9e-5"},
                                              {"sweeps.1.points.0.n", "10000"},
                                              {"sweeps.1.points.0.params.foragers", "4000"},
                                              {"sweeps.1.points.0.samples", "3"},
                                              {"sweeps.1.points.0.min_s", "0.000199"},
                                              {"sweeps.1.points.0.mean_s", "0.0002056"},
                                              {"sweeps.1.points.0.max_rss_bytes", "2500000"},
                                              {"sweeps.1.points.0.probes.density", "20"},
                                              {"sweeps.1.points.0.verdict", "\"under\""}};
    static const char *const estimates[][3] = {{"exponent.low", "exponent.value", "exponent.high"},
                                               {"ceiling.low", "ceiling.n", "ceiling.high"},
                                               {"at.low_s", "at.seconds", "at.high_s"}};
    json_t *root = parsed(pool, report_json, exhibit_foraging(pool));
    assert_all(pool, root, expected, COUNT_OF(expected));
    json_t *sweep = find(pool, root, "sweeps.0");
    for (size_t i = 0; i < COUNT_OF(estimates); i++) {
        const double low = json_number_value(find(pool, sweep, estimates[i][0]));
        const double value = json_number_value(find(pool, sweep, estimates[i][1]));
        assert_true(0 < low && low <= value &&
                    value <= json_number_value(find(pool, sweep, estimates[i][2])));
    }
    assert_true(json_is_integer(find(pool, sweep, "ceiling.n")));
    assert_near(json_number_value(find(pool, sweep, "systems.1.exponent.value")), 2, 0.05);
    json_decref(root);
}

TEST(what_is_unknown_is_null) {
    static const char *const unknown[] = {"budget_s",
                                          "sweeps.0.exponent",
                                          "sweeps.0.formula",
                                          "sweeps.0.ceiling",
                                          "sweeps.0.at",
                                          "sweeps.0.binding_system",
                                          "sweeps.0.memory.exponent",
                                          "sweeps.0.points.0.verdict",
                                          "sweeps.0.points.0.max_rss_bytes",
                                          "sweeps.0.points.0.local_slope",
                                          "sweeps.0.points.1.min_s",
                                          "sweeps.0.points.1.mean_s",
                                          "sweeps.0.points.1.lower_bound_s",
                                          "machine.cpu_count"};
    Run run = run_blank(RUN_SWEEP);
    Sweep *sweep = run_add_sweep(pool, &run, "main", SWEEP_CURVE);
    exhibit_add_point(pool, sweep, 1, SAMPLE_OK, 0);
    exhibit_add_point(pool, sweep, 2, SAMPLE_FAILED, 0.1);
    exhibit_add_point(pool, sweep, 1e15, SAMPLE_TIMEOUT, 2.5);
    json_t *root = parsed(pool, report_json, &run);
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        assert_json(pool, root, unknown[i], "null");
    assert_json(pool, root, "sweeps.0.points.0.min_s", "0");
    assert_json(pool, root, "sweeps.0.points.1.detail", "\"exited with 1\\n``` <oops> 100%\"");
    assert_json(pool, root, "sweeps.0.points.2.n", "1000000000000000");
    assert_json(pool, root, "sweeps.0.points.2.lower_bound_s", "2.5");
    json_decref(root);
}

TEST(the_reference_and_grids_stand_apart_from_the_sweeps) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    exhibit_add_foraging(pool, run, AWKWARD_NAME, SWEEP_CURVE, 4000);
    exhibit_add_foraging(pool, run, BROKEN_NAME, SWEEP_REFERENCE, NAN);
    exhibit_add_grid(pool, run, "map");
    json_t *root = parsed(pool, report_json, run);
    assert_int_equal(json_array_size(find(pool, root, "sweeps")), 1);
    assert_string_equal(json_string_value(find(pool, root, "sweeps.0.name")), AWKWARD_NAME);
    assert_json(pool, root, "production.name", "\"esc?[31m?\\nline\"");
    assert_json(pool, root, "grids.0.points.1.params", "{\"foragers\": 20000, \"targets\": 6000}");
    assert_near(json_number_value(find(pool, root, "grids.0.exponents.targets.value")), 1, 0.15);
    json_decref(root);
}

TEST(a_gate_has_its_verdict_and_claims) {
    static const char *const expected[][2] = {{"gate.verdict", "\"inconclusive\""},
                                              {"gate.n", "1000000"},
                                              {"gate.min_s", "0.05"},
                                              {"gate.claims.0.name", "\"time\""},
                                              {"gate.claims.0.unimpeded_s", "0.02"}};
    json_t *root = parsed(pool, report_json, exhibit_gate(pool, SAMPLE_OK, 0.05, 0.03));
    assert_all(pool, root, expected, COUNT_OF(expected));
    json_decref(root);
}

TEST(a_plan_has_axes_and_points_but_no_times) {
    json_t *root = parsed(pool, report_plan_json, exhibit_foraging(pool));
    assert_json(pool, root, "sweeps.1.axis.status", "\"differs\"");
    assert_json(pool, root, "sweeps.1.points.1",
                "{\"n\": 30000, \"params\": {\"foragers\": 4000, \"targets\": 18000}}");
    json_decref(root);
}

TEST(the_benchmark_action_gets_each_minimum_in_milliseconds) {
    json_t *root = parsed(pool, report_github_benchmark, exhibit_gate(pool, SAMPLE_OK, 0.0125, 0));
    assert_json(pool, root, "0", "{\"name\": \"production/n=1000000\", \"unit\": \"ms\", \"value\": 12.5}");
    assert_json(pool, root, "1.name", "\"production/next_event/n=1000000\"");
    json_decref(root);
    assert_string_equal(
        exhibit_report(pool, report_github_benchmark, exhibit_gate(pool, SAMPLE_FAILED, 1, 0)), "[]\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_summary_keeps_the_contract),
        cmocka_unit_test(what_is_unknown_is_null),
        cmocka_unit_test(the_reference_and_grids_stand_apart_from_the_sweeps),
        cmocka_unit_test(a_gate_has_its_verdict_and_claims),
        cmocka_unit_test(a_plan_has_axes_and_points_but_no_times),
        cmocka_unit_test(the_benchmark_action_gets_each_minimum_in_milliseconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
