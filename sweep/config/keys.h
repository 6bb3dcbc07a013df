/* The fixed keys of a config. One table drives parsing, defaults, bounds and the reference. */
#ifndef SIMSWEEP_CONFIG_KEYS_H
#define SIMSWEEP_CONFIG_KEYS_H

#include "config/config.h"
#include "config/formula.h"

typedef enum {
    KEY_TEXT,
    KEY_COMMAND,
    KEY_PATTERN,
    KEY_TIME,
    KEY_BYTES,
    KEY_NUMBER,
    KEY_PERCENT,
    KEY_STATUSES,
    KEY_SWITCH, /* yes or no, as 1 or 0 */
    KEY_SHARE,
    KEY_COUNT_OR_FORMULA,
    KEY_WHOLE
} KeyKind;

typedef struct {
    const char *section;
    const char *name;
    KeyKind kind;
    size_t offset; /* of its Setting: in a PathConfig for production, sweep, grid and scaling, else in the
                      Config */
    const char *initial; /* the default as it would be typed, or NULL */
    const char *help;
    double minimum; /* for KEY_WHOLE */
    double maximum;
} Key;

extern const Key config_keys[];
extern const size_t config_key_count;

/* In any letter case; NULL if there is none. */
const Key *keys_find(const char *section, const char *name);

Names keys_of_section(Pool *pool, const char *section);

/* Reads an entry's value as the key's kind. */
bool keys_read(Pool *pool, const Key *key, const char *file, const Entry *entry, Setting *setting,
               Error *error);

/* Gives each of the section's keys its default in `owner`. */
void keys_set_defaults(Pool *pool, const char *section, void *owner);

Setting *keys_setting(const Key *key, void *owner);

/* Whether a value such as threads, {threads} or 2 * ranks follows parameters. */
bool keys_read_formula(Pool *pool, const char *text, Formula *formula);

/* Marks, among 256, each exit status of a list. NULL lists none. */
bool keys_read_statuses(Pool *pool, const char *text, bool *is_listed, Error *error);

#endif
