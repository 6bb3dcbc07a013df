#include "target/command/setup.h"

#include "base/files.h"
#include "host/capture.h"

#include <string.h>

static bool copy_folder(Pool *pool, const char *from, const char *to, Error *error) {
    const CaptureRequest copy = {.arguments =
                                     (const char *[]){"cp", "-a", "--reflink=auto", "--", from, to, NULL}};
    Capture unused;
    return files_remove_tree(to, error) && capture_run(pool, &copy, &unused, error);
}

static bool run_setup(Pool *pool, Runner *runner, const Values *values, const char *folder, Sample *sample,
                      Error *error) {
    const Config *config = runner->config;
    Output output = {.pool = pool};
    Script script = script_prepare(pool, runner, "setup", config->target.setup.text, values, &output);
    script.program.folder = folder;
    script.program.limits.memory_limit_bytes = 0;
    script_limit(pool, runner, &script, 0, config->target.setup_timeout.number, WATCHED_ATTEMPT);
    const bool ok = files_remove_tree(folder, error) && files_make_folders(folder, error) &&
                    script_run(pool, runner, &script, sample, error);
    output_close(&output);
    /* Setup is untimed, so its timeout is no lower bound on anything. */
    if (ok && sample->status == SAMPLE_TIMEOUT)
        process_fail(pool, sample, SAMPLE_FAILED, sample->detail, &(Output){0});
    return ok;
}

static size_t index_of_point(Pool *pool, Setup *setup, const Values *values) {
    Text key = {0};
    for (size_t i = 0; i < values->count; i++)
        text_append(pool, &key,
                    pool_format(pool, "%s=%s\n", values->items[i].name, value_text(pool, &values->items[i])));
    size_t count = setup->points.count;
    const size_t index = names_add(setup->pool, &setup->points, text_string(&key));
    if (index == count)
        *POOL_APPEND(setup->pool, setup->is_kept, count) = false;
    return index;
}

/* Each repetition runs at the path where setup ran, in case setup wrote that path into a file. */
bool setup_prepare(Pool *pool, Setup *setup, Runner *runner, const Values *values, const char **folder,
                   Sample *sample, Error *error) {
    const size_t index = index_of_point(pool, setup, values);
    *folder = pool_format(pool, "%s/%zu", setup->work_folder, index);
    const char *copy = pool_format(pool, "%s.setup", *folder);
    *sample = sample_blank(SAMPLE_OK);
    sample->files.is_seen = true;
    if (setup->is_kept[index])
        return copy_folder(pool, copy, *folder, error);
    if (!run_setup(pool, runner, values, *folder, sample, error))
        return false;

    /* What it leaves elsewhere is shared by all points, so no copy stands for any of them. One that leaves
     * its folder empty must be of that sort, even if it writes no file. */
    file_use_leave_out(&sample->files, setup->work_folder);
    if (!sample->files.is_seen || sample->files.written.count > 0 ||
        files_starting_with(pool, *folder, "").count == 0) {
        memset(setup->is_kept, 0, setup->points.count * sizeof *setup->is_kept);
        return true;
    }
    setup->is_kept[index] = sample->status == SAMPLE_OK;
    return !setup->is_kept[index] || copy_folder(pool, *folder, copy, error);
}
