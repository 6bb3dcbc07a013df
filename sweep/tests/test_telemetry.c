#include "tests/support/jobs.h"
#include "tests/support/workspace.h"
#include "tests/unit.h"

#define PLUGIN "plugin = made-up"
#define COMMAND "command = sim {k} {mesh}"
#define ROWS "1000,400,600\n2000,800,1200\n4000,1600,2400\n"

static bool plan(Pool *pool, const char *target, const char *log, const char *production,
                 Experiment *experiment, Error *error) {
    const char *text =
        pool_format(pool, "[target]\n%s\n[production]\nobserved = %s\n%s\n[sweep s]\nn = 1k, 2k\n", target,
                    workspace_file(pool, "log.csv", log), production);
    return jobs_plan(pool, text, RUN_SWEEP, experiment, error);
}

static const char *refusal(Pool *pool, const char *target, const char *log) {
    Experiment experiment;
    Error error;
    assert_false(plan(pool, target, log, "", &experiment, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    return pool_copy(pool, error.message);
}

TEST(a_column_that_is_nearly_an_undefined_parameter_is_refused) {
    static const char *const names[] = {"num_foragers", "ForagerCount", "foragres", "Foragers (alive)"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *log = pool_format(pool, "n,%s,targets\n500,,300\n" ROWS, names[i]);
        const char *message = refusal(pool, PLUGIN, log);
        assert_contains(message, pool_format(pool, "'%s'", names[i]));
        assert_contains(message, "rename the column to foragers");
        Experiment experiment;
        assert_true(plan(pool, PLUGIN, log, "Foragers = 0.4 * n", &experiment, &(Error){0}));
    }
    assert_contains(refusal(pool, COMMAND, "n,mean_k,mesh\n" ROWS), "rename the column to k");
}

TEST(parameters_left_at_their_defaults_are_named) {
    Experiment experiment;
    assert_true(plan(pool, PLUGIN, "n,agents,targets\n" ROWS, "", &experiment, &(Error){0}));
    assert_int_equal(experiment.job.notes.count, 1);
    assert_contains(experiment.job.notes.items[0],
                    "defaults: foragers, world. Columns of the log that nothing takes: agents.");
    assert_true(plan(pool, PLUGIN, "n,foragers,targets\n" ROWS, "world = 9", &experiment, &(Error){0}));
    assert_int_equal(experiment.job.notes.count, 0);
}

TEST(a_word_that_holds_throughout_is_productions) {
    Experiment experiment;
    assert_true(
        plan(pool, COMMAND, "n,k,mesh\n1,2,\n2,4,fine #2\n4,8,fine #2\n", "", &experiment, &(Error){0}));
    assert_string_equal(path_find(&experiment.job.production, "mesh")->value.word, "fine #2");
    assert_string_equal(values_find(&experiment.run.results.sweeps[0].points[0].parameters, "mesh")->word,
                        "fine #2");
    assert_contains(
        refusal(pool, COMMAND, "n,k,mesh\n1,2,fine\n2,4,coarse\n"),
        ":3: found 'coarse' in the column 'mesh', expected 'fine' as above; to choose one, set mesh");
    assert_contains(refusal(pool, PLUGIN, "n,world\n1,wide\n"), "world: found 'wide', expected a number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_that_is_nearly_an_undefined_parameter_is_refused),
        cmocka_unit_test(parameters_left_at_their_defaults_are_named),
        cmocka_unit_test(a_word_that_holds_throughout_is_productions),
    };
    return cmocka_run_group_tests(tests, workspace_open, workspace_close);
}
