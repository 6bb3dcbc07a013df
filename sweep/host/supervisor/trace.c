#include "host/supervisor/trace.h"

#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* A value is looked for in this much of a program's arguments. */
enum { ARGUMENT_BYTES = 1 << 16 };

static Tracee *find(const Trace *trace, pid_t task) {
    for (size_t i = trace->tracee_count; i-- > 0;)
        if (trace->tracees[i].id == task)
            return &trace->tracees[i];
    return NULL;
}

static Tracee *add(Trace *trace, pid_t task, Process *process) {
    Tracee *tracee = POOL_APPEND(trace->pool, trace->tracees, trace->tracee_count);
    *tracee = (Tracee){task, process};
    return tracee;
}

static void forget(Trace *trace, Tracee *tracee) {
    *tracee = trace->tracees[--trace->tracee_count];
}

void trace_begin(Trace *trace, pid_t root) {
    Process *process = pool_alloc(trace->pool, 1, sizeof *process);
    *process = (Process){.id = root, .program = "", .command = ""};
    add(trace, root, process);
}

static pid_t event_task(pid_t task) {
    unsigned long message = 0;
    ptrace(PTRACE_GETEVENTMSG, task, 0, &message);
    return (pid_t)message;
}

static void note_start(Trace *trace, Tracee parent, int64_t now_ns) {
    const pid_t id = event_task(parent.id);
    Process *process = parent.process;
    if (id == 0)
        return;
    if (syscall(SYS_tgkill, process->id, id, 0) != 0) {
        process = pool_alloc(trace->pool, 1, sizeof *process);
        *process = (Process){.parent = parent.process,
                             .id = id,
                             .starter = parent.id,
                             .program = parent.process->program,
                             .command = parent.process->command,
                             .is_copy = true,
                             .forked_ns = now_ns};
        watch_task_turns(trace->watch, parent.id, now_ns);
    }
    watch_task_begins(trace->watch, id, now_ns, (TaskTimes){0});
    Tracee *held = find(trace, id);
    if (held)
        ptrace(PTRACE_CONT, id, 0, 0);
    (held ? held : add(trace, id, NULL))->process = process;
}

static void read_arguments(Trace *trace, Process *process) {
    static char bytes[ARGUMENT_BYTES];
    snprintf(bytes, sizeof bytes, "/proc/%d/cmdline", process->id);
    FILE *stream = proc_open(bytes);
    const size_t length = stream ? fread(bytes, 1, sizeof bytes - 1, stream) : 0;
    if (stream)
        fclose(stream);
    bytes[length] = '\0';
    for (char *end = bytes + strlen(bytes); end + 1 < bytes + length; end += strlen(end))
        *end = ' ';
    process->has_value |= blame_has_value(bytes + strcspn(bytes, " "), trace->launch->lists[LIST_VALUES]);
    process->command = pool_format(trace->pool, "%.*s", (int)sizeof(Ending){0}.command, bytes);
    for (Process *above = process; process->has_value && above; above = above->parent)
        above->leads_to_value = true;
}

static bool gains_privilege(const char *program) {
    struct stat status;
    return geteuid() != 0 && stat(program, &status) == 0 && (status.st_mode & S_ISUID) &&
           status.st_uid != geteuid();
}

static LaunchEnd note_exec(Trace *trace, Process *process, int64_t now_ns) {
    /* Any thread may call exec, and then takes over the first one's id. */
    const pid_t former = event_task(process->id);
    if (former != process->id && find(trace, former)) {
        forget(trace, find(trace, former));
        watch_task_ends(trace->watch, former, now_ns);
    }
    char link[32], program[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/%d/exe", process->id);
    if (readlink(link, program, sizeof program - 1) > 0 && trace->launch->request->tracing == TRACE_FILES)
        accesses_note_program(&trace->accesses, program);
    process->program = pool_copy(trace->pool, program);
    process->is_copy = false;
    process->exec_ns = now_ns;
    watch_note_program(trace->watch, basename(program));
    read_arguments(trace, process);
    if (!gains_privilege(program))
        return LAUNCH_ENDED;
    trace->obstacle = pool_format(trace->pool, "%.40s is set-uid", basename(program));
    return LAUNCH_UNTRACEABLE;
}

static LaunchEnd note_call(Trace *trace, Tracee tracee) {
    const LaunchEnd end = accesses_note_call(&trace->accesses, tracee.id);
    if (end == LAUNCH_UNTRACEABLE)
        trace->obstacle = pool_format(trace->pool, "%.30s has a debugger, profiler or sanitizer of its own",
                                      basename(tracee.process->program));
    return end;
}

LaunchEnd trace_stop(Trace *trace, pid_t task, int wait_status, int64_t now_ns) {
    const Tracee *tracee = find(trace, task);
    const int event = wait_status >> 16;
    const long signal = WSTOPSIG(wait_status);
    if (!tracee) {
        add(trace, task, NULL);
        return LAUNCH_ENDED;
    }
    LaunchEnd end = LAUNCH_ENDED;
    if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK || event == PTRACE_EVENT_CLONE)
        note_start(trace, *tracee, now_ns);
    else if (event == PTRACE_EVENT_EXEC)
        end = note_exec(trace, tracee->process, now_ns);
    else if (event == PTRACE_EVENT_SECCOMP)
        end = note_call(trace, *tracee);
    /* A job that is stopped by a signal stays so until it is continued. */
    if (event == PTRACE_EVENT_STOP && signal != SIGTRAP)
        ptrace(PTRACE_LISTEN, task, 0, 0);
    else if (end == LAUNCH_ENDED)
        ptrace(PTRACE_CONT, task, 0, event == 0 ? signal : 0);
    return end;
}

void trace_end(Trace *trace, pid_t task, int wait_status, int64_t now_ns) {
    const TaskTimes times = watch_task_ends(trace->watch, task, now_ns);
    Tracee *tracee = find(trace, task);
    Process *process = tracee ? tracee->process : NULL;
    if (tracee)
        forget(trace, tracee);
    if (!process)
        return;
    process->cpu_ns += times.cpu_ns;
    /* A kernel that keeps no account of CPU time still shows what ran. */
    if (trace->launch->request->tracing == TRACE_FILES && *process->program && !blame_is_shell(process))
        accesses_note_work(&trace->accesses, process->program, times.cpu_ns + 1);
    if (task != process->id)
        return;
    process->wait_status = wait_status;
    *(trace->last_ended ? &trace->last_ended->next_ended : &trace->first_ended) = process;
    trace->last_ended = process;
    if (!process->parent)
        return;
    process->page_faults = proc_status((TaskId){task, task}).page_faults;
    /* What a parent does next comes after this child only if it was waiting, and not working beside it. */
    if (proc_status((TaskId){process->parent->id, process->starter}).state == 'S')
        watch_task_turns(trace->watch, process->starter, now_ns);
}

bool trace_has_one_process(const Trace *trace) {
    for (size_t i = 1; i < trace->tracee_count; i++)
        if (trace->tracees[i].process != trace->tracees->process)
            return false;
    return trace->launch->request->tracing != TRACE_NOTHING;
}
