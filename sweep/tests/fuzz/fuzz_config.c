/* Reads a config and plans it as each command would. What follows a form feed in the input is the one other
 * file that exists, so `from` and `observed` find that, whatever path they give. Nothing is executed. */
#include "base/files.h"
#include "import/telemetry.h"
#include "plan/plan.h"
#include "property.h"
#include "simsweep/plugin.h"
#include "target/kinds.h"
#include "target/plugin/plugin.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    const char *bytes;
    size_t length;
} Contents;

static const char config_path[] = "/input/job.ini";
static Contents config_file;
static Contents other_file;

/* The linker sends the driver's calls here. */
__typeof__(files_read) read_from_input __asm__("__wrap_files_read");
__typeof__(files_resolve) resolve_as_typed __asm__("__wrap_files_resolve");
__typeof__(telemetry_read) telemetry_from_input __asm__("__wrap_telemetry_read");
__typeof__(telemetry_read) telemetry_from_file __asm__("__real_telemetry_read");

bool read_from_input(Pool *pool, const char *path, size_t limit, char **text, size_t *length, Error *error) {
    const Contents contents = text_equal(path, config_path) ? config_file : other_file;
    if (contents.length > limit)
        return fail_at(error, path, 0, "too large");
    *text = pool_alloc(pool, contents.length + 1, 1);
    *length = contents.length;
    memcpy(*text, contents.bytes, contents.length);
    return true;
}

const char *resolve_as_typed(Pool *pool, const char *path) {
    return pool_copy(pool, path);
}

bool telemetry_from_input(Pool *pool, const char *path, const Names *wanted, Telemetry *telemetry,
                          Error *error) {
    const int file = memfd_create("telemetry", 0);
    REQUIRE(file >= 0 && write(file, other_file.bytes, other_file.length) == (ssize_t)other_file.length);
    path = pool_format(pool, "/proc/self/fd/%d", file);
    const bool ok = telemetry_from_file(pool, path, wanted, telemetry, error);
    close(file);
    return ok;
}

/* What every plug-in is taken to declare: enough of the ecosystem's tables for the example configs. */
static Schema plugin_schema(Pool *pool) {
    static const char *searches[] = {"binned", "adaptive", "brute"};
    static ParameterSchema parameters[] = {
        {"foragers", "", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 4000, 0, 5e8, {0}},
        {"targets", "", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 6000, 0, 5e8, {0}},
        {"world", "", SIMSWEEP_REAL, SIMSWEEP_WORKLOAD, 100, 0.001, 1e6, {0}},
        {"search", "", SIMSWEEP_WORD, SIMSWEEP_SETTING, 0, 0, 2, {searches, COUNT_OF(searches)}},
        {"threads", "", SIMSWEEP_INTEGER, SIMSWEEP_THREADS, 1, 1, 256, {0}},
        {"ticks", "", SIMSWEEP_INTEGER, SIMSWEEP_TICKS, 8, 1, 1e6, {0}},
    };
    Schema schema = {.name = "ecosystem",
                     .lists_parameters = true,
                     .is_per_tick = true,
                     .parameters = parameters,
                     .parameter_count = COUNT_OF(parameters)};
    names_add(pool, &schema.systems, "next_event");
    names_add(pool, &schema.probes, "density");
    return schema;
}

/* A refusal starts with the file that is at fault. */
static bool passed(bool ok, Error *error) {
    REQUIRE(ok || error->message[0] == '/');
    return accepted(ok, error);
}

static void check_point(const Job *job, const Point *point) {
    REQUIRE(isfinite(point->n) && point->n > 0);
    for (size_t i = 0; i < point->parameters.count; i++) {
        const Value *value = &point->parameters.items[i];
        const ParameterSchema *bounds = schema_find(job->schema, value->name);
        REQUIRE(value->word || isfinite(value->number));
        if (bounds && value->word)
            REQUIRE(names_have(&bounds->words, value->word));
        else if (bounds)
            REQUIRE(value->number >= bounds->minimum && value->number <= bounds->maximum);
    }
}

static void check_plan(const Job *job, const Run *run) {
    size_t points = 0;
    REQUIRE(run->results.sweep_count > 0);
    FOR_EACH (const Sweep, sweep, run->results.sweeps, run->results.sweep_count) {
        points += sweep->kind == SWEEP_REFERENCE ? 0 : sweep->point_count;
        for (size_t i = 0; i < sweep->point_count; i++)
            check_point(job, &sweep->points[i]);
    }
    REQUIRE(points <= JOB_MAX_POINTS);
}

static void plan_each_way(Pool *pool) {
    static const RunKind kinds[] = {RUN_SWEEP, RUN_CEILING, RUN_GATE};
    Error error = {0};
    Config config;
    Job job;
    if (!passed(config_read(pool, config_path, &config, &error), &error))
        return;
    const TargetKind *kind = target_kind(&config);
    Schema schema = kind == &plugin_kind ? plugin_schema(pool) : (Schema){0};
    if ((kind && !schema.name && !passed(kind->describe(pool, &config, &schema, &error), &error)) ||
        !passed(job_prepare(pool, &config, &schema, &job, &error), &error) ||
        !passed(target_check(&config, &error), &error))
        return;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Run run = {0};
        if (passed(plan_run(pool, &job, kinds[i], &run, &error), &error))
            check_plan(&job, &run);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = (const char *)data;
    const char *form_feed = memchr(bytes, '\f', size);
    config_file = (Contents){bytes, form_feed ? (size_t)(form_feed - bytes) : size};
    other_file = form_feed ? (Contents){form_feed + 1, size - config_file.length - 1} : (Contents){"", 0};
    Pool pool = {0};
    plan_each_way(&pool);
    pool_free(&pool);
    return 0;
}
