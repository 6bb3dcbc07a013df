#include "config/config.h"

#include "base/files.h"
#include "base/secrets.h"
#include "config/keys.h"
#include "config/secrets.h"
#include "model/run.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <strings.h>

static bool set_key(Pool *pool, const Key *key, const Section *section, const Entry *entry, void *owner,
                    Error *error) {
    Setting *setting = keys_setting(key, owner);
    if (setting->text)
        return fail_at(error, section->file, entry->line, "'%s' is set twice in [%s]; remove one", key->name,
                       section->kind);
    return keys_read(pool, key, section->file, entry, setting, error);
}

static bool add_named(Pool *pool, KeyKind kind, const char *name, const Section *section, const Entry *entry,
                      NamedSettings *settings, Error *error) {
    NamedSetting *named = POOL_APPEND(pool, settings->items, settings->count);
    named->name = name;
    return keys_read(pool, &(Key){.kind = kind}, section->file, entry, &named->setting, error);
}

static bool refuse_key(Pool *pool, const Section *section, const Entry *entry, Error *error) {
    for (size_t i = 0; i < config_key_count; i++)
        if (strcasecmp(config_keys[i].name, entry->key) == 0)
            return fail_at(error, section->file, entry->line, "'%s' is not a key of [%s]; move it to [%s]",
                           entry->key, section->kind, config_keys[i].section);
    const Names keys = keys_of_section(pool, section->kind);
    return fail_at(error, section->file, entry->line, "unknown key '%s' in [%s]; %s", entry->key,
                   section->kind, names_suggest(pool, &keys, entry->key));
}

static bool read_fixed(Pool *pool, const Section *section, Config *config, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < section->entry_count; i++) {
        const Entry *entry = &section->entries[i];
        const Key *key = keys_find(section->kind, entry->key);
        const char *system = text_equal(section->kind, "budget") ? text_after(entry->key, "system.") : NULL;
        if (key)
            ok = set_key(pool, key, section, entry, config, error);
        else if (system)
            ok = add_named(pool, KEY_TIME, system, section, entry, &config->budget.systems, error);
        else
            ok = refuse_key(pool, section, entry, error);
    }
    return ok;
}

static bool check_identifier(const Section *section, const Entry *entry, Error *error) {
    return text_is_identifier(entry->key) ||
           fail_at(error, section->file, entry->line, "found '%s', expected a name of letters, digits and _",
                   entry->key);
}

static bool read_patterns(Pool *pool, const Section *section, Config *config, Error *error) {
    NamedSettings *patterns = text_equal(section->kind, "timers") ? &config->timers : &config->probes;
    for (size_t i = 0; i < section->entry_count; i++) {
        const Entry *entry = &section->entries[i];
        if (!*entry->key || (patterns == &config->timers && text_equal(entry->key, TOTAL_SYSTEM)))
            return fail_at(error, section->file, entry->line,
                           "'%s' cannot be a name here, as '%s' is the whole run; choose another", entry->key,
                           TOTAL_SYSTEM);
        if (!add_named(pool, KEY_PATTERN, entry->key, section, entry, patterns, error))
            return false;
    }
    return true;
}

/* [env] and [slurm], whose values may be empty. */
static bool read_words(Pool *pool, const Section *section, Config *config, Error *error) {
    NamedSettings *words = text_equal(section->kind, "env") ? &config->environment : &config->slurm;
    for (size_t i = 0; i < section->entry_count; i++) {
        const Entry *entry = &section->entries[i];
        if (words == &config->environment && !check_identifier(section, entry, error))
            return false;
        *POOL_APPEND(pool, words->items, words->count) =
            (NamedSetting){entry->key, {.text = entry_word(pool, entry), .line = entry->line}};
    }
    return true;
}

static bool has_key(const Section *section, const char *key) {
    for (size_t i = 0; i < section->entry_count; i++)
        if (text_equal(section->entries[i].key, key))
            return true;
    return false;
}

static bool read_path(Pool *pool, const Section *section, PathConfig *path, Error *error) {
    *path = (PathConfig){.section = *section};
    path->section.entries = NULL;
    path->section.entry_count = 0;
    keys_set_defaults(pool, section->kind, path);
    for (size_t i = 0; i < section->entry_count; i++) {
        const Entry *entry = &section->entries[i];
        const Key *key = keys_find(section->kind, entry->key);
        /* Beside n, N is a parameter. */
        if (key && (text_equal(key->name, entry->key) || !has_key(section, key->name))) {
            if (!set_key(pool, key, section, entry, path, error))
                return false;
            continue;
        }
        if (!check_identifier(section, entry, error))
            return false;
        if (text_equal(entry->key, "n") || text_equal(entry->key, "here"))
            return fail_at(
                error, section->file, entry->line,
                "'%s' cannot be a parameter: n is set in a [sweep NAME], and here is the config's folder",
                entry->key);
        *POOL_APPEND(pool, path->section.entries, path->section.entry_count) = *entry;
    }
    return true;
}

static bool read_production(Pool *pool, const Section *section, Config *config, Error *error) {
    config->has_production = true;
    return read_path(pool, section, &config->production, error);
}

static bool read_sweep(Pool *pool, const Section *section, Config *config, Error *error) {
    PathConfig *sweep = POOL_APPEND(pool, config->sweeps, config->sweep_count);
    if (!read_path(pool, section, sweep, error))
        return false;
    sweep->section.name = *section->name ? section->name : section->kind;
    bool is_taken = text_equal(sweep->section.name, REFERENCE_SWEEP);
    for (size_t i = 0; i + 1 < config->sweep_count; i++)
        is_taken |= text_equal(config->sweeps[i].section.name, sweep->section.name);
    return !is_taken || fail_at(error, section->file, section->line, "the name '%s' is taken; choose another",
                                sweep->section.name);
}

static const struct {
    const char *kind;
    bool (*read)(Pool *pool, const Section *section, Config *config, Error *error);
} section_readers[] = {
    {"target", read_fixed},    {"budget", read_fixed},    {"production", read_production},
    {"sweep", read_sweep},     {"grid", read_sweep},      {"scaling", read_sweep},
    {"measure", read_fixed},   {"profile", read_fixed},   {"report", read_fixed},
    {"env", read_words},       {"timers", read_patterns}, {"slurm", read_words},
    {"probes", read_patterns}, {"lesson", read_fixed},
};

static bool read_section(Pool *pool, const Section *section, Names *seen, Config *config, Error *error) {
    Names kinds = {0};
    for (size_t i = 0; i < COUNT_OF(section_readers); i++)
        names_add(pool, &kinds, section_readers[i].kind);
    const size_t index = names_find(&kinds, section->kind);
    if (index == NOT_FOUND)
        return fail_at(error, section->file, section->line, "unknown section [%.80s]; %s", section->kind,
                       names_suggest(pool, &kinds, section->kind));
    if (section_readers[index].read != read_sweep) {
        if (*section->name)
            return fail_at(error, section->file, section->line,
                           "found [%s %.80s], expected [%s] with no name", section->kind, section->name,
                           section->kind);
        if (names_have(seen, section->kind))
            return fail_at(error, section->file, section->line, "a second [%s]; merge it into the first",
                           section->kind);
        names_add(pool, seen, section->kind);
    }
    return section_readers[index].read(pool, section, config, error);
}

static bool read_sections(Pool *pool, const Document *document, Config *config, Error *error) {
    config->production.section = (Section){.kind = "production", .name = "", .file = config->file};
    for (size_t i = 0; i < COUNT_OF(section_readers); i++)
        if (section_readers[i].read == read_fixed)
            keys_set_defaults(pool, section_readers[i].kind, config);
    Names seen = {0};
    for (size_t i = 0; i < document->section_count; i++)
        if (!read_section(pool, &document->sections[i], &seen, config, error))
            return false;
    return true;
}

/* A run's config.ini has masks in place of its secrets. A text that holds a NUL is left to be refused. */
static bool read_text(Pool *pool, bool has_lines, size_t length, Config *config, Error *error) {
    if (strlen(config->text) == length) {
        config->text = secrets_unmask(pool, config->text);
        length = strlen(config->text);
    }
    if (!secrets_check_unmasked(config->text, error)) {
        error_locate(error, config->file, 0);
        return false;
    }
    Document document;
    const bool is_parsed =
        document_parse(pool, config->file, has_lines, config->text, length, &document, error);
    config->published = config_find_secrets(pool, &document);
    return is_parsed && read_sections(pool, &document, config, error);
}

bool config_read(Pool *pool, const char *file, Config *config, Error *error) {
    char *text;
    size_t length;
    if (!files_read(pool, file, DOCUMENT_MAX_BYTES, &text, &length, error))
        return false;
    *config = (Config){.file = file, .path = files_resolve(pool, file), .text = text};
    /* A config that comes through a pipe has no folder of its own. */
    const bool is_piped = !config->path || text_after(file, "/dev/");
    if (is_piped)
        config->path = NULL;
    config->folder = files_resolve(pool, is_piped ? "." : dirname(pool_copy(pool, file)));
    if (!config->folder)
        return fail_at(error, file, 0, "cannot find its folder: %s", strerror(errno));
    return read_text(pool, true, length, config, error);
}

bool config_parse(Pool *pool, const char *file, bool has_lines, const char *folder, const char *text,
                  Config *config, Error *error) {
    *config = (Config){.file = file, .folder = folder, .text = text};
    return read_text(pool, has_lines, strlen(text), config, error);
}

bool config_from_flags(Pool *pool, const Document *document, Config *config, Error *error) {
    *config = (Config){.file = CONFIG_FROM_FLAGS, .folder = files_resolve(pool, ".")};
    if (!config->folder)
        return fail_broken(error, "cannot find the current folder: %s", strerror(errno));
    config->published = config_find_secrets(pool, document);
    return document_print(pool, document, &config->text, error) &&
           read_sections(pool, document, config, error);
}

void config_add_listed(Pool *pool, const char *list, Names *names) {
    char *position = NULL;
    for (const char *name = strtok_r(pool_copy(pool, list ? list : ""), ", \t", &position);
         name && names->count <= MAX_DECLARED_NAMES; name = strtok_r(NULL, ", \t", &position))
        names_add(pool, names, name);
}
