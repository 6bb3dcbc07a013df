/* Carries the members of a struct to and from a JSON object, by one table for both directions. */
#ifndef SIMSWEEP_STORE_FIELDS_H
#define SIMSWEEP_STORE_FIELDS_H

#include "base/error.h"
#include "base/text.h"

#include <jansson.h>

typedef enum { FIELD_TEXT, FIELD_NAME, FIELD_NUMBER, FIELD_COUNT, FIELD_FLAG, FIELD_NAMES } FieldType;

/* A table ends with a NULL key. FIELD_NAME is text that must be there. */
typedef struct {
    const char *key;
    FieldType type;
    size_t offset;
} ManifestField;

/* A new object. */
json_t *fields_write(const ManifestField *fields, const void *record);

/* Unknown keys are passed over, and a member whose key is missing or null keeps its value. */
bool fields_read(Pool *pool, const json_t *object, const ManifestField *fields, void *record, Error *error);

/* Null for NaN; otherwise it reads back exactly. */
json_t *fields_write_number(double number);

/* A string, or null for NULL. Bytes that are not UTF-8 become {"text": to read, "hex": the bytes}. */
json_t *fields_write_text(const char *text);

/* NULL if it is not text. */
const char *fields_read_text(Pool *pool, const json_t *json);

#endif
