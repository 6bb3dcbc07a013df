#include "profile/formats.h"

#include "profile/symbols.h"
#include "unit.h"

#define HEAD "events: Ir\nob=(1) /bin/sim\nfl=(1) src/sim.c\n"

static Profile read_with(Pool *pool, ProfileReader *read, const char *text, Error *error) {
    Tally tally = {.pool = pool};
    *error = (Error){0};
    const bool ok = read("file", pool_copy(pool, text), &tally, error);
    assert_true(ok == (error->status == STATUS_OK));
    return tally_finish(&tally);
}

static Profile accept(Pool *pool, ProfileReader *read, const char *text) {
    Error error;
    const Profile profile = read_with(pool, read, text, &error);
    assert_string_equal(error.message, "");
    return profile;
}

static const FunctionCount *find(const Profile *profile, const char *name) {
    static const FunctionCount none = {0};
    for (size_t i = 0; i < profile->function_count; i++)
        if (text_equal(profile->functions[i].id.name, name))
            return &profile->functions[i];
    return &none;
}

static double on_path(const Profile *profile, const char *callers, const char *name, const char *routine) {
    const FunctionCount *function = find(profile, name);
    for (size_t i = 0; i < function->path_count; i++)
        if (text_equal(function->paths[i].callers, callers) &&
            text_equal(function->paths[i].routine, routine))
            return function->paths[i].count;
    return 0;
}

TEST(a_call_is_not_the_callers_own_cost_and_recursion_is_one_function) {
    const Profile profile =
        accept(pool, callgrind_read,
               HEAD "fn=(1) main\n3 10\ncfn=(2) walk\ncalls=1 8\n* 90\n+2 5\n"
                    "fn=(2)\n8 30\ncfn=(3) walk'2\ncalls=2 8\n+1 60\nfn=(3)\n-1 60\ntotals: 105\n");
    assert_int_equal(profile.function_count, 2);
    assert_near(find(&profile, "main")->count, 15, 0);
    assert_int_equal(find(&profile, "main")->lines[1].line, 5);
    const FunctionCount *walk = find(&profile, "walk");
    assert_near(walk->count, 90, 0);
    assert_int_equal(walk->line_count, 1);
    assert_string_equal(walk->lines[0].file, "src/sim.c");
    assert_string_equal(walk->id.object, "sim");
}

TEST(a_library_routine_is_charged_to_each_caller_with_its_helpers_but_not_its_call_backs) {
    const Profile profile =
        accept(pool, callgrind_read,
               HEAD "fn=find\ncob=(2) /lib/libc.so.6\ncfn=__strcmp_avx2\ncalls=9 0\n12 900\n"
                    "fn=load\ncob=(2)\ncfn=__strcmp_avx2\ncalls=1 0\n20 100\n"
                    "cob=(2)\ncfn=qsort\ncalls=1 0\n21 70\n"
                    "fn=by_key\n30 40\n"
                    "ob=(2)\nfn=__strcmp_avx2\n1 1000\n"
                    "fn=qsort\n1 5\ncfn=merge\ncalls=1 0\n1 65\n"
                    "fn=merge\n1 25\ncob=(1)\ncfn=by_key\ncalls=4 0\n1 40\n"
                    "fn=_dl_start\n1 7\n");
    assert_near(on_path(&profile, "", "find", "strcmp"), 900, 1e-9);
    assert_int_equal(find(&profile, "find")->lines[0].line, 12);
    assert_near(on_path(&profile, "", "load", "strcmp"), 100, 1e-9);
    assert_near(on_path(&profile, "", "load", "qsort"), 30, 1e-9);
    assert_near(on_path(&profile, "load\n", "by_key", NULL), 40, 1e-9);
    assert_near(profile_total(&profile), 1077, 1e-9);
}

TEST(a_simulator_in_a_library_keeps_its_own_functions) {
    const Profile profile = accept(pool, callgrind_read,
                                   HEAD "fn=main\ncob=(2) /lib/libsim.so.0\ncfn=run\ncalls=1 0\n1 100\n"
                                        "ob=(2)\nfn=run\n1 10\ncfn=pair\ncalls=1 0\n1 90\nfn=pair\n1 90\n");
    assert_near(find(&profile, "pair")->count, 90, 1e-9);
    assert_near(on_path(&profile, "main\n", "run", NULL), 10, 1e-9);
    assert_near(profile_total(&profile), 100, 1e-9);
}

TEST(a_call_into_an_unknown_file_is_counted_once) {
    const Profile profile =
        accept(pool, callgrind_read,
               "events: Ir\nob=libc.so.6\nfl=start.c\nfn=start\ncfi=???\ncfn=host\ncalls=1 0\n1 90\n"
               "fl=???\nfn=host\ncob=sim\ncfn=step\ncalls=1 0\n1 90\nob=sim\nfn=step\n1 90\n");
    assert_near(profile_total(&profile), 90, 1e-9);
}

TEST(a_linkers_stub_does_not_make_an_installed_program_the_users_own) {
    const Profile profile = accept(pool, callgrind_read,
                                   "events: Ir\nob=/usr/bin/sim\nfn=main\ncfn=step\ncalls=1 0\n1 "
                                   "90\nfn=step\n1 90\nob=???\nfn=0x0151228\n1 1\n");
    assert_near(on_path(&profile, "main\n", "step", NULL), 90, 1e-9);
}

TEST(without_lines_a_few_instructions_stand_in_for_one) {
    const Profile profile = accept(
        pool, callgrind_read, "positions: instr line\nevents: Ir\nfl=???\nfn=a\n0x21 0 1\n+3 0 2\n+16 0 4\n");
    const FunctionCount *function = profile.functions;
    assert_int_equal(function->line_count, 2);
    assert_null(function->lines[0].file);
    assert_int_equal(function->lines[0].line, 0x20);
    assert_near(function->lines[0].count, 3, 0);
}

TEST(a_damaged_profile_is_refused_with_its_line) {
    static const struct {
        ProfileReader *read;
        const char *text;
        const char *complaint;
    } cases[] = {{callgrind_read, "", "breaks off"},
                 {callgrind_read, "creator: callgrind-3.19\n" HEAD "fn=a\n1 5\n", "breaks off"},
                 {callgrind_read, HEAD "fn=a\n1 5\ntotals: 6\n", "file:6: the costs add up to 5"},
                 {callgrind_read, HEAD "fn=(4)\n", "file:4: found (4), which no earlier line names"},
                 {callgrind_read, HEAD "1 5\n", "before any fn="},
                 {callgrind_read, HEAD "fn=a\n1 -5\n", "expected a number"},
                 {callgrind_read, HEAD "fn=a\n1 1e30\n", "expected a number"},
                 {callgrind_read, HEAD "fn=a\ncfn=b\ncalls=1 1\nfn=b\n", "the cost of the call"},
                 {folded_read, "a;b 1\na;b\n", "file:2: found 'a;b'"},
                 {folded_read, "a;b -1\n", "a stack and its count"},
                 {folded_read, "a;b nan\n", "a stack and its count"},
                 {perf_script_read, "Warning: lost\n", "an address and a function"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        read_with(pool, cases[i].read, cases[i].text, &error);
        assert_contains(error.message, cases[i].complaint);
    }
}

TEST(folded_stacks_are_added_up_by_their_last_frame_and_its_caller) {
    const char *text = "main;step (a b.py:3);find (a b.py:12) 100\r\nmain;step;find (a b.py:12);find (a "
                       "b.py:12) 20\n\nmain 3\n";
    assert_false(callgrind_recognises(text));
    assert_true(callgrind_recognises(HEAD));
    const Profile profile = accept(pool, folded_read, text);
    const FunctionCount *found = find(&profile, "find");
    assert_near(on_path(&profile, "main\nstep\n", "find", NULL), 120, 0);
    assert_string_equal(found->lines[0].file, "a b.py");
    assert_int_equal(found->lines[0].line, 12);
    assert_near(find(&profile, "main")->count, 3, 0);
}

TEST(perf_samples_in_the_runtime_go_to_the_routine_that_the_program_called) {
    const Profile profile = accept(pool, perf_script_read,
                                   "\n\t1a _int_malloc (/lib/libc.so.6)\n\t2b malloc (/lib/libc.so.6)\n"
                                   "\t3c grow(int (*)(int)) (/bin/sim)\n\n"
                                   "\n\t3d step (/bin/sim)\n\t4e main (/bin/sim)\n\n");
    assert_near(on_path(&profile, "", "grow", "malloc"), 1, 0);
    assert_near(find(&profile, "step")->count, 1, 0);
}

TEST(templates_and_packages_are_charged_to_the_nearest_frame_of_the_users_own) {
    const Profile profile = accept(
        pool, folded_read,
        "main (m.py:9);run (/v/site-packages/mesa.py:1);Wolf.step (m.py:4);get (/v/site-packages/mesa.py:7) "
        "5\n"
        "main (m.py:9);Grass.step (m.py:6) 2\nmain;rank;void std::sort<int*>(int*);std::__introsort_loop 7\n"
        "serve (/v/site-packages/web.py:1);poll (/v/site-packages/web.py:2) 1\n");
    assert_near(on_path(&profile, "main\n", "Wolf.step", "get"), 5, 0);
    assert_int_equal(find(&profile, "Wolf.step")->lines[0].line, 4);
    assert_near(on_path(&profile, "main\n", "Grass.step", NULL), 2, 0);
    assert_near(on_path(&profile, "main\n", "rank", "std::sort"), 7, 0);
    assert_near(on_path(&profile, "serve\n", "poll", NULL), 1, 0);
}

TEST(functions_of_one_name_in_two_files_are_apart) {
    assert_int_equal(accept(pool, folded_read, "step (wolf.py:1) 1\nstep (grass.py:1) 1\n").function_count,
                     2);
    assert_int_equal(accept(pool, folded_read, "step (wolf.py:1) 1\nstep (wolf.py:2) 1\n").function_count, 1);
}

TEST(what_differs_from_run_to_run_is_no_part_of_a_path) {
    const Profile folded = accept(
        pool, folded_read,
        "process 3958:\"python m.py\";thread (3958);step 1\nprocess 41;thread (0x7F): MainThread;step 2\n 9\n"
        "[main tid=7];Sim.run_[0];Sim$$Lambda$1/0x0000000800c03000.apply_[i];Sim.toll_[j] 4\n"
        "Sim.run;Sim$$Lambda$14.1831932724.apply;Sim.toll 4\nprocess;step 8\n");
    assert_near(on_path(&folded, "", "step", NULL), 3, 0);
    assert_near(on_path(&folded, "process\n", "step", NULL), 8, 0);
    assert_near(on_path(&folded, "Sim.run\n", "Sim.toll", NULL), 8, 0);
    const Profile jit = accept(pool, perf_script_read,
                               "1a JS:*gossip /m/rumor.js:3:16 (/tmp/perf-1.map)\n\n2b JS:~gossip "
                               "/m/rumor.js:3:16 (/tmp/perf-2.map)\n\n"
                               "1a [unknown] (/tmp/perf-1.map)\n\n1a [unknown] (/tmp/perf-2.map)\n\n");
    assert_int_equal(jit.function_count, 2);
    assert_near(find(&jit, "gossip")->count, 2, 0);
}

TEST(names_lose_only_what_tools_added) {
    static const char *const cases[][3] = {
        {"find.constprop.0.isra.0", "sim", "find"},
        {"__memmove_avx_unaligned_erms", "libc.so.6", "memmove"},
        {"__step_avx2", "sim", "__step_avx2"},
        {"pow@@GLIBC_2.29", "libm.so.6", "pow"},
        {"0x0000000000615440", "sim", "0x615440"},
        {"<method 'pop' of 'list'>", NULL, "<method 'pop' of 'list'>"},
        {"void ns::Grid<std::pair<int, int> >::step(int) const", "sim", "ns::Grid::step"},
        {"(anonymous namespace)::walk(int)", "sim", "walk"},
        {"Unit::operator<(Unit const&) const", "sim", "Unit::operator<"},
        {"rank(int)::{lambda(int, int)#1}::operator()(int, int) const", "sim",
         "rank::{lambda#1}::operator()"},
        {"main.(*Queue).push", "sim", "main.(*Queue).push"},
        {"bell\a", NULL, "bell?"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(symbols_name(pool, cases[i][0], cases[i][1]).name, cases[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_is_not_the_callers_own_cost_and_recursion_is_one_function),
        cmocka_unit_test(a_library_routine_is_charged_to_each_caller_with_its_helpers_but_not_its_call_backs),
        cmocka_unit_test(a_simulator_in_a_library_keeps_its_own_functions),
        cmocka_unit_test(a_call_into_an_unknown_file_is_counted_once),
        cmocka_unit_test(a_linkers_stub_does_not_make_an_installed_program_the_users_own),
        cmocka_unit_test(without_lines_a_few_instructions_stand_in_for_one),
        cmocka_unit_test(a_damaged_profile_is_refused_with_its_line),
        cmocka_unit_test(folded_stacks_are_added_up_by_their_last_frame_and_its_caller),
        cmocka_unit_test(perf_samples_in_the_runtime_go_to_the_routine_that_the_program_called),
        cmocka_unit_test(templates_and_packages_are_charged_to_the_nearest_frame_of_the_users_own),
        cmocka_unit_test(functions_of_one_name_in_two_files_are_apart),
        cmocka_unit_test(what_differs_from_run_to_run_is_no_part_of_a_path),
        cmocka_unit_test(names_lose_only_what_tools_added)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
