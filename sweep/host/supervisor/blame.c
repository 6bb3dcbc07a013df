#include "host/supervisor/blame.h"

#include "host/clock.h"

#include <ctype.h>
#include <fnmatch.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

/* The system's tools answer a script's question in 1 to 4 ms of CPU time, by the state of the host. */
static const int64_t least_work_ns = 10 * NS_PER_MS;

/* A packaged simulator can refuse its input nearly as soon. Its size tells it apart, and does not vary with
 * the host: mkdir takes about 140 page faults and git 180, but CalculiX 290 and ngspice 730. */
static const int64_t least_page_faults = 220;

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

bool blame_is_shell(const Process *process) {
    return fnmatch("?(ba|da|k|z)sh", basename(process->program), FNM_EXTMATCH) == 0;
}

static bool is_packaged(const Process *process) {
    return fnmatch("?(/usr)/@(bin|sbin|lib|lib64|libexec)/*", process->program, FNM_EXTMATCH) == 0;
}

/* A shell's page faults come from its forks. */
static bool is_system_tool(const Process *process) {
    return is_packaged(process) && process->cpu_ns < least_work_ns &&
           (process->page_faults < least_page_faults || blame_is_shell(process));
}

/* These are never the simulator, though `grep -q ERROR out-1000.log` holds a value and may take long. */
static bool tends_files(const Process *process) {
    static const char *const names[] = {"cmp", "diff", "grep", "ls", "rm", "rmdir"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(basename(process->program), names[i]) == 0)
            return true;
    return false;
}

typedef struct {
    const Process *of_all;
    const Process *but_for_shells;
    const Process *of_the_users; /* not packaged */
} Busiest;

static void keep_busier(const Process **kept, const Process *process) {
    if (!*kept || process->cpu_ns > (*kept)->cpu_ns)
        *kept = process;
}

static Busiest find_busiest(const Process *process) {
    Busiest busiest = {0};
    for (; process; process = process->next_ended) {
        if (is_system_tool(process) || tends_files(process))
            continue;
        keep_busier(&busiest.of_all, process);
        if (!blame_is_shell(process))
            keep_busier(&busiest.but_for_shells, process);
        if (!is_packaged(process))
            keep_busier(&busiest.of_the_users, process);
    }
    return busiest;
}

static bool was_given_a_value(const Process *process) {
    return process->has_value && !tends_files(process);
}

/* The shell that starts a process ends after it, but is no successor to it unless it calls exec. */
static bool only_starts(const Process *later, const Process *process) {
    const bool is_shell = blame_is_shell(later);
    for (const Process *above = process->parent; above; above = above->parent)
        if (above == later)
            return later->exec_ns <= process->forked_ns &&
                   (is_shell || strcmp(later->program, process->program) == 0);
    return is_shell && later->is_copy;
}

/* A simulator that is missing, or refuses its input, uses less CPU than the script or tool that led up to it.
 * So a program that could be one is taken for it, unless the simulator ran later. */
static bool failed_before_its_work(const Process *process, const Busiest *busiest) {
    const int status = as_a_shell_says(process->wait_status);
    const bool is_missing = process->is_copy && (status == SHELL_CANNOT_RUN || status == SHELL_NOT_FOUND);
    const bool gave_up = WIFEXITED(process->wait_status) &&
                         (process == busiest->but_for_shells || process == busiest->of_the_users);
    if (!is_missing && !gave_up)
        return false;
    for (const Process *later = process->next_ended; later; later = later->next_ended)
        if ((later == busiest->of_all || later == busiest->but_for_shells || was_given_a_value(later)) &&
            !only_starts(later, process))
            return false;
    return true;
}

/* As when a pool of workers is closed. */
static bool was_dismissed(const Process *process) {
    return signal_of(process) == SIGTERM && process->parent &&
           strcmp(process->program, process->parent->program) == 0;
}

static bool is_to_blame(const Process *process, const Busiest *busiest, const LaunchRequest *request) {
    const int status = as_a_shell_says(process->wait_status);
    if (died_of_a_fault(process))
        return true;
    if (status == 0 || request->is_status_ok[status] || !process->parent)
        return false;
    /* A loop that runs the simulator may be cut off too, and a script that gives this status has given up. */
    if (status == SHELL_SIGNAL_BASE + SIGPIPE &&
        (signal_of(process) ? process->leads_to_value : !process->is_copy))
        return true;
    return was_given_a_value(process) || (process == busiest->of_all && !was_dismissed(process)) ||
           failed_before_its_work(process, busiest);
}

static Ending ending_of(const Process *process) {
    Ending ending = {process->wait_status, .is_root = !process->parent};
    snprintf(ending.command, sizeof ending.command, "%s", process->command);
    return ending;
}

void blame_find(const Process *first_ended, const LaunchRequest *request, LaunchResult *result) {
    const Busiest busiest = find_busiest(first_ended);
    const Process *cause = NULL;
    for (const Process *process = first_ended; process; process = process->next_ended) {
        /* The first to end is the innermost: those around it only pass its failure on. */
        if (is_to_blame(process, &busiest, request)) {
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
