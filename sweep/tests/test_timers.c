#include "tests/unit.h"

#include "base/random.h"
#include "target/command/readings.h"

#include <stdio.h>

typedef struct {
    const char *complaint;
    Sample sample;
    double whole_s;
} Outcome;

static Readings *listen_for(Pool *pool, const char *keys) {
    Config *config = pool_alloc(pool, 1, sizeof *config);
    Readings *readings = pool_alloc(pool, 1, sizeof *readings);
    Error error;
    assert_true(
        config_parse(pool, "job.ini", true, "/", pool_format(pool, "[target]\n%s\n", keys), config, &error));
    assert_true(readings_open(pool, config, &(Values){0}, readings, &error));
    return readings;
}

static void print(Readings *readings, size_t stream, const char *text) {
    output_take(&readings->output, stream, text, strlen(text));
}

static Outcome finish_after(Readings *readings, double wall_s, double cpu_s) {
    Outcome outcome = {.sample = sample_blank(SAMPLE_OK)};
    outcome.sample.seconds = wall_s;
    outcome.sample.cpu_s = cpu_s;
    output_finish(&readings->output);
    outcome.complaint = readings_take(readings, &(Values){0}, &outcome.sample, &outcome.whole_s);
    output_close(&readings->output);
    return outcome;
}

static Outcome finish(Readings *readings) {
    return finish_after(readings, NAN, NAN);
}

static Outcome read_output(Pool *pool, const char *keys, const char *printed) {
    Readings *readings = listen_for(pool, keys);
    print(readings, 0, printed);
    return finish(readings);
}

static Outcome read_time(Pool *pool, const char *pattern, const char *printed) {
    return read_output(pool, pool_format(pool, "clock = t\n[timers]\nt = took %s", pattern),
                       pool_format(pool, "took %s\nmin and max follow\n", printed));
}

static double system_s(const Outcome *outcome, const char *name) {
    return values_number(&outcome->sample.systems, name);
}

TEST(a_time_is_read_in_every_spelling_with_the_unit_that_follows) {
    const struct {
        const char *printed;
        double seconds;
    } cases[] = {{"1.5", 1.5},
                 {"0", 0},
                 {"0ms", 0},
                 {"1.5 min", 90},
                 {"12.5 ms", 0.0125},
                 {"12.5ms,", 0.0125},
                 {"3 µs.", 3e-6},
                 {"2 Milliseconds", 0.002},
                 {"2 hours", 7200},
                 {"4 (ms)", 0.004},
                 {"4 ms/step", 0.004},
                 {"1m2.500s", 62.5},
                 {"1h2m3s", 3723},
                 {"2 min 5 s", 125},
                 {"0:01.23", 1.23},
                 {"1:02:03", 3723},
                 {"1.5D-02", 0.015},
                 {"1.5E+01 s", 15},
                 {"1,234.50 ns", 1234.5e-9},
                 {"1,234 ns", 1234e-9},
                 {"1,234,567 us", 1.234567},
                 {"\033[1;32m12.5\033[0m ms", 0.0125},
                 {"50Hz", 0.02},
                 {"1.5 on 4 procs", 1.5},
                 {"1.5 100", 1.5},
                 {"1.5 M cells", 1.5},
                 {"1.5 steps", 1.5},
                 {"1.5 H atoms", 1.5},
                 {"1.5 min=1.4", 1.5},
                 {"1.5 min: 1.4", 1.5},
                 {"5 ms 3 iterations", 0.005}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = read_time(pool, "(\\S+)", cases[i].printed);
        if (outcome.complaint)
            fail_msg("%s: %s", cases[i].printed, outcome.complaint);
        assert_near(outcome.whole_s, cases[i].seconds, cases[i].seconds * 1e-12);
    }
    assert_near(read_time(pool, "(\\d+) ms", "12 ms").whole_s, 0.012, 1e-15);
    assert_near(read_time(pool, "([\\d.]+)", "1.5e-03").whole_s, 0.0015, 1e-15);
    assert_near(read_time(pool, "([\\d.]+)", "1m2.5s").whole_s, 62.5, 0);
    assert_near(read_time(pool, "(\\d+),", "12,345").whole_s, 12, 0);
    assert_near(read_time(pool, "\\((?<unit>\\w+)\\): (\\S+)", "(us): 7").whole_s, 7e-6, 1e-18);
    assert_near(read_time(pool, "(\\S+)(?<unit>)", "0.5 min 0.4 max 0.6").whole_s, 0.5, 0);
}

TEST(what_is_no_time_or_reads_two_ways_is_refused) {
    const char *const printed[] = {"nan",
                                   "inf",
                                   "-1",
                                   "1e999",
                                   "1,5",
                                   "1,234",
                                   "1,234 ms",
                                   "1.2.3",
                                   "5apples",
                                   "0:75",
                                   "45 %",
                                   "12 ns/day",
                                   "0.5 min 0.4 max 0.6",
                                   "0Hz",
                                   "1:02:03:04"};
    for (size_t i = 0; i < COUNT_OF(printed); i++)
        assert_contains(read_time(pool, "(\\S+)", printed[i]).complaint, "captured");
    assert_contains(read_time(pool, "([\\d.]+)", "0:01.23").complaint, "only the start");
    assert_contains(read_time(pool, "([\\d.]+)", "1,234.5").complaint, "only the start");
    assert_contains(read_time(pool, "(\\S+) (?<unit>\\w+)", "5 cycles").complaint, "unit");
}

#define ONE_TIMER "[timers]\nt = took (\\S+)"

TEST(a_timer_with_several_values_needs_repeated) {
    const char *printed = "took 0.5\ntook 0.5\ntook 0.25\n";
    assert_contains(read_output(pool, ONE_TIMER, printed).complaint, "repeated = last, sum");
    assert_near(read_output(pool, "clock = t\n" ONE_TIMER, "took 0.5\ntook 500 ms\n").whole_s, 0.5, 0);
    assert_near(read_output(pool, "repeated = last\nclock = t\n" ONE_TIMER, printed).whole_s, 0.25, 0);
    assert_near(read_output(pool, "repeated = sum\nclock = t\n" ONE_TIMER, printed).whole_s, 1.25, 0);
}

TEST(the_last_on_stdout_wins_over_stderr) {
    Readings *readings = listen_for(pool, "repeated = last\n" ONE_TIMER "\n[probes]\np = took (\\S+)");
    print(readings, 0, "took 1\ntook 2\n");
    print(readings, 1, "took 3\n");
    const Outcome outcome = finish(readings);
    assert_true(system_s(&outcome, "t") == 2 && values_number(&outcome.sample.probes, "p") == 2);
    assert_true(isnan(outcome.whole_s));
}

#define ANY "[timers]\nany = ^(?<name>[^=\\n]+)=(?<time>\\S+)\n"

TEST(one_pattern_gives_a_system_for_each_name_but_none_for_a_total) {
    const Outcome outcome =
        read_output(pool, ANY "own = ^own=(\\S+)", " pair forces =2\nio=5ms\nown=1\nTotal=3\n");
    assert_int_equal(outcome.sample.systems.count, 3);
    assert_true(system_s(&outcome, "pair forces") == 2 && system_s(&outcome, "io") == 0.005);

    const Outcome clocked = read_output(pool, "clock = total\n" ANY, "a=2\ntotal=3\n");
    assert_true(clocked.whole_s == 3 && clocked.sample.systems.count == 1);
    assert_contains(read_output(pool, "clock = step\n" ANY, "steps=2\n").complaint, "did you mean 'steps'");

    Text many = {0};
    for (int i = 0; i < 65; i++)
        text_append(pool, &many, pool_format(pool, "step %d=1\n", i));
    assert_contains(read_output(pool, ANY, text_string(&many)).complaint, "up to 64 names");
}

#define BY_TICK "repeated = ticks\n"
#define SKIP_ONE "\n[measure]\nwarmup_ticks = 1"

TEST(first_ticks_are_left_out_of_every_phase_wherever_it_is_printed) {
    const char *const outputs[] = {"a=50\nb=40\ntick=99\na=1\nb=2\ntick=4\na=3\nb=2\ntick=6\n",
                                   "tick=99\na=50\nb=40\ntick=4\na=1\nb=2\ntick=6\na=3\nb=2\n",
                                   "a=50\ntick=99\nb=40\na=1\ntick=4\nb=2\na=3\ntick=6\nb=2\n",
                                   "a=25\na=25\ntick=99\na=1\ntick=4\na=1\na=2\ntick=6\nb=4\n"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const Outcome outcome = read_output(pool, BY_TICK "clock = tick\n" ANY SKIP_ONE, outputs[i]);
        assert_true(outcome.sample.ticks == 2 && outcome.whole_s == 10 && outcome.sample.worst_tick_s == 6);
        assert_true(system_s(&outcome, "a") == 4 && system_s(&outcome, "b") == 4);
    }
    assert_near(read_output(pool, BY_TICK "clock = tick\n" ANY, outputs[0]).sample.worst_tick_s, 99, 0);
    assert_contains(read_output(pool, BY_TICK ONE_TIMER SKIP_ONE, "took 1\n").complaint, "leaves none");
}

TEST(without_a_clock_a_tick_is_one_match_of_each_timer) {
    const Outcome outcome = read_output(pool, BY_TICK ANY SKIP_ONE, "a=9\nb=9\na=1\nb=4\na=3\nb=1\n");
    assert_true(outcome.sample.ticks == 2 && outcome.whole_s == 9 && outcome.sample.worst_tick_s == 5);
    assert_contains(read_output(pool, BY_TICK ANY, "a=1\nb=1\na=1\n").complaint, "clock");
    assert_contains(read_output(pool, BY_TICK ANY, "a=1\na=1\nb=1\nb=1\n").complaint, "clock");
}

TEST(a_total_in_every_tick_is_the_whole_and_one_at_the_end_is_not) {
    Outcome outcome = read_output(pool, BY_TICK ANY SKIP_ONE,
                                  "a=5\nb=9\nTotal=90\na=5\nb=10\nTotal=60\na=5\nb=10\nTotal=70\n");
    assert_true(outcome.whole_s == 130 && outcome.sample.ticks == 2 && outcome.sample.worst_tick_s == 70);
    assert_true(outcome.sample.systems.count == 2 && system_s(&outcome, "b") == 20);
    assert_near(read_output(pool, BY_TICK ANY, "total=2\ntotal=3\n").whole_s, 5, 0);

    outcome = read_output(pool, BY_TICK ANY, "a=5\nb=10\na=5\nb=10\ntotal=120\n");
    assert_true(outcome.whole_s == 30 && outcome.sample.worst_tick_s == 15 &&
                outcome.sample.systems.count == 2);
    assert_contains(read_output(pool, BY_TICK ANY, "a=1\ntotal=2\na=1\ntotal=2\ntotal=5\n").complaint,
                    "clock");
}

TEST(timers_that_make_up_a_tick_must_fit_in_the_run) {
    static const char nested[] = "move=5ms\ncollide=10ms\nstep=60ms\n";
    const struct {
        const char *keys, *printed;
        double wall_s, cpu_s, whole_s; /* the last is 0 where the run must fail */
    } cases[] = {{"", nested, 0.062, 0.062, 0},
                 {"", nested, 0.062, 0.240, 0},
                 {"", nested, 0.074, 0.074, 0.075},
                 {"clock = step\n", nested, 0.062, 0.062, 0.060},
                 {"cpu_timers = move, collide, step\n", nested, 0.020, 0.080, 0.075},
                 {"cpu_timers = move, collide, step\n", nested, 0.020, NAN, 0.075},
                 {"cpu_timers = move, collide, step\n", nested, 0.020, 0.062, 0},
                 {"cpu_timers = move collide step\n", nested, 0.020, 0.080, 0.075},
                 {"cpu_timers = step\n", nested, 0.020, 0.080, 0.075},
                 {"cpu_timers = move\n", nested, 0.020, 0.080, 0},
                 {"", "step=60ms\n", 0.020, 0.080, 0.060},
                 {"", "step=60\n", 0.062, 0.062, 0},
                 {"", "step=14:02:33\n", 0.062, 0.062, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Readings *readings = listen_for(pool, pool_format(pool, BY_TICK "%s" ANY, cases[i].keys));
        print(readings, 0, cases[i].printed);
        const Outcome outcome = finish_after(readings, cases[i].wall_s, cases[i].cpu_s);
        if (cases[i].whole_s > 0)
            assert_true(!outcome.complaint && fabs(outcome.whole_s - cases[i].whole_s) < 1e-12);
        else
            assert_contains(outcome.complaint, "the whole tick as the clock");
    }
}

TEST(a_timestamp_is_no_time_even_for_the_clock) {
    assert_contains(read_time(pool, "(\\S+)", "1799093004123").complaint, "timestamp");
    assert_contains(read_time(pool, "(\\S+)", "1799093004123 ms").complaint, "timestamp");
    assert_near(read_time(pool, "(\\S+)", "1799093004123 ns").whole_s, 1799.093004123, 1e-9);
}

TEST(a_long_run_is_counted_exactly_in_bounded_memory) {
    enum { TICKS = 300000 };
    Readings *readings = listen_for(pool, BY_TICK "clock = tick\n" ANY);
    Random random = {11};
    double sum = 0, worst = 0;
    for (size_t i = 0; i < TICKS; i++) {
        const size_t seconds = 1 + random_below(&random, 1000000);
        char lines[64];
        snprintf(lines, sizeof lines, "a=1\ntick=\033[1m%zu\033[0m\n", seconds);
        print(readings, 0, lines);
        sum += (double)seconds;
        worst = fmax(worst, (double)seconds);
        assert_true(readings->output.streams[0].length <= 1 << 20);
    }
    const Outcome outcome = finish(readings);
    assert_true(outcome.sample.ticks == TICKS && system_s(&outcome, "a") == TICKS);
    assert_true(outcome.whole_s == sum && outcome.sample.worst_tick_s == worst);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_is_read_in_every_spelling_with_the_unit_that_follows),
        cmocka_unit_test(what_is_no_time_or_reads_two_ways_is_refused),
        cmocka_unit_test(a_timer_with_several_values_needs_repeated),
        cmocka_unit_test(the_last_on_stdout_wins_over_stderr),
        cmocka_unit_test(one_pattern_gives_a_system_for_each_name_but_none_for_a_total),
        cmocka_unit_test(first_ticks_are_left_out_of_every_phase_wherever_it_is_printed),
        cmocka_unit_test(without_a_clock_a_tick_is_one_match_of_each_timer),
        cmocka_unit_test(a_total_in_every_tick_is_the_whole_and_one_at_the_end_is_not),
        cmocka_unit_test(timers_that_make_up_a_tick_must_fit_in_the_run),
        cmocka_unit_test(a_timestamp_is_no_time_even_for_the_clock),
        cmocka_unit_test(a_long_run_is_counted_exactly_in_bounded_memory),
    };
    return cmocka_run_group_tests_name("timers", tests, NULL, NULL);
}
