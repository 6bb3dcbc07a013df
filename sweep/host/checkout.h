/* Other commits' files, in a temporary folder. The user's repository is only read, and has no record of them.
 */
#ifndef SIMSWEEP_HOST_CHECKOUT_H
#define SIMSWEEP_HOST_CHECKOUT_H

#include "host/git.h"

#include <sys/types.h>

/* A folder that a process of its own removes once the driver lets go, even by being killed. */
typedef struct {
    const char *folder;
    pid_t cleaner; /* 0 unless the folder is open */
    int tether;
} TemporaryFolder;

/* Under $TMPDIR. */
bool temporary_folder_open(Pool *pool, TemporaryFolder *temporary, Error *error);

/* Returns once it is gone. A zeroed or closed one is ignored. */
void temporary_folder_close(TemporaryFolder *temporary);

/* Makes `folder` a checkout of the commit, with its submodules. Each must be initialised, or set to update =
 * none. */
bool checkout_make(Pool *pool, const Repository *repository, const char *commit, const char *folder,
                   Error *error);

/* Whether the file only stands for content that Git LFS has not fetched. */
bool checkout_is_lfs_pointer(const char *path);

#endif
