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

/* "void ns::Grid<int>::step(int) const" becomes "ns::Grid::step". Rust's "<T as Trait>::f" stays whole. */
static void cut_signature(char *name) {
    const char *bracket = strchr(name, '(');
    const bool has_parameters = bracket && bracket > name && !strchr(" .", bracket[-1]);
    if (*name == '<' || !(has_parameters || strstr(name, "::")))
        return;
    char *end = name;
    size_t depth = 0;
    for (const char *at = name; *at;) {
        const char *sign = depth == 0 ? text_after(at, "operator") : NULL;
        if (sign && text_identifier_length(at) == strlen("operator")) {
            const size_t length = (size_t)(sign - at) + (text_after(sign, "()") ? 2 : strcspn(sign, "("));
            end = (char *)memmove(end, at, length) + length;
            break;
        }
        const char letter = *at++;
        if (strchr("(<[", letter))
            depth++;
        else if (depth > 0)
            depth -= strchr(")>]", letter) != NULL;
        else if (letter == ' ' && strchr(at, '(') && !text_after(at, "const::"))
            end = name;
        else if (letter == ' ')
            at += strcspn(at, ":");
        else if (letter != ':' || end > name)
            *end++ = letter;
    }
    if (end > name)
        *end = '\0';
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
    cut_signature(name);
    FunctionName id = {.name = name, .object = symbols_file(pool, object ? basename(object) : NULL)};
    const Owner owner = symbols_owner(name, object, NULL);
    id.owner = owner == OWNER_USER ? OWNER_UNKNOWN : owner;
    if (text_after(name, "0x0"))
        id.name = pool_format(pool, "0x%s", name + 2 + strspn(name + 2, "0"));
    else if (owner == OWNER_RUNTIME)
        id.name = routine_name(name);
    return id;
}

/* The marks end with NULL. One that starts with ^ must start the text. */
static bool has_mark(const char *text, const char *const *marks) {
    for (; text && *marks; marks++)
        if (**marks == '^' ? text_after(text, *marks + 1) : strstr(text, *marks))
            return true;
    return false;
}

Owner symbols_owner(const char *name, const char *object, const char *file) {
    static const char *const runtime_objects[] = {"^libc.so",
                                                  "^libc-2",
                                                  "^libm.so",
                                                  "^libm-2",
                                                  "^libmvec.",
                                                  "^ld-linux",
                                                  "^ld-2",
                                                  "^ld-musl",
                                                  "^libpthread",
                                                  "^libstdc++.",
                                                  "^libc++",
                                                  "^libgcc_s.",
                                                  "^libgomp.",
                                                  "^libomp.",
                                                  "^libgfortran.",
                                                  "^libjvm.",
                                                  "^libnode.",
                                                  "^vgpreload_",
                                                  "^sweep-plugin-host",
                                                  "^[",
                                                  NULL};
    static const char *const runtime_names[] = {
        "^std::",        "^__gnu_cxx::", "^core::",   "^alloc::",  "^hashbrown::",
        "^<std::",       "^<core::",     "^<alloc::", "^runtime.", "^java.",
        "^java/",        "^jdk.",        "^jdk/",     "^sun.",     "^sun/",
        "^(below main)", "^<built-in ",  "^<method ", NULL};
    static const char *const runtime_files[] = {
        "/include/c++/",   "^/rustc/", "^/usr/lib/go", "^/usr/share/go-", "/go/src/runtime/",
        "^/usr/local/go/", "^node:",   "^<frozen ",    "^<built-in>",     NULL};
    static const char *const installed[] = {"^/usr/lib",
                                            "^/usr/bin/",
                                            "^/usr/sbin/",
                                            "^/usr/include/",
                                            "^/usr/share/",
                                            "^/usr/local/lib",
                                            "^/usr/local/include/",
                                            "^/lib",
                                            "^/bin/",
                                            "^/nix/store/",
                                            "/lib/python",
                                            "site-packages/",
                                            "node_modules/",
                                            "/.cargo/registry/",
                                            "/pkg/mod/",
                                            "/.m2/repository/",
                                            "/.gradle/caches/",
                                            "/.ivy2/",
                                            "/coursier/",
                                            NULL};
    if (has_mark(object ? basename(object) : NULL, runtime_objects) || has_mark(name, runtime_names) ||
        has_mark(file, runtime_files) || text_equal(name, "_start"))
        return OWNER_RUNTIME;
    return has_mark(object, installed) || has_mark(file, installed) ? OWNER_PACKAGE : OWNER_USER;
}
