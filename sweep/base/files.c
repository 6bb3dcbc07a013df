#include "base/files.h"

#include "base/units.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool files_read(Pool *pool, const char *path, size_t limit, char **text, size_t *length, Error *error) {
    enum { CHUNK = 16384 };
    FILE *stream = fopen(path, "re");
    if (!stream)
        return fail_at(error, path, 0, "cannot read it: %s", strerror(errno));
    *text = NULL;
    *length = 0;
    for (size_t got = CHUNK; got == CHUNK && *length <= limit; *length += got) {
        *text = pool_grow(pool, *text, *length + CHUNK, 1);
        got = fread(*text + *length, 1, CHUNK, stream);
    }
    (*text)[*length] = '\0';
    const int failure = ferror(stream) ? errno : 0;
    fclose(stream);
    if (failure)
        return fail_at(error, path, 0, "cannot read it: %s", strerror(failure));
    if (*length > limit)
        return fail_at(error, path, 0, "larger than the limit of %s", units_bytes((double)limit).text);
    return true;
}

static bool abandon(OutputFile *file, Error *error) {
    error_set(error, STATUS_BROKEN, "cannot write %s: %s", file->path, strerror(errno));
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    return false;
}

bool files_create(OutputFile *file, const char *path, Error *error) {
    *file = (OutputFile){.path = path};
    struct stat existing;
    const bool in_place = lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode);
    if (!in_place && asprintf(&file->temporary, "%s.%d.part", path, getpid()) < 0)
        return fail_broken(error, "cannot write %s: out of memory", path);
    file->stream = fopen(in_place ? path : file->temporary, "we");
    return file->stream || abandon(file, error);
}

bool files_append(OutputFile *file, const char *path, Error *error) {
    *file = (OutputFile){.stream = fopen(path, "ae"), .path = path};
    return file->stream || abandon(file, error);
}

bool files_commit(OutputFile *file, Error *error) {
    const bool written = !ferror(file->stream);
    if (fclose(file->stream) != 0 || !written ||
        (file->temporary && rename(file->temporary, file->path) != 0))
        return abandon(file, error);
    free(file->temporary);
    return true;
}

bool files_write(const char *path, const void *bytes, size_t length, Error *error) {
    OutputFile file;
    if (!files_create(&file, path, error))
        return false;
    fwrite(bytes, 1, length, file.stream);
    return files_commit(&file, error);
}

bool files_make_folders(const char *path, Error *error) {
    char partial[PATH_MAX];
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        snprintf(partial, sizeof partial, "%.*s", (int)(end - path), path);
        if (!files_is_folder(partial) && mkdir(partial, 0777) != 0 && !files_is_folder(partial))
            return fail_broken(error, "cannot make the folder %s: %s", partial, strerror(errno));
    }
    return true;
}

bool files_remove_tree(const char *path, Error *error) {
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, NULL);
    if (!walk)
        return fail_broken(error, "cannot remove %s: %s", path, strerror(errno));
    bool removed = true;
    for (const FTSENT *entry; removed && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D)
            chmod(entry->fts_path, 0700); /* a read-only folder cannot be emptied */
        else if (remove(entry->fts_path) != 0 && errno != ENOENT)
            removed = fail_broken(error, "cannot remove %s: %s", entry->fts_path, strerror(errno));
    }
    fts_close(walk);
    return removed;
}

bool files_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

Names files_starting_with(Pool *pool, const char *folder, const char *prefix) {
    Names paths = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (text_after(name, prefix) && !text_equal(name, ".") && !text_equal(name, ".."))
            names_append(pool, &paths, files_join(pool, folder, name));
        free(entries[i]);
    }
    free(entries);
    return paths;
}

const char *files_join(Pool *pool, const char *folder, const char *name) {
    if (name[0] == '/')
        return name;
    const bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
    return pool_format(pool, "%s%s%s", folder, has_slash ? "" : "/", name);
}

const char *files_within(const char *path, const char *folder) {
    const char *rest = text_after(path, folder);
    return rest && (!*rest || *rest == '/') ? rest + (*rest == '/') : NULL;
}

const char *files_resolve(Pool *pool, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? pool_copy(pool, resolved) : NULL;
}
