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

static ExchangeRequest make_request(const Job *job, const Values *values, Attempt attempt) {
    const ParameterSchema *window = schema_find_role(job->schema, SIMSWEEP_TICKS);
    const double ticks = window ? values_number(values, window->name) : job->config->measure.ticks.number;
    ExchangeRequest request = {.wants_sample = true,
                               .window_ticks = (int64_t)fmin(ticks, 1e15),
                               .cut_window_ns = ns_from_seconds(attempt.cut_after_s * ticks)};
    for (size_t i = 0; i < job->schema->parameter_count; i++) {
        const ParameterSchema *parameter = &job->schema->parameters[i];
        const Value *value = values_find(values, parameter->name);
        request.values[i] = value->word ? (double)names_find(&parameter->words, value->word) : value->number;
    }
    return request;
}

static void read_systems(Pool *pool, const Schema *schema, const ExchangeReport *report, Sample *sample) {
    const double ticks = (double)report->system_ticks;
    for (size_t i = 0; i < schema->systems.count; i++)
        if (!report->has_phases[i])
            values_set(pool, &sample->systems,
                       (Value){.name = schema->systems.items[i],
                               .number = seconds_from_ns(report->system_ns[i]) / ticks});
    for (size_t i = 0; i < schema->phases.count; i++)
        values_set(pool, &sample->systems,
                   (Value){.name = schema->phases.items[i], .number = report->phase_s[i] / ticks});
    if (schema->phases.count > 0)
        sample_add_other(pool, sample);
}

static void read_report(Pool *pool, const Schema *schema, const ExchangeReport *report, Sample *sample) {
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
    read_systems(pool, schema, report, sample);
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
    exchange->request = make_request(job, &values, attempt);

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
        read_report(pool, job->schema, &exchange->report, sample);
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
