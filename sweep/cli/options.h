/* The commands and their flags. One pair of tables drives parsing, help, the manual and completion. */
#ifndef SIMSWEEP_CLI_OPTIONS_H
#define SIMSWEEP_CLI_OPTIONS_H

#include "base/error.h"
#include "base/text.h"

typedef enum {
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_CEILING,
    COMMAND_GATE,
    COMMAND_WHY,
    COMMAND_KNOBS,
    COMMAND_REPORT,
    COMMAND_COMPARE,
    COMMAND_HISTORY,
    COMMAND_BISECT,
    COMMAND_DEMO,
    COMMAND_INIT,
    COMMAND_DESCRIBE,
    COMMAND_HELP,
    COMMAND_TASK,
    COMMAND_COUNT
} CommandId;

typedef enum {
    OPTION_SCALES,
    OPTION_POINTS,
    OPTION_SET,
    OPTION_NAME,
    OPTION_SETUP,
    OPTION_EXPECT,
    OPTION_REJECT,
    OPTION_OK_STATUS,
    OPTION_TIMEOUT,
    OPTION_CPUS,
    OPTION_PRODUCTION, /* the last that is only for the one-line form */
    OPTION_WARMUP,
    OPTION_BUDGET,
    OPTION_MEMORY,
    OPTION_AT,
    OPTION_REPETITIONS,
    OPTION_SEEDS,
    OPTION_OF,
    OPTION_WITH,
    OPTION_RESUME,
    OPTION_ALL,
    OPTION_SLURM,
    OPTION_DETACH,
    OPTION_AGAINST,
    OPTION_MAX_SLOWDOWN,
    OPTION_COMMITS,
    OPTION_STRICT,
    OPTION_FLIP,
    OPTION_SCALE,
    OPTION_TIME,
    OPTION_UNIT,
    OPTION_GROUP,
    OPTION_DECIMAL,
    OPTION_SCALING,
    OPTION_PLUGIN,
    OPTION_CI,
    OPTION_SOURCE,
    OPTION_COMMENT,
    OPTION_OUT,
    OPTION_FULL,
    OPTION_JSON,
    OPTION_MARKDOWN,
    OPTION_JUNIT,
    OPTION_BENCHMARK_JSON,
    OPTION_EXTRAP,
    OPTION_NO_PLOTS,
    OPTION_QUIET,
    OPTION_FORMAT,
    OPTION_HELP,
    OPTION_COUNT
} OptionId;

typedef struct {
    CommandId command;
    const char *values[OPTION_COUNT]; /* NULL if absent, and "" for a flag that takes no value */
    Names assignments;                /* every --set */
    Names operands;
    Names target_words; /* what follows -- */
} Options;

typedef struct {
    const char *name;
    size_t most_operands;
    const char *usage[3]; /* what follows the name, for each form */
    const char *summary;  /* NULL for a command that is not for users */
    const char *examples[4];
} CommandSpec;

typedef struct {
    const char *name;
    const char *value; /* what to call its value; NULL if it takes none */
    char letter;
    unsigned commands; /* a bit for each CommandId */
    const char *help;
} OptionSpec;

extern const CommandSpec command_specs[COMMAND_COUNT];
extern const OptionSpec option_specs[OPTION_COUNT];

bool option_applies(OptionId option, CommandId command);

/* Failure names the nearest command. */
bool options_find_command(Pool *pool, const char *name, CommandId *command, Error *error);

/* arguments[0] is the command's name. After a failure, `options` has those that could be read. */
bool options_parse(Pool *pool, int count, char **arguments, Options *options, Error *error);

#endif
