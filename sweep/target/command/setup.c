#include "target/command/setup.h"

#include "base/files.h"
#include "config/template.h"
#include "host/capture.h"
#include "target/surroundings.h"

#include <string.h>

static void add_root(Pool *pool, Names *roots, const char *word) {
    const char *path = *word == '/' || !strchr(word, '=') ? word : strchr(word, '=') + 1;
    if (*path == '/' && !text_after(path, "/proc/") && !text_after(path, "/sys/"))
        names_add(pool, roots, path);
}

static size_t count_mentions(const Names *words, const char *path) {
    size_t count = 0;
    for (size_t i = 0; i < words->count; i++)
        count += strstr(words->items[i], path) != NULL;
    return count;
}

/* Where setup could leave something for the command, other than in its own folder. */
static Surroundings surroundings_of(Pool *pool, const Config *config, const Values *values,
                                    const char *work_folder) {
    const CommandLine setup = command_line_build(pool, config->target.setup.text, values);
    const Names command = command_line_build(pool, config->target.command.text, values).words;
    Surroundings around = {.work_folder = work_folder};
    names_add(pool, &around.roots, config->folder);
    for (size_t i = 0; i < setup.words.count; i++)
        add_root(pool, &around.roots, setup.words.items[i]);
    for (size_t i = 0; i < command.count; i++)
        add_root(pool, &around.roots, command.items[i]);
    for (size_t i = 0; i < config->environment.count; i++)
        add_root(pool, &around.roots, template_fill(pool, config->environment.items[i].setting.text, values));
    for (size_t i = 0; i < setup.appended.count; i++) {
        const char *path = setup.appended.items[i];
        if (count_mentions(&setup.words, path) + count_mentions(&command, path) == 1)
            names_add(pool, &around.logs, path);
    }
    *POOL_APPEND(pool, around.roots.items, around.roots.count) = NULL;
    return around;
}

static bool is_empty(const char *folder) {
    const Surroundings within = {.roots.items = (const char *[]){folder, NULL}};
    uint64_t sum;
    return surroundings_stamp(&within, &sum) && sum == 0;
}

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
    script_limit(pool, runner, &script, 0, config->target.setup_timeout.number, PLAIN_ATTEMPT);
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

/* Each repetition runs at the path where setup ran, in case setup wrote that path into a file. What setup
 * writes elsewhere is shared by all points, so such a setup runs again before every sample. One that leaves
 * its folder empty must be of that sort. */
bool setup_prepare(Pool *pool, Setup *setup, Runner *runner, const Values *values, const char **folder,
                   Sample *sample, Error *error) {
    const size_t index = index_of_point(pool, setup, values);
    *folder = pool_format(pool, "%s/%zu", setup->work_folder, index);
    const char *copy = pool_format(pool, "%s.setup", *folder);
    *sample = sample_blank(SAMPLE_OK);
    if (setup->writes_outside)
        return run_setup(pool, runner, values, *folder, sample, error);
    if (setup->is_kept[index])
        return copy_folder(pool, copy, *folder, error);

    const Surroundings around = surroundings_of(pool, runner->config, values, setup->work_folder);
    uint64_t before, after;
    const bool is_watched = surroundings_stamp(&around, &before);
    if (!run_setup(pool, runner, values, *folder, sample, error))
        return false;
    setup->writes_outside = !is_watched || !surroundings_stamp(&around, &after) || after != before ||
                            (sample->status == SAMPLE_OK && is_empty(*folder));
    setup->is_kept[index] = sample->status == SAMPLE_OK && !setup->writes_outside;
    return !setup->is_kept[index] || copy_folder(pool, *folder, copy, error);
}
