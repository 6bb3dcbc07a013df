#include "tests/unit.h"

#include "base/files.h"
#include "store/reader.h"
#include "tests/support/stored.h"
#include "tests/support/workspace.h"

#define FIXED_HEADER                                                                                         \
    "sweep,n,system,repetition,seconds,status,point,lost_s,cpu_s,worst_tick_s,max_rss_bytes,"                \
    "working_set_bytes,hash,node,cpu_model,detail,"
#define FIXED_CELLS "both,1000,total,1,0.5,ok,0,,,,,,,,,,"

static bool keep_disk_reads(void *context, Sweep *sweep, Point *point, const Sample *sample, Error *error) {
    (void)sweep, (void)point, (void)error;
    *(double *)context = sample->disk_read_bytes;
    return true;
}

static double disk_reads_at(Pool *pool, const char *path, const char *parameter) {
    Run run = stored_plan(pool);
    SampleColumns layout = {0};
    names_add(pool, &layout.parameters, parameter);
    double bytes = -1;
    const SampleSink sink = {.run = &run, .layout = &layout, .take = keep_disk_reads, .context = &bytes};
    Error error = {0};
    size_t count;
    reader_read(path, &sink, &count, &error);
    assert_string_equal(error.message, "");
    return bytes;
}

static double disk_reads_in(Pool *pool, const char *text, const char *parameter) {
    return disk_reads_at(pool, workspace_file(pool, "samples.csv", text), parameter);
}

TEST(it_reads_back_and_survives_a_resume) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    Sample sample = stored_sample(pool, 0.5);
    sample.disk_read_bytes = 8192;
    stored_add(pool, store, &run, 0, 0, sample);
    store_close(store);
    store_close(store_reopen(pool, store_folder(store), &(Run){0}, &(Error){0}));
    assert_near(disk_reads_at(pool, files_join(pool, store_folder(store), "samples.csv"), "a"), 8192, 0);
}

TEST(a_file_without_it_leaves_it_unknown) {
    assert_true(isnan(disk_reads_in(pool, FIXED_HEADER "a,sample\n" FIXED_CELLS "7,1\n", "a")));
}

TEST(a_parameter_of_the_same_name_is_never_taken_for_it) {
    const char *name = "disk_read_bytes";
    assert_true(
        isnan(disk_reads_in(pool, FIXED_HEADER "disk_read_bytes,sample\n" FIXED_CELLS "7,1\n", name)));
    const char *both =
        FIXED_HEADER "disk_read_bytes,parameter_disk_read_bytes,sample\n" FIXED_CELLS "9,7,1\n";
    assert_near(disk_reads_in(pool, both, name), 9, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_back_and_survives_a_resume),
        cmocka_unit_test(a_file_without_it_leaves_it_unknown),
        cmocka_unit_test(a_parameter_of_the_same_name_is_never_taken_for_it),
    };
    return cmocka_run_group_tests_name("optional columns", tests, workspace_open, workspace_close);
}
