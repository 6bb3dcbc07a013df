#include "measure/versus/sides.h"

#include "analyse/compare/compare.h"
#include "base/files.h"
#include "host/installed.h"
#include "target/build.h"
#include "target/fingerprint.h"

#include <libgen.h>
#include <string.h>
#include <unistd.h>

#define fail_side(error, build, ...) fail_at(error, (build)->config.file, 0, __VA_ARGS__)

static const char *side_name(Pool *pool, const Build *build) {
    return build->revision.commit ? pool_format(pool, "%.7s", build->revision.commit) : "the working tree";
}

static bool is_own(const Build *build, const char *path) {
    const Builds *builds = build->builds;
    return build->root
               ? files_within(path, build->root) != NULL
               : files_within(path, builds->repository.root) && !files_within(path, builds->temporary.folder);
}

/* The folder from which Python imports that file's package. */
static const char *import_folder(Pool *pool, const char *path) {
    char *folder = dirname(pool_copy(pool, path));
    while (text_equal(basename(folder), "__pycache__") ||
           access(files_join(pool, folder, "__init__.py"), F_OK) == 0)
        folder = dirname(folder);
    return folder;
}

static const char *advice_for(Pool *pool, const Builds *builds, const char *path) {
    const Repository *repository = &builds->repository;
    const Names untracked = git_untracked(pool, builds->config.folder, ":/");
    const char *name = git_path_from_folder(pool, repository, path);
    for (size_t i = 0; i < untracked.count; i++)
        if (files_within(name, untracked.items[i]) && !strstr(untracked.items[i], "__pycache__"))
            return pool_format(
                pool, "if no build makes it, add 'share = %s' to [target]; otherwise name it as {here}/%s",
                untracked.items[i], name);
    const char *ending = strrchr(path, '.');
    if (!text_equal(ending, ".py") && !text_equal(ending, ".pyc"))
        return pool_format(pool, "name it as {here}/%s", name);
    return pool_format(
        pool, "name it from {here}, or for an editable install add 'PYTHONPATH = {here}/%s' to [env]",
        git_path_from_folder(pool, repository, import_folder(pool, path)));
}

static bool check_read(Pool *pool, const Build *build, const char *path, Error *error) {
    const Builds *builds = build->builds;
    if (is_own(build, path))
        return !checkout_is_lfs_pointer(path) ||
               fail_side(error, build,
                         "%s read %s, which is only a Git LFS pointer; unset GIT_LFS_SKIP_SMUDGE, and run: "
                         "git lfs install && git lfs pull",
                         side_name(pool, build), path);
    /* Git's objects and the plug-ins' host are no side's code. */
    if (strstr(path, "/.git/") || !files_within(path, builds->repository.root) ||
        files_within(path, builds->temporary.folder) || loans_have(&builds->loans, path) ||
        text_equal(path, installed_private_file(pool, "sweep-plugin-host", &(Error){0})))
        return true;
    return fail_side(error, build, "%s read %s, which is the working tree's and not its own; %s",
                     side_name(pool, build), path, advice_for(pool, builds, path));
}

static bool refuse_common(Pool *pool, const Build *build, const char *what, const char *path, Error *error) {
    return fail_side(error, build,
                     "%s %s %s, which another side uses too; build and install under {here}, as in 'make "
                     "install PREFIX={here}/prefix', and run the program from there",
                     side_name(pool, build), what, path);
}

/* As CMake's cache does, in a build folder that all use. A compiler's cache is read too, but does no harm. */
static bool led_astray(const Build *build, const char *path, const char *failure) {
    const Builds *builds = build->builds;
    FOR_EACH (const Build, other, builds->made, builds->made_count)
        if (failure && !text_equal(other->root, build->root) && paths_cover(&other->made.written, path) &&
            strstr(failure, other->config.folder))
            return true;
    return false;
}

bool sides_check_build(Pool *pool, const Build *build, const char *failure, Error *error) {
    for (size_t i = 0; i < build->made.read.count; i++) {
        const char *path = build->made.read.items[i];
        if (!check_read(pool, build, path, error))
            return false;
        if (led_astray(build, path, failure))
            return refuse_common(pool, build, "failed to build from", path, error);
    }
    return !build->made.refused ||
           refuse_common(pool, build, "was stopped before its build wrote", build->made.refused, error);
}

/* What its own build found there too, and left alone, is common to all: a library that was fetched once. */
static bool is_anothers(const Build *build, const char *path) {
    const Builds *builds = build->builds;
    const bool is_made = paths_cover(&build->made.written, path);
    if (is_own(build, path) || (!is_made && paths_have(&build->made.read, path)))
        return false;
    FOR_EACH (const Build, other, builds->made, builds->made_count)
        if (!text_equal(other->root, build->root) &&
            (paths_cover(&other->made.written, path) || (other->root && is_own(other, path))))
            return true;
    return false;
}

/* True if any point failed. */
static bool explain_failures(Pool *pool, const Build *build, Results *results) {
    bool has_failed = false;
    FOR_EACH (Sweep, sweep, results->sweeps, results->sweep_count)
        FOR_EACH (Point, point, sweep->points, sweep->point_count) {
            has_failed |= point->failed_count > 0;
            if (point->failed_count > 0 && point->detail)
                point->detail = loans_explain(pool, &build->builds->config, &build->config, point->detail);
        }
    return has_failed;
}

bool sides_check_runs(Pool *pool, Build *build, Experiment *experiment, Error *error) {
    build->ran = experiment->session.files;
    if (!build->builds)
        return true;
    bool has_own = !build->root || !sides_is_seen(build);
    for (size_t i = 0; i < build->ran.read.count; i++) {
        const char *path = build->ran.read.items[i];
        if (!check_read(pool, build, path, error))
            return false;
        if (is_anothers(build, path))
            return refuse_common(pool, build, "read", path, error);
        has_own = has_own || is_own(build, path) || paths_cover(&build->made.written, path);
    }
    return explain_failures(pool, build, &experiment->run.results) || has_own ||
           fail_side(error, build,
                     "%s read no file of its own, so the job is the same for every commit; run what the "
                     "commit builds, as in 'command = ./sim {n}' or 'plugin = build/sim.so'",
                     side_name(pool, build));
}

/* Two configs may well run one program, but not one that their builds would make differently. */
static bool check_configs(Pool *pool, const Build *a, const Build *b, Error *error) {
    static const char advice[] =
        "give each build a product of its own, as with '-o sim-a' and '-o sim-b', or keep only one build";
    for (size_t i = 0; i < a->ran.read.count; i++) {
        const char *path = a->ran.read.items[i];
        if (paths_cover(&b->made.written, path) &&
            !strstr(a->products, fingerprint_update(pool, NULL, &(Names){&path, 1}, &(Names){0})))
            return fail_side(error, b, "the build changed %s, which %s runs; %s", path, a->config.file,
                             advice);
    }
    /* As when make finds that the other's product is up to date. */
    const char *a_build = a->config.target.build.text;
    const char *b_build = b->config.target.build.text;
    bool shows = !a_build || !b_build || text_equal(a_build, b_build) || !sides_is_seen(b);
    for (size_t i = 0; i < b->ran.read.count; i++) {
        const char *path = b->ran.read.items[i];
        shows = shows || paths_cover(&b->made.written, path) || !paths_have(&a->ran.read, path);
    }
    return shows ||
           fail_side(error, b, "the build differs from that of %s, but changed nothing that is run; %s",
                     a->config.file, advice);
}

static const char *obstacle_of(Build *const *builds) {
    for (size_t side = 0; side < SIDES; side++)
        if (builds[side]->made.obstacle || builds[side]->ran.obstacle)
            return builds[side]->ran.obstacle ? builds[side]->ran.obstacle : builds[side]->made.obstacle;
    return "the config has watch = no";
}

bool sides_check_pair(Pool *pool, Build *const *builds, Experiment *experiments, Error *error) {
    const Build *a = builds[SIDE_A];
    const Build *b = builds[SIDE_B];
    for (size_t side = 0; side < SIDES; side++)
        if (!sides_check_runs(pool, builds[side], &experiments[side], error))
            return false;
    if (!b->builds && (!b->config.target.build.text || target_builds_alike(pool, &a->config, &b->config)))
        return true;
    /* A bisection starts from two ends that differ, which shows as much. */
    if (!b->root && !(sides_is_seen(a) && sides_is_seen(b)))
        experiments[SIDE_B].run.provenance.turns.doubt =
            pool_format(pool, "%s, so it is not known that each side ran its own code", obstacle_of(builds));
    return b->builds || check_configs(pool, a, b, error);
}

bool sides_is_seen(const Build *build) {
    return build->made.is_seen && build->ran.is_seen;
}

bool sides_build(Pool *pool, Build *build, Error *error) {
    const bool is_built = target_build(pool, &build->config, &build->made, error);
    if (!build->builds)
        build->products = fingerprint_update(pool, NULL, &build->made.written, &(Names){0});
    return is_built;
}
