#include "cli/commands.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static EcoStatus dispatch(const Options *options, EcoError *error) {
    if (options->given[FLAG_HELP])
        command_help();
    else if (options->given[FLAG_VERSION])
        puts("ecosim (simsweep) " SIMSWEEP_VERSION);
    else if (options->command == COMMAND_RUN)
        return command_run(options, error);
    else if (options->command == COMMAND_REPLAY)
        return command_replay(options, error);
    else
        return command_check(options, error);
    return ECO_OK;
}

int main(int argc, char **argv) {
    static const int exit_codes[] = {
        [ECO_OK] = 0, [ECO_VIOLATED] = 1, [ECO_INVALID] = 2, [ECO_BROKEN] = 3, [ECO_OUT_OF_MEMORY] = 3};
    Options options;
    EcoError error;
    const EcoStatus usage = options_parse(argv + (argc > 0), &options, &error);
    EcoStatus status = usage == ECO_OK ? dispatch(&options, &error) : usage;
    script_release(&options.script);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == ECO_OK)
        status = eco_fail(&error, ECO_BROKEN, "cannot write the output: %s", strerror(errno));
    if (status != ECO_OK)
        fprintf(stderr, "ecosim: %s\n", error.message);
    if (usage != ECO_OK)
        fputs("Try 'ecosim --help' for more information.\n", stderr);
    return exit_codes[status];
}
