#include "tests/support/exhibits.h"

#include "host/capture.h"
#include "report/suite.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPETITIONS = 3, HOLDING_LINE = 24 };

Run *exhibit_blank(Pool *pool, RunKind kind) {
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = run_blank(kind);
    run->plan.title = "foraging.ini";
    run->plan.target = "ecosystem";
    run->provenance.config_path = "/nowhere/foraging.ini";
    run->plan.is_per_tick = true;
    run->results.is_complete = true;
    run->plan.has_production = true;
    run->plan.budget.limits[METRIC_TIME] = 1.0 / 30;
    run->plan.budget.at = 1e6;
    run->provenance.machine.cpu_model = "Example CPU";
    return run;
}

static void set_number(Pool *pool, Values *values, const char *name, double number) {
    values_set(pool, values, (Value){.name = name, .number = number, .follows_n = true});
}

static void measure_foraging(Pool *pool, Sweep *sweep, Point *point, double foragers, double targets) {
    set_number(pool, &point->parameters, "foragers", foragers);
    set_number(pool, &point->parameters, "targets", targets);
    const double search_s = 0.99 * (foragers / 4e5) * (targets / 6e5);
    const double motion_s = 0.01 * (foragers + targets) / 1e6;
    for (int i = 0; i < REPETITIONS; i++) {
        const double noise = 1 + 0.02 * i * i;
        Sample sample = sample_blank(SAMPLE_OK);
        sample.lost_s = 0;
        sample.seconds = (search_s + motion_s) * noise;
        sample.worst_tick_s = 1.5 * sample.seconds;
        sample.cpu_s = sample.seconds;
        sample.max_rss_bytes = 2e6 + 50 * (foragers + targets);
        sample.hash = "00ff";
        set_number(pool, &sample.systems, "motion", motion_s * noise);
        set_number(pool, &sample.systems, "next_event", search_s * noise);
        set_number(pool, &sample.probes, "density", foragers / 200);
        point_add_sample(pool, sweep, point, &sample);
    }
}

Sweep *exhibit_add_foraging(Pool *pool, Run *run, const char *name, SweepKind kind, double held_foragers) {
    static const double scales[] = {1e4, 3e4, 1e5, 3e5, 1e6};
    Sweep *sweep = run_add_sweep(pool, run, name, kind);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const double n = scales[i];
        Point *point = sweep_add_point(pool, sweep, n);
        set_number(pool, &point->production, "foragers", 0.4 * n);
        set_number(pool, &point->production, "targets", 0.6 * n);
        measure_foraging(pool, sweep, point, isnan(held_foragers) ? 0.4 * n : held_foragers, 0.6 * n);
        if (!isnan(held_foragers))
            values_set(pool, &point->parameters,
                       (Value){.name = "foragers", .number = held_foragers, .line = HOLDING_LINE});
    }
    return sweep;
}

Run *exhibit_foraging(Pool *pool) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    exhibit_add_foraging(pool, run, "both", SWEEP_CURVE, NAN);
    exhibit_add_foraging(pool, run, "targets-only", SWEEP_CURVE, 4000);
    return run;
}

void exhibit_add_grid(Pool *pool, Run *run, const char *name) {
    Sweep *sweep = run_add_sweep(pool, run, name, SWEEP_GRID);
    sweep->grid_axes[0] = "foragers";
    sweep->grid_axes[1] = "targets";
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            measure_foraging(pool, sweep, sweep_add_point(pool, sweep, 1e6), 4000 * pow(5, x),
                             6000 * pow(5, y));
}

static Sample sample_of(SampleStatus status, double seconds) {
    Sample sample = sample_blank(status);
    sample.seconds = seconds;
    if (status != SAMPLE_OK)
        sample.detail = status == SAMPLE_FAILED ? "exited with 1\n``` <oops> 100%" : "stopped";
    return sample;
}

Point *exhibit_add_point(Pool *pool, Sweep *sweep, double n, SampleStatus status, double seconds) {
    Point *point = sweep_add_point(pool, sweep, n);
    const Sample sample = sample_of(status, seconds);
    point_add_sample(pool, sweep, point, &sample);
    return point;
}

Run *exhibit_gate(Pool *pool, SampleStatus status, double seconds, double lost_s) {
    Run *run = exhibit_blank(pool, RUN_GATE);
    Sweep *sweep = run_add_sweep(pool, run, "production", SWEEP_GATE);
    Sample sample = sample_of(status, seconds);
    sample.lost_s = lost_s;
    sample.max_rss_bytes = 5e7;
    set_number(pool, &sample.systems, "next_event", 0.9 * seconds);
    point_add_sample(pool, sweep, sweep_add_point(pool, sweep, run->plan.budget.at), &sample);
    return run;
}

FILE *transcript_open(Transcript *transcript) {
    transcript->stream = open_memstream(&transcript->text, &transcript->length);
    return transcript->stream;
}

const char *transcript_close(Pool *pool, Transcript *transcript) {
    fclose(transcript->stream);
    const char *text = pool_copy_n(pool, transcript->text, transcript->length);
    free(transcript->text);
    return text;
}

const char *exhibit_report(Pool *pool, Report *report, const Run *run) {
    Transcript transcript;
    report(transcript_open(&transcript), summarise(pool, run));
    return transcript_close(pool, &transcript);
}

const char *exhibit_unwrapped(Pool *pool, const char *text) {
    char *line = pool_alloc(pool, strlen(text) + 1, 1);
    for (char *end = line; *text; text++) {
        if (!isspace((unsigned char)*text))
            *end++ = *text;
        else if (end > line && end[-1] != ' ')
            *end++ = ' ';
    }
    return line;
}

const char *exhibit_xpath(Pool *pool, const char *xml, const char *xpath) {
    const CaptureRequest request = {(const char *[]){"xmllint", "--nonet", "--xpath", xpath, "-", NULL}, NULL,
                                    xml, strlen(xml)};
    Capture capture;
    Error error;
    if (!capture_run(pool, &request, &capture, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return NULL;
    }
    return text_trim(pool, capture.output, capture.output_length);
}

void exhibit_gate_lines(FILE *out, const Summary *summary) {
    report_suite_lines(out, &(Suite){&(Model){.summary = summary}, .count = 1});
}
