#include "tests/support/stored.h"

#include "analyse/estimate.h"
#include "tests/support/workspace.h"
#include "tests/unit.h"

#include <stdio.h>
#include <stdlib.h>

static void add_point(Pool *pool, Sweep *sweep, double n, double foragers) {
    Point *point = sweep_add_point(pool, sweep, n);
    point->nominal_n = n + 1;
    values_set(pool, &point->parameters,
               (Value){.name = "foragers", .number = foragers, .line = 24, .follows_n = true});
    values_set(pool, &point->parameters, (Value){.name = "search", .word = "=binned", .is_setting = true});
    values_set(pool, &point->parameters, (Value){.name = "status", .number = -2, .is_helper = true});
    values_set(pool, &point->production, (Value){.name = "foragers", .number = n / 3, .follows_n = true});
}

Run stored_plan(Pool *pool) {
    Run run = run_blank(RUN_CEILING);
    run.plan.title = "foraging.ini";
    run.plan.target = "ecosystem";
    run.plan.clock = "loop";
    run.plan.is_per_tick = run.plan.has_production = true;
    run.provenance.started = "2027-01-02T03:04:05Z";
    run.provenance.build = "simsweep 0.1.0";
    run.provenance.machine = (Machine){"node1", "EPYC", "6.1", "0-3,8", "1", 5, {49152, NAN, 33554432}, 0, 0};
    run.provenance.config_path = "/caf\xE9/foraging.ini";
    run.provenance.config_text = "\xEF\xBB\xBF[target]\r\nplugin = ecosystem # \xC2\xB5s\r\n";
    run.provenance.config_folder = "/caf\xE9";
    run.provenance.target_digest = "ffffffffffffffff";
    run.plan.observed_path = "log.csv";
    run.plan.repetitions = 5;
    names_add(pool, &run.results.notes, "A note.");
    run.plan.budget = (Budget){.limits[METRIC_TIME] = 1.0 / 30,
                               .worst_tick_s = 0.05,
                               .at = 1e6,
                               .limits[METRIC_MEMORY] = NAN,
                               .max_exponent = 1.1};
    values_set(pool, &run.plan.budget.systems, (Value){.name = "motion", .number = 0.001, .line = 7});
    *POOL_APPEND(pool, run.plan.laws, run.plan.law_count) =
        (ObservedLaw){"foragers", 1, 0.4, 1.01, NAN, 0.1, 0.2, 10, 1e5, 99};
    for (size_t i = 0; i < 2; i++) {
        Sweep *sweep = run_add_sweep(pool, &run, i == 0 ? "both" : AWKWARD_SWEEP, (SweepKind)i);
        for (size_t point = 0; point < 3; point++)
            add_point(pool, sweep, pow(1000, (double)point + 1), 0.1 * (double)(point + 1));
    }
    Sweep *grid = run_add_sweep(pool, &run, "-map", SWEEP_GRID);
    grid->axis.name = "atoms";
    grid->grid_axes[0] = "foragers";
    grid->grid_axes[1] = "status";
    names_add(pool, &grid->systems, "cleanup");
    add_point(pool, grid, 50, 1);
    add_point(pool, grid, 50, 2);
    return run;
}

Store *stored_create(Pool *pool, const Run *run) {
    Error error = {0};
    const Names probes = {(const char *[]){"density"}, 1};
    Store *store = store_create(pool, workspace_path(pool, "run"), run, &probes, &error);
    assert_string_equal(error.message, "");
    return store;
}

Sample stored_sample(Pool *pool, double seconds) {
    Sample sample = sample_blank(SAMPLE_OK);
    sample.seconds = seconds;
    sample.lost_s = seconds / 8;
    sample.cpu_s = seconds / 2;
    sample.worst_tick_s = seconds * 2;
    sample.max_rss_bytes = 3100000;
    sample.working_set_bytes = 4096;
    sample.hash = "00ff00ff00ff00ff";
    sample.node = "node1";
    sample.cpu_model = "EPYC";
    values_set(pool, &sample.systems, (Value){.name = "motion", .number = seconds / 4});
    values_set(pool, &sample.systems, (Value){.name = "next event", .number = seconds / 2});
    values_set(pool, &sample.probes, (Value){.name = "density", .number = 37.625});
    return sample;
}

void stored_add(Pool *pool, Store *store, Run *run, size_t sweep, size_t point, Sample sample) {
    Error error = {0};
    Sweep *home = &run->results.sweeps[sweep];
    store_append(store, home, &home->points[point], &sample, &error);
    assert_string_equal(error.message, "");
    point_add_sample(pool, home, &home->points[point], &sample);
}

Run stored_load(Pool *pool, const char *folder) {
    Run run;
    Error error = {0};
    store_load(pool, folder, &run, &error);
    assert_string_equal(error.message, "");
    return run;
}

size_t stored_attempts(const Run *run) {
    size_t attempts = 0;
    for (size_t sweep = 0; sweep < run->results.sweep_count; sweep++)
        for (size_t point = 0; point < run->results.sweeps[sweep].point_count; point++)
            attempts += point_attempts(&run->results.sweeps[sweep].points[point]);
    return attempts;
}

static void put_texts(FILE *out, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++)
        fprintf(out, "<%s> ", texts[i] ? texts[i] : "unknown");
}

static void put_numbers(FILE *out, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%.17g ", isnan(numbers[i]) ? NAN : numbers[i]);
}

#define PUT_TEXTS(...)                                                                                       \
    put_texts(out, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))
#define PUT_NUMBERS(...) put_numbers(out, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

static void put_values(FILE *out, const Values *values) {
    for (size_t i = 0; i < values->count; i++) {
        const Value *value = &values->items[i];
        PUT_TEXTS(value->name, value->word);
        PUT_NUMBERS(value->word ? 0 : value->number, (double)value->line, value->follows_n, value->is_setting,
                    value->is_helper);
    }
    fputs("| ", out);
}

static void put_series(FILE *out, const Series *series) {
    put_numbers(out, series->values, series->count);
    put_numbers(out, series->lows, series->lows ? series->count : 0);
    put_numbers(out, series->highs, series->highs ? series->count : 0);
    fputs("| ", out);
}

static void put_point(FILE *out, const Point *point) {
    fputs("\n  ", out);
    PUT_NUMBERS(point->n, point->nominal_n, point->cpu_s, point->worst_tick_s, point->working_set_bytes,
                point_cost(point, THE_METRIC(METRIC_MEMORY)).value, (double)point->cut_count, point->cut_s,
                point->cut_low_s, point->timed_out, (double)point->failed_count, point->out_of_memory,
                point->stated_mean_s);
    PUT_TEXTS(point->hash, point->cpu_model, point->detail);
    put_values(out, &point->parameters);
    put_values(out, &point->production);
    put_values(out, &point->probes);
    put_series(out, &point->total);
    for (size_t i = 0; i < point->system_count; i++)
        put_series(out, &point->systems[i]);
}

const char *stored_describe(Pool *pool, const Run *run) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    const Machine *machine = &run->provenance.machine;
    PUT_TEXTS(run->plan.title, run->plan.target, run->plan.clock, run->provenance.started,
              run->provenance.build, run->provenance.config_path, run->provenance.config_text,
              run->provenance.config_folder, run->provenance.target_digest, run->plan.observed_path,
              machine->node, machine->cpu_model, machine->kernel, machine->allowed_cpus,
              machine->pinned_cpus);
    PUT_NUMBERS(run->plan.kind, run->plan.is_per_tick, (double)run->plan.repetitions,
                run->results.is_complete, run->results.has_only_means, run->plan.has_production,
                machine->cpu_count, run_budget_s(run), run->plan.budget.at,
                run->plan.budget.limits[METRIC_MEMORY], run->plan.budget.max_exponent);
    put_numbers(out, machine->cache_bytes, COUNT_OF(machine->cache_bytes));
    put_texts(out, run->results.notes.items, run->results.notes.count);
    put_values(out, &run->plan.budget.systems);
    for (size_t i = 0; i < run->plan.law_count; i++) {
        const ObservedLaw *law = &run->plan.laws[i];
        PUT_TEXTS(law->name);
        PUT_NUMBERS(law->offset, law->factor, law->exponent, law->r_squared, law->scatter, law->tolerance,
                    law->low_n, law->high_n, (double)law->rows);
    }
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        const Sweep *sweep = &run->results.sweeps[i];
        fputc('\n', out);
        PUT_TEXTS(sweep->name, sweep_kind_names[sweep->kind], sweep->axis.name, sweep->grid_axes[0],
                  sweep->grid_axes[1]);
        put_texts(out, sweep->systems.items, sweep->systems.count);
        for (size_t point = 0; point < sweep->point_count; point++)
            put_point(out, &sweep->points[point]);
    }
    fclose(out);
    const char *copy = pool_copy(pool, text);
    free(text);
    return copy;
}
