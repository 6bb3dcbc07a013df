#include "host/supervisor/blame.h"

#include "host/clock.h"

#include <ctype.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

/* The system's tools answer a script's question in about 1 ms of CPU time. A packaged simulator such as
 * ngspice takes 6 ms to refuse its input. */
static const int64_t least_work_ns = 3 * NS_PER_MS;

/* One that feeds a pipe, as `yes` does, works on until it is cut off. */
static const int64_t least_work_of_a_feeder_ns = 10 * NS_PER_MS;

enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127 };

bool blame_has_value(const char *argument, char *const *values) {
    for (; *values; values++) {
        const bool is_number = isdigit((unsigned char)**values);
        for (const char *at = argument; **values && (at = strstr(at, *values)); at++) {
            const unsigned char before = at > argument ? (unsigned char)at[-1] : ' ';
            const unsigned char after = (unsigned char)at[strlen(*values)];
            if (!(is_number ? isdigit(before) : isalnum(before)) && !isalnum(after) && after != '/')
                return true;
        }
    }
    return false;
}

static int signal_of(const Process *process) {
    return WIFSIGNALED(process->wait_status) ? WTERMSIG(process->wait_status) : 0;
}

static int as_a_shell_says(int wait_status) {
    return WIFSIGNALED(wait_status) ? SHELL_SIGNAL_BASE + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

static bool died_of_a_fault(const Process *process) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGSYS, SIGTRAP, SIGXCPU, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (signal_of(process) == faults[i])
            return true;
    return false;
}

static bool is_system_tool(const Process *process) {
    const char *in_usr = process->program + (strncmp(process->program, "/usr/", 5) == 0 ? 4 : 0);
    return strncmp(in_usr, "/bin/", 5) == 0 &&
           process->cpu_ns < (signal_of(process) == SIGPIPE ? least_work_of_a_feeder_ns : least_work_ns);
}

/* These are never the simulator, though `grep -q ERROR out-1000.log` holds a value and may take long. */
static bool tends_files(const Process *process) {
    static const char *const names[] = {"cmp", "diff", "grep", "ls", "rm", "rmdir"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(basename(process->program), names[i]) == 0)
            return true;
    return false;
}

static const Process *find_busiest(const Process *process) {
    const Process *busiest = NULL;
    for (; process; process = process->next_ended)
        if (!is_system_tool(process) && !tends_files(process) &&
            (!busiest || process->cpu_ns > busiest->cpu_ns))
            busiest = process;
    return busiest;
}

static bool was_given_a_value(const Process *process) {
    return process->has_value && !tends_files(process);
}

/* A command that a shell could not start shows no arguments. It was the simulator, unless one ran after it.
 * That shell always ends later, so it does not count, however busy it was. */
static bool is_missing_simulator(const Process *process, const Process *busiest) {
    const int status = as_a_shell_says(process->wait_status);
    if (!process->is_copy || (status != SHELL_CANNOT_RUN && status != SHELL_NOT_FOUND))
        return false;
    for (const Process *later = process->next_ended; later; later = later->next_ended)
        if ((later == busiest || was_given_a_value(later)) && strcmp(later->program, process->program) != 0)
            return false;
    return true;
}

/* As when a pool of workers is closed. */
static bool was_dismissed(const Process *process) {
    return signal_of(process) == SIGTERM && process->parent &&
           strcmp(process->program, process->parent->program) == 0;
}

static bool is_to_blame(const Process *process, const Process *busiest, const LaunchRequest *request) {
    const int status = as_a_shell_says(process->wait_status);
    if (died_of_a_fault(process))
        return true;
    if (status == 0 || request->is_status_ok[status] || !process->parent)
        return false;
    /* A loop that runs the simulator may be cut off too, and a script that gives this status has given up. */
    if (status == SHELL_SIGNAL_BASE + SIGPIPE &&
        (signal_of(process) ? process->leads_to_value : !process->is_copy))
        return true;
    return was_given_a_value(process) || (process == busiest && !was_dismissed(process)) ||
           is_missing_simulator(process, busiest);
}

static Ending ending_of(const Process *process) {
    Ending ending = {process->wait_status, .is_root = !process->parent};
    snprintf(ending.command, sizeof ending.command, "%s", process->command);
    return ending;
}

void blame_find(const Process *first_ended, const LaunchRequest *request, LaunchResult *result) {
    const Process *busiest = find_busiest(first_ended);
    const Process *cause = NULL;
    for (const Process *process = first_ended; process; process = process->next_ended) {
        /* The first to end is the innermost: those around it only pass its failure on. */
        if (is_to_blame(process, busiest, request)) {
            result->culprit = ending_of(process);
            return;
        }
        const bool is_passed_on =
            process->parent && !process->is_copy && process->wait_status != 0 &&
            as_a_shell_says(process->wait_status) == as_a_shell_says(result->wait_status);
        cause = is_passed_on ? process : cause;
    }
    if (cause)
        result->cause = ending_of(cause);
}
