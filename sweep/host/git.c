#include "host/git.h"

#include "base/files.h"
#include "host/capture.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define REVISION_FORMAT "--format=%H %ct %s"

static const char *const callers_variables[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX",
                                                "GIT_COMMON_DIR"};

char *git_run(Pool *pool, const char *folder, const char *index, const char *const *words, Error *error) {
    /* Otherwise even `status` rewrites the index, and starts a daemon. */
    const char *const start[] = {"git", "--no-optional-locks", "-c", "core.fsmonitor=", "-C", folder};
    Names arguments = {0};
    Names changes = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        names_append(pool, &arguments, start[i]);
    do
        *POOL_APPEND(pool, arguments.items, arguments.count) = *words;
    while (*words++);
    for (size_t i = 0; i < COUNT_OF(callers_variables); i++)
        names_add(pool, &changes, callers_variables[i]);
    if (index)
        names_add(pool, &changes, pool_format(pool, "GIT_INDEX_FILE=%s", index));
    *POOL_APPEND(pool, changes.items, changes.count) = NULL;

    Capture capture;
    if (!capture_run(pool, &(CaptureRequest){.arguments = arguments.items, .environment = changes.items},
                     &capture, error))
        return NULL;
    if (capture.output_length > 0 && capture.output[capture.output_length - 1] == '\n')
        capture.output[capture.output_length - 1] = '\0';
    return capture.output;
}

void git_forget_caller(void) {
    for (size_t i = 0; i < COUNT_OF(callers_variables); i++)
        unsetenv(callers_variables[i]);
}

/* Empty if git fails. */
static Revisions list(Pool *pool, const char *folder, const char *limit, const char *selection) {
    Revisions revisions = {0};
    char *lines = git_run(pool, folder, NULL,
                          GIT_WORDS("log", "--no-show-signature", "--encoding=UTF-8", "--first-parent",
                                    "--reverse", REVISION_FORMAT, limit, "--end-of-options", selection, "--"),
                          &(Error){0});
    for (char *line; (line = strsep(&lines, "\n")) && strchr(line, ' ');) {
        const char *commit = strsep(&line, " ");
        const time_t seconds = strtoll(line, &line, 10);
        struct tm date = {0};
        char committed[32];
        gmtime_r(&seconds, &date);
        strftime(committed, sizeof committed, "%FT%TZ", &date);
        line += *line == ' ';
        *POOL_APPEND(pool, revisions.items, revisions.count) =
            (Revision){.commit = commit,
                       .subject = text_printable(pool, line, strlen(line)),
                       .committed = pool_copy(pool, committed)};
    }
    return revisions;
}

/* Spares a run outside any repository the cost of starting git. */
static bool may_be_in_repository(Pool *pool, const char *folder) {
    char *path = pool_copy(pool, folder);
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        *end = '\0';
        if (access(pool_format(pool, "%s/.git", path), F_OK) == 0)
            return true;
    }
    return false;
}

Revision git_working_revision(Pool *pool, const char *folder) {
    const Revisions head =
        may_be_in_repository(pool, folder) ? list(pool, folder, "-1", "HEAD") : (Revisions){0};
    if (head.count == 0)
        return (Revision){0};
    const char *changes =
        git_run(pool, folder, NULL, GIT_WORDS("status", "--porcelain", "--untracked-files=no"), &(Error){0});
    head.items->is_dirty = !changes || *changes;
    return *head.items;
}

bool git_open(Pool *pool, const char *folder, Repository *repository, Error *error) {
    char *lines = git_run(pool, folder, NULL,
                          GIT_WORDS("rev-parse", "--show-toplevel", "--absolute-git-dir",
                                    "--is-shallow-repository", "--show-prefix"),
                          error);
    if (!lines) {
        error_prefix(error, "other commits come from the git repository that holds %s, but ", folder);
        error->status = STATUS_BAD_INPUT;
        return false;
    }
    repository->root = strsep(&lines, "\n");
    repository->git_folder = strsep(&lines, "\n");
    repository->is_shallow = text_equal(strsep(&lines, "\n"), "true");
    repository->prefix = lines ? lines : "";
    return true;
}

Names git_untracked(Pool *pool, const char *folder, const char *pathspec) {
    Names paths = {0};
    const char *path =
        git_run(pool, folder, NULL, GIT_WORDS("ls-files", "-z", "--others", "--directory", "--", pathspec),
                &(Error){0});
    for (size_t length; path && (length = strlen(path)) > 0; path += length + 1)
        names_append(pool, &paths, pool_copy_n(pool, path, length - (path[length - 1] == '/')));
    return paths;
}

const char *git_path_from_folder(Pool *pool, const Repository *repository, const char *path) {
    const char *inner = files_within(path, repository->root);
    if (!inner || text_after(inner, repository->prefix))
        return inner ? inner + strlen(repository->prefix) : path;
    for (const char *at = repository->prefix; (at = strchr(at, '/')); at++)
        inner = pool_format(pool, "../%s", inner);
    return inner;
}

static const char *find_commit(Pool *pool, const Repository *repository, const char *name) {
    return git_run(pool, repository->root, NULL,
                   GIT_WORDS("rev-parse", "--verify", "--quiet", "--end-of-options",
                             pool_format(pool, "%s^{commit}", name)),
                   &(Error){0});
}

/* What to ask origin for, to get the branch or commit that `name` counts back from. */
static const char *refspec_for(Pool *pool, const Repository *repository, const char *name) {
    const char *start = pool_copy_n(pool, name, strcspn(name, "~^"));
    const char *branch = text_after(start, "origin/");
    const bool is_hash = strlen(start) >= 7 && !start[strspn(start, "0123456789abcdef")];
    if (find_commit(pool, repository, start) || (is_hash && strlen(start) < 40))
        return "";
    return is_hash  ? pool_format(pool, " %s", start)
           : branch ? pool_format(pool, " %s:refs/remotes/%s", branch, start)
                    : pool_format(pool, " %s:%s", start, start);
}

static bool resolve(Pool *pool, const Repository *repository, const char *name, bool needs_history,
                    Revision *revision, Error *error) {
    const char *commit = find_commit(pool, repository, name);
    const Revisions found = commit ? list(pool, repository->root, "-1", commit) : (Revisions){0};
    if (found.count == 1) {
        *revision = *found.items;
        return true;
    }
    if (find_commit(pool, repository, pool_format(pool, "origin/%s", name)))
        return fail_input(error, "found no commit '%.200s' in %s; did you mean 'origin/%.200s'?", name,
                          repository->root, name);
    if (!repository->is_shallow)
        return fail_input(error, "found no commit '%.200s' in %s; check the name, or fetch it", name,
                          repository->root);
    const char *refspec = refspec_for(pool, repository, name);
    const bool is_tip = !needs_history && *refspec && !strpbrk(name, "~^");
    return fail_input(error,
                      "found no commit '%.200s' in this shallow clone; first run: git fetch %s origin%s",
                      name, is_tip ? "--depth=1" : "--unshallow", refspec);
}

bool git_resolve(Pool *pool, const Repository *repository, const char *name, Revision *revision,
                 Error *error) {
    return resolve(pool, repository, name, false, revision, error);
}

bool git_range(Pool *pool, const Repository *repository, const char *range, Revisions *revisions,
               Error *error) {
    const char *dots = strstr(range, "..");
    if (!dots || dots == range || dots[2] == '.')
        return fail_input(error, "found '%.200s', expected a range of commits such as v1.0..main", range);
    const char *names[] = {pool_copy_n(pool, range, (size_t)(dots - range)), dots[2] ? dots + 2 : "HEAD"};
    Revision ends[2];
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (!resolve(pool, repository, names[i], true, &ends[i], error))
            return false;
    if (!git_run(pool, repository->root, NULL,
                 GIT_WORDS("merge-base", "--is-ancestor", ends[0].commit, ends[1].commit), error))
        return repository->is_shallow ? fail_input(error,
                                                   "this shallow clone lacks the commits from '%.200s' to "
                                                   "'%.200s'; first run: git fetch --unshallow origin",
                                                   names[0], names[1])
                                      : fail_input(error,
                                                   "'%.200s' is not an ancestor of '%.200s'; name the older "
                                                   "commit first, or their merge base",
                                                   names[0], names[1]);
    const Revisions later = list(pool, repository->root, "--max-count=-1",
                                 pool_format(pool, "%s..%s", ends[0].commit, ends[1].commit));
    *revisions = (Revisions){0};
    *POOL_APPEND(pool, revisions->items, revisions->count) = ends[0];
    for (size_t i = 0; i < later.count; i++)
        *POOL_APPEND(pool, revisions->items, revisions->count) = later.items[i];
    return later.count > 0 ||
           fail_input(error, "both ends of '%.200s' are the same commit; give a longer range", range);
}

Names git_ancestry(Pool *pool, const char *folder, const Names *commits) {
    const char *const start[] = {"rev-list", "--topo-order", "--reverse", "--end-of-options"};
    const char **words = pool_alloc(pool, COUNT_OF(start) + commits->count + 1, sizeof *words);
    memcpy(words, start, sizeof start);
    for (size_t i = 0; i < commits->count; i++)
        words[COUNT_OF(start) + i] = commits->items[i];
    const char *lines = git_run(pool, folder, NULL, words, &(Error){0});
    return lines ? text_split(pool, lines, '\n') : (Names){0};
}
