#include "target/fingerprint.h"

#include "base/files.h"
#include "base/index.h"
#include "config/command_line.h"
#include "config/template.h"
#include "target/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Of a larger file, such as a data set, only the size and the start are compared. */
enum { CHUNK_BYTES = 1 << 16, MOST_CHUNKS = 4096, MOST_FILES = 100000 };

/* It starts the line of a file that is known by its size and date alone. */
#define BY_DATE '@'

/* NULL unless the path is a readable file. */
static const char *digest_line(Pool *pool, const char *path, bool is_by_date) {
    struct stat status;
    if (strchr(path, '\n') || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    if (is_by_date)
        return pool_format(pool, "%c%jd.%jd %s", BY_DATE, (intmax_t)status.st_size, (intmax_t)status.st_mtime,
                           path);
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    uint64_t hash = (uint64_t)status.st_size;
    char chunk[CHUNK_BYTES];
    for (size_t count = 0, length; count < MOST_CHUNKS && (length = fread(chunk, 1, sizeof chunk, file)) > 0;
         count++)
        hash = XXH3_64bits_withSeed(chunk, length, hash);
    fclose(file);
    return pool_format(pool, "%016" PRIx64 " %s", hash, path);
}

static const char *search_path(Pool *pool, const Config *config, const Values *values) {
    for (size_t i = 0; i < config->environment.count; i++)
        if (text_equal(config->environment.items[i].name, "PATH"))
            return template_fill(pool, config->environment.items[i].setting.text, values);
    const char *path = getenv("PATH");
    return path ? path : "";
}

const char *fingerprint_programs(Pool *pool, const Config *config, const Point *point) {
    const Values values = process_values(pool, config, point);
    const Names words = command_line_build(pool, config->target.command.text, &values).words;
    const Names folders = text_split(pool, pool_format(pool, ":%s", search_path(pool, config, &values)), ':');
    Names lines = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *line = NULL;
        for (size_t j = 0; !line && j < folders.count; j++) {
            const char *folder = j == 0 ? config->folder : files_join(pool, config->folder, folders.items[j]);
            const char *path = files_join(pool, folder, words.items[i]);
            line = access(path, X_OK) == 0 ? digest_line(pool, path, false) : NULL;
        }
        names_append(pool, &lines, line);
    }
    return names_join(pool, &lines, "\n");
}

const char *fingerprint_file(Pool *pool, const char *path) {
    const char *line = path ? digest_line(pool, path, false) : NULL;
    return line ? line : "";
}

static Names lines_of(Pool *pool, const char *digest) {
    return digest && *digest ? text_split(pool, digest, '\n') : (Names){0};
}

static const char *path_on(const char *line) {
    return line + strcspn(line, " ") + (strchr(line, ' ') != NULL);
}

/* The system's own state changes with any package or login, and the job does not. */
static bool is_system_state(const char *path) {
    return text_after(path, "/etc/") || text_after(path, "/run/");
}

const char *fingerprint_update(Pool *pool, const char *digest, const Names *read, const Names *written) {
    const Names before = lines_of(pool, digest);
    Names lines = {0};
    Index listed = {0};
    for (size_t i = 0; i < before.count; i++) {
        const char *path = path_on(before.items[i]);
        index_add(&listed, path, strlen(path), i);
        names_append(pool, &lines, paths_cover(written, path) ? NULL : before.items[i]);
    }
    for (size_t i = 0; i < read->count && lines.count < MOST_FILES; i++) {
        const char *path = read->items[i];
        /* Reading all of a runtime's libraries would take longer than many jobs do. */
        if (index_find(&listed, path, strlen(path)) == NOT_FOUND && !paths_cover(written, path) &&
            !is_system_state(path))
            names_append(pool, &lines, digest_line(pool, path, text_after(path, "/usr/") != NULL));
    }
    index_free(&listed);
    return names_join(pool, &lines, "\n");
}

const char *fingerprint_first_change(Pool *pool, const char *digest) {
    const Names lines = lines_of(pool, digest);
    FOR_EACH (const char *, line, lines.items, lines.count)
        if (!text_equal(digest_line(pool, path_on(*line), **line == BY_DATE), *line))
            return path_on(*line);
    return NULL;
}
