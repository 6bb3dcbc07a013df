/* Any bytes, as another tool's results and as a log of production. The input's length picks the flags, so
 * that every real file is a seed as it stands. */
#include "import/import.h"
#include "import/telemetry.h"
#include "report/report.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_results(Pool *pool, const char *path, const ImportOptions *options) {
    Run run;
    Error error = {0};
    if (!import_file(pool, path, options, &run, &error)) {
        if (error.status != STATUS_BAD_INPUT || !*error.message)
            abort();
        return;
    }
    run.plan.budget.limits[METRIC_TIME] = 0.1;
    FILE *nowhere = fopen("/dev/null", "we");
    if (!nowhere)
        abort();
    report_json(nowhere, summarise(pool, &run));
    fclose(nowhere);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const ImportOptions flags[] = {{.scale = "cells"},
                                          {.scale = "size", .decimal = "comma"},
                                          {.scale = "atoms", .unit = "ms", .group = "program,cells"},
                                          {.time = "cpu_time", .decimal = "point"}};
    const int file = memfd_create("results", MFD_CLOEXEC);
    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    Pool pool = {0};
    const char *path = pool_format(&pool, "/proc/self/fd/%d", file);
    read_results(&pool, path, &(ImportOptions){0});
    read_results(&pool, path, &(ImportOptions){.scale = "1", .time = "2", .unit = "s"});
    read_results(&pool, path, &flags[size % COUNT_OF(flags)]);
    const Names wanted = {(const char *[]){"foragers", "seconds"}, 2};
    telemetry_read(&pool, path, &wanted, &(Telemetry){0}, &(Error){0});
    pool_free(&pool);
    close(file);
    return 0;
}
