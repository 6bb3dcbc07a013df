#include "tests/unit.h"

#include "analyse/summary.h"
#include "base/random.h"
#include "tests/support/jobs.h"

#define PLUGIN "[target]\nplugin = eco\n"
#define COMMAND "[target]\ncommand = ./sim {n}\n"
#define PRODUCTION "[production]\nforagers = 0.4 * n\ntargets = 0.6 * n\n"
#define SWEEP "[sweep a]\nn = 10k..1M\n"

static const Experiment *planned(Pool *pool, const char *text) {
    Experiment *experiment = pool_alloc(pool, 1, sizeof *experiment);
    Error error;
    if (!jobs_plan(pool, text, RUN_SWEEP, experiment, &error))
        fail_msg("%s\n%s", text, error.message);
    return experiment;
}

static const char *refusal(Pool *pool, RunKind kind, const char *text) {
    Experiment experiment;
    Error error;
    if (jobs_plan(pool, text, kind, &experiment, &error))
        fail_msg("accepted:\n%s", text);
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    return pool_copy(pool, error.message);
}

static const Value *first_value(const Experiment *experiment, const char *name) {
    return values_find(&experiment->run.results.sweeps[0].points[0].parameters, name);
}

static AxisStatus axis_of(Pool *pool, const char *text) {
    return summarise(pool, &planned(pool, text)->run)->sweeps[0].axis.status;
}

TEST(a_sweep_inherits_production_and_the_plugins_defaults) {
    const Experiment *experiment =
        planned(pool, PLUGIN PRODUCTION SWEEP "world = sqrt(foragers)\nsearch = adaptive\n");
    const Point *second = &experiment->run.results.sweeps[0].points[1];
    assert_true(second->n == 21544 && values_number(&second->parameters, "foragers") == 8618);
    assert_near(values_number(&second->parameters, "world"), sqrt(8618), 1e-9);
    assert_true(values_number(&second->production, "world") == 50);
    assert_int_equal(first_value(experiment, "world")->line, 8);
    assert_string_equal(first_value(experiment, "search")->word, "adaptive");
    assert_true(first_value(experiment, "search")->is_setting);
}

TEST(a_file_as_editors_save_it_gives_the_same_plan) {
    const char *const texts[] = {
        "\xEF\xBB\xBF[target]\r\ncommand = ./sim {n}\r\n[budget]\r\ntime = 30Hz\r\n[sweep a]\r\nn = 10k..1M",
        "[target]\rcommand = ./sim {n}\r[budget]\rtime = 30Hz\r[sweep a]\rn = 10k..1M\r",
        "; note\n  [Target] # x\n\tCommand: ./sim {n}\n\n[BUDGET]\n  Time=30 hz   # or 33ms\n[ sweep  a ]\nN "
        "= 10K .. 1M ; wide\n",
        COMMAND "\u00A0[budget]\ntime\u00A0=\u00A030\u00A0Hz\u00A0# pasted\n" SWEEP,
        COMMAND "[budget]\ntime = \"30Hz\"\n[sweep a]\nn = '10k..1M'\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Run *run = &planned(pool, texts[i])->run;
        assert_true(run_budget_s(run) == 1.0 / 30);
        assert_string_equal(run->plan.target, "./sim {n}");
        assert_string_equal(run->results.sweeps[0].name, "a");
        assert_true(run->results.sweeps[0].point_count == 7 && run->results.sweeps[0].points[6].n == 1e6);
    }
}

TEST(a_plugins_names_may_be_typed_in_any_case) {
    const Experiment *experiment =
        planned(pool, PLUGIN "[production]\nFORAGERS = 0.4 * N\nSearch = Adaptive\n" SWEEP);
    assert_true(first_value(experiment, "foragers")->number == 4000);
    assert_string_equal(first_value(experiment, "search")->word, "adaptive");
}

TEST(long_lines_and_awkward_names_are_kept_whole) {
    const char *command = pool_format(pool, "./sim {n} ; x=%05000d ; echo 'a\n[b]\n# c' \\\n d", 1);
    const char *name = pool_format(pool, "a,\"b\" `id` <b> #[1] %060d", 2);
    const Run *run =
        &planned(pool, pool_format(pool, "[target]\ncommand = %s\n[sweep %s]\nn = 1\n", command, name))->run;
    assert_string_equal(run->plan.target, command);
    assert_string_equal(run->results.sweeps[0].name, name);
}

TEST(a_commands_parameter_is_a_formula_or_a_word) {
    const Experiment *experiment =
        planned(pool, "[target]\ncommand = sim {a} {b} {c} {d} {e} {f}\n" SWEEP
                      "a = n/2\nb = fast-path\nc = -O2\nd = \"n # 1\"\ne = decks/a.in\n"
                      "f = 18446744073709551615\n");
    assert_true(first_value(experiment, "a")->number == 5000);
    const char *const words[][2] = {
        {"b", "fast-path"}, {"c", "-O2"}, {"d", "n # 1"}, {"e", "decks/a.in"}, {"f", "18446744073709551615"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_string_equal(first_value(experiment, words[i][0])->word, words[i][1]);
}

TEST(points_that_round_to_one_size_are_merged) {
    const Sweep *sweep =
        planned(pool, "[target]\ncommand = lmp {cells}\n[production]\ncells = round(cbrt(n / 4))\n"
                      "actual_n = 4 * cells^3\n[sweep a]\nn = 400..1000\npoints = 9\n")
            ->run.results.sweeps;
    assert_int_equal(sweep->point_count, 2);
    assert_true(sweep->points[0].n == 500 && sweep->points[1].n == 864);
}

TEST(a_grid_crosses_two_parameters) {
    const Sweep *grid =
        planned(pool, PLUGIN PRODUCTION "[grid g]\nforagers = 10..1k\ntargets = 1, 2\npoints = 3\n")
            ->run.results.sweeps;
    assert_int_equal(grid->point_count, 6);
    assert_true(values_number(&grid->points[4].parameters, "foragers") == 100);
    assert_true(values_number(&grid->points[4].parameters, "targets") == 2);
}

TEST(each_mistake_gives_its_line_and_what_to_do) {
    static const char *const cases[][2] = {
        {COMMAND SWEEP "[measure]\nrepititions = 5\n",
         "job.ini:6: unknown key 'repititions' in [measure]; did you mean 'repetitions'?"},
        {COMMAND SWEEP "[measure]\nrepetitions = 0\n",
         "job.ini:6: repetitions: found '0', expected a whole number from 1"},
        {COMMAND SWEEP "[measure]\nrepetitions = -1\n", "repetitions: found '-1'"},
        {COMMAND SWEEP "[measure]\nrepetitions = 3x\n", "repetitions: found '3x'"},
        {COMMAND SWEEP "[budget]\ntime = 33\n",
         "job.ini:6: time: found '33', expected a time above zero with its unit"},
        {COMMAND SWEEP "[budget]\ntimeout = 1s\n", "move it to [target]"},
        {COMMAND SWEEP "[budgte]\n", "job.ini:5: unknown section [budgte]; did you mean 'budget'?"},
        {COMMAND SWEEP "point = 3\n",
         "job.ini:5: unknown key 'point', which nothing uses; did you mean 'points'?"},
        {COMMAND SWEEP "n = 5\n", "job.ini:5: 'n' is set twice"},
        {COMMAND SWEEP SWEEP, "job.ini:5: the name 'a' is taken"},
        {COMMAND SWEEP "size = 2 * n\n", "job.ini:5: 'size' grows with n, but nothing uses it"},
        {COMMAND "[sweep a]\n", "job.ini:3: [sweep a] has no scales"},
        {COMMAND "[sweep a]\nn = 1..1e30\n", "job.ini:4: n: found '1e30'"},
        {COMMAND "just words\n", "job.ini:3: found 'just words', expected 'key = value'"},
        {COMMAND "clock = loop\n" SWEEP, "job.ini:3: unknown timer 'loop'"},
        {COMMAND "reject = aborted # it exits 0\n" SWEEP,
         "job.ini:3: reject: found 'aborted # it exits 0', which may end in a comment"},
        {COMMAND "# caf\xE9\n", "job.ini:3: found the byte 0xE9"},
        {COMMAND, "found no sweep"},
        {SWEEP, "found nothing to run"},
        {"n = 5\n", "job.ini:1: found 'n = 5' before any section"},
        {"[target]\ncommand = sim '{n}\n" SWEEP, "job.ini:2: command: a quote is opened and never closed"},
        {"[target]\ncommand = ./sim {m}\n" SWEEP,
         "job.ini:2: n never reaches the command in [sweep a] ({m} is not declared"},
        {"[target]\ncommand = ./sim {a}\n" SWEEP "a = min(n, 100)\n", "the same values at every n"},
        {"[target]\ncommand = ./sim {a}\n" SWEEP "a = 0.4 * m\n", "job.ini:5: a: unknown name 'm'"},
        {"[target]\ncommand = ./sim {n} {a}\n" SWEEP "[sweep b]\nn = 1\na = 2\n",
         "job.ini:3: the command uses {a}, which has no value"},
        {"[target]\ncommand = ./sim {n} {a}\n" SWEEP "a = n/\n", "job.ini:5: a: 'n/' ends too soon"},
        {COMMAND SWEEP "[sweep b]\nn = 1M..1G\npoints = 10k\n[sweep c]\nn = 1M..1G\npoints = 10k\n",
         "job.ini:8: more than the limit of 20000 points"},
        {"[target]\ncommand = ./sim # later: {n}\n" SWEEP, "n never reaches the command"},
        {PLUGIN SWEEP, "job.ini:3: n never reaches the plug-in"},
        {PLUGIN PRODUCTION SWEEP "forager = 4000\n",
         "job.ini:8: unknown key 'forager', which nothing uses; did you mean 'foragers'?"},
        {PLUGIN PRODUCTION SWEEP "search = adaptve\n", "did you mean 'adaptive'?"},
        {PLUGIN PRODUCTION SWEEP "foragers = 1000 * n\n",
         "job.ini:8: foragers comes to 215443000 at n = 215443, but the plug-in takes 0 to 100000000"},
        {PLUGIN PRODUCTION SWEEP "world = 1 / (n - 10k)\n",
         "job.ini:8: world comes to infinity at n = 10000"},
        {PLUGIN PRODUCTION SWEEP "foragers = targets\ntargets = foragers\n", "depends on itself"},
        {PLUGIN PRODUCTION SWEEP "ticks = n / 1k\n", "job.ini:8: ticks depends on n"},
        {PLUGIN PRODUCTION SWEEP "foragers = 1k..1M\n", "only n is swept"},
        {PLUGIN PRODUCTION SWEEP "[budget]\nsystem.moton = 1ms\n",
         "job.ini:9: unknown system 'moton'; did you mean 'motion'?"},
        {PLUGIN "expect = done\n", "job.ini:3: expect applies to a command"},
        {PLUGIN PRODUCTION "[grid g]\nforagers = 1..9\n", "job.ini:6: a grid crosses two parameters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(pool, RUN_SWEEP, cases[i][0]), cases[i][1]);
}

TEST(a_gate_needs_a_claim_a_scale_and_an_n_that_arrives) {
    assert_contains(refusal(pool, RUN_GATE,
                            PLUGIN "[budget]\ntime = 1s\nat = 1M\n[production]\nforagers = min(n, 100)\n"),
                    "the same values");
    assert_contains(refusal(pool, RUN_GATE, COMMAND SWEEP), "no claim");
    assert_contains(refusal(pool, RUN_GATE, COMMAND "[budget]\ntime = 1s\n"), "no scale");
    assert_contains(refusal(pool, RUN_GATE, COMMAND "[budget]\nmax_exponent = 1.2\n"), "range");
    assert_contains(refusal(pool, RUN_GATE, COMMAND "[budget]\nmax_exponent = 1.2\nrange = 1, 2\n"),
                    "at least 4");
    assert_contains(refusal(pool, RUN_GATE, PLUGIN "[budget]\ntime = 1s\nat = 1M\n" SWEEP "foragers = n\n"),
                    "n never reaches");
}

TEST(the_axis_has_four_statuses) {
    assert_int_equal(axis_of(pool, PLUGIN PRODUCTION SWEEP), AXIS_MATCHES);
    assert_int_equal(axis_of(pool, PLUGIN PRODUCTION SWEEP "threads = 2\n"), AXIS_VARIANT);
    assert_int_equal(axis_of(pool, PLUGIN PRODUCTION SWEEP "foragers = 4000\n"), AXIS_DIFFERS);
    assert_int_equal(axis_of(pool, PLUGIN PRODUCTION SWEEP "world = 100\n"), AXIS_DIFFERS);
    assert_int_equal(axis_of(pool, PLUGIN SWEEP "foragers = n\n"), AXIS_UNCHECKED);
}

TEST(spelling_rounding_and_range_raise_no_alarm_but_another_rate_or_level_does) {
    static const char *const roundings[] = {"", "round", "floor", "ceil"};
    Random random = {11};
    for (size_t trial = 0; trial < 300; trial++) {
        const double factor = random_between(&random, 0.5, 5);
        const double power = random_between(&random, 0.4, 1.5);
        const char *start =
            pool_format(pool,
                        "[target]\ncommand = sim {side}\n[production]\nside = %s(%.17g * n^%.17g)\n%s[sweep "
                        "a]\nn = %zu..%zuk\n",
                        roundings[random_below(&random, 4)], factor, power, trial % 2 ? "" : "actual_n = n\n",
                        1000 + random_below(&random, 1000), 50 + random_below(&random, 900));
        const char *respelt = "%sscaled = exp(%.17g * ln(n))\nside = %s(scaled / %.17g)\n";
        const char *rounding = roundings[random_below(&random, 4)];
        assert_int_equal(axis_of(pool, pool_format(pool, respelt, start, power, rounding, 1 / factor)),
                         AXIS_MATCHES);
        assert_int_equal(axis_of(pool, pool_format(pool, respelt, start, power + 0.05, rounding, 1 / factor)),
                         AXIS_DIFFERS);
        assert_int_equal(axis_of(pool, pool_format(pool, respelt, start, power, rounding, 0.85 / factor)),
                         AXIS_DIFFERS);
    }
}

TEST(paths_are_compared_at_the_size_really_run) {
    assert_int_equal(
        axis_of(pool, "[target]\ncommand = lmp {cells} {density}\n[production]\ncells = round(cbrt(n / 4))\n"
                      "actual_n = 4 * cells^3\ndensity = actual_n / 1000\n[sweep a]\nn = 5..20\ncells = n\n"),
        AXIS_MATCHES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_inherits_production_and_the_plugins_defaults),
        cmocka_unit_test(a_file_as_editors_save_it_gives_the_same_plan),
        cmocka_unit_test(a_plugins_names_may_be_typed_in_any_case),
        cmocka_unit_test(long_lines_and_awkward_names_are_kept_whole),
        cmocka_unit_test(a_commands_parameter_is_a_formula_or_a_word),
        cmocka_unit_test(points_that_round_to_one_size_are_merged),
        cmocka_unit_test(a_grid_crosses_two_parameters),
        cmocka_unit_test(each_mistake_gives_its_line_and_what_to_do),
        cmocka_unit_test(a_gate_needs_a_claim_a_scale_and_an_n_that_arrives),
        cmocka_unit_test(the_axis_has_four_statuses),
        cmocka_unit_test(spelling_rounding_and_range_raise_no_alarm_but_another_rate_or_level_does),
        cmocka_unit_test(paths_are_compared_at_the_size_really_run),
    };
    return cmocka_run_group_tests_name("config", tests, NULL, NULL);
}
