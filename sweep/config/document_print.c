#include "config/document.h"

#include <string.h>

static const char *header_line(Pool *pool, const Section *section) {
    return pool_format(pool, "[%s%s%s]\n", section->kind, *section->name ? " " : "", section->name);
}

static const char *entry_line(Pool *pool, const Entry *entry) {
    return pool_format(pool, "%s = %s\n", entry->key, entry->value);
}

/* A value must not spill into the lines around it. */
static bool check_reads_back(Pool *pool, const Section *section, const Entry *entry, Error *error) {
    const char *text = pool_format(pool, "%s%s", header_line(pool, section), entry_line(pool, entry));
    Document read;
    const bool is_read = document_parse(pool, section->file, false, text, strlen(text), &read, error);
    if (read.section_count == 0 && !strchr(section->name, '\n'))
        return false;
    if (read.section_count == 0 || !text_equal(read.sections->name, section->name))
        return fail_at(error, section->file, 0,
                       "found the name '%.80s', which a config cannot hold; choose another", section->name);
    return (is_read && text_equal(read.sections->entries->value, entry->value)) ||
           fail_at(error, section->file, 0, "%s: found a line break%s", entry->key,
                   entry_is_command(section, entry) ? " or an unclosed quote; quote it, or use sh -c '...'"
                                                    : "; give it on one line");
}

bool document_print(Pool *pool, const Document *document, const char **text, Error *error) {
    Text printed = {0};
    for (size_t i = 0; i < document->section_count; i++) {
        const Section *section = &document->sections[i];
        text_append(pool, &printed, pool_format(pool, "%s%s", i > 0 ? "\n" : "", header_line(pool, section)));
        for (size_t j = 0; j < section->entry_count; j++) {
            if (!check_reads_back(pool, section, &section->entries[j], error))
                return false;
            text_append(pool, &printed, entry_line(pool, &section->entries[j]));
        }
    }
    *text = text_string(&printed);
    return true;
}
