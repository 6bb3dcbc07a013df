#include "target/plugin/link.h"

#include "base/files.h"
#include "host/installed.h"

#include <glob.h>
#include <simsweep/plugin.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *locate_bundled(Pool *pool, const char *name, Names *bundled, Error *error) {
    const char *folder = installed_private_file(pool, ".", error);
    glob_t files;
    if (!folder || glob(files_join(pool, folder, "*.so"), GLOB_NOESCAPE, NULL, &files) != 0)
        return NULL;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *file = basename(files.gl_pathv[i]);
        names_add(pool, bundled, pool_copy_n(pool, file, strlen(file) - strlen(".so")));
    }
    globfree(&files);
    name = names_spelling(bundled, name);
    return names_have(bundled, name) ? pool_format(pool, "%s/%s.so", folder, name) : NULL;
}

const char *plugin_locate(Pool *pool, const Config *config, Error *error) {
    const Setting plugin = config->target.plugin;
    const bool is_path = strpbrk(plugin.text, "/.") != NULL;
    Names bundled = {0};
    const char *path = is_path ? NULL : locate_bundled(pool, plugin.text, &bundled, error);
    if (!path)
        path = files_resolve(pool, files_join(pool, config->folder, plugin.text));
    if (path)
        return path;
    if (is_path)
        error_set(error, STATUS_BROKEN, "cannot find the plug-in %s in %s: %s; build it, or correct the path",
                  plugin.text, config->folder, strerror(errno));
    else
        error_set(error, STATUS_BAD_INPUT,
                  "no bundled plug-in is named '%.80s'; %s (a path needs a / or .so)", plugin.text,
                  names_suggest(pool, &bundled, plugin.text));
    error_locate(error, config->file, plugin.line);
    return NULL;
}

bool plugin_link_open(Pool *pool, const Config *config, PluginLink *link, Error *error) {
    *link = (PluginLink){0};
    const char *plugin = plugin_locate(pool, config, error);
    const char *host = plugin ? installed_private_file(pool, "sweep-plugin-host", error) : NULL;
    if (!host)
        return false;
    names_add(pool, &link->arguments, host);
    names_add(pool, &link->arguments, plugin);

    const int memory = memfd_create("exchange", MFD_CLOEXEC);
    void *mapped = memory < 0 || ftruncate(memory, sizeof(Exchange)) != 0
                       ? MAP_FAILED
                       : mmap(NULL, sizeof(Exchange), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (mapped == MAP_FAILED)
        return fail_broken(error, "cannot share memory with a plug-in: %s", strerror(errno));
    link->exchange = mapped;
    const bool started = supervisor_start(pool, &link->supervisor, memory, error);
    close(memory);
    return started;
}

static const char *whereabouts(Pool *pool, const ExchangeReport *report, const Names *systems) {
    static const char *const places[] = {[STAGE_LOADING] = "while loading",
                                         [STAGE_CREATING] = "in create",
                                         [STAGE_TICKING] = "in a system",
                                         [STAGE_RESETTING] = "in reset",
                                         [STAGE_INSPECTING] = "in its hash, a probe or a phase",
                                         [STAGE_DESTROYING] = "in destroy",
                                         [STAGE_FINISHED] = "while exiting"};
    if (report->stage == STAGE_TICKING && report->system < systems->count)
        return pool_format(pool, "the plug-in, in its system %s,", systems->items[report->system]);
    return pool_format(pool, "the plug-in, %s,", places[report->stage <= STAGE_FINISHED ? report->stage : 0]);
}

bool plugin_link_run(Pool *pool, PluginLink *link, Program *program, double timeout_s, const Names *systems,
                     LaunchResult *result, Sample *sample, Error *error) {
    ExchangeReport *report = &link->exchange->report;
    /* The host keeps its own account of its windows, so only its files call for a tracer. */
    if (program->limits.tracing != TRACE_FILES)
        program->limits.tracing = TRACE_NOTHING;
    FileUse files;
    do {
        *report = (ExchangeReport){0};
        if (!supervisor_run(pool, &link->supervisor, program, result, &files, error))
            return false;
    } while (result->end == LAUNCH_UNTRACEABLE);

    const Output *output = program->context;
    const char *what = whereabouts(pool, report, systems);
    *sample = process_judge(pool, what, program, result, timeout_s, output);
    sample->files = files;
    if (*report->refusal)
        process_fail(pool, sample, SAMPLE_FAILED, pool_copy_n(pool, report->refusal, sizeof report->refusal),
                     output);
    else if (report->returned == SIMSWEEP_OUT_OF_MEMORY)
        process_fail(pool, sample, SAMPLE_OUT_OF_MEMORY, pool_format(pool, "%s ran out of memory", what),
                     output);
    else if (report->returned != SIMSWEEP_OK)
        process_fail(pool, sample, SAMPLE_FAILED, pool_format(pool, "%s returned %d", what, report->returned),
                     output);
    else if (sample->status == SAMPLE_OK && report->stage != STAGE_FINISHED)
        process_fail(pool, sample, SAMPLE_FAILED, pool_format(pool, "%s called exit", what), output);
    return true;
}

void plugin_link_close(PluginLink *link) {
    supervisor_stop(&link->supervisor);
    if (link->exchange)
        munmap(link->exchange, sizeof *link->exchange);
    link->exchange = NULL;
}
