#include "host/checkout.h"

#include "base/files.h"
#include "host/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SHA1_DIGITS = 40, LARGEST_LFS_POINTER = 1024 };

/* The second try is for read-only folders, and for a build that was still being stopped. */
static const char cleaner_script[] =
    "read -r line; rm -rf -- \"$1\" || { sleep 1; chmod -R u+rwX -- \"$1\"; rm -rf -- \"$1\"; }";

bool temporary_folder_open(Pool *pool, TemporaryFolder *temporary, Error *error) {
    const char *parent = getenv("TMPDIR");
    char *folder = pool_format(pool, "%s/simsweep-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(folder))
        return fail_broken(error, "cannot make %s: %s; set TMPDIR to a folder with room for a build", folder,
                           strerror(errno));
    *temporary = (TemporaryFolder){.folder = files_resolve(pool, folder)};
    const CaptureRequest cleaner = {
        .arguments = (const char *[]){"/bin/sh", "-c", cleaner_script, "sh", temporary->folder, NULL}};
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    int ends[2] = {-1, -1};
    const int failure =
        !temporary->folder || nowhere < 0 || pipe2(ends, O_CLOEXEC) != 0
            ? errno
            : capture_spawn(pool, &cleaner, (int[]){ends[0], nowhere, nowhere}, 3, &temporary->cleaner);
    close(nowhere);
    close(ends[0]);
    temporary->tether = ends[1];
    if (!failure)
        return true;
    close(ends[1]);
    rmdir(folder);
    return fail_broken(error, "cannot run /bin/sh: %s", strerror(failure));
}

void temporary_folder_close(TemporaryFolder *temporary) {
    if (!temporary->cleaner)
        return;
    close(temporary->tether);
    while (waitpid(temporary->cleaner, NULL, 0) < 0 && errno == EINTR)
        continue;
    temporary->cleaner = 0;
}

/* A repository or a submodule, and where its files are to go. */
typedef struct {
    const char *git_folder;
    const char *users_tree;
    const char *commit;
    const char *folder;
} Tree;

static const char *ask(Pool *pool, const Tree *tree, const char *const *words, Error *error) {
    Names all = {0};
    names_add(pool, &all, pool_format(pool, "--git-dir=%s", tree->git_folder));
    names_add(pool, &all, "--work-tree=.");
    do
        *POOL_APPEND(pool, all.items, all.count) = *words;
    while (*words++);
    return git_run(pool, tree->folder, files_join(pool, tree->folder, ".git/index"), all.items, error);
}

static bool put(Pool *pool, const Tree *tree, const char *name, const char *text, Error *error) {
    const char *line = *text ? pool_format(pool, "%s\n", text) : "";
    return files_write(pool_format(pool, "%s/.git/%s", tree->folder, name), line, strlen(line), error);
}

/* A repository that borrows the user's objects, for builds that ask git for their version. `git clone` would
 * copy a shallow one, and lose its commits that no branch names. */
static bool make_repository(Pool *pool, const Tree *tree, Error *error) {
    if (!files_make_folders(files_join(pool, tree->folder, ".git/objects/info"), error) ||
        !files_make_folders(files_join(pool, tree->folder, ".git/refs"), error))
        return false;
    const char *common = ask(pool, tree, GIT_WORDS("rev-parse", "--git-common-dir"), error);
    const char *tags =
        common ? ask(pool, tree, GIT_WORDS("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"),
                     error)
               : NULL;
    if (!tags)
        return false;
    char *shallow;
    size_t length;
    return put(pool, tree, "HEAD", tree->commit, error) && put(pool, tree, "packed-refs", tags, error) &&
           put(pool, tree, "objects/info/alternates", files_join(pool, common, "objects"), error) &&
           (strlen(tree->commit) == SHA1_DIGITS ||
            put(pool, tree, "config",
                "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256", error)) &&
           (!files_read(pool, files_join(pool, common, "shallow"), INT32_MAX, &shallow, &length,
                        &(Error){0}) ||
            put(pool, tree, "shallow", text_trim(pool, shallow, length), error));
}

/* The user's repository writes the files, so that its filters apply, as for Git LFS. */
static bool write_files(Pool *pool, const Tree *tree, Error *error) {
    return ask(pool, tree,
               GIT_WORDS("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c",
                         "core.hooksPath=/dev/null", "read-tree", "--reset", "-u", "--no-recurse-submodules",
                         tree->commit),
               error) != NULL;
}

typedef struct {
    Tree *items;
    size_t count;
} Trees;

/* `key` is submodule.NAME.path. */
static bool add_submodule(Pool *pool, const Tree *tree, const char *key, const char *path, Trees *trees,
                          Error *error) {
    const char *section = pool_copy_n(pool, key, strlen(key) - strlen(".path"));
    const char *listing = ask(pool, tree, GIT_WORDS("ls-tree", tree->commit, "--", path), &(Error){0});
    const char *commit = listing ? text_after(listing, "160000 commit ") : NULL;
    const char *users_tree = files_join(pool, tree->users_tree, path);
    const char *places[] = {
        pool_format(pool, "%s/modules/%s", tree->git_folder, section + strlen("submodule.")),
        files_join(pool, users_tree, ".git")};
    const char *git_folder = access(places[0], F_OK) == 0 ? places[0] : places[1];
    if (!commit || *path == '/')
        return true;
    if (access(git_folder, F_OK) != 0) {
        const char *update = pool_format(pool, "%s.update", section);
        return text_equal(ask(pool, tree, GIT_WORDS("config", update), &(Error){0}), "none") ||
               fail_input(error,
                          "%.7s has the submodule '%s', which was never initialised; in %s, first run: git "
                          "submodule update --init --recursive; or, if the job does not need it: git config "
                          "'%s' none",
                          tree->commit, path, tree->users_tree, update);
    }
    *POOL_APPEND(pool, trees->items, trees->count) =
        (Tree){git_folder, users_tree, pool_copy_n(pool, commit, strcspn(commit, "\t")),
               files_join(pool, tree->folder, path)};
    return true;
}

static bool add_submodules(Pool *pool, const Tree *tree, Trees *trees, Error *error) {
    if (access(files_join(pool, tree->folder, ".gitmodules"), F_OK) != 0)
        return true;
    const char *keys = ask(pool, tree,
                           GIT_WORDS("config", "--file", ".gitmodules", "--name-only", "--get-regexp",
                                     "^submodule\\..*\\.path$"),
                           &(Error){0});
    const Names names = keys ? text_split(pool, keys, '\n') : (Names){0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path =
            ask(pool, tree, GIT_WORDS("config", "--file", ".gitmodules", names.items[i]), &(Error){0});
        if (path && !add_submodule(pool, tree, names.items[i], path, trees, error))
            return false;
    }
    return true;
}

bool checkout_make(Pool *pool, const Repository *repository, const char *commit, const char *folder,
                   Error *error) {
    Trees trees = {0};
    *POOL_APPEND(pool, trees.items, trees.count) =
        (Tree){repository->git_folder, repository->root, commit, folder};
    for (size_t i = 0; i < trees.count; i++) {
        const Tree tree = trees.items[i];
        if (!make_repository(pool, &tree, error))
            return false;
        if (i > 0 && !ask(pool, &tree, GIT_WORDS("cat-file", "-e", tree.commit), error))
            return fail_input(
                error, "the submodule %s lacks its commit %s; in that folder, first run: git fetch origin %s",
                tree.users_tree, tree.commit, tree.commit);
        if (!write_files(pool, &tree, error) || !add_submodules(pool, &tree, &trees, error))
            return false;
    }
    return true;
}

bool checkout_is_lfs_pointer(const char *path) {
    Pool scratch = {0};
    char *text;
    size_t length;
    const bool is_pointer = files_read(&scratch, path, LARGEST_LFS_POINTER, &text, &length, &(Error){0}) &&
                            text_after(text, "version https://git-lfs.github.com/spec/");
    pool_free(&scratch);
    return is_pointer;
}
