#include "base/files.h"
#include "base/random.h"
#include "tests/support/imported.h"
#include "tests/support/workspace.h"
#include "tests/unit.h"

#include "analyse/estimate.h"
#include <stdlib.h>

static const ImportOptions no_options;

/* JSON is easier to read here with ' for ". */
static const char *json(Pool *pool, const char *text) {
    return workspace_replace(pool, text, "'", "\"");
}

static const char *outline_of(Pool *pool, const char *text, ImportOptions options) {
    const Run run = imported_text(pool, json(pool, text), options);
    return imported_outline(pool, &run);
}

TEST(hyperfine_json_has_programs_runs_and_failures) {
    const Run run = imported_file(pool, IMPORT_FIXTURES "hyperfine.json", no_options);
    assert_string_equal(imported_shape(pool, &run), "head -c 1000 -n {n} /dev/null 3; test {n} -lt 100 3");
    assert_true(run.results.sweeps[0].points[0].total.count == 3 &&
                point_cost(&run.results.sweeps[0].points[0], THE_WHOLE).value == 0.0007075520000000001);
    const Point *failed = &run.results.sweeps[1].points[2];
    assert_true(failed->n == 100 && failed->total.count == 0 && failed->failed_count == 3);
    assert_string_equal(failed->detail, "it exited with status 1");
    assert_string_equal(imported_notes(pool, &run), "3 of 18 runs failed and were left out.");
    assert_null(run.results.sweeps[0].axis.name);
}

TEST(hyperfine_csv_has_a_minimum_and_a_mean) {
    const Run run = imported_file(pool, IMPORT_FIXTURES "hyperfine.csv", no_options);
    assert_string_equal(imported_shape(pool, &run), "head -c 1000 -n {n} /dev/null 3; test {n} -lt 100 3");
    const Point *point = run.results.sweeps[0].points;
    assert_true(point_cost(point, THE_WHOLE).value == 0.0007075520000000001 &&
                point->stated_mean_s == 0.0007493320000000001);
    assert_false(run.results.has_only_means);
    assert_contains(imported_notes(pool, &run), "no runs or exit codes");
}

TEST(a_second_parameter_needs_the_scale_named_and_makes_sweeps) {
    const char *text = workspace_read(pool, IMPORT_FIXTURES, "hyperfine_two.json");
    assert_contains(imported_refusal(pool, text, no_options), "(size, step); name the scale with --scale");
    assert_contains(imported_refusal(pool, text, (ImportOptions){.scale = "sise"}), "did you mean 'size'?");
    Run run = imported_text(pool, text, (ImportOptions){.scale = "size"});
    assert_string_equal(imported_shape(pool, &run), "seq 1 1 {size} 3; seq 1 2 {size} 3");
    const Values *values = &run.results.sweeps[1].points[2].parameters;
    assert_string_equal(run.results.sweeps[1].axis.name, "size");
    assert_true(values->count == 2 && values_number(values, "size") == 1000 &&
                values_number(values, "step") == 2);
    run = imported_text(pool, text, (ImportOptions){.scale = "step"});
    assert_string_equal(imported_shape(pool, &run),
                        "seq 1 {step} 10 2; seq 1 {step} 100 2; seq 1 {step} 1000 2");
}

TEST(hyperfine_files_of_other_ages_and_shapes) {
    static const char *const cases[][2] = {
        {"{'results':[{'command':'a 1','times':[1],'parameter':'1'},{'command':'a "
         "2','times':[2],'parameter':2}]}",
         "a {n}: 1=1 2=2"},
        {"Command;Mean;User;System;Min;Parameter size\na 1000;2,5;0;0;1,5;1.000\na 2000 ;3;0;0;2;2.000\n",
         "a {size}: 1000=1.5 2000=2"},
        {"command,mean,stddev,user,system,min,max,parameter\na 1,2,0,0,0,1,3,1\na 2,3,0,0,0,2,4,2\n",
         "a {n}: 1=1 2=2"},
        {"{'results':[{'exit_codes':[null,0,2],'parameters':{'n':'10k'},'times':[1,2,3],'command':'\\u00e9\\/"
         "'}]}",
         "\u00e9/: 10000=2!!"},
        {"{'results':[{'command':'a 1','times':[1],'parameters':{'p':'a','n':'1'}},"
         "{'command':'b 1','times':[2],'parameters':{'p':'b','n':'1'}},"
         "{'command':'a 2','times':[3],'parameters':{'p':'a','n':'2'}},"
         "{'command':'b 2','times':[4],'parameters':{'p':'b','n':'2'}}]}",
         "a {n}: 1=1 2=3; b {n}: 1=2 2=4"},
        {"{'results':[{'command':'a 1 2','times':[1],'parameters':{'n':'1','m':'2'}},"
         "{'command':'a 2 4','times':[2],'parameters':{'n':'2','m':'4'}},"
         "{'command':'a 1 2','times':[3],'parameters':{'n':'1','m':'2'}}]}",
         "a {n} {m}: 1=1,3 2=2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(outline_of(pool, cases[i][0], no_options), cases[i][1]);
}

/* Commands are made of the very digits that the values have, so that chance matches abound. */
TEST(programs_are_told_apart_wherever_the_value_also_occurs) {
    static const char *const pieces[] = {" 1",   " 10",    " 100",  " 2",    " {n}",
                                         " -t1", " x{n}0", " 1{n}", " {n}.1"};
    static const char *const values[] = {"1", "2", "10", "100", "11"};
    Random random = {5};
    for (size_t trial = 0; trial < 300; trial++) {
        Pool scratch = {0};
        Names programs = {0};
        while (programs.count < 3) {
            const char *program = "sim";
            for (size_t i = 0; i < 3; i++)
                program =
                    pool_format(&scratch, "%s%s", program, pieces[random_below(&random, COUNT_OF(pieces))]);
            names_add(&scratch, &programs, program);
        }
        const char *text = "";
        for (size_t value = 0; value < COUNT_OF(values); value++)
            for (size_t i = 0; i < programs.count; i++)
                text = pool_format(&scratch, "%s,{'command':'%s','times':[%zu],'parameters':{'n':'%s'}}",
                                   text, workspace_replace(&scratch, programs.items[i], "{n}", values[value]),
                                   i, values[value]);
        const Run run = imported_text(
            &scratch, json(&scratch, pool_format(&scratch, "{'results':[%s]}", text + 1)), no_options);
        assert_int_equal(run.results.sweep_count, programs.count);
        for (size_t i = 0; i < programs.count; i++) {
            assert_string_equal(run.results.sweeps[i].name, programs.items[i]);
            assert_int_equal(run.results.sweeps[i].point_count, COUNT_OF(values));
            for (size_t value = 0; value < COUNT_OF(values); value++)
                assert_true(point_cost(&run.results.sweeps[i].points[value], THE_WHOLE).value == (double)i);
        }
        pool_free(&scratch);
    }
}

TEST(google_benchmark_reads_alike_from_json_and_csv) {
    static const char *const files[] = {"gbench.json", "gbench.csv"};
    static const double first_times[] = {2.4075915333574461e-8, 24.5511e-9};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *text = workspace_read(pool, IMPORT_FIXTURES, files[i]);
        assert_contains(imported_refusal(pool, text, no_options),
                        "'world/BM_Grid' has several parameters (depth, cells)");
        const Run run = imported_text(pool, text, (ImportOptions){.scale = "cells"});
        assert_string_equal(imported_shape(pool, &run),
                            "BM_Sum 3; world/BM_Grid [depth=1] 3; world/BM_Grid [depth=4] 3; "
                            "BM_Fails 3; BM_Shared [threads=1] 2; BM_Shared [threads=2] 2");
        const Point *point = run.results.sweeps[0].points;
        assert_true(point->n == 100 && point->total.count == 2 && isnan(point->stated_mean_s));
        assert_near(point->total.values[0], first_times[i], 1e-22);
        assert_true(point->parameters.count == 1 && values_number(&point->parameters, "entities") == 200);
        assert_near(point_cost(&run.results.sweeps[2].points[2], THE_WHOLE).value, 1e-5, 5e-6);
        assert_string_equal(run.results.sweeps[3].points[2].detail, "out of \"cells\"");
        assert_true(run.results.sweeps[3].points[2].total.count == 0 && !run.results.has_only_means);
        assert_true(values_find(&run.results.sweeps[5].points[0].parameters, "threads")->is_setting);
        assert_string_equal(imported_notes(pool, &run),
                            "Left out for want of a scale: BM_Idle. 1 of 19 runs failed and was left out.");
    }
}

TEST(aggregates_alone_are_only_means) {
    const Run run =
        imported_file(pool, IMPORT_FIXTURES "gbench_aggregates.json", (ImportOptions){.scale = "entities"});
    assert_string_equal(imported_shape(pool, &run), "BM_Sum 3");
    const Point *point = run.results.sweeps[0].points;
    assert_true(run.results.has_only_means && point->n == 200 &&
                point->stated_mean_s == point_cost(point, THE_WHOLE).value);
    assert_true(run.provenance.machine.cache_bytes[0] == 49152 && run.provenance.machine.cpu_count == 2);
}

TEST(google_benchmark_names_of_every_shape) {
    static const char *const cases[][2] = {
        {"f/8 f/8_mean f/8_p90 f/16 f/16_stddev f_BigO", "f: 8=0 16=3"},
        {"f/1k f/0 f/-1", "f: 1000=0"},
        {"a::b<c::d>/x/8/fast/iterations:5/process_time/real_time", "a::b<c::d>/x/fast: 8=0"},
        {"f/threads:1 f/threads:2", "f: 1=0 2=1"},
        {"f/8/1 f/16/1", "f: 8=0 16=1"},
        {"f/8 f/8/manual_time", "f: 8=0; f [timing=manual]: 8=1"},
        {"f/8 f/16_mean", "f: 8=0 16=1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Names names = text_split(pool, cases[i][0], ' ');
        const char *rows = "";
        for (size_t row = 0; row < names.count; row++)
            rows = pool_format(pool, "%s,{'time_unit':'s','cpu_time':%zu,'real_time':9,'name':'%s'}", rows,
                               row, names.items[row]);
        assert_string_equal(outline_of(pool, pool_format(pool, "{'benchmarks':[%s]}", rows + 1),
                                       (ImportOptions){.time = "cpu_time"}),
                            cases[i][1]);
    }
}

#define NOT_READ "format that is not read; simsweep reads the JSON of hyperfine and of Google Benchmark"

TEST(bad_json_is_refused_with_the_line) {
    static const char *const cases[][2] = {
        {"{'results':[\n{'command':'a',\r\n'times':[1,]}]}", ":3: found ']}]}', expected a number"},
        {"{'results':[{'command':'a','times':[1 2]}]}", "expected ',' or ']'"},
        {"{'results':[{'command':'a','times':[-1]}]}", "found a time of -1"},
        {"{'results':[{'command':'a','times':[1],'exit_codes':[0,1]}]}", "1 times but 2 exit codes"},
        {"{'results':[{'command':'a','times':[1]}]}", "run hyperfine with --parameter-list"},
        {"{'command':1,'results':[{'times':[1]}]}", "without a 'command'"},
        {"{'command':1,'results':[]}{}", "expected the end of the file"},
        {"{'command':1,'results':{}}", "expected a list"},
        {"{'benchmarks':[{'name':'f/1','real_time':1,'time_unit':'weeks'}]}", "found the time_unit 'weeks'"},
        {"{'benchmarks':[{'real_time':1}]}", "without a 'name'"},
        {"{'format':1,'sweeps':[]}", "give its folder"},
        {"{'machine_info':{},'benchmarks':[{'name':'f[1]','stats':{'min':1}}]}", NOT_READ},
        {"[{'jmhVersion':'1.37','benchmark':'f','primaryMetric':{'score':1}}]", NOT_READ},
        {"{'commit_hash':'a','results':{'f':[[1]]},'version':2}", NOT_READ}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(imported_refusal(pool, json(pool, cases[i][0]), no_options), cases[i][1]);
    assert_contains(
        imported_refusal(pool, json(pool, "{'results':[{'command':'a'}]}"), (ImportOptions){.unit = "ms"}),
        "--unit does not apply");

    char *text = pool_alloc(pool, 1000000, 1);
    char *value = stpcpy(text, "{\"results\":[],\"command\":");
    memset(value, '[', 900000);
    assert_contains(imported_refusal(pool, text, no_options), "nested deeper than the limit of 64");
    *value = '"';
    assert_contains(imported_refusal(pool, text, no_options), "longer than the limit of 256 kB");
}

TEST(json_that_breaks_off_anywhere_is_refused) {
    const char *text =
        json(pool, "{'context':{'a':[true,{}],'caches':[{'size':1}]},'benchmarks':[{'name':'f\\/1',"
                   "'real_time':1.5e+00,'time_unit':'s','x':NaN,'skipped':false}]}");
    assert_string_equal(outline_of(pool, text, no_options), "f: 1=1.5");
    for (size_t cut = 1; cut < strlen(text); cut++)
        assert_contains(imported_refusal(pool, pool_copy_n(pool, text, cut), no_options),
                        "times.csv:1: found");
}

TEST(a_file_larger_than_the_window_loses_nothing) {
    enum { RUNS = 200000 };
    char *text = pool_alloc(pool, RUNS, 16);
    char *end = stpcpy(text, "{\"results\":[{\"command\":\"a\",\"parameter\":\"1\",\"times\":[0");
    for (size_t i = 1; i < RUNS; i++)
        end += sprintf(end, ",\n %zu.5", i);
    stpcpy(end, "]}]}");
    const Run run = imported_text(pool, text, no_options);
    const Series *series = &run.results.sweeps[0].points[0].total;
    assert_int_equal(series->count, RUNS);
    for (size_t i = 1; i < RUNS; i++)
        assert_true(series->values[i] == (double)i + 0.5);
    stpcpy(end, "]]");
    assert_contains(imported_refusal(pool, text, no_options), ":200000: found ']'");
}

TEST(published_files) {
    const char *folder = getenv("SIMSWEEP_TEST_DATA");
    if (!folder) {
        skip();
        return;
    }
    Run run = imported_file(pool, files_join(pool, folder, "gbench_ecs_flecs.json"), no_options);
    assert_string_equal(imported_shape(pool, &run), "BM_SystemsUpdate 19; BM_SystemsUpdateMixedEntities 19");
    const Point *points = run.results.sweeps[0].points;
    assert_true(points[14].n == 131072 && point_cost(&points[14], THE_WHOLE).value < 1.0 / 60 &&
                point_cost(&points[15], THE_WHOLE).value > 1.0 / 60);
    run = imported_file(pool, files_join(pool, folder, "gbench_cxxgraph_bellmanford.json"), no_options);
    assert_string_equal(imported_shape(pool, &run), "BellmanFord_X 19");
    run = imported_file(pool, files_join(pool, folder, "hyperfine_walky_tsp_v6.json"), no_options);
    assert_true(run.results.sweep_count == 1 && run.results.sweeps[0].point_count == 48);
    assert_contains(run.results.sweeps[0].name, "single-threaded v6 /home/");
    assert_contains(run.results.sweeps[0].name, "/results/{N}.xml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hyperfine_json_has_programs_runs_and_failures),
        cmocka_unit_test(hyperfine_csv_has_a_minimum_and_a_mean),
        cmocka_unit_test(a_second_parameter_needs_the_scale_named_and_makes_sweeps),
        cmocka_unit_test(hyperfine_files_of_other_ages_and_shapes),
        cmocka_unit_test(programs_are_told_apart_wherever_the_value_also_occurs),
        cmocka_unit_test(google_benchmark_reads_alike_from_json_and_csv),
        cmocka_unit_test(aggregates_alone_are_only_means),
        cmocka_unit_test(google_benchmark_names_of_every_shape),
        cmocka_unit_test(bad_json_is_refused_with_the_line),
        cmocka_unit_test(json_that_breaks_off_anywhere_is_refused),
        cmocka_unit_test(a_file_larger_than_the_window_loses_nothing),
        cmocka_unit_test(published_files),
    };
    return cmocka_run_group_tests(tests, workspace_open, workspace_close);
}
