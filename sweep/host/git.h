/* Asks git, as a program, about the repository that holds a folder. Nothing here writes to that repository.
 */
#ifndef SIMSWEEP_HOST_GIT_H
#define SIMSWEEP_HOST_GIT_H

#include "base/error.h"
#include "base/text.h"
#include "model/revision.h"

typedef struct {
    const char *root;       /* of the working tree */
    const char *prefix;     /* from there to the folder, perhaps empty */
    const char *git_folder; /* .git, or what stands for it */
    bool is_shallow;
} Repository;

#define GIT_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs git in the folder, and gives its output without the last line end, or NULL. `index` is a file to use
 * in place of the repository's own, or NULL. */
char *git_run(Pool *pool, const char *folder, const char *index, const char *const *words, Error *error);

/* Takes out of this process's environment the variables by which a hook's caller names its repository, so
 * that a build in another checkout does not act on it. */
void git_forget_caller(void);

/* What the working tree holds. It is zeroed if git cannot say. */
Revision git_working_revision(Pool *pool, const char *folder);

bool git_open(Pool *pool, const char *folder, Repository *repository, Error *error);

/* The topmost untracked files and folders that the pathspec matches, ignored or not, named from the folder.
 */
Names git_untracked(Pool *pool, const char *folder, const char *pathspec);

/* A path of the working tree, named from the folder that was opened. */
const char *git_path_from_folder(Pool *pool, const Repository *repository, const char *path);

/* If the clone lacks it, the error gives the fetch to run. */
bool git_resolve(Pool *pool, const Repository *repository, const char *name, Revision *revision,
                 Error *error);

/* For "A..B": A, and then B's first parents after it, oldest first. There are at least two. */
bool git_range(Pool *pool, const Repository *repository, const char *range, Revisions *revisions,
               Error *error);

/* Those commits and their ancestors, parents first; empty unless the folder's repository has them all. */
Names git_ancestry(Pool *pool, const char *folder, const Names *commits);

#endif
