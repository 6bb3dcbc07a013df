#include "host/supervisor/start.h"

#include "host/clock.h"
#include "host/supervisor/accesses.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <unistd.h>

/* There is no stop at exit: a traced task stays a zombie, with its account, until its tracer collects it. */
static const long trace_options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                                  PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP | PTRACE_O_EXITKILL;

static bool take_limits(const Launch *launch) {
    const LaunchRequest *request = launch->request;
    const struct rlimit memory = {request->memory_limit_bytes, request->memory_limit_bytes};
    sigset_t none;
    sigemptyset(&none);
    return chdir(*launch->lists[LIST_FOLDER]) == 0 && setpgid(0, 0) == 0 &&
           prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
           (!request->is_pinned || sched_setaffinity(0, sizeof request->cpus, request->cpus.sets) == 0) &&
           (memory.rlim_max == 0 || setrlimit(RLIMIT_AS, &memory) == 0);
}

/* It waits at the gate until the supervisor has become its tracer. */
static _Noreturn void become_target(const Launch *launch, int gate, Start *start) {
    const int own_times = open("/proc/self/schedstat", O_RDONLY | O_CLOEXEC);
    if (take_limits(launch) && read(gate, &(char){0}, 1) == 0 && !start->is_untraceable) {
        start->is_untraceable = launch->request->tracing == TRACE_FILES && !accesses_filter();
        environ = launch->lists[LIST_ENVIRONMENT];
        /* Reading the CPU clock brings the account up to date. */
        clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
        proc_times_at(own_times, &start->before);
        start->started_ns = clock_now_ns();
        if (!start->is_untraceable)
            execvp(*launch->lists[LIST_ARGUMENTS], launch->lists[LIST_ARGUMENTS]);
    }
    start->failure = errno;
    _exit(127);
}

pid_t start_target(const Launch *launch, const volatile Start **shared) {
    static Start *start = MAP_FAILED;
    if (start == MAP_FAILED)
        start = mmap(NULL, sizeof *start, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int gate[2];
    if (start == MAP_FAILED || pipe2(gate, O_CLOEXEC) != 0)
        return -1;
    *start = (Start){.started_ns = clock_now_ns()};
    *shared = start;
    const pid_t id = fork();
    if (id == 0) {
        close(gate[1]);
        become_target(launch, gate[0], start);
    }
    start->is_untraceable = id > 0 && launch->request->tracing != TRACE_NOTHING &&
                            ptrace(PTRACE_SEIZE, id, 0, trace_options) != 0;
    close(gate[0]);
    close(gate[1]);
    return id;
}
