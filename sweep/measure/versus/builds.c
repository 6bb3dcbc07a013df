#include "measure/versus/builds.h"

#include "base/files.h"
#include "host/interrupt.h"
#include "measure/experiment.h"
#include "measure/progress.h"
#include "target/build.h"

#include <string.h>

/* Whether the command names the working tree outright, and nothing of the checkout that it runs in. */
static bool names_working_tree(Pool *pool, const Builds *builds) {
    const char *command = builds->config.target.command.text;
    const char *root = pool_format(pool, "%s/", builds->repository.root);
    return command && strstr(command, root) && !strstr(command, "{here}") && !strstr(command, " ./") &&
           !text_after(command, "./");
}

/* Otherwise every commit would run the same program, and pass. */
static bool check_target_moves(Pool *pool, const Builds *builds, Error *error) {
    const Config *config = &builds->config;
    const Setting plugin = config->target.plugin;
    if (plugin.text && (*plugin.text == '/' || !strpbrk(plugin.text, "/.")))
        return fail_setting(
            error, config, plugin,
            "plugin: '%.200s' is the same file for every commit; give its path from the config's folder",
            plugin.text);
    return !names_working_tree(pool, builds) ||
           fail_setting(error, config, config->target.command,
                        "command: names %s, which is the same for every commit; give the path from the "
                        "config's folder, or from {here}",
                        builds->repository.root);
}

bool builds_open(Pool *pool, const Config *config, Builds *builds, Error *error) {
    *builds = (Builds){.config = *config};
    git_forget_caller();
    interrupt_catch(true);
    return git_open(pool, config->folder, &builds->repository, error) &&
           check_target_moves(pool, builds, error) && temporary_folder_open(pool, &builds->temporary, error);
}

bool builds_make(Pool *pool, Builds *builds, Revision revision, Build *build, Error *error) {
    const char *root =
        files_join(pool, builds->temporary.folder, pool_format(pool, "%.12s", revision.commit));
    *build = (Build){.revision = revision, .config = builds->config, .root = root};
    if (progress_is_due(INFINITY))
        progress_show(NAN, "building %.7s", revision.commit);
    const char *folder = files_join(pool, root, builds->repository.prefix);
    Error reason = {0};
    const bool is_there = checkout_make(pool, &builds->repository, revision.commit, root, error) &&
                          files_make_folders(folder, error);
    build->config.folder = files_resolve(pool, folder);
    /* A plug-in that a commit does not make, or that will not load, is as bad as a failed build. */
    const bool is_built = is_there && target_build(pool, &build->config, NULL, &reason) &&
                          experiment_prepare(pool, &(Experiment){.config = build->config}, &reason);
    progress_clear();
    if (interrupt_signal())
        return fail_broken(error, "interrupted");
    if (is_there && !is_built) {
        build->failure = text_printable(pool, reason.message, strlen(reason.message));
        builds_remove(build);
    }
    return is_there;
}

void builds_remove(Build *build) {
    /* Whatever resists goes with the temporary folder. */
    if (build->root)
        files_remove_tree(build->root, &(Error){0});
    build->root = NULL;
}

void builds_close(Builds *builds) {
    temporary_folder_close(&builds->temporary);
}
