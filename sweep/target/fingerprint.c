#include "target/fingerprint.h"

#include "base/files.h"
#include "config/command_line.h"
#include "config/template.h"
#include "host/clock.h"
#include "target/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Of a larger file, such as a data set, only the size and the start are compared. */
enum { CHUNK_BYTES = 1 << 16, MOST_CHUNKS = 4096, MOST_FILES = 1000 };

/* NULL unless the path is a readable file. */
static const char *digest_line(Pool *pool, const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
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

/* -1 unless it is a file that lies still on a disk. */
static int64_t written_ns(const char *path) {
    struct stat status;
    const bool is_live = text_after(path, "/proc/") || text_after(path, "/sys/") || text_after(path, "/dev/");
    if (is_live || strchr(path, '\n') || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    return (status.st_mtim.tv_sec & INT32_MAX) * NS_PER_S + status.st_mtim.tv_nsec;
}

static bool add_file(Pool *pool, FileStamps *stamps, const char *path) {
    const int64_t written = written_ns(path);
    size_t count = stamps->paths.count;
    if (written >= 0 && names_add(pool, &stamps->paths, path) == count)
        *POOL_APPEND(pool, stamps->written_ns, count) = written;
    return written >= 0;
}

/* Any word, or what follows its =, may name a file beside the config or, behind a shell or a wrapper, a
 * program. */
static void add_named_files(Pool *pool, const Config *config, const char *command, const Values *values,
                            FileStamps *stamps) {
    const Names words = command_line_build(pool, command, values).words;
    const Names folders = text_split(pool, search_path(pool, config, values), ':');
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        add_file(pool, stamps, files_join(pool, config->folder, word));
        if (strchr(word, '='))
            add_file(pool, stamps, files_join(pool, config->folder, strchr(word, '=') + 1));
        for (size_t j = 0; j < folders.count && !strchr(word, '/'); j++) {
            const char *program = files_join(pool, files_join(pool, config->folder, folders.items[j]), word);
            if (access(program, X_OK) == 0 && add_file(pool, stamps, program))
                break;
        }
    }
}

FileStamps fingerprint_stamp(Pool *pool, const Config *config, const Point *point, bool with_setup) {
    const Values values = process_values(pool, config, point);
    FileStamps stamps = {0};
    if (config->target.command.text)
        add_named_files(pool, config, config->target.command.text, &values, &stamps);
    if (config->target.setup.text && with_setup)
        add_named_files(pool, config, config->target.setup.text, &values, &stamps);
    return stamps;
}

const char *fingerprint_programs(Pool *pool, const Config *config, const Point *point) {
    const FileStamps named = fingerprint_stamp(pool, config, point, true);
    FileStamps programs = {0};
    for (size_t i = 0; i < named.paths.count; i++)
        if (access(named.paths.items[i], X_OK) == 0)
            add_file(pool, &programs, named.paths.items[i]);
    return fingerprint_update(pool, NULL, &programs);
}

const char *fingerprint_file(Pool *pool, const char *path) {
    FileStamps file = {0};
    if (path)
        add_file(pool, &file, path);
    return fingerprint_update(pool, NULL, &file);
}

static Names lines_of(Pool *pool, const char *digest) {
    return digest && *digest ? text_split(pool, digest, '\n') : (Names){0};
}

static const char *path_on(const char *line) {
    return line + strcspn(line, " ") + (strchr(line, ' ') != NULL);
}

const char *fingerprint_update(Pool *pool, const char *digest, const FileStamps *before) {
    Names lines = lines_of(pool, digest);
    for (size_t i = 0; i < before->paths.count; i++) {
        const char *path = before->paths.items[i];
        size_t listed = 0;
        while (listed < lines.count && !text_equal(path_on(lines.items[listed]), path))
            listed++;
        const bool was_written = written_ns(path) != before->written_ns[i];
        const char *line = listed == lines.count && !was_written && lines.count < MOST_FILES
                               ? digest_line(pool, path)
                               : NULL;
        if (line)
            names_append(pool, &lines, line);
        else if (was_written && listed < lines.count)
            lines.items[listed] = lines.items[--lines.count];
    }
    return names_join(pool, &lines, "\n");
}

const char *fingerprint_first_change(Pool *pool, const char *digest) {
    const Names lines = lines_of(pool, digest);
    for (size_t i = 0; i < lines.count; i++)
        if (!text_equal(digest_line(pool, path_on(lines.items[i])), lines.items[i]))
            return path_on(lines.items[i]);
    return NULL;
}
