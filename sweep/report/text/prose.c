#include "report/text/prose.h"

#include <ctype.h>
#include <locale.h>
#include <string.h>

static locale_t enter_utf8(void) {
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return uselocale(utf8);
}

double prose_columns(wchar_t character) {
    if (character < 0x80)
        return 1;
    locale_t previous = enter_utf8();
    const int columns = wcwidth(character);
    uselocale(previous);
    return columns < 0 ? 1 : columns;
}

double prose_ems(wchar_t character) {
    if (character >= 0x80)
        return prose_columns(character) > 1 ? 1.15 : 0.85;
    if (strchr(" .,:;'|ijlIJ", (int)character))
        return 0.32;
    if (strchr("frt-()[]/\\!", (int)character))
        return 0.41;
    if (strchr("mMW@%", (int)character))
        return 1;
    return (character >= 'A' && character <= 'Z') || strchr("w#&+<=>^~", (int)character) ? 0.83 : 0.64;
}

/* Steps over one character, and gives its width. */
static double step(const char **text, Ruler *ruler) {
    wchar_t character = (unsigned char)**text;
    size_t size = 1;
    if (character >= 0x80) {
        locale_t previous = enter_utf8();
        const size_t available = strnlen(*text, 4);
        size = mbrtowc(&character, *text, available, &(mbstate_t){0});
        size = size <= available ? size : 1;
        uselocale(previous);
    }
    *text += size;
    return ruler(character);
}

char *prose_line(Pool *pool, const char *text) {
    char *line = text_legible(pool, text, strlen(text));
    for (char *at = line; (at = strpbrk(at, "\t\n"));)
        *at = ' ';
    return line;
}

double prose_width(const char *text, Ruler *ruler) {
    double width = 0;
    while (*text)
        width += step(&text, ruler);
    return width;
}

/* The end of the longest start of text that fits, which has at least one character if text has. */
static const char *fitting_end(const char *text, double width, Ruler *ruler) {
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        width -= step(&next, ruler);
        if (width < 0 && end > text)
            break;
    }
    return end;
}

/* "n = 10" and "33 ms" stay whole. */
static bool is_break(const char *space) {
    if (*space != ' ' || space[-1] == '=' || space[1] == '=')
        return false;
    const size_t letters = text_identifier_length(space + 1);
    return !(isdigit((unsigned char)space[-1]) && letters > 0 && letters <= 2 &&
             strchr("sB", space[letters]));
}

static const char *line_end(const char *text, double width, Ruler *ruler) {
    const char *end = fitting_end(text, width, ruler);
    for (const char *at = end; *end && at > text; at--)
        if (is_break(at))
            return at;
    return end;
}

Names prose_wrap(Pool *pool, const char *text, double width, Ruler *ruler) {
    Names lines = {0};
    const char *rest = prose_line(pool, text);
    do {
        const char *end = line_end(rest, width, ruler);
        names_append(pool, &lines, pool_copy_n(pool, rest, (size_t)(end - rest)));
        rest = end + strspn(end, " ");
    } while (*rest);
    return lines;
}

const char *prose_shorten(Pool *pool, const char *text, double width, Ruler *ruler) {
    const char *line = prose_line(pool, text);
    const double excess = prose_width(line, ruler) - width;
    if (excess <= 0)
        return line;
    const double gap = prose_width("...", ruler);
    const char *head_end = fitting_end(line, (width - gap) / 2, ruler);
    const char *tail = head_end;
    for (double dropped = 0; *tail && dropped < excess + gap;)
        dropped += step(&tail, ruler);
    return pool_format(pool, "%.*s...%s", (int)(head_end - line), line, tail);
}

enum { MOST_STRETCHES = 5 };

/* The bytes of a line that are kept. */
typedef struct {
    size_t start;
    size_t end;
} Stretch;

static size_t character_start(const char *line, size_t at) {
    while (at > 0 && ((unsigned char)line[at] & 0xC0) == 0x80)
        at--;
    return at;
}

/* The stretches are in order, and may overlap. */
static const char *join_stretches(Pool *pool, const char *line, const Stretch *stretches, size_t count) {
    Text text = {0};
    size_t written = 0;
    FOR_EACH (const Stretch, kept, stretches, count) {
        if (kept->start > written + strlen("...")) {
            text_append(pool, &text, "...");
            written = kept->start;
        }
        if (kept->end > written) {
            text_append_bytes(pool, &text, line + written, kept->end - written);
            written = kept->end;
        }
    }
    return text_string(&text);
}

/* One for each end, and for the first few places where the line parts from another. */
static size_t seed_stretches(Pool *pool, const char *line, const Names *others, Stretch *stretches) {
    const size_t length = strlen(line);
    bool *parts = pool_alloc(pool, length + 1, sizeof *parts);
    for (size_t i = 0; i < others->count; i++) {
        size_t at = 0;
        while (line[at] && line[at] == others->items[i][at])
            at++;
        parts[character_start(line, at)] = true;
    }
    size_t count = 0;
    stretches[count++] = (Stretch){0, 0};
    for (size_t at = 1; at < length; at++) {
        if (!parts[at])
            continue;
        count -= count == MOST_STRETCHES - 1; /* the last tells it from the name most like it */
        stretches[count++] = (Stretch){at, at};
    }
    stretches[count++] = (Stretch){length, length};
    return count;
}

const char *prose_shorten_among(Pool *pool, const char *name, const Names *others, double width,
                                Ruler *ruler) {
    const char *line = prose_line(pool, name);
    if (prose_width(line, ruler) <= width)
        return line;
    Stretch stretches[MOST_STRETCHES];
    const size_t count = seed_stretches(pool, line, others, stretches);
    const char *fitting = "...";
    for (size_t turn = 0;; turn++) {
        Stretch *grown = &stretches[turn % count];
        const char *next = line + grown->end;
        if (*next && (turn / count % 2 == 0 || grown->start == 0))
            step(&next, ruler);
        else if (grown->start > 0)
            grown->start = character_start(line, grown->start - 1);
        grown->end = (size_t)(next - line);
        const char *longer = join_stretches(pool, line, stretches, count);
        if (prose_width(longer, ruler) > width)
            return fitting;
        fitting = longer;
    }
}

const char *prose_list(Pool *pool, const Names *items) {
    if (items->count < 2)
        return names_join(pool, items, "");
    const Names leading = {items->items, items->count - 1};
    return pool_format(pool, "%s and %s", names_join(pool, &leading, ", "), items->items[leading.count]);
}

const char *prose_counted(Pool *pool, size_t count, const char *noun) {
    return pool_format(pool, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void prose_put_xml(FILE *out, const char *text) {
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    Pool pool = {0};
    for (const char *at = text_legible(&pool, text, strlen(text)); *at; at++) {
        const char *found = strchr(special, *at);
        if (found)
            fputs(entities[found - special], out);
        else
            putc(*at, out);
    }
    pool_free(&pool);
}
