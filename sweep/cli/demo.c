#include "cli/commands.h"

ExitStatus command_demo(Pool *pool, const Options *options, Error *error) {
    (void)pool;
    (void)options;
    error_set(error, STATUS_BAD_INPUT, "there are no lessons yet");
    return error->status;
}
