#include "host/supervisor/child.h"

#include "host/clock.h"
#include "host/footprint.h"

#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* Looks at a target's tasks thin out as it runs, and never take more than a small share of its time. */
static const int64_t first_look_ns = 2 * NS_PER_MS;
static const int64_t looks_per_doubling = 24;
static const int64_t longest_between_looks_ns = 25 * NS_PER_MS;

/* The run's time over what may go on looking, and again on weighing its shared pages. A claim on memory is
 * worth more, since a peak between two looks would pass it. */
static const int64_t time_over_cost = 100;
static const int64_t time_over_cost_for_a_claim = 10;

/* A helper that exits just after its parent is waited for and timed, instead of failing the run. */
static const int64_t straggler_grace_ns = 25 * NS_PER_MS;

/* A process stuck in the kernel cannot be killed, and must not hang the sweep. */
static const int64_t longest_kill_ns = 10 * NS_PER_S;

/* The unit of ru_inblock, whatever the disk's own. */
static const int64_t block_bytes = 512;

typedef struct {
    const Senses *senses;
    const LaunchRequest *request;
    LaunchResult *result;
    Watch *watch;
    Footprint *footprint;
    pid_t id;
    int64_t started_ns;
    int64_t own_wait_ns; /* the supervisor's time on a run queue, when it last saw the target running */
    bool must_stop;
} Child;

/* Runs in the child, which borrows the supervisor's memory until it calls exec. */
static _Noreturn void become_target(const Launch *launch, volatile int *start_errno) {
    const LaunchRequest *request = launch->request;
    const struct rlimit memory = {request->memory_limit_bytes, request->memory_limit_bytes};
    sigset_t none;
    sigemptyset(&none);
    if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
        sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
        (!request->is_pinned || sched_setaffinity(0, sizeof request->cpus, request->cpus.sets) == 0) &&
        (memory.rlim_max == 0 || setrlimit(RLIMIT_AS, &memory) == 0))
        execvp(launch->arguments[0], launch->arguments);
    *start_errno = errno;
    _exit(127);
}

/* posix_spawn can neither pin a child nor tie its life to ours, and puts more calls into the timed span. */
__attribute__((noinline)) static pid_t start_target(const Launch *launch, volatile int *start_errno) {
    const pid_t id = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork): see above */
    if (id == 0)
        become_target(launch, start_errno); /* NOLINT(clang-analyzer-unix.Vfork): only system calls */
    if (id < 0)
        *start_errno = errno;
    return id;
}

/* Sleeps until a signal, the driver's end or the deadline; gives the time of waking. */
static int64_t sleep_until(Child *child, int64_t deadline_ns) {
    struct pollfd events[] = {{.fd = child->senses->signals, .events = POLLIN},
                              {.fd = child->must_stop ? -1 : child->senses->driver, .events = POLLIN}};
    const struct timespec patience = timespec_from_ns(deadline_ns - clock_now_ns());
    ppoll(events, 2, &patience, NULL);
    const int64_t now_ns = clock_now_ns();
    struct signalfd_siginfo signal;
    if (events[0].revents && read(events[0].fd, &signal, sizeof signal) > 0 && signal.ssi_signo != SIGCHLD)
        child->must_stop = true;
    child->must_stop |= events[1].revents != 0;
    return now_ns;
}

/* Collects what has exited, and says whether any descendant is left. */
static bool reap(Child *child) {
    for (;;) {
        int status;
        struct rusage usage;
        const pid_t id = wait4(-1, &status, WNOHANG, &usage);
        if (id <= 0)
            return id == 0;
        LaunchResult *result = child->result;
        if (id == child->id)
            result->wait_status = status;
        result->cpu_ns += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * NS_PER_S +
                          (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
        result->disk_read_bytes += usage.ru_inblock * block_bytes;
        if (usage.ru_maxrss * 1024 > result->max_rss_bytes)
            result->max_rss_bytes = usage.ru_maxrss * 1024;
    }
}

/* Orphans become the supervisor's children, so this reaches even one that left the process group. */
static void kill_descendants(Child *child) {
    const int64_t give_up_ns = clock_now_ns() + longest_kill_ns;
    kill(-child->id, SIGKILL);
    while (reap(child) && clock_now_ns() < give_up_ns) {
        pid_t children[256];
        const size_t count = proc_children((TaskId){getpid(), getpid()}, children, 256);
        for (size_t i = 0; i < count; i++)
            kill(children[i], SIGKILL);
        sleep_until(child, clock_now_ns() + NS_PER_MS);
    }
}

static bool has_exited(const Child *child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

static int64_t own_wait_ns(const Senses *senses) {
    TaskTimes times = {0};
    proc_times_at(senses->own_times, &times);
    return times.wait_ns;
}

static int64_t earliest(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t latest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* Gives how long to leave before the next look. Looking below the supervisor takes in orphans too. */
static int64_t look(Child *child, int64_t elapsed_ns) {
    const int64_t before_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - child->footprint->weighing_ns;
    const int64_t thrift = child->request->is_memory_claimed ? time_over_cost_for_a_claim : time_over_cost;
    watch_look_below(child->watch, getpid());
    footprint_look(child->footprint, &child->watch->tree, elapsed_ns / thrift);
    const int64_t cost_ns =
        clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - child->footprint->weighing_ns - before_ns;
    const int64_t thinned_ns = earliest(elapsed_ns / looks_per_doubling, longest_between_looks_ns);
    return latest(latest(first_look_ns, thinned_ns), cost_ns * thrift);
}

/* Waits for the target to exit, or for a reason to end it. Gives how late the supervisor was to notice. */
static int64_t follow(Child *child, int64_t *elapsed_ns) {
    const LaunchRequest *request = child->request;
    int64_t look_at_ns = request->is_watched || request->is_memory_claimed ? first_look_ns : NEVER_NS;
    int64_t cut_at_ns = request->cut_after_ns;
    while (!child->must_stop) {
        const int64_t wake_at_ns = earliest(earliest(look_at_ns, cut_at_ns), request->timeout_ns);
        *elapsed_ns = sleep_until(child, child->started_ns + wake_at_ns) - child->started_ns;
        if (has_exited(child))
            return own_wait_ns(child->senses) - child->own_wait_ns;
        if (*elapsed_ns < wake_at_ns)
            continue;
        look_at_ns = *elapsed_ns + look(child, *elapsed_ns);
        if (*elapsed_ns >= request->timeout_ns) {
            child->result->end = LAUNCH_TIMED_OUT;
            break;
        }
        if (*elapsed_ns >= cut_at_ns) {
            const Contention so_far = watch_contention(child->watch, *elapsed_ns, 0);
            cut_at_ns = request->cut_after_ns + latest(0, contention_lost_ns(&so_far));
            if (*elapsed_ns >= cut_at_ns) {
                child->result->end = LAUNCH_CUT;
                break;
            }
            cut_at_ns = latest(cut_at_ns, look_at_ns);
        }
        if (has_exited(child)) {
            const int64_t looked_at_ns = *elapsed_ns;
            *elapsed_ns = clock_now_ns() - child->started_ns;
            return *elapsed_ns - looked_at_ns;
        }
        child->own_wait_ns = own_wait_ns(child->senses);
    }
    return 0;
}

static void wait_for_stragglers(Child *child, int64_t *elapsed_ns) {
    const int64_t give_up_ns = clock_now_ns() + straggler_grace_ns;
    while (reap(child)) {
        if (child->must_stop || child->started_ns + *elapsed_ns >= give_up_ns) {
            child->result->end = LAUNCH_OUTLIVED;
            kill_descendants(child);
            return;
        }
        *elapsed_ns = sleep_until(child, give_up_ns) - child->started_ns;
    }
}

bool child_run(const Senses *senses, const Launch *launch, LaunchResult *result) {
    static Watch watch;
    static Footprint footprint;
    *result = (LaunchResult){.end = LAUNCH_NOT_STARTED};
    if (chdir(launch->folder) != 0) {
        result->start_errno = errno;
        return true;
    }
    watch_begin(&watch, &launch->request->cpus);
    footprint_begin(&footprint);
    environ = launch->environment;
    Child child = {senses, launch->request, result, &watch, &footprint, .own_wait_ns = own_wait_ns(senses)};
    child.started_ns = clock_now_ns();
    child.id = start_target(launch, &result->start_errno);
    if (child.id < 0)
        return true;
    result->end = result->start_errno ? LAUNCH_NOT_STARTED : LAUNCH_ENDED;

    int64_t elapsed_ns = 0;
    const int64_t late_ns = follow(&child, &elapsed_ns);
    const bool was_ended = child.must_stop || result->end == LAUNCH_TIMED_OUT || result->end == LAUNCH_CUT;
    if (!was_ended) {
        watch_look_at_task(&watch, child.id);
        wait_for_stragglers(&child, &elapsed_ns);
    }
    Contention contention = watch_contention(&watch, elapsed_ns, result->cpu_ns);
    contention.seen_wait_ns += late_ns;
    if (was_ended)
        kill_descendants(&child);
    result->ended_ns = child.started_ns + elapsed_ns;
    result->wall_ns = elapsed_ns;
    result->max_rss_bytes = latest(result->max_rss_bytes, footprint.peak_bytes);
    result->lost_ns = contention_lost_ns(&contention);
    result->has_remote_tasks = watch.has_remote_tasks;
    return !child.must_stop;
}
