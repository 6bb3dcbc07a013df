#include "target/plugin/plugin.h"

#include "host/clock.h"
#include "target/fingerprint.h"
#include "target/plugin/describe.h"
#include "target/plugin/link.h"

#include <inttypes.h>
#include <math.h>
#include <simsweep/plugin.h>

typedef struct {
    Target target;
    const Job *job;
    const Topology *topology;
    PluginLink link;
} PluginTarget;

static ExchangeRequest make_request(const Job *job, const Values *values, double least_ticks,
                                    Attempt attempt) {
    const ParameterSchema *window = schema_find_role(job->schema, SIMSWEEP_TICKS);
    const double usual = window ? values_number(values, window->name) : job->config->measure.ticks.number;
    const double ticks = fmax(usual, fmin(least_ticks, window ? window->maximum : INFINITY));
    ExchangeRequest request = {.wants_sample = true,
                               .window_ticks = (int64_t)fmin(ticks, 1e15),
                               .cut_window_ns = ns_from_seconds(attempt.cut_after_s * ticks)};
    for (size_t i = 0; i < job->schema->parameter_count; i++) {
        const ParameterSchema *parameter = &job->schema->parameters[i];
        const Value *value = values_find(values, parameter->name);
        request.values[i] = value->word ? (double)names_find(&parameter->words, value->word) : value->number;
        if (parameter == window)
            request.values[i] = ticks;
    }
    return request;
}

/* Gives the sample a system whose lane has just been filled with sums over all the windows. */
static void add_system(Pool *pool, const char *name, double *lane, double windows, Sample *sample) {
    double sum_ns = 0;
    for (size_t i = 0; i < course_length(&sample->course); i++) {
        sum_ns += lane[i];
        lane[i] = round(lane[i] / windows);
    }
    values_set(pool, &sample->systems, (Value){.name = name, .number = sum_ns / NS_PER_S / sample->ticks});
}

/* Quick ticks were timed again without the clock after each system, so the course is scaled to that mean. */
static void read_whole(const Schema *schema, const ExchangeReport *report, Sample *sample) {
    const Course *course = &sample->course;
    double *whole = course_lane(course, LANE_WHOLE), sum_ns = 0;
    for (size_t i = 0; i < course_length(course); i++) {
        for (size_t system = 0; system < schema->systems.count; system++)
            whole[i] += (double)report->stretches[i].system_ns[system];
        sum_ns += whole[i];
        course_lane(course, LANE_RESIDENT)[i] = (double)report->resident_bytes[i];
    }
    for (size_t i = 0; sum_ns > 0 && i < course_length(course); i++)
        whole[i] = round(whole[i] / sum_ns * sample->seconds * NS_PER_S * (double)course->ticks);
}

static void read_systems(Pool *pool, const Schema *schema, const Exchange *exchange, Sample *sample) {
    const ExchangeReport *report = &exchange->report;
    const double windows = sample->ticks / (double)exchange->request.window_ticks;
    sample->course = course_start(pool, 0, (uint64_t)exchange->request.window_ticks);
    read_whole(schema, report, sample);
    for (size_t system = 0; system < schema->systems.count; system++) {
        if (report->has_phases[system])
            continue;
        double *lane = course_add_lane(pool, &sample->course);
        for (size_t i = 0; i < course_length(&sample->course); i++)
            lane[i] = (double)report->stretches[i].system_ns[system];
        add_system(pool, schema->systems.items[system], lane, windows, sample);
    }
    for (size_t phase = 0; phase < schema->phases.count; phase++) {
        double *lane = course_add_lane(pool, &sample->course);
        for (size_t i = 0; i < course_length(&sample->course); i++)
            lane[i] = report->stretches[i].phase_s[phase] * NS_PER_S;
        add_system(pool, schema->phases.items[phase], lane, windows, sample);
    }
    if (schema->phases.count > 0)
        sample_add_other(pool, sample);
}

static void read_report(Pool *pool, const Schema *schema, const Exchange *exchange, Sample *sample) {
    const ExchangeReport *report = &exchange->report;
    const double ticks = (double)report->ticks;
    if (report->was_cut) {
        const FileUse files = sample->files;
        *sample = sample_blank(SAMPLE_CUT);
        sample->files = files;
    }
    sample->seconds = seconds_from_ns(report->wall_ns) / ticks;
    sample->lost_s = contention_seconds(report->loss.most_ns) / ticks;
    sample->surely_lost_s = seconds_from_ns(report->loss.least_ns) / ticks;
    if (report->was_cut)
        return;
    sample->cpu_s = seconds_from_ns(report->cpu_ns) / ticks;
    sample->ticks = (double)report->system_ticks;
    sample->worst_tick_s = fmax(sample->seconds, seconds_from_ns(report->worst_tick_ns));
    if (report->working_set_bytes > 0)
        sample->working_set_bytes = (double)report->working_set_bytes;
    if (schema->has_hash)
        sample->hash = pool_format(pool, "%016" PRIx64, report->hash);
    read_systems(pool, schema, exchange, sample);
    for (size_t i = 0; i < schema->probes.count; i++)
        if (isfinite(report->probes[i]))
            values_set(pool, &sample->probes,
                       (Value){.name = schema->probes.items[i], .number = report->probes[i]});
}

/* Only time spent in the window that was running bounds the mean tick; a hang anywhere else bounds nothing.
 */
static void bound_by_window(const Exchange *exchange, const LaunchResult *result, Sample *sample) {
    const bool was_ticking = exchange->report.stage == STAGE_TICKING;
    const double window_s = seconds_from_ns(result->ended_ns - exchange->report.window_start_ns);
    const double lost_share = sample->lost_s / sample->seconds;
    sample->seconds = was_ticking ? fmax(0, window_s) / (double)exchange->request.window_ticks : NAN;
    sample->lost_s = sample->seconds * lost_share;
    sample->surely_lost_s = 0;
}

static bool take_sample(Target *target, Pool *pool, const Point *point, Attempt attempt, Sample *sample,
                        Error *error) {
    PluginTarget *plugin = (PluginTarget *)target;
    const Job *job = plugin->job;
    const Config *config = job->config;
    Exchange *exchange = plugin->link.exchange;
    const Values values = process_values(pool, config, point);
    exchange->request = make_request(job, &values, point->least_ticks, attempt);

    const double window_budget_s = config->budget.time.number * (double)exchange->request.window_ticks;
    const double timeout_s = config->target.timeout.text ? config->target.timeout.number
                                                         : target_default_timeout_s(window_budget_s);
    Output output = {.pool = pool};
    Program program = process_program(pool, config, plugin->topology, &values, &output);
    program.arguments = plugin->link.arguments;
    process_limit(pool, &program, plugin->topology, job_cpu_count(job, point), timeout_s, attempt);
    LaunchResult result;
    if (!plugin_link_run(pool, &plugin->link, &program, timeout_s, &job->schema->systems, &result, sample,
                         error))
        return false;
    if (sample->status == SAMPLE_OK)
        read_report(pool, job->schema, exchange, sample);
    else if (sample->status == SAMPLE_TIMEOUT || sample->status == SAMPLE_CUT)
        bound_by_window(exchange, &result, sample);
    return true;
}

static void close_plugin(Target *target) {
    plugin_link_close(&((PluginTarget *)target)->link);
}

static Target *open_plugin(Pool *pool, const Job *job, const Topology *topology, const char *work_folder,
                           Error *error) {
    (void)work_folder;
    PluginTarget *plugin = pool_alloc(pool, 1, sizeof *plugin);
    *plugin = (PluginTarget){{take_sample, close_plugin, .warms_itself_up = true}, job, .topology = topology};
    if (plugin_link_open(pool, job->config, &plugin->link, error))
        return &plugin->target;
    close_plugin(&plugin->target);
    return NULL;
}

static NamedSetting first_own_key(const Config *config) {
    return (NamedSetting){"ticks", config->measure.ticks};
}

static const char *fingerprint(Pool *pool, const Config *config, const Point *point) {
    (void)point;
    return fingerprint_file(pool, plugin_locate(pool, config, &(Error){0}));
}

const TargetKind plugin_kind = {.key = "plugin",
                                .key_offset = offsetof(Config, target.plugin),
                                .noun = "a plug-in",
                                .first_own_key = first_own_key,
                                .describe = plugin_describe,
                                .fingerprint = fingerprint,
                                .open = open_plugin};
