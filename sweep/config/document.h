/* An INI text as sections and entries, with their line numbers. */
#ifndef SIMSWEEP_CONFIG_DOCUMENT_H
#define SIMSWEEP_CONFIG_DOCUMENT_H

#include "base/error.h"
#include "base/text.h"

enum { DOCUMENT_MAX_BYTES = 1000000, DOCUMENT_MAX_SECTIONS = 1000, SECTION_MAX_ENTRIES = 200 };

typedef struct {
    const char *key;
    const char *value; /* trimmed, but with any comment: what ends a value depends on its kind */
    size_t line;
} Entry;

typedef struct {
    const char *kind; /* the header's first word, in lower case */
    const char *name; /* the rest of it; may be empty */
    const char *file;
    size_t line;
    Entry *entries;
    size_t entry_count;
} Section;

typedef struct {
    Section *sections;
    size_t section_count;
} Document;

/* The address holds until the next is added. */
Section *document_add_section(Pool *pool, Document *document, const char *file, const char *kind,
                              const char *name);

bool section_add(Pool *pool, Section *section, Entry entry, Error *error);

/* Without has_lines every line number is 0, for a text that the user has never seen. */
bool document_parse(Pool *pool, const char *file, bool has_lines, const char *text, size_t length,
                    Document *document, Error *error);

bool entry_is_command(const Section *section, const Entry *entry);

/* The value up to a # or ; that follows white space outside quotes. */
const char *entry_text(Pool *pool, const Entry *entry);

/* What stands between the quotes, or NULL if text is not in quotes. */
const char *document_unquote(Pool *pool, const char *text);

/* entry_text, out of its quotes if it has them. */
const char *entry_word(Pool *pool, const Entry *entry);

/* The text that reads back as this document. It fails, and names the value, if INI cannot hold one. */
bool document_print(Pool *pool, const Document *document, const char **text, Error *error);

#endif
