#include "base/secrets.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MASK_START "<secret:"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

enum {
    SHORTEST_VALUE = 6,       /* a shorter one, such as 1 or false, is masked only after NAME= */
    SHORTEST_PIECE = 12,      /* a shorter one may well be an ordinary word, */
    SHORTEST_QUOTED_PIECE = 4 /* unless a message's closing quote has cut it */
};

typedef struct {
    const char *name;
    const char *value;
    size_t length;
    bool is_piece; /* one line of a value */
} Secret;

/* Newest last. They last as long as the process. */
static struct {
    Pool pool;
    Secret *items;
    size_t count;
} known;

static bool is_secret_name(const char *name) {
    static regex_t pattern;
    static bool is_compiled;
    is_compiled = is_compiled || regcomp(&pattern,
                                         "SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|(TOKEN|KEY)(_|[0-9]|$)|"
                                         "(^|_)(PASS|AUTH|PAT)(_|$)|_PWD$",
                                         REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0;
    return !is_compiled || regexec(&pattern, name, 0, NULL, 0) == 0;
}

const char *secrets_part_of(Pool *pool, const char **name, const char *value) {
    static regex_t pattern;
    static bool is_compiled;
    if (is_secret_name(*name))
        return value;
    is_compiled =
        is_compiled || regcomp(&pattern, "://[^/:[:space:]]*:([^/[:space:]]+)@|password=([^&;[:space:]]+)",
                               REG_EXTENDED | REG_ICASE) == 0;
    regmatch_t groups[3];
    if (!is_compiled || regexec(&pattern, value, COUNT_OF(groups), groups, 0) != 0)
        return NULL;
    const regmatch_t password = groups[groups[1].rm_so >= 0 ? 1 : 2];
    *name = pool_format(pool, "%s_PASSWORD", *name);
    return pool_copy_n(pool, value + password.rm_so, (size_t)(password.rm_eo - password.rm_so));
}

static void remember(const char *name, const char *value, size_t length, bool is_piece) {
    *POOL_APPEND(&known.pool, known.items, known.count) =
        (Secret){pool_copy(&known.pool, name), pool_copy_n(&known.pool, value, length), length, is_piece};
}

static const char *value_named(const char *name) {
    for (size_t i = known.count; i-- > 0;)
        if (!known.items[i].is_piece && strcmp(known.items[i].name, name) == 0)
            return known.items[i].value;
    return NULL;
}

/* How a value is spelt inside a shell's single quotes. */
static void remember_quoted(const char *name, const char *value) {
    Text quoted = {0};
    for (; *value; value++)
        text_append_bytes(&known.pool, &quoted, *value == '\'' ? "'\\''" : value, *value == '\'' ? 4 : 1);
    remember(pool_format(&known.pool, "%s.quoted", name), quoted.bytes, quoted.length, false);
}

void secrets_add(const char *name, const char *value) {
    const char *earlier = value_named(name);
    if (!*value || (earlier && strcmp(earlier, value) == 0) || (*value == '/' && access(value, F_OK) == 0))
        return;
    remember(name, value, strlen(value), false);
    if (strchr(value, '\''))
        remember_quoted(name, value);
    for (const char *line = value; strpbrk(value, "\r\n") && *line; line += strspn(line, "\r\n")) {
        const size_t length = strcspn(line, "\r\n");
        remember(name, line, length, true);
        line += length;
    }
}

void secrets_add_assignment(const char *assignment) {
    Pool scratch = {0};
    const size_t length = strspn(assignment, NAME_CHARACTERS);
    const char *name = pool_copy_n(&scratch, assignment, length);
    const char *secret =
        assignment[length] == '=' ? secrets_part_of(&scratch, &name, assignment + length + 1) : NULL;
    if (secret)
        secrets_add(name, secret);
    pool_free(&scratch);
}

Names secrets_assignments(Pool *pool) {
    Names assignments = {0};
    for (size_t i = 0; i < known.count; i++)
        if (known.items[i].value == value_named(known.items[i].name))
            *POOL_APPEND(pool, assignments.items, assignments.count) =
                pool_format(pool, "%s=%s", known.items[i].name, known.items[i].value);
    return assignments;
}

static bool is_assigned_to(const char *name, const char *start, const char *at) {
    const char *end = at;
    while (end > start && end[-1] && strchr(" \t=:\"'", end[-1]))
        end--;
    const size_t length = strlen(name);
    return (memchr(end, '=', (size_t)(at - end)) || memchr(end, ':', (size_t)(at - end))) &&
           (size_t)(end - start) >= length && memcmp(end - length, name, length) == 0;
}

/* How many bytes from `at` are to be masked as that secret. */
static size_t match(const Secret *secret, const char *start, const char *at, bool with_pieces,
                    const char *published) {
    size_t length = 0;
    while (length < secret->length && at[length] == secret->value[length])
        length++;
    const bool ends_quote = at[length] == '\'' && !isalnum((unsigned char)at[length + 1]);
    if (length < secret->length)
        return with_pieces && length >= (ends_quote ? SHORTEST_QUOTED_PIECE : SHORTEST_PIECE) ? length : 0;
    if (secret->is_piece && !with_pieces)
        return 0;
    const bool is_in_address = at > start && at[-1] == ':' && at[length] == '@';
    const bool is_telling = (length >= SHORTEST_VALUE && !strstr(published, secret->value)) ||
                            is_in_address ||
                            (!isalnum((unsigned char)at[length]) && is_assigned_to(secret->name, start, at));
    return is_telling ? length : 0;
}

/* The length of the mask that text starts with, or 0. */
static size_t mask_length(const char *text) {
    if (strncmp(text, MASK_START, strlen(MASK_START)) != 0)
        return 0;
    const size_t length = strlen(MASK_START) + strspn(text + strlen(MASK_START), NAME_CHARACTERS);
    return text[length] == '>' ? length + 1 : 0;
}

/* Masks are passed over, so that masking twice is masking once. */
static char *mask(Pool *pool, const char *bytes, size_t *length, bool with_pieces, const char *published) {
    char *text = pool_copy_n(pool, bytes, *length);
    const char *uncopied = text;
    Text copy = {0};
    for (const char *at = text; known.count > 0 && at < text + *length;) {
        const Secret *found = NULL;
        size_t longest = mask_length(at);
        for (size_t i = known.count; i-- > 0;) {
            const size_t matched = match(&known.items[i], text, at, with_pieces, published);
            found = matched > longest ? &known.items[i] : found;
            longest = matched > longest ? matched : longest;
        }
        if (found) {
            text_append_bytes(pool, &copy, uncopied, (size_t)(at - uncopied));
            text_append(pool, &copy, pool_format(pool, MASK_START "%s>", found->name));
            uncopied = at + longest;
        }
        at += longest > 0 ? longest : 1;
    }
    if (!copy.bytes)
        return text;
    text_append_bytes(pool, &copy, uncopied, (size_t)(text + *length - uncopied));
    *length = copy.length;
    return copy.bytes;
}

char *secrets_mask(Pool *pool, const char *text, const char *published) {
    return mask(pool, text, &(size_t){strlen(text)}, false, published);
}

char *secrets_mask_pieces(Pool *pool, const char *bytes, size_t *length) {
    return mask(pool, bytes, length, true, "");
}

/* The next mask and its length, or NULL. */
static const char *find_mask(const char *text, size_t *length) {
    while ((text = strstr(text, MASK_START)) && (*length = mask_length(text)) == 0)
        text++;
    return text;
}

char *secrets_unmask(Pool *pool, const char *text) {
    Text copy = {0};
    size_t length;
    for (const char *at; (at = find_mask(text, &length)); text = at + length) {
        const char *name = pool_copy_n(pool, at + strlen(MASK_START), length - strlen(MASK_START) - 1);
        const char *inherited = getenv(name);
        if (inherited && !value_named(name))
            secrets_add(name, inherited);
        const char *value = value_named(name);
        text_append_bytes(pool, &copy, text, (size_t)(at - text));
        text_append_bytes(pool, &copy, value ? value : at, value ? strlen(value) : length);
    }
    if (!copy.bytes)
        return pool_copy(pool, text);
    text_append_bytes(pool, &copy, text, strlen(text));
    return copy.bytes;
}

bool secrets_check_unmasked(const char *text, Error *error) {
    size_t length;
    const char *at = find_mask(text, &length);
    const char *name = at ? at + strlen(MASK_START) : NULL;
    return !name || fail_input(error, "found %.*s, a secret that was not stored; set %.*s in the environment",
                               (int)length, at, (int)strcspn(name, ".>"), name);
}

char *text_printable(Pool *pool, const char *bytes, size_t length) {
    const char *masked = secrets_mask_pieces(pool, bytes, &length);
    return text_legible(pool, masked, length);
}
