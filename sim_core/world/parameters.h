/* The one table of parameters. It serves the plug-in, ecosim's flags and help, and recordings. */
#ifndef ECO_PARAMETERS_H
#define ECO_PARAMETERS_H

#include "world/error.h"

#include <simsweep/plugin.h>

typedef enum {
    PARAMETER_FORAGERS,
    PARAMETER_TARGETS,
    PARAMETER_WORLD,
    PARAMETER_RADIUS,
    PARAMETER_SEARCH,
    PARAMETER_THREADS,
    PARAMETER_SEED,
    PARAMETER_TICKS,
    PARAMETER_LAYOUT,
    PARAMETER_COUNT
} Parameter;

typedef enum { SEARCH_BINNED, SEARCH_ADAPTIVE, SEARCH_BRUTE, SEARCH_COUNT } Search;
typedef enum {
    LAYOUT_UNIFORM,
    LAYOUT_CLUMPED,
    LAYOUT_CELL,
    LAYOUT_SEAM,
    LAYOUT_LATTICE,
    LAYOUT_HERDS,
    LAYOUT_COLONY,
    LAYOUT_COUNT
} Layout;

enum { MOST_ENTITIES = 500000000, MOST_TICKS = 1000000, PARAMETER_TEXT_SIZE = 32 };

/* Values in table order, as the plug-in ABI passes them: a word is its index. */
typedef struct {
    double value[PARAMETER_COUNT];
} Parameters;

extern const simsweep_parameter parameter_table[PARAMETER_COUNT + 1];

Parameters parameters_default(void);

/* Sets one value from text such as "400k", "0xCAFE" or "binned", if it is within its bounds. */
EcoStatus parameters_parse(Parameters *parameters, Parameter which, const char *text, EcoError *error);

/* Text that parameters_parse reads back as exactly the same value. */
const char *parameters_format(const Parameters *parameters, Parameter which, char text[PARAMETER_TEXT_SIZE]);

static inline uint32_t parameters_ticks(const Parameters *parameters) {
    return (uint32_t)parameters->value[PARAMETER_TICKS];
}

#endif
