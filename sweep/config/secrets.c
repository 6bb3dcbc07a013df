#include "config/secrets.h"

#include "base/secrets.h"
#include "config/command_line.h"
#include "config/keys.h"
#include "config/template.h"

#include <string.h>

/* Of a value with placeholders, the parameters' words are the secret, and so is the text before them. */
static void add_variable(Pool *pool, const Document *document, const char *name, const char *value) {
    value = secrets_part_of(pool, &name, value);
    if (!value)
        return;
    Names parameters = {0};
    template_add_names(pool, value, &parameters);
    secrets_add(name, parameters.count > 0 ? pool_copy_n(pool, value, strcspn(value, "{")) : value);
    for (size_t i = 0; parameters.count > 0 && i < document->section_count; i++) {
        const Section *section = &document->sections[i];
        for (size_t k = 0; k < section->entry_count; k++) {
            const Entry *entry = &section->entries[k];
            if (names_have(&parameters, entry->key) && !text_equal(entry->key, "n"))
                secrets_add(entry->key, entry_word(pool, entry));
        }
    }
}

static void add_assignments(Pool *pool, const Document *document, const char *command) {
    const Names words = command_line_build(pool, command, &(Values){0}).words;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const size_t length = text_identifier_length(word);
        const char *name = pool_copy_n(pool, word, length);
        if (word[length] == '=' && !strchr(word, '$'))
            add_variable(pool, document, name, word + length + 1);
    }
}

const char *config_find_secrets(Pool *pool, const Document *document) {
    Names published = {0};
    for (size_t i = 0; i < document->section_count; i++) {
        const Section *section = &document->sections[i];
        names_append(pool, &published, section->name);
        for (size_t k = 0; k < section->entry_count; k++) {
            const Entry *entry = &section->entries[k];
            const Key *key = keys_find(section->kind, entry->key);
            names_append(pool, &published, entry->key);
            if (text_equal(section->kind, "env"))
                add_variable(pool, document, entry->key, entry_word(pool, entry));
            else if (key && key->kind == KEY_COMMAND)
                add_assignments(pool, document, entry->value);
            else if (key && key->kind != KEY_PATTERN)
                names_append(pool, &published, entry_text(pool, entry));
        }
    }
    return names_join(pool, &published, "\n");
}
