#include "target/fingerprint.h"

#include "base/files.h"
#include "config/command_line.h"
#include "config/template.h"
#include "target/plugin.h"
#include "target/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Of a larger file, such as a data set, only the size and the start are compared. */
enum { CHUNK_BYTES = 1 << 16, MOST_CHUNKS = 4096 };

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

/* Any word may name a file beside the config or, behind a shell or a wrapper, a program. */
static void add_named_files(Pool *pool, const Config *config, const char *command, const Values *values,
                            Names *paths) {
    const Names words = command_line_build(pool, command, values).words;
    const Names folders = text_split(pool, search_path(pool, config, values), ':');
    for (size_t i = 0; i < words.count; i++) {
        names_add(pool, paths, files_join(pool, config->folder, words.items[i]));
        for (size_t j = 0; j < folders.count && !strchr(words.items[i], '/'); j++) {
            const char *program =
                files_join(pool, files_join(pool, config->folder, folders.items[j]), words.items[i]);
            if (access(program, X_OK) == 0) {
                names_add(pool, paths, program);
                break;
            }
        }
    }
}

const char *fingerprint_take(Pool *pool, const Config *config, const Point *point) {
    const Values values = process_values(pool, config, point);
    Names paths = {0};
    Error unused;
    const char *plugin = config->target.plugin.text ? plugin_locate(pool, config, &unused) : NULL;
    if (plugin)
        names_add(pool, &paths, plugin);
    if (config->target.command.text)
        add_named_files(pool, config, config->target.command.text, &values, &paths);
    if (config->target.setup.text)
        add_named_files(pool, config, config->target.setup.text, &values, &paths);

    Names lines = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const bool is_live =
            text_after(path, "/proc/") || text_after(path, "/sys/") || text_after(path, "/dev/");
        const char *line = is_live || strchr(path, '\n') ? NULL : digest_line(pool, path);
        if (line)
            names_add(pool, &lines, line);
    }
    return names_join(pool, &lines, "\n");
}

/* Parts the lines into those that hold and the paths of those that do not. */
static void verify(Pool *pool, const char *digest, Names *holding, Names *changed) {
    const Names lines = text_split(pool, digest ? digest : "", '\n');
    for (size_t i = 0; i < lines.count; i++) {
        const char *space = strchr(lines.items[i], ' ');
        if (space && text_equal(digest_line(pool, space + 1), lines.items[i]))
            names_add(pool, holding, lines.items[i]);
        else if (space)
            names_add(pool, changed, space + 1);
    }
}

const char *fingerprint_unchanged(Pool *pool, const char *digest) {
    Names holding = {0};
    verify(pool, digest, &holding, &(Names){0});
    return names_join(pool, &holding, "\n");
}

const char *fingerprint_first_change(Pool *pool, const char *digest, bool only_programs) {
    Names changed = {0};
    verify(pool, digest, &(Names){0}, &changed);
    for (size_t i = 0; i < changed.count; i++)
        if (!only_programs || access(changed.items[i], X_OK) == 0)
            return changed.items[i];
    return NULL;
}
