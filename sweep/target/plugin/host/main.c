/* sweep-plugin-host PLUGIN: describes or samples a plug-in for the driver. See target/plugin/exchange.h. */
#include "host/launch.h"
#include "target/plugin/host/window.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int main(int argument_count, char **arguments) {
    Exchange *exchange =
        mmap(NULL, sizeof *exchange, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_MEMORY_DESCRIPTOR, 0);
    if (argument_count != 2 || exchange == MAP_FAILED) {
        fputs("sweep-plugin-host is for simsweep to start\n", stderr);
        return EXIT_FAILURE;
    }
    close(SHARED_MEMORY_DESCRIPTOR);

    ExchangeReport *report = &exchange->report;
    Plugin plugin;
    Error error;
    if (!tables_load(arguments[1], &plugin, &error) ||
        (!exchange->request.wants_sample && !tables_export(&plugin, &exchange->tables, &error)))
        snprintf(report->refusal, sizeof report->refusal, "%.*s", (int)sizeof report->refusal - 1,
                 error.message);
    else if (exchange->request.wants_sample)
        window_sample(&plugin, &exchange->request, report);
    else
        report->stage = STAGE_FINISHED;
    return EXIT_SUCCESS;
}
