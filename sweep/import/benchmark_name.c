#include "import/benchmark_name.h"

#include "base/number.h"
#include "base/words.h"
#include "table/limits.h"

#include <math.h>
#include <string.h>

/* "8" or "name:8", cut in two. The number is NULL if the piece is neither. */
static const char *split_argument(char *piece, const char **name) {
    char *colon = strrchr(piece, ':');
    const char *number = colon ? colon + 1 : piece;
    if (isnan(number_of_text(number)) || (colon && (colon == piece || colon[-1] == ':')))
        return NULL;
    *name = colon ? piece : NULL;
    if (colon)
        *colon = '\0';
    return number;
}

/* The pieces that only say how long or how often the library ran the benchmark. */
static bool is_option(const char *piece) {
    static const char *const prefixes[] = {"min_time:", "min_warmup_time:", "iterations:", "repeats:"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_after(piece, prefixes[i]))
            return true;
    return words_have("real_time process_time", piece);
}

bool benchmark_name_parse(Pool *pool, const char *name, Row *row, Error *error) {
    char *rest = pool_copy(pool, name);
    char *family = pool_alloc(pool, strlen(name) + 1, 1);
    char *family_end = stpcpy(family, strsep(&rest, "/"));
    Fields arguments = {0};
    size_t position = 0;
    size_t unnamed = NOT_FOUND;
    for (char *piece; (piece = strsep(&rest, "/"));) {
        if (is_option(piece))
            continue;
        const bool is_manual = strcmp(piece, "manual_time") == 0;
        const char *key = "timing";
        const char *text = is_manual ? "manual" : split_argument(piece, &key);
        if (!text) {
            family_end = stpcpy(stpcpy(family_end, "/"), piece);
            continue;
        }
        const bool is_setting = is_manual || text_equal(key, "threads");
        position += !is_setting;
        unnamed = key ? unnamed : arguments.count;
        *POOL_APPEND(pool, arguments.items, arguments.count) =
            (Field){is_setting ? FIELD_SETTING : FIELD_ARGUMENT,
                    key ? key : pool_format(pool, "arg%zu", position), text, .number = number_of_text(text)};
    }
    if (position == 1 && unnamed < arguments.count)
        arguments.items[unnamed].name = "n";
    row->program = family;
    row->arguments = arguments;
    return limits_check(arguments.count, MOST_ARGUMENTS, "arguments", error);
}

const char *benchmark_name_cut_aggregate(char *name, const char *previous) {
    char *suffix = strrchr(name, '_');
    const char *slash = strrchr(name, '/');
    if (!suffix || (slash && slash > suffix))
        return "";
    if (!words_have("mean median stddev cv min max BigO RMS", suffix + 1) &&
        !(slash && text_after(name, previous) == suffix))
        return "";
    *suffix = '\0';
    return suffix + 1;
}
