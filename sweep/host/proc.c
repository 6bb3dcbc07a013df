#include "host/proc.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* PF_FORKNOEXEC, among the flags in a task's stat. */
enum { FORKED_WITHOUT_EXEC = 0x40 };

static const char *root = "";

void proc_set_root(const char *folder) {
    root = folder;
}

static int open_in_root(const char *path) {
    char whole[PATH_MAX];
    const int length = snprintf(whole, sizeof whole, "%s%s", root, path);
    return length < (int)sizeof whole ? open(whole, O_RDONLY | O_CLOEXEC) : -1;
}

static bool read_text(int descriptor, char *text, size_t size) {
    const ssize_t length = pread(descriptor, text, size - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool proc_read(char *text, size_t size, const char *format, ...) {
    char path[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    *text = '\0';
    const int descriptor = open_in_root(path);
    if (descriptor < 0)
        return false;
    const bool is_read = read_text(descriptor, text, size);
    close(descriptor);
    return is_read;
}

int64_t proc_field(const char *text, const char *label) {
    const char *line = strstr(text, label);
    return line ? strtoll(line + strlen(label), NULL, 10) : 0;
}

int64_t proc_kilobytes(const char *text, const char *label) {
    return proc_field(text, label) * 1024;
}

FILE *proc_open(const char *path) {
    const int descriptor = open_in_root(path);
    return descriptor < 0 ? NULL : fdopen(descriptor, "r");
}

/* A kernel whose account is switched off says that no task has ever run. */
static bool parse_times(char *text, TaskTimes *times) {
    times->cpu_ns = strtoll(text, &text, 10);
    times->wait_ns = strtoll(text, &text, 10);
    return strtoll(text, NULL, 10) > 0;
}

bool proc_times(pid_t thread, TaskTimes *times) {
    char text[96];
    return proc_read(text, sizeof text, "/proc/%d/schedstat", thread) && parse_times(text, times);
}

bool proc_times_at(int descriptor, TaskTimes *times) {
    char text[96];
    return read_text(descriptor, text, sizeof text) && parse_times(text, times);
}

TaskStatus proc_status(TaskId task) {
    enum { PARENT = 0, FLAGS = 5, MINOR_FAULTS = 6 };
    char text[192];
    proc_read(text, sizeof text, "/proc/%d/task/%d/stat", task.process, task.thread);
    const char *name = strchr(text, '(');
    char *at = strrchr(text, ')');
    if (!name || !at || strlen(at) < strlen(") R"))
        return (TaskStatus){0};
    TaskStatus status = {.state = at[2]};
    snprintf(status.name, sizeof status.name, "%.*s", (int)(at - name - 1), name + 1);
    at += strlen(") R");
    long long fields[MINOR_FAULTS + 1];
    for (size_t i = 0; i <= MINOR_FAULTS; i++)
        fields[i] = strtoll(at, &at, 10);
    status.parent = (pid_t)fields[PARENT];
    status.is_forked = fields[FLAGS] & FORKED_WITHOUT_EXEC;
    status.page_faults = fields[MINOR_FAULTS];
    return status;
}

/* The tasks in a folder; with a parent above 0, only its children. */
static size_t list_tasks(const char *path, pid_t parent, pid_t *ids, size_t capacity) {
    const int descriptor = open_in_root(path);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder)
        return 0;
    size_t count = 0;
    for (const struct dirent *entry; count < capacity && (entry = readdir(folder));) {
        const pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0 && (parent <= 0 || proc_status((TaskId){id, id}).parent == parent))
            ids[count++] = id;
    }
    closedir(folder);
    return count;
}

size_t proc_threads(pid_t process, pid_t *threads, size_t capacity) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    return list_tasks(path, 0, threads, capacity);
}

size_t proc_children(TaskId task, pid_t *children, size_t capacity) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", task.process, task.thread);
    FILE *stream = proc_open(path);
    if (!stream) {
        /* Some kernels are built without that file. The first thread then answers for all of them. */
        const bool answers = task.thread == task.process && proc_status(task).state;
        return answers ? list_tasks("/proc", task.process, children, capacity) : 0;
    }
    size_t count = 0;
    for (char word[16]; count < capacity && fscanf(stream, "%15s", word) == 1;)
        children[count++] = (pid_t)strtol(word, NULL, 10);
    fclose(stream);
    return count;
}
