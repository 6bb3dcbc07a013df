#include "target/plugin/link.h"

#include "host/installed.h"
#include "target/plugin/plugin.h"

#include <simsweep/plugin.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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
    static const char *const places[] = {[PHASE_LOADING] = "while loading",
                                         [PHASE_CREATING] = "in create",
                                         [PHASE_TICKING] = "in a system",
                                         [PHASE_RESETTING] = "in reset",
                                         [PHASE_INSPECTING] = "in its hash or a probe",
                                         [PHASE_DESTROYING] = "in destroy",
                                         [PHASE_FINISHED] = "while exiting"};
    if (report->phase == PHASE_TICKING && report->system < systems->count)
        return pool_format(pool, "the plug-in, in its system %s,", systems->items[report->system]);
    return pool_format(pool, "the plug-in, %s,", places[report->phase <= PHASE_FINISHED ? report->phase : 0]);
}

bool plugin_link_run(Pool *pool, PluginLink *link, Program *program, double timeout_s, const Names *systems,
                     LaunchResult *result, Sample *sample, Error *error) {
    ExchangeReport *report = &link->exchange->report;
    *report = (ExchangeReport){0};
    program->arguments = link->arguments;
    if (!supervisor_run(pool, &link->supervisor, program, result, error))
        return false;

    const Output *output = program->context;
    const char *what = whereabouts(pool, report, systems);
    *sample = process_judge(pool, what, program, result, timeout_s, output);
    if (*report->refusal)
        process_fail(pool, sample, SAMPLE_FAILED, pool_copy_n(pool, report->refusal, sizeof report->refusal),
                     output);
    else if (report->returned == SIMSWEEP_OUT_OF_MEMORY)
        process_fail(pool, sample, SAMPLE_OUT_OF_MEMORY, pool_format(pool, "%s ran out of memory", what),
                     output);
    else if (report->returned != SIMSWEEP_OK)
        process_fail(pool, sample, SAMPLE_FAILED, pool_format(pool, "%s returned %d", what, report->returned),
                     output);
    else if (sample->status == SAMPLE_OK && report->phase != PHASE_FINISHED)
        process_fail(pool, sample, SAMPLE_FAILED, pool_format(pool, "%s called exit", what), output);
    return true;
}

void plugin_link_close(PluginLink *link) {
    supervisor_stop(&link->supervisor);
    if (link->exchange)
        munmap(link->exchange, sizeof *link->exchange);
    link->exchange = NULL;
}
