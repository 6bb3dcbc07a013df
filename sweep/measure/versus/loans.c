#include "measure/versus/loans.h"

#include "base/files.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

/* All of the root but what is spared, by as few paths as there can be. */
static Names all_but(Pool *pool, const char *root, const Names *spared) {
    Names rest = {0};
    Names paths = files_starting_with(pool, root, "");
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        bool holds_spared = false;
        for (size_t k = 0; k < spared->count; k++)
            holds_spared |= files_within(spared->items[k], path) != NULL;
        const Names inner =
            holds_spared && !names_have(spared, path) ? files_starting_with(pool, path, "") : (Names){0};
        for (size_t k = 0; k < inner.count; k++)
            names_append(pool, &paths, inner.items[k]);
        names_append(pool, &rest, holds_spared ? NULL : path);
    }
    return rest;
}

bool loans_find(Pool *pool, const Config *config, const Repository *repository, const char *scratch,
                Loans *loans, Error *error) {
    const Setting share = config->target.share;
    const Names given = share.text ? text_split(pool, share.text, ',') : (Names){0};
    for (size_t i = 0; i < given.count; i++) {
        const Names found = git_untracked(pool, config->folder, given.items[i]);
        if (found.count == 0)
            return fail_setting(error, config, share,
                                "share: found no untracked file at '%.200s'; name what git ignores in this "
                                "repository, from the config's folder",
                                given.items[i]);
        for (size_t k = 0; k < found.count; k++) {
            const char *path = files_resolve(pool, files_join(pool, config->folder, found.items[k]));
            names_append(pool, &loans->names, path ? found.items[k] : NULL);
            names_append(pool, &loans->paths, path);
        }
    }
    Names spared = {0};
    for (size_t i = 0; i <= loans->paths.count; i++)
        names_append(pool, &spared, i < loans->paths.count ? loans->paths.items[i] : scratch);
    loans->guarded = all_but(pool, repository->root, &spared);
    return true;
}

bool loans_have(const Loans *loans, const char *path) {
    for (size_t i = 0; i < loans->paths.count; i++)
        if (files_within(path, loans->paths.items[i]))
            return true;
    return false;
}

bool loans_link(Pool *pool, const Loans *loans, const char *folder, Error *error) {
    for (size_t i = 0; i < loans->names.count; i++) {
        const char *link = files_join(pool, folder, loans->names.items[i]);
        if (!files_make_folders(dirname(pool_copy(pool, link)), error))
            return false;
        if (symlink(loans->paths.items[i], link) != 0 && errno != EEXIST)
            return fail_broken(error, "cannot make the link %s: %s", link, strerror(errno));
    }
    return true;
}

/* Each path in the text that starts with the root, as in "-I/root/include -L/root/lib". */
static const char *redirect(Pool *pool, const char *text, const char *root, const char *checkout) {
    static const char separators[] = " \t\n=,;'\"";
    Text result = {0};
    for (size_t length; *text; text += length) {
        const char *rest = text_after(text, root);
        const bool is_root = rest && (*rest == '/' || strchr(separators, *rest));
        length = is_root ? strlen(root) : *text == '/' ? strcspn(text, separators) : 1;
        text_append_bytes(pool, &result, is_root ? checkout : text, is_root ? strlen(checkout) : length);
        /* The rest of that path is no path of its own. */
        if (is_root) {
            text_append_bytes(pool, &result, rest, strcspn(rest, separators));
            length += strcspn(rest, separators);
        }
    }
    return text_string(&result);
}

/* In a list, a folder that the checkout lacks is followed by the working tree's. Unless the build makes it,
 * the side is then seen to read the other's file, and does not quietly take the system's. */
static const char *redirect_list(Pool *pool, const char *value, const char *root, const char *checkout) {
    Names items = {0};
    char *rest = pool_copy(pool, value);
    for (const char *item; (item = strsep(&rest, ":"));) {
        const char *real = *item == '/' && !files_within(item, root) ? files_resolve(pool, item) : NULL;
        const char *moved = redirect(pool, real && files_within(real, root) ? real : item, root, checkout);
        names_append(pool, &items, moved);
        if (strchr(value, ':') && files_within(moved, checkout) && access(moved, F_OK) != 0)
            names_append(pool, &items, item);
    }
    return names_join(pool, &items, ":");
}

Names loans_variables(Pool *pool, const char *root, const char *checkout) {
    Names variables = {0};
    for (char **variable = environ; *variable; variable++) {
        const char *value = strchr(*variable, '=');
        const char *moved =
            value && !text_after(*variable, "TMPDIR=") ? redirect_list(pool, ++value, root, checkout) : value;
        if (!text_equal(moved, value))
            names_append(pool, &variables,
                         pool_format(pool, "%.*s%s", (int)(value - *variable), *variable, moved));
    }
    return variables;
}

static bool has_name(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name)); at++)
        if ((at == text || strchr(" '\"`\n", at[-1])) && strchr("/:'\" \n", at[strlen(name)]))
            return true;
    return false;
}

const char *loans_explain(Pool *pool, const Config *working, const Config *config, const char *failure) {
    const Names untracked = git_untracked(pool, working->folder, ":/");
    for (size_t i = 0; i < untracked.count; i++) {
        const char *name = untracked.items[i];
        const char *path = files_join(pool, config->folder, name);
        const bool is_named = has_name(failure, name) || has_name(failure, path) ||
                              has_name(failure, pool_format(pool, "./%s", name)) ||
                              has_name(failure, basename(pool_copy(pool, name)));
        if (is_named && access(path, F_OK) != 0)
            return pool_format(pool,
                               "%s\nA checkout lacks %s, which git does not track; if no build makes it, add "
                               "'share = %s' to [target]",
                               failure, name, name);
    }
    return failure;
}
