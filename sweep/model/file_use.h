/* The regular files that a job was seen to use, by their absolute paths without links. */
#ifndef SIMSWEEP_MODEL_FILE_USE_H
#define SIMSWEEP_MODEL_FILE_USE_H

#include "base/text.h"

/* A zeroed one is of a job that was not watched. No list has a path twice, and the first two are sorted. */
typedef struct {
    bool is_seen;         /* the lists are whole */
    Names read;           /* run or read as the job found them, and not as it had written them */
    Names written;        /* made, changed, renamed or removed */
    Names programs;       /* of one run, but for shells; the one with the most CPU time is first */
    const char *obstacle; /* why the job could not be watched, or NULL */
    const char *refused;  /* the guarded file that it was about to write when it was ended, or NULL */
} FileUse;

/* Whether a sorted list has the path. */
bool paths_have(const Names *paths, const char *path);

/* The same for the path or a folder above it, which may have been renamed into place. */
bool paths_cover(const Names *paths, const char *path);

/* Adds to a sorted list a copy of each path that it lacks. */
void paths_merge(Pool *pool, Names *paths, const Names *more);

/* Adds another run's files. They stay whole only if both are. Its programs are taken if there are none. */
void file_use_merge(Pool *pool, FileUse *files, const FileUse *more);

/* Each takes out that file, or all that lies in that folder. */
void paths_leave_out(Names *paths, const char *folder);
void file_use_leave_out(FileUse *files, const char *folder);

#endif
