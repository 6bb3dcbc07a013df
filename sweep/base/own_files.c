#include "base/own_files.h"

#include <string.h>
#include <sys/stat.h>

/* A tEXt chunk with its checksum, and then the chunk that ends every PNG. */
#define PNG_END "\0\0\0\0IEND\xAE\x42\x60\x82"
#define PNG_MARK "\0\0\0\x19tEXtSoftware\0made by simsweep\x42\x5F\x3F\xEE" PNG_END
#define PDF_MARK "% made by simsweep\n"

enum { LONGEST_MARK = 64 };

typedef struct {
    const char *bytes;
    size_t length;
    size_t replaced; /* how much of the file's own end it takes the place of */
} Mark;

static const char *extension_of(const char *path) {
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot : path + strlen(path);
}

static Mark mark_for(const char *path) {
    if (strcmp(extension_of(path), ".png") == 0)
        return (Mark){PNG_MARK, sizeof PNG_MARK - 1, sizeof PNG_END - 1};
    const char *comment = strcmp(extension_of(path), ".pdf") == 0 ? PDF_MARK : OWN_FILE_MARK;
    return (Mark){comment, strlen(comment), 0};
}

static bool is_the_users(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    FILE *stream = S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!stream)
        return true;
    const Mark mark = mark_for(path);
    char end[LONGEST_MARK];
    const bool is_marked = fseek(stream, -(long)mark.length, SEEK_END) == 0 &&
                           fread(end, mark.length, 1, stream) == 1 &&
                           memcmp(end, mark.bytes, mark.length) == 0;
    fclose(stream);
    return !is_marked;
}

bool own_file_create(Pool *pool, OutputFile *file, const char *path, Error *error) {
    const char *extension = extension_of(path);
    const char *chosen = path;
    for (size_t attempt = 2; is_the_users(chosen); attempt++)
        chosen = pool_format(pool, "%.*s-%zu%s", (int)(extension - path), path, attempt, extension);
    return files_create(file, chosen, error);
}

bool own_file_commit(OutputFile *file, Error *error) {
    const Mark mark = mark_for(file->path);
    fseek(file->stream, -(long)mark.replaced, SEEK_CUR);
    fwrite(mark.bytes, 1, mark.length, file->stream);
    return files_commit(file, error);
}
