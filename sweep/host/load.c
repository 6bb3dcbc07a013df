#include "host/load.h"

#include "host/clock.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* All of the processes count from one start, so their bursts coincide. */
static void keep_rhythm(LoadRhythm rhythm, int64_t start_ns) {
    const int64_t burst_ns = ns_from_seconds(rhythm.burst_s);
    const int64_t period_ns = burst_ns + ns_from_seconds(rhythm.rest_s) + 1;
    const int64_t longest_ns = ns_from_seconds(rhythm.longest_s);
    for (int64_t elapsed_ns; (elapsed_ns = clock_now_ns() - start_ns) < longest_ns;) {
        const int64_t phase_ns = elapsed_ns % period_ns;
        if (phase_ns < burst_ns)
            continue;
        const int64_t next_ns = elapsed_ns - phase_ns + period_ns;
        const struct timespec wake =
            timespec_from_ns(start_ns + (next_ns < longest_ns ? next_ns : longest_ns));
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL);
    }
}

_Noreturn static void run_child(pid_t parent, LoadRhythm rhythm, int64_t start_ns) {
    /* The driver's handlers would take a signal to this process for one to the driver. */
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_IGN);
    prctl(PR_SET_NAME, "sweep-load");

    /* The parent may have died before the request was made. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent)
        keep_rhythm(rhythm, start_ns);
    _exit(0);
}

bool load_start(Load *load, const CpuMask *cpus, LoadRhythm rhythm, Error *error) {
    const pid_t parent = getpid();
    const int64_t start_ns = clock_now_ns();
    while (load->count < LOAD_PROCESSES) {
        const pid_t child = fork();
        if (child == 0)
            run_child(parent, rhythm, start_ns);
        if (child > 0)
            load->processes[load->count++] = child;
        if (child < 0 || sched_setaffinity(child, sizeof *cpus, cpus->sets) != 0) {
            error_set(error, STATUS_BROKEN, "cannot start the bursts of load: %s", strerror(errno));
            load_stop(load);
            return false;
        }
    }
    return true;
}

void load_stop(Load *load) {
    for (size_t i = 0; i < load->count; i++)
        kill(load->processes[i], SIGKILL);
    while (load->count > 0)
        waitpid(load->processes[--load->count], NULL, 0);
}
