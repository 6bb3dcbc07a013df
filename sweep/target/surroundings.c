#include "target/surroundings.h"

#include <fts.h>
#include <sys/stat.h>
#include <xxhash.h>

enum { MOST_FILES = 20000 };

bool surroundings_stamp(const Surroundings *around, uint64_t *sum) {
    FTS *walk = fts_open((char *const *)around->roots.items, FTS_LOGICAL, NULL);
    size_t count = 0;
    *sum = 0;
    for (FTSENT *entry; walk && (entry = fts_read(walk)) && ++count < MOST_FILES;) {
        if (text_equal(entry->fts_path, around->work_folder))
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_info != FTS_F || names_have(&around->logs, entry->fts_path))
            continue;
        const struct stat *file = entry->fts_statp;
        const int64_t state[] = {(int64_t)file->st_ino, file->st_size, file->st_ctim.tv_sec,
                                 file->st_ctim.tv_nsec};
        *sum += XXH3_64bits_withSeed(state, sizeof state, XXH3_64bits(entry->fts_path, entry->fts_pathlen));
    }
    if (walk)
        fts_close(walk);
    return walk && count < MOST_FILES;
}
