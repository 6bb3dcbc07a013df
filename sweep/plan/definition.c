#include "plan/definition.h"

#include "base/secrets.h"

#include <ctype.h>
#include <simsweep/plugin.h>
#include <string.h>

/* More digits than a double holds exactly, as in a 64-bit seed. */
enum { LONGEST_EXACT_NUMBER = 15 };

static bool is_known(const Job *job, const char *name) {
    return text_equal(name, "n") || text_equal(name, "pi") || names_have(&job->declared, name) ||
           schema_find(job->schema, name);
}

/* Such as mesh, fast-path, -O2 or decks/a.in; but not n-m or 0.4*m, which are formulas with a mistake. */
static bool looks_like_word(Pool *pool, const Job *job, const char *text) {
    const char *first = text + strspn(text, "-.");
    if (!*text || isdigit((unsigned char)*first) || strpbrk(text, " \t*^()%"))
        return false;
    const size_t length = text_identifier_length(first);
    if (strchr("+-/", first[length]) && is_known(job, pool_copy_n(pool, first, length)))
        return false;
    Formula formula;
    Error unused;
    if (formula_parse(pool, text, &formula, &unused))
        for (size_t i = 0; i < formula.variables.count; i++)
            if (is_known(job, formula.variables.items[i]))
                return false;
    return !text_equal(text, "N");
}

static bool is_long_number(const char *text) {
    const char *hexadecimal = text_after(text, "0x");
    const char *digits = hexadecimal ? hexadecimal : text;
    const size_t length = strspn(digits, hexadecimal ? "0123456789abcdefABCDEF" : "0123456789");
    return !digits[length] && length > (hexadecimal ? 13 : LONGEST_EXACT_NUMBER);
}

static bool read_value(Pool *pool, const Job *job, const char *text, Definition *definition, Error *error) {
    const ParameterSchema *schema = schema_find(job->schema, definition->value.name);
    const char *unquoted = document_unquote(pool, text);
    if (schema && schema->kind == SIMSWEEP_WORD) {
        const char *word = definition->value.word =
            names_spelling(&schema->words, unquoted ? unquoted : text);
        return names_have(&schema->words, word) ||
               fail_input(error, "found '%.80s'; %s", word, names_suggest(pool, &schema->words, word));
    }
    if (definition_is_axis(text) && scales_is_range(text))
        return fail_input(error,
                          "found the range '%.80s', but only n is swept; write %s = n and give n the range",
                          text, definition->value.name);
    const bool may_be_word = !job->schema->lists_parameters && !text_equal(definition->value.name, ACTUAL_N);
    if (may_be_word && (unquoted || is_long_number(text) || looks_like_word(pool, job, text))) {
        definition->value.word = secrets_mask(pool, unquoted ? unquoted : text, "");
        return true;
    }
    Formula *formula = pool_alloc(pool, 1, sizeof *formula);
    definition->formula = formula;
    if (formula_parse(pool, unquoted ? unquoted : text, formula, error))
        return true;
    if (may_be_word) {
        const Error reason = *error;
        error_set(error, reason.status, "%s; if it is a word, put it in quotes", reason.message);
    }
    return false;
}

const char *definition_name(const Job *job, const Entry *entry) {
    return job->schema->lists_parameters && !names_have(&job->referenced, entry->key)
               ? names_spelling(&job->passed, entry->key)
               : entry->key;
}

bool definition_read(Pool *pool, const Job *job, const Section *section, const Entry *entry,
                     Definition *definition, Error *error) {
    *definition =
        (Definition){.value.name = definition_name(job, entry), .file = section->file, .line = entry->line};
    if (read_value(pool, job, entry_text(pool, entry), definition, error))
        return true;
    error_prefix(error, "%s: ", entry->key);
    error_locate(error, section->file, entry->line);
    return false;
}

Definition definition_initial(const Job *job, const ParameterSchema *schema) {
    const Setting ticks = job->config->measure.ticks;
    Value value = {.name = schema->name,
                   .number = schema->role == SIMSWEEP_TICKS && ticks.text ? ticks.number : schema->initial};
    if (schema->kind == SIMSWEEP_WORD)
        value.word = schema->words.items[(size_t)schema->initial];
    return (Definition){.value = value};
}

bool definition_is_axis(const char *text) {
    return isdigit((unsigned char)text[*text == '.']) && !strchr(text, '(') &&
           (scales_is_range(text) || strchr(text, ','));
}
