#include "base/files.h"
#include "base/random.h"
#include "tests/support/stored.h"
#include "tests/support/workspace.h"
#include "tests/unit.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SAMPLES = 11 }; /* enough for a serial number to have a digit to lose */

static Sample numbered_sample(Pool *pool, size_t number) {
    Sample sample = stored_sample(pool, (double)number + 0.125);
    if (number > 2)
        sample.systems.count = 0;
    if (number == 1) {
        sample.status = SAMPLE_FAILED;
        sample.detail = "said \"no\"\nboth,1000,total,1,0.5,ok,0,,,,,,,,,,,,,,2\n";
    }
    return sample;
}

static Store *reopen(Pool *pool, const char *folder, Run *run) {
    Error error = {0};
    Store *store = store_reopen(pool, folder, run, &error);
    assert_string_equal(error.message, "");
    return store;
}

TEST(a_cut_at_any_byte_leaves_exactly_the_whole_samples) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    const char *folder = store_folder(store);
    size_t ends[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        stored_add(pool, store, &run, 1, 0, numbered_sample(pool, i));
        ends[i] = strlen(workspace_read(pool, folder, "samples.csv")) - 1;
    }
    run.results.is_complete = true;
    assert_true(store_save(store, &run, &(Error){0}));
    store_close(store);
    const char *text = workspace_read(pool, folder, "samples.csv");

    for (size_t cut = 0, whole = 0; cut <= strlen(text); cut++) {
        Pool scratch = {0};
        whole += whole < SAMPLES && cut >= ends[whole];
        workspace_write(&scratch, folder, "samples.csv", text, cut);
        Run loaded = stored_load(&scratch, folder);
        assert_int_equal(stored_attempts(&loaded), whole);
        assert_int_equal(loaded.results.is_complete, whole == SAMPLES);
        if (whole < SAMPLES)
            assert_contains(loaded.results.notes.items[1],
                            pool_format(&scratch, "only %zu of the 11 samples", whole));
        if (cut % 37 == 0) {
            store = reopen(&scratch, folder, &loaded);
            for (size_t i = whole; i < SAMPLES; i++)
                stored_add(&scratch, store, &loaded, 1, 0, numbered_sample(&scratch, i));
            store_close(store);
            assert_string_equal(workspace_read(&scratch, folder, "samples.csv"), text);
        }
        pool_free(&scratch);
    }

    workspace_write(pool, folder, "samples.csv", text, ends[4] + 9);
    assert_int_equal(truncate(files_join(pool, folder, "samples.csv"), 8192), 0);
    const Run zeroed = stored_load(pool, folder);
    assert_int_equal(stored_attempts(&zeroed), 5);
}

TEST(a_full_disk_is_an_error_and_leaves_no_torn_row) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    const Sample sample = stored_sample(pool, 1);
    stored_add(pool, store, &run, 0, 0, sample);
    const char *before = workspace_read(pool, store_folder(store), "samples.csv");

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    Error error, ignored;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){strlen(before) + 100, usual.rlim_max});
    const bool is_appended =
        store_append(store, run.results.sweeps, run.results.sweeps->points, &sample, &error);
    run.results.is_complete = true;
    const bool is_saved = store_save(store, &run, &ignored);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(is_appended || is_saved);
    assert_int_equal(error.status, STATUS_BROKEN);
    assert_contains(error.message, "samples.csv: the disk is full");
    assert_string_equal(workspace_read(pool, store_folder(store), "samples.csv"), before);
    assert_false(stored_load(pool, store_folder(store)).results.is_complete);
    store_close(store);
}

TEST(appending_does_not_grow_the_pool) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    const Sample sample = stored_sample(pool, 1);
    stored_add(pool, store, &run, 0, 0, sample);
    const PoolBlock *newest = pool->newest;
    for (size_t i = 0; i < 1000; i++)
        assert_true(
            store_append(store, run.results.sweeps, run.results.sweeps->points, &sample, &(Error){0}));
    assert_ptr_equal(pool->newest, newest);
    store_close(store);
}

/* Does the work in a child, and kills it after a seeded delay, whether or not it has finished. */
static void kill_during(void (*work)(Pool *, const char *), Pool *pool, const char *folder, size_t delay_us) {
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        work(pool, folder);
        _exit(0);
    }
    usleep((useconds_t)delay_us);
    kill(child, SIGKILL);
    assert_int_equal(waitpid(child, NULL, 0), child);
}

static void create(Pool *pool, const char *folder) {
    const Run run = stored_plan(pool);
    store_create(pool, folder, &run, NULL, &(Error){0});
}

TEST(a_kill_while_creating_leaves_a_run_or_a_usable_folder) {
    Random random = {2};
    for (size_t i = 0; i < 60; i++) {
        const char *folder = workspace_path(pool, "run");
        kill_during(create, pool, folder, random_below(&random, 1500));
        Run run = stored_plan(pool), loaded;
        Store *store = store_load(pool, folder, &loaded, &(Error){0})
                           ? reopen(pool, folder, &run)
                           : store_create(pool, folder, &run, NULL, &(Error){0});
        assert_non_null(store);
        store_close(store);
        assert_string_equal(workspace_read(pool, folder, "config.ini"), run.provenance.config_text);
    }
}

static void write_shard(Pool *pool, const char *folder, Run *run, size_t point, bool is_finished) {
    Store *shard = store_open_shard(pool, folder, pool_format(pool, "task-%zu", point), &(Error){0});
    assert_non_null(shard);
    for (size_t i = 0; i < 4; i++)
        stored_add(pool, shard, run, 0, point, numbered_sample(pool, i));
    if (is_finished)
        assert_true(store_finish_shard(shard, &(Error){0}));
    else
        store_close(shard);
}

TEST(whole_shards_merge_first_and_partial_ones_on_request) {
    Run run = stored_plan(pool), expected = stored_plan(pool), abandoned = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    const char *folder = store_folder(store);
    write_shard(pool, folder, &abandoned, 0, true);
    write_shard(pool, folder, &expected, 0, true);
    write_shard(pool, folder, &expected, 1, false);
    Run loaded = stored_load(pool, folder);
    assert_int_equal(stored_attempts(&loaded), 4);

    for (size_t twice = 0; twice < 2; twice++) {
        assert_true(store_merge_shards(store, &run, false, &(Error){0}));
        assert_int_equal(stored_attempts(&run), 4);
    }
    assert_true(store_merge_shards(store, &run, true, &(Error){0}));
    store_close(store);
    loaded = stored_load(pool, folder);
    assert_same_run(&run, &expected);
    assert_same_run(&loaded, &expected);
    assert_false(files_is_folder(files_join(pool, folder, "shards")));
    assert_null(store_open_shard(pool, folder, "../samples", &(Error){0}));
}

/* The file size limit stops the merge at a chosen byte, as a crash there would. */
TEST(a_merge_that_stops_anywhere_neither_loses_nor_repeats) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    size_t stops = 0;
    for (rlim_t limit = 200;; limit += 130, stops++) {
        Run run = stored_plan(pool), expected = stored_plan(pool);
        Store *store = stored_create(pool, &run);
        const char *folder = store_folder(store);
        write_shard(pool, folder, &expected, 0, true);
        write_shard(pool, folder, &expected, 1, true);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, usual.rlim_max});
        const bool is_merged = store_merge_shards(store, &run, false, &(Error){0});
        setrlimit(RLIMIT_FSIZE, &usual);
        store_close(store);

        Run loaded = stored_load(pool, folder);
        assert_same_run(&loaded, &expected);
        store = reopen(pool, folder, &loaded);
        assert_true(store_merge_shards(store, &loaded, true, &(Error){0}));
        store_close(store);
        assert_same_run(&loaded, &expected);
        loaded = stored_load(pool, folder);
        assert_same_run(&loaded, &expected);
        if (is_merged)
            break;
    }
    assert_true(stops >= 8);
}

static void merge(Pool *pool, const char *folder) {
    Run run;
    Store *store = store_reopen(pool, folder, &run, &(Error){0});
    if (store)
        store_merge_shards(store, &run, true, &(Error){0});
}

TEST(kills_while_merging_neither_lose_nor_repeat) {
    Random random = {3};
    for (size_t i = 0; i < 15; i++) {
        Run expected = stored_plan(pool), run;
        Store *store = stored_create(pool, &expected);
        const char *folder = store_folder(store);
        store_close(store);
        for (size_t point = 0; point < 3; point++)
            write_shard(pool, folder, &expected, point, point > 0);
        for (size_t kills = 0; kills < 3; kills++)
            kill_during(merge, pool, folder, random_below(&random, 6000));
        store = reopen(pool, folder, &run);
        assert_true(store_merge_shards(store, &run, true, &(Error){0}));
        store_close(store);
        assert_same_run(&run, &expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_at_any_byte_leaves_exactly_the_whole_samples),
        cmocka_unit_test(a_full_disk_is_an_error_and_leaves_no_torn_row),
        cmocka_unit_test(appending_does_not_grow_the_pool),
        cmocka_unit_test(a_kill_while_creating_leaves_a_run_or_a_usable_folder),
        cmocka_unit_test(whole_shards_merge_first_and_partial_ones_on_request),
        cmocka_unit_test(a_merge_that_stops_anywhere_neither_loses_nor_repeats),
        cmocka_unit_test(kills_while_merging_neither_lose_nor_repeat),
    };
    return cmocka_run_group_tests(tests, workspace_open, workspace_close);
}
