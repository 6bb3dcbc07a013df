#include "model/schema.h"

const ParameterSchema *schema_find(const Schema *schema, const char *name) {
    for (size_t i = 0; i < schema->parameter_count; i++)
        if (text_equal(schema->parameters[i].name, name))
            return &schema->parameters[i];
    return NULL;
}

const ParameterSchema *schema_find_role(const Schema *schema, uint32_t role) {
    for (size_t i = 0; i < schema->parameter_count; i++)
        if (schema->parameters[i].role == role)
            return &schema->parameters[i];
    return NULL;
}
