/* ecosim's command line. Its flags are the parameter table and the table below. */
#ifndef ECO_OPTIONS_H
#define ECO_OPTIONS_H

#include "harness/faults.h"
#include "harness/script.h"

typedef enum { COMMAND_RUN, COMMAND_REPLAY, COMMAND_CHECK, COMMAND_NONE } Command;

/* Flags below PARAMETER_COUNT are the parameters. */
typedef enum {
    FLAG_INPUT = PARAMETER_COUNT,
    FLAG_TEST,
    FLAG_DEBUG,
    FLAG_CSV,
    FLAG_RECORD,
    FLAG_VECTORS,
    FLAG_SCENARIOS,
    FLAG_ONE,
    FLAG_FLIP,
    FLAG_FAULT,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT
} Flag;

typedef struct {
    const char *name;
    const char *argument; /* NULL for a switch */
    const char *help;
} FlagEntry;

FlagEntry flag_entry(unsigned flag);

typedef struct {
    Command command;
    bool given[FLAG_COUNT];
    Parameters parameters;
    Script script;
    Vectors vectors;
    const Fault *fault;
    uint32_t scenarios;
    const char *recording_path, *csv_path;
} Options;

/* words ends with NULL. Release options->script whatever this returns. */
EcoStatus options_parse(char **words, Options *options, EcoError *error);

#endif
