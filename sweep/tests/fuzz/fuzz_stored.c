/* Any bytes, as a run's folder: run.json up to the first form feed, and samples.csv after it. */
#include "base/files.h"
#include "report/report.h"
#include "store/store.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition)
        abort();
}

static size_t count_samples(const Run *run) {
    size_t count = 0;
    for (size_t sweep = 0; sweep < run->results.sweep_count; sweep++)
        for (size_t i = 0; i < run->results.sweeps[sweep].point_count; i++)
            count += point_attempts(&run->results.sweeps[sweep].points[i]);
    return count;
}

/* Whatever can be read can be reported, and opening it to go on changes none of its samples. */
static void exercise(Pool *pool, const char *folder) {
    Run run;
    Error error;
    if (!store_load(pool, folder, &run, &error))
        return;
    const size_t count = count_samples(&run);
    FILE *nowhere = fopen("/dev/null", "we");
    if (!nowhere)
        abort();
    report_json(nowhere, summarise(pool, &run));
    fclose(nowhere);

    Store *store = store_reopen(pool, folder, &run, &error);
    require(!store || store_save(store, &run, &error));
    store_close(store);
    require(store_load(pool, folder, &run, &error) && count_samples(&run) == count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = size > 0 ? memchr(data, '\f', size) : NULL;
    if (!feed)
        return 0;
    const size_t manifest_size = (size_t)(feed - data);
    Pool pool = {0};
    Error error;
    const char *temporary = getenv("TMPDIR");
    char *folder = pool_format(&pool, "%s/simsweep-fuzz-XXXXXX", temporary ? temporary : "/tmp");
    require(
        mkdtemp(folder) && files_write(files_join(&pool, folder, "run.json"), data, manifest_size, &error) &&
        files_write(files_join(&pool, folder, "samples.csv"), feed + 1, size - manifest_size - 1, &error));
    exercise(&pool, folder);
    require(files_remove_tree(folder, &error));
    pool_free(&pool);
    return 0;
}
