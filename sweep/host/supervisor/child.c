#include "host/supervisor/child.h"

#include "host/clock.h"
#include "host/footprint.h"
#include "host/supervisor/deputy.h"
#include "host/supervisor/trace.h"

#include <poll.h>
#include <signal.h>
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
    Trace trace;
    pid_t id;
    const volatile Start *start;
    bool has_begun;
    int64_t now_ns;        /* when the supervisor last woke, or heard of a task */
    int64_t held_ns;       /* how long it queued on being woken by a task, which has yet to be told */
    int64_t all_held_ns;   /* of what they have been told */
    int64_t own_wait_ns;   /* its time on a run queue before the start */
    int64_t glanced_ns;    /* since the start */
    int64_t look_at_ns;    /* since the start */
    int64_t cut_at_ns;     /* since the start */
    int64_t root_ended_ns; /* 0 until then */
    bool must_stop;
} Child;

static int64_t earliest(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t latest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t own_wait_ns(const Senses *senses) {
    TaskTimes times = {0};
    proc_times_at(senses->own_times, &times);
    return times.wait_ns;
}

static int64_t elapsed_ns(const Child *child) {
    return child->now_ns - child->start->started_ns;
}

/* Sleeps until a signal, the driver's end or the deadline. */
static void sleep_until(Child *child, int64_t deadline_ns) {
    struct pollfd events[] = {{.fd = child->senses->signals, .events = POLLIN},
                              {.fd = child->must_stop ? -1 : child->senses->driver, .events = POLLIN}};
    const struct timespec patience = timespec_from_ns(deadline_ns - clock_now_ns());
    ppoll(events, 2, &patience, NULL);
    struct signalfd_siginfo signal;
    if (events[0].revents && read(events[0].fd, &signal, sizeof signal) > 0 && signal.ssi_signo != SIGCHLD)
        child->must_stop = true;
    child->must_stop |= events[1].revents != 0;
}

/* Its account is counted from just before exec, which it has reached by the time that it is heard of. */
static void begin_account(Child *child) {
    const Start start = *child->start;
    if (!child->has_begun)
        watch_task_begins(child->watch, child->id, start.started_ns, start.before);
    child->has_begun = true;
}

static void take_news(Child *child, const siginfo_t *news) {
    const pid_t task = news->si_pid;
    child->now_ns = clock_now_ns();
    begin_account(child);
    watch_task_held(child->watch, task, child->held_ns);
    child->all_held_ns += child->held_ns;
    child->held_ns = 0;
    const bool has_ended = news->si_code != CLD_TRAPPED;
    const int end_status =
        news->si_code == CLD_EXITED ? W_EXITCODE(news->si_status, 0) : W_EXITCODE(0, news->si_status);
    if (has_ended)
        trace_end(&child->trace, task, end_status, child->now_ns);

    /* One that is killed in its stop is left for the next look at the news, with its account. */
    LaunchResult *result = child->result;
    struct rusage usage;
    siginfo_t stop = {0};
    if (has_ended && wait4(task, NULL, __WALL, &usage) == task)
        result->max_rss_bytes = latest(result->max_rss_bytes, usage.ru_maxrss * 1024);
    else if (waitid(P_PID, (id_t)task, &stop, WSTOPPED | WNOHANG | __WALL) == 0 && stop.si_pid == task &&
             result->end == LAUNCH_ENDED)
        result->end = trace_stop(&child->trace, task, W_STOPCODE(stop.si_status), child->now_ns);
    if (has_ended && task == child->id && child->root_ended_ns == 0) {
        result->wait_status = end_status;
        child->root_ended_ns = child->now_ns;
    }
}

typedef enum { NEWS_SOME, NEWS_NONE, NEWS_ALL_GONE } News;

static News peek(siginfo_t *news) {
    *news = (siginfo_t){0};
    if (waitid(P_ALL, 0, news, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0)
        return NEWS_ALL_GONE;
    return news->si_pid == 0 ? NEWS_NONE : NEWS_SOME;
}

static News hear_one(Child *child) {
    siginfo_t details;
    const News news = peek(&details);
    if (news == NEWS_SOME)
        take_news(child, &details);
    return news;
}

/* Orphans become the supervisor's children, so this reaches even one that left the process group. */
static void kill_descendants(Child *child) {
    const int64_t give_up_ns = clock_now_ns() + longest_kill_ns;
    kill(-child->id, SIGKILL);
    for (News news; (news = hear_one(child)) != NEWS_ALL_GONE && clock_now_ns() < give_up_ns;) {
        if (news == NEWS_SOME)
            continue;
        pid_t children[256];
        const size_t count = proc_children((TaskId){getpid(), getpid()}, children, 256);
        for (size_t i = 0; i < count; i++)
            kill(children[i], SIGKILL);
        sleep_until(child, clock_now_ns() + NS_PER_MS);
    }
}

/* Gives how long to leave before the next look. Looking below the supervisor takes in orphans too. */
static int64_t look(Child *child) {
    const int64_t before_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - child->footprint->weighing_ns;
    const int64_t thrift = child->request->is_memory_claimed ? time_over_cost_for_a_claim : time_over_cost;
    begin_account(child);
    /* Of one traced process the kernel and the tracer keep all that is needed, until it may have to be cut
     * short. */
    if (!trace_has_one_process(&child->trace) ||
        (child->request->is_looked_at && child->watch->ledger.read_ns == 0) ||
        elapsed_ns(child) >= earliest(child->request->cut_after_ns, child->request->timeout_ns)) {
        watch_look_below(child->watch, getpid());
        footprint_look(child->footprint, &child->watch->tree, elapsed_ns(child) / thrift);
    } else if (child->trace.tracee_count > 0 &&
               (child->request->is_memory_claimed ||
                elapsed_ns(child) >= child->glanced_ns + longest_between_looks_ns / 2)) {
        footprint_glance(child->footprint, child->trace.tracees->process->id);
        child->glanced_ns = elapsed_ns(child);
    }
    const int64_t cost_ns =
        clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - child->footprint->weighing_ns - before_ns;
    const int64_t thinned_ns = earliest(elapsed_ns(child) / looks_per_doubling, longest_between_looks_ns);
    const bool is_followed = child->request->is_looked_at || child->request->is_memory_claimed;
    return latest(is_followed ? latest(first_look_ns, thinned_ns) : longest_between_looks_ns,
                  cost_ns * thrift);
}

static LaunchEnd end_by_memory(Child *child) {
    const int64_t most_bytes = child->request->most_resident_bytes;
    if (most_bytes > 0 && child->footprint->peak_bytes > most_bytes)
        return LAUNCH_TOO_LARGE;
    return footprint_is_crowding(child->footprint) ? LAUNCH_CROWDING : LAUNCH_ENDED;
}

static Loss loss_so_far(Child *child, int64_t cpu_ns) {
    Contention contention = watch_contention(child->watch, elapsed_ns(child), cpu_ns);
    contention.late_ns = latest(0, own_wait_ns(child->senses) - child->own_wait_ns - child->all_held_ns);
    return contention_loss(&contention);
}

/* Since the start. */
static int64_t next_check_ns(const Child *child) {
    if (child->root_ended_ns)
        return child->root_ended_ns + straggler_grace_ns - child->start->started_ns;
    return earliest(earliest(child->look_at_ns, child->cut_at_ns), child->request->timeout_ns);
}

/* Looks at the target, and sees whether it is to be ended. */
static void check(Child *child) {
    const LaunchRequest *request = child->request;
    if (child->root_ended_ns) {
        child->result->end = LAUNCH_OUTLIVED;
        return;
    }
    child->look_at_ns = elapsed_ns(child) + look(child);
    child->result->end = end_by_memory(child);
    if (elapsed_ns(child) >= child->cut_at_ns)
        child->cut_at_ns = request->cut_after_ns + latest(0, loss_so_far(child, 0).most_ns);
    if (elapsed_ns(child) >= earliest(request->timeout_ns, child->cut_at_ns))
        child->result->end = elapsed_ns(child) >= request->timeout_ns ? LAUNCH_TIMED_OUT : LAUNCH_CUT;
    if (child->cut_at_ns > request->cut_after_ns)
        child->cut_at_ns = latest(child->cut_at_ns, child->look_at_ns);
}

/* The deputy's duty. News comes first, since it may be that the target has ended in time. */
static int64_t check_if_due(void *context) {
    Child *child = context;
    if (child->result->end || peek(&(siginfo_t){0}) != NEWS_NONE)
        return NEVER_NS;
    child->now_ns = clock_now_ns();
    if (elapsed_ns(child) >= next_check_ns(child))
        check(child);
    if (child->result->end)
        kill(getpid(), SIGCHLD);
    return child->start->started_ns + next_check_ns(child);
}

static void await_news(Child *child) {
    const int64_t waited_ns = own_wait_ns(child->senses);
    deputy_take_over(check_if_due, child, child->start->started_ns + next_check_ns(child));
    sleep_until(child, NEVER_NS);
    const int64_t queued_ns = own_wait_ns(child->senses) - waited_ns;
    const int64_t woke_ns = clock_now_ns();
    deputy_relieve();
    child->now_ns = clock_now_ns();
    child->held_ns = latest(0, queued_ns) + child->now_ns - woke_ns;
}

/* Waits for the target's last task to end, or for a reason to end it. */
static void follow(Child *child) {
    const LaunchRequest *request = child->request;
    LaunchResult *result = child->result;
    child->look_at_ns =
        request->is_looked_at || request->is_memory_claimed ? first_look_ns : longest_between_looks_ns;
    child->cut_at_ns = request->cut_after_ns;
    for (News news; !child->must_stop && (news = hear_one(child)) != NEWS_ALL_GONE && !result->end;) {
        if (news == NEWS_NONE)
            await_news(child);
        else if (!child->root_ended_ns && elapsed_ns(child) >= next_check_ns(child))
            check(child); /* a stream of news would leave the deputy no turn */
    }
}

/* Of every process that the supervisor has collected as its parent, with their own children. */
static void add_usage(LaunchResult *result, int64_t sign) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    result->cpu_ns += sign * ((usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * NS_PER_S +
                              (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000);
    result->disk_read_bytes += sign * usage.ru_inblock * block_bytes;
}

static void conclude(Child *child) {
    LaunchResult *result = child->result;
    const Start start = *child->start;
    add_usage(result, 1);
    result->cpu_ns = latest(0, result->cpu_ns - start.before.cpu_ns);
    result->ended_ns = child->now_ns;
    result->wall_ns = elapsed_ns(child);
    result->loss = loss_so_far(child, result->cpu_ns);
    result->max_rss_bytes = latest(result->max_rss_bytes, child->footprint->peak_bytes);
    result->start_errno = start.failure;
    if (start.is_untraceable || start.failure)
        result->end = start.is_untraceable ? LAUNCH_UNTRACEABLE : LAUNCH_NOT_STARTED;
    if (child->request->tracing != TRACE_NOTHING)
        blame_find(child->trace.first_ended, child->request, result);

    result->has_remote_tasks = child->watch->launcher != NULL;
    if (result->end == LAUNCH_UNTRACEABLE)
        snprintf(result->obstacle, sizeof result->obstacle, "%s",
                 child->trace.obstacle ? child->trace.obstacle : "tracing is not allowed here");
    else if (result->has_remote_tasks)
        snprintf(result->obstacle, sizeof result->obstacle, "%s has the work done elsewhere",
                 child->watch->launcher);
}

bool child_run(Pool *pool, const Senses *senses, const Launch *launch, LaunchResult *result,
               const char **files) {
    static Watch watch;
    static Footprint footprint;
    *result = (LaunchResult){.end = LAUNCH_ENDED};
    watch_begin(&watch, &launch->request->cpus);
    footprint_begin(&footprint);
    Child child = {
        senses,     launch->request,
        result,     &watch,
        &footprint, .trace = {pool, launch, &watch, .accesses = {pool, launch->lists[LIST_GUARDED]}}};
    add_usage(result, -1);
    child.id = start_target(launch, &child.start);
    if (child.id < 0) {
        *result = (LaunchResult){.end = LAUNCH_NOT_STARTED, .start_errno = errno};
    } else {
        child.own_wait_ns = own_wait_ns(senses);
        trace_begin(&child.trace, child.id);
        follow(&child);
        conclude(&child);
        if (child.must_stop || result->end != LAUNCH_ENDED)
            kill_descendants(&child);
    }
    *files = accesses_finish(&child.trace.accesses, &result->file_bytes);
    return !child.must_stop;
}
