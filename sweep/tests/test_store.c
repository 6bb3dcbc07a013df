#include "base/files.h"
#include "base/random.h"
#include "tests/support/stored.h"
#include "tests/support/workspace.h"
#include "tests/unit.h"

#include "analyse/estimate.h"
#include <unistd.h>

static const char *finish(Store *store, Run *run) {
    run->results.is_complete = true;
    assert_true(store_save(store, run, &(Error){0}));
    const char *folder = store_folder(store);
    store_close(store);
    return folder;
}

static const char *store_every_status(Pool *pool, Run *run) {
    *run = stored_plan(pool);
    Store *store = stored_create(pool, run);
    stored_add(pool, store, run, 0, 0, stored_sample(pool, 0.5));
    stored_add(pool, store, run, 2, 1, stored_sample(pool, 0));
    for (SampleStatus status = SAMPLE_TIMEOUT; status < SAMPLE_STATUS_COUNT; status++) {
        Sample sample = sample_blank(status);
        sample.seconds = status <= SAMPLE_CUT ? 1.125 : NAN;
        sample.detail = "-1: \"aborted\"\n\n# at step 3\n";
        stored_add(pool, store, run, 1, status % 3, sample);
    }
    stored_add(pool, store, run, 0, 0, stored_sample(pool, 0.25));
    return finish(store, run);
}

static void assert_load_fails(Pool *pool, const char *folder, const char *message) {
    Error error = {0};
    assert_false(store_load(pool, folder, &(Run){0}, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_contains(error.message, message);
}

static void edit(Pool *pool, const char *folder, const char *name, const char *from, const char *to) {
    const char *text = workspace_read(pool, folder, name);
    assert_contains(text, from);
    text = workspace_replace(pool, text, from, to);
    workspace_write(pool, folder, name, text, strlen(text));
}

TEST(everything_reads_back) {
    Run run;
    const char *folder = store_every_status(pool, &run);
    const Run loaded = stored_load(pool, folder);
    assert_same_run(&loaded, &run);
    assert_string_equal(workspace_read(pool, folder, "config.ini"), run.provenance.config_text);
}

/* That folder is never written again: every later release must read it as it is. */
TEST(format_1_stays_readable) {
    Run run;
    store_every_status(pool, &run);
    const Run loaded = stored_load(pool, "sweep/tests/fixtures/import/format-1");
    assert_same_run(&loaded, &run);
}

TEST(a_clock_that_was_stored_among_its_parts_is_no_system) {
    Run run;
    const char *folder = store_every_status(pool, &run);
    Run loaded = stored_load(pool, folder);
    assert_string_equal(names_join(pool, &loaded.results.sweeps->systems, ","), "motion,next event");
    const double next_event_s = point_system(loaded.results.sweeps->points, 1)->values[0];
    edit(pool, folder, "run.json", "\"loop\"", "\"motion\"");
    loaded = stored_load(pool, folder);
    assert_string_equal(names_join(pool, &loaded.results.sweeps->systems, ","), "next event");
    assert_true(point_system(loaded.results.sweeps->points, 0)->values[0] == next_event_s);
}

TEST(a_blank_run_reads_back) {
    Run run = run_blank(RUN_SWEEP);
    const char *folder = finish(stored_create(pool, &run), &run);
    const Run loaded = stored_load(pool, folder);
    assert_same_run(&loaded, &run);
}

TEST(rows_are_tidy) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    stored_add(pool, store, &run, 0, 1, stored_sample(pool, 0.5));
    stored_add(pool, store, &run, 1, 0, sample_blank(SAMPLE_FAILED));
    assert_string_equal(
        workspace_read(pool, finish(store, &run), "samples.csv"),
        "sweep,n,system,repetition,seconds,status,point,lost_s,cpu_s,worst_tick_s,max_rss_bytes,"
        "working_set_bytes,hash,node,cpu_model,detail,disk_read_bytes,instructions,profile_count,"
        "process_lost_s,timed_ticks,heap_bytes,surely_lost_s,tick_course,foragers,search,parameter_status,"
        "probe_density,"
        "sample\n"
        "both,1000000,motion,1,0.125,ok,1,,,,,,,node1,EPYC,,,,,,,,,,0.2,\"'=binned\",-2,,1\n"
        "both,1000000,next event,1,0.25,ok,1,,,,,,,node1,EPYC,,,,,,,,,,0.2,\"'=binned\",-2,,1\n"
        "both,1000000,total,1,0.5,ok,1,0.0625,0.25,1,3100000,4096,00ff00ff00ff00ff,node1,EPYC,,,,,,,,,,0.2,"
        "\"'=binned\",-2,37.625,1\n"
        "\"a,\"\"b\"\" `id` <b>\",1000,total,1,,failed,0,,,,,,,,,,,,,,,,,,0.1,\"'=binned\",-2,,2\n");
}

TEST(any_text_and_any_time_read_back) {
    static const char alphabet[] = "'=+-@ \t\n\",;#|a1.";
    Random random = {1};
    Run run = run_blank(RUN_SWEEP);
    for (size_t i = 0; i < 300; i++) {
        char *text = pool_alloc(pool, 8, 1);
        for (size_t at = random_below(&random, 5) + 1; at-- > 0;)
            text[at] = alphabet[random_below(&random, sizeof alphabet - 1)];
        Sweep *sweep = run_add_sweep(pool, &run, pool_format(pool, "%s%zu%s", text, i, text), SWEEP_CURVE);
        sweep->axis.name = text;
        sweep_add_point(pool, sweep, exp(random_between(&random, 0, 34)));
    }
    Store *store = stored_create(pool, &run);
    for (size_t i = 0; i < run.results.sweep_count; i++) {
        Sample sample = sample_blank(SAMPLE_FAILED);
        sample.detail = run.results.sweeps[i].axis.name;
        stored_add(pool, store, &run, i, 0, sample);
        stored_add(pool, store, &run, i, 0, stored_sample(pool, exp(random_between(&random, -30, 10))));
    }
    const Run loaded = stored_load(pool, finish(store, &run));
    assert_same_run(&loaded, &run);
}

TEST(points_and_sweeps_can_join_the_plan) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    sweep_add_point(pool, run_add_sweep(pool, &run, "production", SWEEP_REFERENCE), 7);
    assert_true(store_save(store, &run, &(Error){0}));
    stored_add(pool, store, &run, 3, 0, stored_sample(pool, 1));
    const Run loaded = stored_load(pool, store_folder(store));
    assert_same_run(&loaded, &run);

    run_add_sweep(pool, &run, "both", SWEEP_GATE);
    Error error;
    assert_false(store_save(store, &run, &error));
    assert_contains(error.message, "two sweeps are named 'both'");
    store_close(store);
}

TEST(a_file_saved_again_loads_and_continues_the_same) {
    static const char *const edits[][2] = {{"\n", "\r\n"},
                                           {"\n", "\r"},
                                           {"sweep,n,", "\xEF\xBB\xBFSweep,N,"},
                                           {",8\n", ",8\n\n,,\n"},
                                           {"37.625,8\n", "37.625,8"},
                                           {",1000,", ",1E+03,"},
                                           {",1000,", ",1.000,"},
                                           {",4096,", ",\"4,096\","},
                                           {",", ";"},
                                           {",", "\t"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Run run, loaded;
        const char *folder = store_every_status(pool, &run);
        const char *original = workspace_read(pool, folder, "samples.csv");
        edit(pool, folder, "samples.csv", edits[i][0], edits[i][1]);
        if (text_equal(edits[i][0], ",")) {
            edit(pool, folder, "samples.csv", pool_format(pool, "\"a%s", edits[i][1]), "\"a,");
            edit(pool, folder, "samples.csv", ".", ",");
        }
        loaded = stored_load(pool, folder);
        assert_same_run(&loaded, &run);
        store_close(store_reopen(pool, folder, &loaded, &(Error){0}));
        assert_string_equal(workspace_read(pool, folder, "samples.csv"), original);
    }
}

TEST(a_damaged_folder_is_refused_with_the_place) {
    static const char *const cases[][4] = {
        {"run.json", "\"format\": 1", "\"format\": 2", "is in format 2, but simsweep"},
        {"run.json", "\"format\"", "\"version\"", "found no 'format'"},
        {"run.json", "\"kind\": \"ceiling\",", "\"kind\" 1", "run.json:3: not valid JSON"},
        {"run.json", "\"curve\"", "\"spiral\"", "sweep 1: found the unknown kind 'spiral'"},
        {"run.json", "\"repetitions\": 5", "\"repetitions\": -5", "expected a count for 'repetitions'"},
        {"run.json", "\"n\": 50", "\"n\": null", "expected an 'n' above zero"},
        {"samples.csv", "both,", "other,", "samples.csv:4: found 'other' in the column 'sweep'"},
        {"samples.csv", "both,1000,", "both,2000,", "found '2000' in the column 'n'"},
        {"samples.csv", "ok,0,", "ok,3,", "found '3' in the column 'point'"},
        {"samples.csv", "0.5,ok", ",ok", "expected a time of zero or more"},
        {"samples.csv", "0.5,ok", "0.5,fine", "found 'fine' in the column 'status'"},
        {"samples.csv", "both,1000,total,1", "both,1000,motion,1", "sample 1 has no total row"},
        {"samples.csv", "seconds", "time", "found no column 'seconds'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *folder = store_every_status(pool, &(Run){0});
        edit(pool, folder, cases[i][0], cases[i][1], cases[i][2]);
        assert_load_fails(pool, folder, cases[i][3]);
    }
}

TEST(keys_that_a_later_release_adds_are_passed_over) {
    Run run;
    const char *folder = store_every_status(pool, &run);
    edit(pool, folder, "run.json", "\"kind\"", "\"energy\": [1, {}], \"kind\"");
    const Run loaded = stored_load(pool, folder);
    assert_same_run(&loaded, &run);
}

TEST(resuming_does_not_lose_a_column_that_was_added) {
    const char *folder = store_every_status(pool, &(Run){0});
    edit(pool, folder, "samples.csv", ",sample\n", ",sample,remark\n");
    const Run loaded = stored_load(pool, folder);
    assert_int_equal(stored_attempts(&loaded), 8);
    Error error;
    assert_null(store_reopen(pool, folder, &(Run){0}, &error));
    assert_contains(error.message, "'remark' is not one of this run's");
}

TEST(cpu_models_never_share_a_curve) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    Sample other = stored_sample(pool, 3);
    other.cpu_model = "Xeon";
    stored_add(pool, store, &run, 0, 0, stored_sample(pool, 1));
    stored_add(pool, store, &run, 0, 0, other);
    stored_add(pool, store, &run, 0, 1, other);
    stored_add(pool, store, &run, 1, 1, other);
    const char *folder = finish(store, &run);

    Run loaded = stored_load(pool, folder);
    assert_int_equal(loaded.results.sweep_count, 4);
    const Sweep *first = &loaded.results.sweeps[0], *second = &loaded.results.sweeps[1];
    assert_string_equal(first->name, "both [EPYC]");
    assert_string_equal(second->name, "both [Xeon]");
    assert_string_equal(loaded.results.sweeps[2].name, AWKWARD_SWEEP);
    assert_true(first->point_count == 2 && first->points[0].total.count == 1 && first->points[1].n == 1e9);
    assert_true(second->point_count == 2 && point_cost(&second->points[0], THE_WHOLE).value == 3 &&
                second->points[1].n == 1e6);
    assert_near(values_number(&second->points[1].parameters, "foragers"), 0.2, 0);
    assert_contains(loaded.results.notes.items[1], "'both' ran on 2 CPU models");

    store_close(store_reopen(pool, folder, &loaded, &(Error){0}));
    assert_same_run(&loaded, &run);
}

TEST(nothing_is_overwritten_or_shared) {
    Run run = stored_plan(pool);
    Error error;
    Store *store = stored_create(pool, &run);
    const char *folder = store_folder(store);
    assert_null(store_reopen(pool, folder, &(Run){0}, &error));
    assert_contains(error.message, "another simsweep is writing");
    store_close(store);
    store = store_reopen(pool, folder, &run, &error);
    assert_non_null(store);
    assert_null(store_reopen(pool, folder, &(Run){0}, &error));
    store_close(store);
    assert_null(store_create(pool, folder, &run, NULL, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_contains(error.message, "already holds a run");

    static const char *const own_files[] = {"config.ini", "samples.csv"};
    for (size_t i = 0; i < COUNT_OF(own_files); i++) {
        folder = workspace_path(pool, ".");
        workspace_write(pool, folder, own_files[i], "mine", 4);
        assert_null(store_create(pool, folder, &run, NULL, &error));
        assert_contains(error.message, own_files[i]);
        assert_string_equal(workspace_read(pool, folder, own_files[i]), "mine");
        assert_load_fails(pool, folder, "holds no run");
    }
    folder = workspace_path(pool, ".");
    workspace_write(pool, folder, "config.ini", run.provenance.config_text,
                    strlen(run.provenance.config_text));
    store = store_create(pool, folder, &run, NULL, &error);
    assert_non_null(store);
    store_close(store);
    assert_null(store_create(pool, workspace_file(pool, "file", ""), &run, NULL, &error));
    assert_contains(error.message, "is not a folder");
}

TEST(default_folders_differ_and_stay_under_results) {
    const char *before = files_resolve(pool, ".");
    assert_int_equal(chdir(workspace_path(pool, ".")), 0);
    Run run = stored_plan(pool);
    run.plan.title = "../my sim.ini";
    Names folders = {0};
    for (size_t i = 0; i < 3; i++) {
        Store *store = store_create(pool, NULL, &run, NULL, &(Error){0});
        assert_non_null(store);
        assert_int_equal(names_add(pool, &folders, store_folder(store)), i);
        store_close(store);
    }
    assert_non_null(text_after(folders.items[0], "results/2"));
    assert_string_equal(folders.items[0] + strlen("results/20270102-030405"), "-my-sim");
    assert_int_equal(chdir(before), 0);
}

TEST(what_could_not_be_read_back_is_not_written) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    Sample samples[] = {stored_sample(pool, NAN), stored_sample(pool, -1), stored_sample(pool, 1)};
    values_set(pool, &samples[2].systems, (Value){.name = "total", .number = 1});
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_false(
            store_append(store, run.results.sweeps, run.results.sweeps->points, &samples[i], &(Error){0}));
    const Run loaded = stored_load(pool, finish(store, &run));
    assert_same_run(&loaded, &run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_reads_back),
        cmocka_unit_test(format_1_stays_readable),
        cmocka_unit_test(a_clock_that_was_stored_among_its_parts_is_no_system),
        cmocka_unit_test(a_blank_run_reads_back),
        cmocka_unit_test(rows_are_tidy),
        cmocka_unit_test(any_text_and_any_time_read_back),
        cmocka_unit_test(points_and_sweeps_can_join_the_plan),
        cmocka_unit_test(a_file_saved_again_loads_and_continues_the_same),
        cmocka_unit_test(a_damaged_folder_is_refused_with_the_place),
        cmocka_unit_test(keys_that_a_later_release_adds_are_passed_over),
        cmocka_unit_test(resuming_does_not_lose_a_column_that_was_added),
        cmocka_unit_test(cpu_models_never_share_a_curve),
        cmocka_unit_test(nothing_is_overwritten_or_shared),
        cmocka_unit_test(default_folders_differ_and_stay_under_results),
        cmocka_unit_test(what_could_not_be_read_back_is_not_written),
    };
    return cmocka_run_group_tests(tests, workspace_open, workspace_close);
}
