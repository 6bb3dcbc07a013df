#include "cli/commands.h"

#include "base/files.h"
#include "cli/ci_job.h"
#include "config/command_line.h"
#include "host/installed.h"

#include <ctype.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

/* The name that the starter files use for themselves, and that the user's takes the place of. */
#define STARTER_NAME "my_sim"

enum { LARGEST_STARTER = 1 << 20 };

static bool check_is_free(const char *path, Error *error) {
    return access(path, F_OK) != 0 ||
           fail_input(error, "%s already exists; give another name, or remove it", path);
}

/* `fillings` has each mark, and then what takes its place. */
static bool fill_starter(Pool *pool, const char *starter, const Names *fillings, Text *copy, Error *error) {
    const char *source =
        installed_file(pool, pool_format(pool, "share/simsweep/configs/starter/%s", starter), error);
    char *text;
    size_t length;
    if (!source || !files_read(pool, source, LARGEST_STARTER, &text, &length, error))
        return false;
    while (*text) {
        size_t mark = 0;
        while (mark < fillings->count && !text_after(text, fillings->items[mark]))
            mark += 2;
        if (mark < fillings->count) {
            text_append(pool, copy, fillings->items[mark + 1]);
            text += strlen(fillings->items[mark]);
        } else {
            text_append_char(pool, copy, *text++);
        }
    }
    return true;
}

static bool copy_starter(Pool *pool, const char *starter, const char *path, const char *name, Error *error) {
    Text copy = {0};
    return fill_starter(pool, starter, &(Names){(const char *[]){STARTER_NAME, name}, 2}, &copy, error) &&
           files_write(path, copy.bytes, copy.length, error);
}

static bool write_job(Pool *pool, const Options *options, Error *error) {
    CiJob job;
    Text text = {0};
    if (options->values[OPTION_PLUGIN])
        return fail_input(error, "expected either --plugin or --ci");
    if (!ci_job_plan(pool, options, &job, error) ||
        (access(job.path, F_OK) == 0 && !fail_input(error, "%s already exists; remove it first", job.path)) ||
        !fill_starter(pool, job.starter, &job.fillings, &text, error) ||
        (job.ending && !fill_starter(pool, job.ending, &job.fillings, &text, error)) ||
        !files_make_folders(dirname(pool_copy(pool, job.path)), error) ||
        !files_write(job.path, text.bytes, text.length, error))
        return false;
    printf("Wrote %s. Put in the packages that your models need, and commit it.\n%s", job.path,
           job.advice ? job.advice : "");
    return true;
}

static bool write_plugin(Pool *pool, const char *stem, const char *source, const char *config, Error *error) {
    const char *name = basename(pool_copy(pool, stem));
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("_-", *at))
            return fail_input(error, "found '%.80s', expected a name of letters, digits, _ and -", name);
    const char *include = installed_file(pool, "include/simsweep/plugin.h", error);
    if (!include || !check_is_free(source, error) ||
        !copy_starter(pool, STARTER_NAME ".c", source, name, error) ||
        !copy_starter(pool, STARTER_NAME ".ini", config, name, error))
        return false;
    printf("Wrote %s and %s. Build the plug-in, then sweep it:\n\n  %s -O2 -shared -fPIC -I%s %s -o %s\n",
           source, config, text_equal(strrchr(source, '.'), ".c") ? "cc" : "c++",
           command_line_quote(pool, dirname(dirname(pool_copy(pool, include)))),
           command_line_quote(pool, source), command_line_quote(pool, pool_format(pool, "%s.so", stem)));
    return true;
}

static bool init(Pool *pool, const Options *options, Error *error) {
    if (options->values[OPTION_SOURCE] || options->values[OPTION_COMMENT])
        return fail_input(error, "--source and --comment are for --ci github or --ci gitlab");
    if (options->operands.count > 1)
        return fail_input(error, "found '%.80s' as well, expected 'simsweep init [NAME]'",
                          options->operands.items[1]);
    const bool wants_plugin = options->values[OPTION_PLUGIN] != NULL;
    char *stem = pool_copy(pool, options->operands.count ? options->operands.items[0]
                                                         : (wants_plugin ? STARTER_NAME : "sweep"));
    char *ending = strrchr(stem, '.');
    const bool names_source = text_equal(ending, ".c") || text_equal(ending, ".cpp") ||
                              text_equal(ending, ".cc") || text_equal(ending, ".cxx");
    const char *source = names_source ? pool_copy(pool, stem) : NULL;
    if (ending && (names_source || text_equal(ending, ".ini")))
        *ending = '\0';
    const char *config = pool_format(pool, "%s.ini", stem);
    if (!check_is_free(config, error))
        return false;
    if (wants_plugin || names_source) {
        if (!write_plugin(pool, stem, source ? source : pool_format(pool, "%s.c", stem), config, error))
            return false;
    } else {
        if (!copy_starter(pool, "command.ini", config, STARTER_NAME, error))
            return false;
        printf("Wrote %s. It runs as it is; put your own command in it, then:\n\n", config);
    }
    printf("  simsweep run %s\n", command_line_quote(pool, config));
    return true;
}

ExitStatus command_init(Pool *pool, const Options *options, Error *error) {
    return (options->values[OPTION_CI] ? write_job : init)(pool, options, error) ? STATUS_OK : error->status;
}
