#include "profile/symbols.h"

#include <ctype.h>
#include <string.h>

/* Templates can make names of any length. */
enum { LONGEST_SYMBOL = 1000 };

static char *printable(Pool *pool, const char *text) {
    return text_legible(pool, text, strnlen(text, LONGEST_SYMBOL));
}

static void cut_at_any(char *name, const char *const *marks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *mark = strstr(name, marks[i]);
        if (mark && mark > name)
            *mark = '\0';
    }
}

/* callgrind calls the inner calls of a recursion NAME'2. */
static void cut_recursion_depth(char *name) {
    char *mark = strrchr(name, '\'');
    if (mark && mark > name && isdigit((unsigned char)mark[1]) && !mark[1 + strspn(mark + 1, "0123456789")])
        *mark = '\0';
}

/* The C library has a copy of a routine for each instruction set, such as __strcmp_avx2. */
static const char *routine_name(char *name) {
    static const char *const variants[] = {"_avx", "_evex", "_sse", "_ssse", "_erms", "_fma"};
    if (!text_after(name, "__") || !text_is_identifier(name))
        return name;
    const size_t length = strlen(name);
    cut_at_any(name + 2, variants, COUNT_OF(variants));
    return strlen(name) < length ? name + 2 : name;
}

const char *symbols_file(Pool *pool, const char *path) {
    const bool is_known = path && *path && !text_equal(path, "???") && !text_equal(path, "[unknown]");
    return is_known ? printable(pool, path) : NULL;
}

FunctionName symbols_name(Pool *pool, const char *symbol, const char *object) {
    static const char *const additions[] = {"@@",     "@GLIBC", "@plt",       " [clone ", ".constprop.",
                                            ".isra.", ".part.", ".lto_priv.", "._omp_fn."};
    char *name = printable(pool, symbol);
    cut_recursion_depth(name);
    cut_at_any(name, additions, COUNT_OF(additions));
    FunctionName id = {name, symbols_file(pool, object ? basename(object) : NULL), NULL};
    if (text_after(name, "0x0"))
        id.name = pool_format(pool, "0x%s", name + 2 + strspn(name + 2, "0"));
    else if (symbols_is_runtime(id))
        id.name = routine_name(name);
    return id;
}

bool symbols_is_runtime(FunctionName id) {
    static const char *const runtimes[] = {
        "libc.so",  "libc-2",  "libm.so",      "libm-2",     "libmvec.",         "ld-linux",
        "ld-2",     "ld-musl", "libpthread",   "libstdc++.", "libc++",           "libgcc_s.",
        "libgomp.", "libomp.", "libgfortran.", "vgpreload_", "sweep-plugin-host"};
    for (size_t i = 0; id.object && i < COUNT_OF(runtimes); i++)
        if (text_after(id.object, runtimes[i]))
            return true;
    return false;
}

bool symbols_enters_library(FunctionName caller, FunctionName callee) {
    return callee.object && strstr(callee.object, ".so") && !text_equal(caller.object, callee.object);
}
