#include "base/files.h"
#include "base/number.h"
#include "base/random.h"
#include "import/telemetry.h"
#include "tests/support/imported.h"
#include "tests/support/stored.h"
#include "tests/support/workspace.h"
#include "tests/unit.h"

#include "analyse/estimate.h"
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *text;
    const char *expected;
    ImportOptions options;
} Example;

static const ImportOptions no_options;

static void assert_outlines(Pool *pool, const Example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Run run = imported_text(pool, examples[i].text, examples[i].options);
        assert_string_equal(imported_outline(pool, &run), examples[i].expected);
    }
}

TEST(plain_numbers_read_as_strtod_reads_them) {
    Random random = {4};
    for (size_t i = 0; i < 100000; i++) {
        char text[64];
        const double value = exp(random_between(&random, -60, 60)) * (i % 7 == 0 ? -1 : 1);
        snprintf(text, sizeof text, i % 2 ? "%.*e" : "%.*f", (int)random_below(&random, 22),
                 i % 3 ? value : round(value));
        Number number;
        assert_ptr_equal(number_scan_plain(text, &number), text + strlen(text));
        assert_true(number.value == strtod(text, NULL));
    }
}

TEST(a_table_reads_the_same_however_it_is_saved) {
    static const char *const texts[] = {
        "n,seconds\n1000,0.0333\n20000,1.5\n",
        "\xEF\xBB\xBF\"N\",\"SECONDS\"\r\n\"20000\",\"1.5\"\r\n\"1000\",\"0.0333\"",
        "n,seconds\r1000,0.0333\r20000,1.5\r",
        "n;seconds\n1.000;0,0333\n20.000;1,5\n",
        "n\tseconds\n1 000\t0,0333\n20\u202F000\t1,5\n",
        "| n | seconds |\n|---:|:-:|\n| 1000 | 0.0333 |\n| 20000 | 1.5 |\n",
        ",seconds\n1000,0.0333\n20000,1.5\n",
        "n,seconds\n1000,0.0333,\n20000,1.5,,\n",
        "n,seconds,note\n1000,0.0333,,\n20000,1.5,warm,\n",
        "n | seconds\n1'000 | 3.33E-02\n2e4 | +1.50\n",
        "n,seconds\n\"1,000\",0.0333\n\"20,000\",1.5\n",
        "n,seconds\n1k,\"0,0333\"\n20k,\"1,5\"\n",
        "sep=;\nTime against n, \"final\n\nn;seconds;;\n;;;\n1000;0.0333;;\n\n20000;1.5\n",
        "n,seconds,2027\n1000,0.0333\n20000,1.5\nExported on Monday\n",
        "# n,seconds\n# first run, \"cold\n1000,0.0333\n#again\n# n,seconds\n20000,1.5\n",
        ",n,seconds\n0,1000,0.0333\n,n,seconds\n1,20000,1.5\n",
        "# n time_s\n1000 0.0333\n20000 1.5\n",
        "# time against n\n# n time_s\n# run 1\n  1000\t0.0333  # cold\n\n 20000 \t 1.5 \r\n  # end 2",
        "Run 3 of 5\nsim, final\n\n    n  time (ms)\n-----  ------\n 1000  33.3\n20000  1500\nAll done\n",
        "#n time_s\n1000\t0,0333\n20000\t1,5\n",
        "# n, time_s\n1000 0.0333\n20000 1.5\n",
        "run id   n   wall time (s)\n1 1000 0.0333\n1 20000 1.5\n",
        "n seconds note\n1k 0,0333 \"a  # b\"\n20k 1,5 -\n",
        "n,time (ms)\n1000,33.3\n20000,1500\n",
        "Time [\u00B5s],n\n33300,1000\n1500000,20000\n",
        "n,elapsedNs,MB/s\n1000,33300000,1\n20000,1.5e9,2\n",
        "n,time/ms,max_ms\n1000,33.3,99\n20000,1500,9999\n",
        "n,time\n1000,33.3 ms\n20000,1.5s\n",
        "n,time,unit\n1000,33.3,ms\n20000,1.5,s\n",
        "run,atoms,seconds\n1,1000,0.0333\n1,20000,1.5\n",
        "n,seconds,notes\n1000,0.0333,\"two\nlines, \"\"quoted\"\"\"\n20000,1.5,caf\xE9\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Run run = imported_text(pool, texts[i], no_options);
        assert_string_equal(imported_outline(pool, &run), "times: 1000=0.0333 20000=1.5");
        assert_true(point_cost(&run.results.sweeps[0].points[0], THE_WHOLE).value == 0.0333);
        assert_true(run.plan.kind == RUN_IMPORTED && run.results.is_complete && run.results.notes.count == 0);
        assert_string_equal(run.plan.title, "times.csv");
    }
}

TEST(flags_name_the_columns_of_a_table_with_no_header) {
    static const char *const texts[] = {"1 0.5\n2 1.5\n",
                                        "1,0.5\n2,1.5",
                                        "1, 0.5,\n2, 1.5,\n",
                                        "1;0,5\n2;1,5\n",
                                        "1 0,5\n2 1,5\n",
                                        "1\t0.5\n2 \t1.5\n",
                                        "1\t\t0.5\n2\t1.5\n",
                                        "# 2 runs of 1 program\nTimes on Monday, final\n\n 1 0.5\n 2 1.5\n",
                                        "1 500 ms\n2 1.5 s\n",
                                        "1,0.5,wall_time,ms_model\n2,1.5,wall_time,ms_model\n",
                                        "a b\n1 0.5\n2 1.5\n",
                                        "1,0.5\n# larger n, more time\n2,1.5\n",
                                        "sep=,\n1,0.5\n2,1.5\n",
                                        "```\n1,0.5\n2,1.5\n```\n",
                                        "n,seconds,2027\n1,0.5\n2,1.5\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Run run = imported_text(pool, texts[i], (ImportOptions){"1", "2", .unit = "s"});
        assert_string_equal(imported_outline(pool, &run), "times: 1=0.5 2=1.5");
    }
    static const Example examples[] = {
        {"1 NA\n2 6\n", "times: 1=! 2=6", {"1", "2", .unit = "s"}},
        {"1 5 ok\n1 1 fail\n", "times: 1=5!", {"1", "2", .unit = "s"}},
        {"old 1 8 4\nnew 1 6 2\n", "old: 1=2; new: 1=3", {"2", "3/4", "s", .group = "1"}}};
    assert_outlines(pool, examples, COUNT_OF(examples));
}

TEST(spaces_and_commas_give_the_same_run) {
    Random random = {22};
    static const char *const gaps[] = {" ", "   ", "\t", " \t"};
    for (size_t round = 0; round < 200; round++) {
        const char *commas = "n,seconds\n", *spaces = round % 2 ? "# n seconds\n" : "";
        for (size_t row = random_below(&random, 5); row < 5; row++) {
            const size_t n = 1 + random_below(&random, 2000);
            const double seconds = exp(random_between(&random, -12, 8));
            commas = pool_format(pool, "%s%zu,%g\n", commas, n, seconds);
            spaces = pool_format(pool, "%s%*zu%s%g\n", spaces, (int)random_below(&random, 8), n,
                                 gaps[random_below(&random, COUNT_OF(gaps))], seconds);
        }
        const Run expected = imported_text(pool, commas, no_options);
        const Run run =
            imported_text(pool, spaces, round % 2 ? no_options : (ImportOptions){"1", "2", .unit = "s"});
        assert_string_equal(imported_outline(pool, &run), imported_outline(pool, &expected));
    }
}

/* One pair of quotes sends a line to libcsv, and so makes it the oracle. */
TEST(a_line_without_quotes_is_split_as_libcsv_splits_it) {
    Random random = {5};
    static const char *const cells[] = {"", " ", "a", " a b\t", "\tb", "a  "};
    for (size_t round = 0; round < 100; round++) {
        const char *name = cells[random_below(&random, COUNT_OF(cells))];
        const char *note = cells[random_below(&random, COUNT_OF(cells))];
        const char *outlines[2];
        for (size_t i = 0; i < 2; i++) {
            const Run run = imported_text(pool,
                                          pool_format(pool, "name,n,seconds,note\n%s,%s, 2 ,%s%s", name,
                                                      i ? "\"1\"" : "1", note, round % 2 ? "\r\n" : ""),
                                          no_options);
            outlines[i] = imported_outline(pool, &run);
        }
        assert_string_equal(outlines[0], outlines[1]);
    }
}

TEST(advice_on_groups_gives_curves) {
    const char *text = "n,seconds,chunk,energy,lost\n1,1,8,0.31,0\n1,2,16,0.52,3\n"
                       "2,4,16,0.77,0\n2,3,8,0.13,5\n2,5,32,0.4,9\n";
    assert_contains(imported_refusal(pool, text, no_options), "as in --group 'chunk', or");
    Run run = imported_text(pool, text, (ImportOptions){.group = "chunk"});
    assert_string_equal(imported_shape(pool, &run), "chunk=8 2; chunk=16 2; chunk=32 1");
    run = imported_text(pool, text, (ImportOptions){.group = "none"});
    assert_contains(imported_notes(pool, &run), "were pooled; name chunk in --group");

    text = "series,test,photons,seconds\na,1000_photons,1000,1\na,10_000_photons,10000,2\n"
           "b,1000_photons,1000,3\nb,10_000_photons,10000,4\n";
    run = imported_text(pool, text, no_options);
    assert_string_equal(imported_shape(pool, &run), "a 2; b 2");
    assert_int_equal(run.results.notes.count, 0);
    assert_contains(
        imported_refusal(pool, pool_format(pool, "%sa,1000_photons_again,1000,1\n", text), no_options),
        "if they were measured, pool the rows with --group 'series'");
}

TEST(flags_settle_what_is_ambiguous) {
    static const Example examples[] = {
        {"n;seconds\n1;1.234\n", "times: 1=1.234", {.decimal = "point"}},
        {"n;seconds\n1;1.234\n", "times: 1=1234", {.decimal = "comma"}},
        {"n,seconds\n1,1.234\n", "times: 1=1.234", {0}},
        {"n,time\n1,5\n", "times: 1=5e-06", {.unit = "us"}},
        {"atoms,metric,value,unit\n1,wall_time,5,ms\n", "times: 1=0.005", {.time = "value"}},
        {"n,2026,2027\n1,2,3\n", "times: 1=3", {.time = "2027", .unit = "s"}},
        {"a,b,c\n1,2,3\n", "times: 2=3", {.scale = "B", .time = "c", .unit = "s"}},
        {"n,seconds,kind\n1,1,x\n1,2,y\n2,3,x\n2,4,y\n", "x: 1=1 2=3; y: 1=2 2=4", {.group = "kind"}},
        {"n,seconds,kind\n1,1,x\n1,2,y\n2,3,x\n2,4,y\n", "times: 1=1,2 2=3,4", {.group = "none"}},
        {"n,seconds,sweep,threads\n1,1,a,1\n1,2,a,2\n",
         "a threads=1: 1=1; a threads=2: 1=2",
         {.group = "sweep, threads"}}};
    assert_outlines(pool, examples, COUNT_OF(examples));
}

TEST(columns_name_sweeps_and_outcomes) {
    static const Example examples[] = {
        {"algorithm,n,seconds\na,1,1\nb,1,2\na,1,3\n", "a: 1=1,3; b: 1=2", {0}},
        {"system,n,seconds\nold,1,1\nnew,1,2\n", "old: 1=1; new: 1=2", {0}},
        {"system,n,seconds\nmotion,1,1\nTotal,1,2\n", "times: 1=2", {0}},
        {"n,seconds,status\n1,1,OK\n1,0.1,segfault\n2,9,timeout\n3,oops,failed\n4,NA,\n",
         "times: 1=1! 2=> 3=! 4=!",
         {0}},
        {"n,seconds,exit_code\n1,1,0\n1,2,139\n", "times: 1=1!", {0}},
        {"n,seconds,Success\n1,1,1\n1,2,0\n1,3,TRUE\n", "times: 1=1,3!", {0}},
        {"n,seconds,failed\n1,1,1\n1,2,0\n1,3,False\n", "times: 1=2,3!", {0}},
        {"program,n,seconds\na,1,1\na,2,2\nTotal,3,3\n,,\n", "a: 1=1 2=2", {0}},
        {"program,n,seconds\ntotal,1,1\ntotal,2,2\n", "total: 1=1 2=2", {0}},
        {"n,seconds\n0,1\n,1\n1,0\n", "times: 1=0", {0}},
        {"n,system,seconds,comment\n1,old,1,subtotal\n1,new,2,\n", "old: 1=1; new: 1=2", {0}},
        {"n,user,system,time_s\n1,3,4,1\n1,5,6,2\n", "times: 1=1,2", {0}},
        {"n,seconds,cpu_model\n1,1,EPYC\n1,2,Xeon\n", "times [EPYC]: 1=1; times [Xeon]: 1=2", {0}},
        {"n,seconds,when\n1,1,Mon 9:00\n1,2,Mon 9:01\n2,3,Mon 9:02\n2,4,Mon 9:03\n",
         "times: 1=1,2 2=3,4",
         {0}}};
    assert_outlines(pool, examples, COUNT_OF(examples));
}

TEST(a_refusal_names_the_place_and_the_cure) {
    static const Example examples[] = {
        {"", "times.csv: found no table", {0}},
        {"n,seconds\n", ":1: found no rows", {0}},
        {"n,time\n1,5\n", ":2: nothing gives the unit of the column 'time'; name it with --unit", {0}},
        {"n,time (min),time (max)\n1,5,6\n", "--unit: ns, us, ms, s, min or h", {0}},
        {"n,time_min\n1,5\n", "--unit", {0}},
        {"size,threads,seconds\n1KB,1,5\n", ":2: found '1KB' in the column 'size', expected a number", {0}},
        {"bytes,seconds\n1KB,5\n", ":2: found '1KB' in the column 'bytes'", {0}},
        {"n seconds\n1 5\n2\n", ":3: found 1 cells, but the header on line 1 has 2; write NA", {0}},
        {"n seconds\n1 5\n2 000 6\n", ":3: found 3 cells, but the header on line 1 has 2", {0}},
        {"n time\n1 5 ms\n2 6 ms\n",
         ":2: found numbers, expected a header with a name for each of the 3",
         {0}},
        {"1 5\n2 6\n", "give their positions, as in --scale 1 --time 2 --unit s", {.time = "2"}},
        {"1 5\n2 6\n", "name it with --unit", {.scale = "1", .time = "2"}},
        {"1,0,5\n2,1\n", ":2: found 2 cells, but the row on line 1 has 3", {"1", "2", .unit = "s"}},
        {"1\n2 6\n3 7\n", ":1: --time: found no column '2'", {"1", "2", .unit = "s"}},
        {"1 5 1\n1 3 2\n2 9 1\n2 5 2\n", "as in --group 'column 3'", {"1", "2", .unit = "s"}},
        {"n,seconds,result\n1,1,diverged\n2,2,ok\n",
         ":3: found 'ok' in the column 'result', expected only outcomes",
         {0}},
        {"1,5\n2,6\n", ":1: found numbers, expected a header", {0}},
        {"old,1,5\nold,2,6\n", ":1: found numbers, expected a header", {0}},
        {"n,wall_ms,cpu_ms\n1,5,6\n", "(wall_ms, cpu_ms); name one with --time", {0}},
        {"n,cost\n1,5\n", "found no column for the time among: n, cost; name it with --time", {0}},
        {"atoms,steps,seconds\n1,5,6\n", "the scale (atoms, steps); name one with --scale", {0}},
        {"atoms,seconds\n1,5\n",
         "--scale: found no column 'atmos'; did you mean 'atoms'?",
         {.scale = "atmos"}},
        {"n,seconds\n1,5\n", "'n' is named twice", {.scale = "n", .time = "n"}},
        {"n,seconds\n1,5\n", "--unit: found 'weeks'", {.unit = "weeks"}},
        {"n,seconds\n1,5\n", "--decimal: found 'dot'", {.decimal = "dot"}},
        {"n;seconds\n1;1,234\n", ":2: '1,234' in the column 'seconds' could be a fraction or thousands", {0}},
        {"n;seconds;peak_rss_mb\n1;2;1,234\n", "'peak_rss_mb' could be a fraction or thousands", {0}},
        {"n,seconds\n\"1,000\",2\n", "--decimal", {0}},
        {"Title\n\nn,seconds,note\n1,2,\"a\nb\"\n3,fast\n", ":6: found 'fast' in the column 'seconds'", {0}},
        {"n,seconds\n1,0,5\n", ":2: found 3 cells, but the header on line 1 has 2", {0}},
        {"n,time_ms,note\n10000,1,028.5,\n", ":2: found 4 cells, but the header on line 1 has 3", {0}},
        {"n,time_ms,note\n10,1,\n1000,1,5,\n", ":3: found 4 cells", {0}},
        {"n,seconds\n1,-2\n", "expected a time of zero or more", {0}},
        {"n,seconds\n1,1e999\n", "found '1e999'", {0}},
        {"n,seconds\n1,1.2.3\n", "found '1.2.3'", {0}},
        {"n,box,unit,seconds\n1,7,m,2\n", "found 'm' in the column 'unit'", {0}},
        {"n,time\n1,30 Hz\n", "found '30 Hz'", {0}},
        {"n,seconds\n1,0:05\n", "found '0:05'", {0}},
        {"n,seconds\n-1,2\n", "expected a scale from 0", {0}},
        {"n,seconds\n1e30,2\n", ":2: found '1e30' in the column 'n'", {0}},
        {"n,seconds,rc\n1,1,2.5\n2,2,3\n", ":3: found '3' in the column 'rc', expected only exit codes", {0}},
        {"n,seconds\nTotal,2\n", "found 'Total' in the column 'n'", {0}},
        {"n,seconds\n1,\"2\n3,4\n", ":2: a quote opens in this row and never closes", {0}},
        {"n,seconds\n1,2\"\n", ":2: found a quote in the middle", {0}},
        {"n,seconds,seconds\n1,2,3\n", "found 2 columns named 'seconds'", {0}},
        {"n,time (\xB5s)\n1,2\n", "save the file as UTF-8", {0}},
        {"sweep,n,seconds\ncaf\xE9,1,2\n", ":2: the name 'caf?' is not UTF-8", {0}},
        {"\xFF\xFEn", "UTF-16", {0}},
        {"PK\x03\x04", "workbook", {0}}};
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_contains(imported_refusal(pool, examples[i].text, examples[i].options), examples[i].expected);
}

TEST(columns_that_hold_still_at_each_point_are_parameters) {
    const Run run = imported_text(pool,
                                  "size,seconds,foragers,world,search,faults,threads,run\n"
                                  "10,1,4,50,binned,7,1,1\n10,1,4.0,50,binned,8,2,2\n"
                                  "20,1,8,50,binned,9,2,1\n20,1,8,50,binned,9,1,2\n",
                                  (ImportOptions){.group = "none"});
    const Values *values = &run.results.sweeps[0].points[1].parameters;
    assert_string_equal(run.results.sweeps[0].axis.name, "size");
    assert_int_equal(values->count, 4);
    assert_true(values_number(values, "size") == 20 && values_find(values, "size")->follows_n);
    assert_true(values_number(values, "foragers") == 8 && values_find(values, "foragers")->follows_n);
    assert_true(values_number(values, "world") == 50 && !values_find(values, "world")->follows_n);
    assert_string_equal(values_find(values, "search")->word, "binned");
    assert_string_equal(imported_notes(pool, &run),
                        "Rows that differ in 'threads' were pooled; name it in --group to tell them apart.");
}

TEST(minutes_and_hours_are_units) {
    static const Example examples[] = {
        {"n,time (min)\n1,2\n", "times: 1=120", {0}},
        {"n,Minutes\n1,2\n", "times: 1=120", {0}},
        {"n,wall_h\n1,2\n", "times: 1=7200", {0}},
        {"n,time\n1,2 min\n2,0.5h\n", "times: 1=120 2=1800", {0}},
        {"n,time\n1,2\n", "times: 1=120", {.unit = "min"}},
        {"n,real time\n1,0m2.500s\n2,1h 2m 3s\n", "times: 1=2.5 2=3723", {0}},
        {"n,box_m,simulated_ps,days,wall (millisecond)\n1,7,8,9,2\n", "times: 1=0.002", {0}},
        {"n,time (min) [s]\n1,2\n", "times: 1=2", {0}},
        {"n,h,hour,time_s\n1,0.1,9,2\n", "times: 1=2", {0}}};
    assert_outlines(pool, examples, COUNT_OF(examples));
}

TEST(names_and_commands_tell_programs_apart) {
    static const Example examples[] = {
        {"name,n,seconds\nold,1,1\nold,4,4\nnew,4,2\nnew,8,3\n", "old: 1=1 4=4; new: 4=2 8=3", {0}},
        {"Label,n,seconds\nv1,1,1\nv1,2,4\nv2,4,2\nv2,8,3\n", "v1: 1=1 2=4; v2: 4=2 8=3", {0}},
        {"name,n,seconds\nold,4,1\nnew,4,2\n", "old: 4=1; new: 4=2", {0}},
        {"command,n,seconds\na -j1 1,1,1\na -j1 2,2,2\nb 1 10,1,3\nb 2 10,2,4\n",
         "a -j1 {n}: 1=1 2=2; b {n} 10: 1=3 2=4",
         {0}},
        {"name,n,seconds\nv1,1,1\nv2,2,2\nv1,2,3\n", "v1: 1=1 2=3; v2: 2=2", {0}},
        {"label,n,seconds\nsmall,1,1\nlarge,2,2\n", "times: 1=1 2=2", {.group = "none"}}};
    assert_outlines(pool, examples, COUNT_OF(examples));
}

TEST(a_parameter_is_that_of_the_whole_and_may_share_a_probes_name) {
    const Run run =
        imported_text(pool, "n,system,seconds,fill,probe_fill\n1,move,1,8,\n1,total,2,3,4\n", no_options);
    const Point *point = run.results.sweeps->points;
    assert_true(values_number(&point->parameters, "fill") == 3 && values_number(&point->probes, "fill") == 4);
    assert_false(values_find(&point->parameters, "fill")->follows_n);
}

TEST(words_that_change_along_a_curve_get_a_note) {
    Run run = imported_text(pool, "n,seconds,cc\n1,1,gcc\n2,2,gcc\n4,1,icc\n", no_options);
    assert_contains(imported_notes(pool, &run), "'cc' changes along a curve");
    run = imported_text(pool, "n,seconds,cc\n1,1,gcc\n2,2,gcc\n4,1,gcc\n", no_options);
    assert_int_equal(run.results.notes.count, 0);
}

/* Each is refused with the first text, and read as the second once the flags have settled it. */
TEST(what_the_header_does_not_settle_is_refused_until_a_flag_does) {
    static const struct {
        const char *text, *refusal, *outline;
        ImportOptions options;
    } examples[] = {
        {"size,n,mean_ms,sd_ms\n1,10,5,1\n2,10,6,1\n",
         "(size, n); name one with --scale",
         "times: 1=0.005 2=0.006",
         {.scale = "size"}},
        {"atoms,N,mean_s\n1,10,5\n2,10,6\n",
         "(atoms, N); name one with --scale",
         "times: 1=5 2=6",
         {.scale = "atoms"}},
        {"atoms,threads,seconds\n1,4,5\n",
         "(atoms, threads); name one with --scale",
         "times: 1=5",
         {.scale = "1"}},
        {"N,L,time_s\n1,8,1\n1,9,2\n2,8,3\n",
         "differ in 'L'",
         "N=1: 8=1 9=2; N=2: 8=3",
         {.scale = "L", .group = "N"}},
        {"solver,n,kind,seconds\na,1,x,1\na,1,y,2\n",
         "--group 'solver,kind', or pool the rows with --group 'solver'",
         "a x: 1=1; a y: 1=2",
         {.group = "solver,kind"}},
        {"label,n,seconds\nsmall,1,1\nlarge,2,2\n",
         "no value of 'label' is found at two scales",
         "small: 1=1; large: 2=2",
         {.group = "label"}},
        {"n,iteration_count,time_s\n1,10,20\n1,20,60\n",
         "--time 'time_s/iteration_count'",
         "times: 1=2,3",
         {.time = "time_s/iteration_count"}},
        {"n,Iterations,seconds\n1,10,20\n", "with --time 'seconds'", "times: 1=20", {.time = "seconds"}},
        {"n,cpu (s),gpu (s)\n1,2,3\n2,,5\n",
         "(cpu (s), gpu (s))",
         "cpu (s): 1=2; gpu (s): 1=3 2=5",
         {.time = "cpu (s),gpu (s)"}},
        {",seconds\n0,1\n1,2\n2,3\n", "may only number the rows", "times: 1=2 2=3", {.scale = "1"}},
        {"n,forces_s\n1,2\n", "is a rate", "times: 1=2", {.time = "forces_s", .unit = "s"}}};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        assert_contains(imported_refusal(pool, examples[i].text, no_options), examples[i].refusal);
        const Run run = imported_text(pool, examples[i].text, examples[i].options);
        assert_string_equal(imported_outline(pool, &run), examples[i].outline);
    }
    assert_contains(
        imported_refusal(pool, "N,L,time_s\n1,8,1\n2,8,3\n2,9,1\n", (ImportOptions){.scale = "L"}),
        "--group 'N'");
}

TEST(a_rate_is_no_time) {
    const Names rates =
        text_split(pool,
                   "ops_s,ns/day,Performance (ns/day),cells/cpu_second,MB_s,items_per_second,opsPerSec,"
                   "ops/ms,timesteps/s,throughput,FPS,rate_s,sim time per day,hours/ns",
                   ',');
    for (size_t i = 0; i < rates.count; i++) {
        const char *text = pool_format(pool, "n,%s\n1,2\n", rates.items[i]);
        assert_contains(imported_refusal(pool, text, no_options), "is a rate");
        assert_contains(imported_refusal(pool, text, (ImportOptions){.time = rates.items[i]}), "is a rate");
        const Run run =
            imported_text(pool, pool_format(pool, "n,%s,time_s\n1,2,3\n1,4,5\n", rates.items[i]), no_options);
        assert_string_equal(imported_outline(pool, &run), "times: 1=3,5");
    }
    const Names times = text_split(
        pool, "solve_s,physics_s,s/op,t/s,time/s,time per step (s),s_per_step,steps (s),per_step_s", ',');
    for (size_t i = 0; i < times.count; i++) {
        const Run run = imported_text(pool, pool_format(pool, "n,%s\n1,2\n", times.items[i]), no_options);
        assert_string_equal(imported_outline(pool, &run), "times: 1=2");
    }
    assert_contains(imported_refusal(pool, "Benchmark,Score,Unit,n\nsort,5,ops/s,1\n", no_options),
                    "not a rate");
    assert_contains(imported_refusal(pool, "n,time\n1,5 ns/day\n", no_options), "not a rate");
}

TEST(what_the_header_settles_needs_no_flag) {
    static const Example examples[] = {
        {"n,rng_seed,seconds\n1,7,1\n1,8,2\n2,7,3\n2,8,4\n", "times: 1=1,2 2=3,4", {0}},
        {"jobid,atoms,seconds,max_rss_kb\n71,1,1,50\n72,1,2,60\n", "times: 1=1,2", {0}},
        {"n,iterations,s/op\n1,10,2\n", "times: 1=2", {0}},
        {"iterations,seconds\n10,2\n", "times: 10=2", {0}},
        {"Benchmark,Score,Unit,n\nsort,5,ns/op,1\n", "sort: 1=5e-09", {0}},
        {"Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit,Param: "
         "size\nsort,avgt,1,5,2,0.1,ms/op,8\n",
         "sort: 8=0.002",
         {0}}};
    assert_outlines(pool, examples, COUNT_OF(examples));
}

TEST(a_scale_of_threads_or_ranks_counts_workers) {
    Run run = imported_text(pool, "threads,ms,speedup\n1,4,1\n2,2,2\n", no_options);
    assert_true(run.results.sweeps->axis.kind == AXIS_OF_WORKERS &&
                text_equal(run.results.sweeps->axis.name, "threads"));
    const char *both = "n,MPI ranks,ms\n8,1,4\n16,2,2\n";
    run = imported_text(pool, both, (ImportOptions){.scale = "mpi_ranks"});
    assert_true(run.results.sweeps->axis.kind == AXIS_OF_WORKERS && run.results.sweeps->points[1].n == 2);
    run = imported_text(pool, both, no_options);
    assert_true(run.results.sweeps->axis.kind == AXIS_OF_SIZE && run.results.sweeps->points[1].n == 16);
}

TEST(any_column_of_outcomes_can_fail_a_run) {
    static const Example examples[] = {
        {"n,seconds,rc\n1,1,139\n1,2,0\n", "times: 1=2!", {0}},
        {"n,seconds,Exit\n1,2,0\n1,1,1\n", "times: 1=2!", {0}},
        {"n,seconds,error\n1,2,\n1,1,segfault\n1,3,None\n1,1,true\n", "times: 1=2,3!!", {0}},
        {"n,seconds,rc,status\n1,2,0,done\n1,1,139,done\n2,9,124,timeout\n", "times: 1=2! 2=>", {0}},
        {"n,seconds,job_status,timed_out\n1,1,FAILED,0\n1,1,ok,true\n1,2,ok,0\n", "times: 1=2!!", {0}},
        {"n,seconds,result\n1,2,pass\n1,1,FAIL\n2,9,timeout\n", "times: 1=2! 2=>", {0}},
        {"n,seconds,result\n1,1,fail\n2,2,41.5\n", "times: 1=! 2=2", {0}},
        {"n,seconds,result\n1,1,sat\n2,2,unsat\n", "times: 1=1 2=2", {0}},
        {"n,seconds,path\n1,1,error\n1,2,plain\n", "error: 1=1; plain: 1=2", {.group = "path"}},
        {"n,mean_s,error\n1,20,1\n", "times: 1=20", {0}},
        {"n,seconds,rc\n1,1,256\n1,1,35584\n1,1,-11\n1,1,3221225477\n1,2,0.0\n", "times: 1=2!!!!", {0}},
        {"n,seconds,error,rc\n1,1,0,2.5\n2,2,1e-6,3.5\n", "times: 1=1 2=2", {0}}};
    assert_outlines(pool, examples, COUNT_OF(examples));
}

TEST(summaries_and_failures_are_declared) {
    Run run = imported_text(pool, "n,mean_ms,stddev_ms\n1,5,1\n", no_options);
    assert_true(run.results.has_only_means && run.results.sweeps[0].points[0].stated_mean_s == 0.005);
    run = imported_text(pool, "n,mean (ms),median (ms),min (us)\n1,5,4,3000\n", no_options);
    const Point *point = run.results.sweeps[0].points;
    assert_true(!run.results.has_only_means && point->stated_mean_s == 0.005 &&
                point_cost(point, THE_WHOLE).value == 0.003);
    run = imported_file(pool, IMPORT_FIXTURES "table.csv", (ImportOptions){.scale = "atoms"});
    assert_string_equal(imported_notes(pool, &run), "1 of 10 runs failed and was left out.");
    assert_string_equal(run.results.sweeps[0].points[4].detail, "line 8 has the status 'crashed'");
}

TEST(our_own_samples_read_without_their_folder) {
    Run run = stored_plan(pool);
    Store *store = stored_create(pool, &run);
    for (size_t i = 0; i < 12; i++)
        stored_add(pool, store, &run, i % 2, i % 3, stored_sample(pool, i < 6 ? 1 : 2));
    store_close(store);
    const char *path = files_join(pool, store_folder(store), "samples.csv");
    Run loaded = imported_file(pool, path, no_options);
    assert_string_equal(imported_outline(pool, &loaded),
                        "both: 1000=1,2 1000000=1,2 1000000000=1,2; " AWKWARD_SWEEP
                        ": 1000=1,2 1000000=1,2 1000000000=1,2");
    const Point *point = &loaded.results.sweeps[0].points[1];
    assert_string_equal(names_join(pool, &loaded.results.sweeps[0].systems, ","), "motion,next event");
    assert_true(point_cost(point, THE_SYSTEM(1)).value == 0.5 && point_cost(point, THE_WHOLE).low == 0.875);
    assert_true(point_cost(point, THE_METRIC(METRIC_MEMORY)).value == 3100000 &&
                point->working_set_bytes == 4096);
    assert_int_equal(point->parameters.count, 3);
    assert_true(values_number(&point->parameters, "status") == -2 &&
                values_number(&point->probes, "density") == 37.625);
    assert_string_equal(values_find(&point->parameters, "search")->word, "=binned");

    const char *text = workspace_read(pool, "", path);
    loaded = imported_text(pool, workspace_replace(pool, text, "max_rss_bytes", "Max RSS Bytes"), no_options);
    assert_int_equal(loaded.results.sweeps[0].points[1].parameters.count, 3);
    loaded = imported_text(pool, workspace_replace(pool, text, ",2,ok,", ",,ok,"), no_options);
    assert_contains(imported_notes(pool, &loaded), "6 of 12 runs failed");
    loaded = imported_text(pool, text, (ImportOptions){.group = "none"});
    assert_string_equal(imported_shape(pool, &loaded), "times 3");

    assert_int_equal(truncate(path, (off_t)strlen(workspace_read(pool, "", path)) - 2), 0);
    loaded = imported_file(pool, path, no_options);
    assert_int_equal(stored_attempts(&loaded), 11);
}

static const char *repeated(Pool *pool, const char *head, const char *before, const char *after,
                            size_t count) {
    char *text = pool_alloc(pool, count + 1, strlen(head) + strlen(before) + strlen(after) + 8);
    char *end = stpcpy(text, head);
    for (size_t i = 1; i <= count; i++)
        end += sprintf(end, "%s%zu%s", before, i, after);
    return text;
}

TEST(limits_hold_exactly) {
    const Run run = imported_text(pool, repeated(pool, "n,seconds\n", "", ",1\n", 100000), no_options);
    assert_int_equal(run.results.sweeps[0].point_count, 100000);
    const Example examples[] = {
        {repeated(pool, "n,seconds\n", "", ",1\n", 100001),
         ":100002: more points than the limit of 100k",
         {0}},
        {repeated(pool, "sweep,n,seconds\n", "s", ",1,1\n", 10001), "more sweeps than the limit of 10k", {0}},
        {repeated(pool, "system,n,seconds\ntotal,1,1\n", "s", ",1,1\n", 1001),
         "more systems than the limit of 1,000",
         {0}},
        {repeated(pool, "n,seconds", ",c", "", 999), "found 1001 columns, more than the limit of 1000", {0}},
        {repeated(pool, "n,seconds\n1,\"", "", "\n", 100000), ":2: this row is longer than the limit", {0}}};
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_contains(imported_refusal(pool, examples[i].text, no_options), examples[i].expected);

    const char *huge = workspace_file(pool, "huge.csv", "n,seconds\n");
    assert_int_equal(truncate(huge, 8000000001), 0);
    Error error;
    assert_false(import_file(pool, huge, &no_options, &(Run){0}, &error));
    assert_contains(error.message, "larger than the limit of 8 GB");
}

static bool read_log(Pool *pool, const char *text, Telemetry *telemetry, Error *error) {
    const Names wanted = {(const char *[]){"world", "foragers", "targets"}, 3};
    return telemetry_read(pool, workspace_file(pool, "log.csv", text), &wanted, telemetry, error);
}

TEST(telemetry_has_the_wanted_columns_of_the_busy_rows) {
    Telemetry log;
    assert_true(read_log(pool,
                         "Production log;;\r\nDate;TARGETS;N;Foragers\r\n02.01.2027;1.200;2.000;800,5\r\n"
                         "03.01.2027;0;0;0\r\n;;;\r\nyesterday;;10k;4k\r\n",
                         &log, &(Error){0}));
    assert_string_equal(names_join(pool, &log.columns, ","), "foragers,targets");
    assert_int_equal(log.rows, 2);
    assert_true(log.n[0] == 2000 && log.values[0][0] == 800.5 && log.values[1][0] == 1200);
    assert_true(log.n[1] == 10000 && log.values[0][1] == 4000 && isnan(log.values[1][1]));
}

TEST(bad_telemetry_is_refused_with_the_line) {
    static const char *const cases[][2] = {
        {"size,world\n1,2\n", "log.csv:1: found no column 'n' among: size, world"},
        {"n,world\n1,2\n2,wide\n", "log.csv:3: found 'wide' in the column 'world'"},
        {"n,world\n-1,2\n", "expected a scale"},
        {"n;world\n1.000;2\n", "without thousands separators"},
        {"n,world\n", "found no row"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_false(read_log(pool, cases[i][0], &(Telemetry){0}, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_numbers_read_as_strtod_reads_them),
        cmocka_unit_test(a_table_reads_the_same_however_it_is_saved),
        cmocka_unit_test(flags_name_the_columns_of_a_table_with_no_header),
        cmocka_unit_test(spaces_and_commas_give_the_same_run),
        cmocka_unit_test(a_line_without_quotes_is_split_as_libcsv_splits_it),
        cmocka_unit_test(advice_on_groups_gives_curves),
        cmocka_unit_test(flags_settle_what_is_ambiguous),
        cmocka_unit_test(columns_name_sweeps_and_outcomes),
        cmocka_unit_test(a_refusal_names_the_place_and_the_cure),
        cmocka_unit_test(columns_that_hold_still_at_each_point_are_parameters),
        cmocka_unit_test(minutes_and_hours_are_units),
        cmocka_unit_test(names_and_commands_tell_programs_apart),
        cmocka_unit_test(a_parameter_is_that_of_the_whole_and_may_share_a_probes_name),
        cmocka_unit_test(words_that_change_along_a_curve_get_a_note),
        cmocka_unit_test(what_the_header_does_not_settle_is_refused_until_a_flag_does),
        cmocka_unit_test(a_rate_is_no_time),
        cmocka_unit_test(what_the_header_settles_needs_no_flag),
        cmocka_unit_test(a_scale_of_threads_or_ranks_counts_workers),
        cmocka_unit_test(any_column_of_outcomes_can_fail_a_run),
        cmocka_unit_test(summaries_and_failures_are_declared),
        cmocka_unit_test(our_own_samples_read_without_their_folder),
        cmocka_unit_test(limits_hold_exactly),
        cmocka_unit_test(telemetry_has_the_wanted_columns_of_the_busy_rows),
        cmocka_unit_test(bad_telemetry_is_refused_with_the_line),
    };
    return cmocka_run_group_tests(tests, workspace_open, workspace_close);
}
