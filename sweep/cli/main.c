#include "base/secrets.h"
#include "cli/commands.h"
#include "cli/github.h"
#include "cli/help.h"
#include "cli/stale.h"
#include "host/installed.h"
#include "host/interrupt.h"
#include "measure/progress.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ExitStatus (*const commands[COMMAND_COUNT])(Pool *pool, const Options *options, Error *error) = {
    [COMMAND_RUN] = command_run,           [COMMAND_CHECK] = command_check,
    [COMMAND_CEILING] = command_ceiling,   [COMMAND_GATE] = command_gate,
    [COMMAND_WHY] = command_why,           [COMMAND_KNOBS] = command_knobs,
    [COMMAND_REPORT] = command_report,     [COMMAND_COMPARE] = command_compare,
    [COMMAND_DEMO] = command_demo,         [COMMAND_INIT] = command_init,
    [COMMAND_DESCRIBE] = command_describe, [COMMAND_HISTORY] = command_history,
    [COMMAND_BISECT] = command_bisect,     [COMMAND_HELP] = command_help,
    [COMMAND_TASK] = command_task,
};

static ExitStatus dispatch(Pool *pool, int count, char **arguments, Options *options, Error *error) {
    if (count < 2) {
        help_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    if (text_equal(arguments[1], "--version") || text_equal(arguments[1], "-V")) {
        puts("simsweep " SIMSWEEP_VERSION);
        return STATUS_OK;
    }
    if (text_equal(arguments[1], "--help") || text_equal(arguments[1], "-h")) {
        help_overview(stdout);
        return STATUS_OK;
    }
    const bool is_parsed = options_parse(pool, count - 1, arguments + 1, options, error);
    github_guard_streams(options->values[OPTION_JSON] != NULL);
    if (!is_parsed)
        return error->status;
    if (options->values[OPTION_HELP]) {
        help_command(pool, stdout, options->command);
        return STATUS_OK;
    }
    if (options->values[OPTION_QUIET])
        progress_silence();
    stale_replace(pool, options, "It is still running, or was killed.", false);
    return commands[options->command](pool, options, error);
}

/* What the caller left behind must not change how files are written or children are waited for. */
static void settle_inheritance(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

/* A reader that stops early, such as head, has all that it wants. */
static bool output_was_lost(void) {
    struct stat output;
    return (fflush(stdout) != 0 || ferror(stdout)) &&
           !(fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode));
}

int main(int count, char **arguments) {
    settle_inheritance();
    for (char **variable = environ; *variable; variable++)
        secrets_add_assignment(*variable);
    Pool pool = {0};
    installed_extend_path(&pool);
    Options options = {0};
    Error error = {0};
    ExitStatus status = dispatch(&pool, count, arguments, &options, &error);
    if (output_was_lost() && !*error.message) {
        error_set(&error, STATUS_BROKEN, "cannot write all of the output; is the disk full?");
        status = error.status;
    }
    const char *message = text_printable(&pool, error.message, strlen(error.message));
    if (*message && status >= STATUS_BAD_INPUT)
        stale_replace(&pool, &options, message, true);
    if (*message)
        fprintf(stderr, "simsweep: %s\n", message);
    pool_free(&pool);
    interrupt_pass_on();
    return (int)status;
}
