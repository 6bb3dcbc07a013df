#include "host/supervisor/accesses.h"

#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <unistd.h>

#if defined(__x86_64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_X86_64
#define ARGUMENTS_IN(registers)                                                                              \
    { (registers).rdi, (registers).rsi, (registers).rdx, (registers).r10 }
#elif defined(__aarch64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_AARCH64
#define ARGUMENTS_IN(registers)                                                                              \
    { (registers).regs[0], (registers).regs[1], (registers).regs[2], (registers).regs[3] }
#endif

#ifndef SYS_openat2
#define SYS_openat2 437
#endif

typedef enum {
    CALL_OPENS,        /* its flags follow the path */
    CALL_OPENS_BY_HOW, /* the address of its flags does */
    CALL_REWRITES,     /* the file that the path leads to */
    CALL_RELINKS,      /* the name itself */
    CALL_RENAMES,      /* that, and the name after it */
    CALL_TRACES        /* it needs the job to have no tracer */
} CallKind;

typedef struct {
    uint32_t number;
    CallKind kind;
    size_t path;     /* which argument it is */
    bool has_folder; /* as the argument before */
} Call;

/* The filter lets clone through unless its child is to escape the tracer, as LeakSanitizer's is. */
static const Call calls[] = {
    {SYS_clone, CALL_TRACES, 0, false},      {SYS_ptrace, CALL_TRACES, 0, false},
    {SYS_openat, CALL_OPENS, 1, true},       {SYS_openat2, CALL_OPENS_BY_HOW, 1, true},
    {SYS_truncate, CALL_REWRITES, 0, false}, {SYS_unlinkat, CALL_RELINKS, 1, true},
    {SYS_linkat, CALL_RELINKS, 3, true},     {SYS_symlinkat, CALL_RELINKS, 2, true},
    {SYS_renameat2, CALL_RENAMES, 1, true},
#ifdef SYS_renameat
    {SYS_renameat, CALL_RENAMES, 1, true},
#endif
#ifdef SYS_open
    {SYS_open, CALL_OPENS, 0, false},        {SYS_creat, CALL_REWRITES, 0, false},
    {SYS_unlink, CALL_RELINKS, 0, false},    {SYS_link, CALL_RELINKS, 1, false},
    {SYS_symlink, CALL_RELINKS, 1, false},   {SYS_rename, CALL_RENAMES, 0, false},
#endif
};

typedef struct Access {
    const char *path;
    bool is_read;
    bool is_written;
    bool is_temporary; /* it was made under a name that nothing else had */
    int64_t cpu_ns;    /* of the processes that ran it */
} Access;

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)

bool accesses_filter(void) {
#ifdef OWN_ARCHITECTURE
    enum { FIXED = 9, SPEC_ALLOW = 4 };
    struct sock_filter steps[FIXED + 2 * COUNT_OF(calls)] = {
        LOAD(arch),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 0, 5),
        LOAD(nr),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 4),
        LOAD(args),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_UNTRACED, 0, 1),
        RETURN(SECCOMP_RET_TRACE),
        RETURN(SECCOMP_RET_ALLOW)};
    unsigned short count = FIXED - 1;
    for (uint32_t i = 1; i < COUNT_OF(calls); i++) {
        steps[count++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, calls[i].number, 0, 1);
        steps[count++] = (struct sock_filter)RETURN(SECCOMP_RET_TRACE | i);
    }
    steps[count++] = (struct sock_filter)RETURN(SECCOMP_RET_ALLOW);
    /* Without SPEC_ALLOW, older kernels turn on slow mitigations for a process that has a filter. */
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SPEC_ALLOW, &(struct sock_fprog){count, steps}) == 0;
#else
    return false;
#endif
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const Access *)a)->path, ((const Access *)b)->path);
}

static Access *access_to(Accesses *accesses, const char *path) {
    Access *const *known = tfind(&(Access){.path = path}, &accesses->tree, by_path);
    if (known)
        return *known;
    Access *access = pool_alloc(accesses->pool, 1, sizeof *access);
    access->path = pool_copy(accesses->pool, path);
    tsearch(access, &accesses->tree, by_path);
    return access;
}

static bool lies_in(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

static void note_write(Accesses *accesses, const char *path, bool is_temporary) {
    for (char **guarded = accesses->guarded; *guarded && !accesses->refused; guarded++)
        if (lies_in(path, *guarded))
            accesses->refused = pool_copy(accesses->pool, path);
    if (accesses->refused)
        return;
    Access *access = access_to(accesses, path);
    access->is_temporary |= is_temporary && !access->is_written;
    access->is_written = true;
}

void accesses_note_program(Accesses *accesses, const char *path) {
    Access *access = access_to(accesses, path);
    access->is_read |= !access->is_written;
}

void accesses_note_work(Accesses *accesses, const char *program, int64_t cpu_ns) {
    Access *access = access_to(accesses, program);
    access->cpu_ns += cpu_ns;
    if (!accesses->busiest || access->cpu_ns > accesses->busiest->cpu_ns)
        accesses->busiest = access;
}

/* A read may stop short at the end of a page, which a string that ends there allows for. */
static bool peek(pid_t task, uint64_t address, void *bytes, size_t size) {
    const size_t near = (size_t)(4096 - address % 4096) < size ? (size_t)(4096 - address % 4096) : size;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): an address in another process */
    const struct iovec from[] = {{(void *)address, near}, {(void *)(address + near), size - near}};
    return process_vm_readv(task, &(struct iovec){bytes, size}, 1, from, 2, 0) > 0;
}

/* The path that an argument names, without links but perhaps for its last part. */
static bool resolve(pid_t task, const Call *call, const uint64_t *argument, bool follows, char *path) {
    char name[PATH_MAX] = "", whole[PATH_MAX + 64];
    const int folder = call->has_folder ? (int)argument[-1] : AT_FDCWD;
    if (!peek(task, *argument, name, sizeof name - 1) || !*name)
        return false;
    /* These would lead to the supervisor's own descriptors. */
    if (lies_in(name, "/proc") || (lies_in(name, "/dev") && !lies_in(name, "/dev/shm")))
        return false;
    if (*name == '/')
        snprintf(whole, sizeof whole, "/.%s", name);
    else if (folder == AT_FDCWD)
        snprintf(whole, sizeof whole, "/proc/%d/cwd/%s", task, name);
    else
        snprintf(whole, sizeof whole, "/proc/%d/fd/%d/%s", task, folder, name);
    if (!follows || !realpath(whole, path)) {
        char *last = strrchr(whole, '/');
        *last++ = '\0';
        if (!realpath(whole, name) || snprintf(path, PATH_MAX, "%s/%s", name + !name[1], last) >= PATH_MAX)
            return false;
    }
    return !lies_in(path, "/proc") && !lies_in(path, "/sys");
}

static void note_open(Accesses *accesses, const char *path, uint64_t flags) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists ? !S_ISREG(status.st_mode) || (flags & (O_EXCL | O_PATH | O_DIRECTORY)) : !(flags & O_CREAT))
        return;
    if (exists && (flags & O_ACCMODE) != O_WRONLY && !(flags & O_TRUNC))
        accesses_note_program(accesses, path);
    if (!exists || (flags & O_ACCMODE) != O_RDONLY)
        note_write(accesses, path, flags & O_EXCL);
}

static void note_paths(Accesses *accesses, pid_t task, const Call *call, const uint64_t *argument) {
    char path[PATH_MAX];
    uint64_t flags = O_WRONLY | O_CREAT | O_TRUNC;
    if (call->kind == CALL_OPENS)
        flags = argument[1];
    if (call->kind == CALL_OPENS_BY_HOW && !peek(task, argument[1], &flags, sizeof flags))
        return;
    if (call->kind < CALL_RELINKS && resolve(task, call, argument, true, path))
        note_open(accesses, path, flags);
    if (call->kind >= CALL_RELINKS && resolve(task, call, argument, false, path))
        note_write(accesses, path, false);
    if (call->kind == CALL_RENAMES && resolve(task, call, argument + 1 + call->has_folder, false, path))
        note_write(accesses, path, false);
}

LaunchEnd accesses_note_call(Accesses *accesses, pid_t task) {
#ifdef OWN_ARCHITECTURE
    unsigned long row;
    struct user_regs_struct registers;
    if (ptrace(PTRACE_GETEVENTMSG, task, 0, &row) != 0 || row >= COUNT_OF(calls) ||
        ptrace(PTRACE_GETREGSET, task, NT_PRSTATUS, &(struct iovec){&registers, sizeof registers}) != 0)
        return LAUNCH_ENDED;
    if (calls[row].kind == CALL_TRACES)
        return LAUNCH_UNTRACEABLE;
    const uint64_t arguments[] = ARGUMENTS_IN(registers);
    note_paths(accesses, task, &calls[row], &arguments[calls[row].path]);
#endif
    return accesses->refused ? LAUNCH_REFUSED : LAUNCH_ENDED;
}

/* twalk gives its callback no context. */
static FILE *listing;
static const Access *listed_first;

static void list_access(const void *node, VISIT visit, int depth) {
    (void)depth;
    const Access *file = *(const Access *const *)node;
    if ((visit != postorder && visit != leaf) || (file->is_temporary && access(file->path, F_OK) != 0))
        return;
    if (file->cpu_ns > 0 && file != listed_first)
        fprintf(listing, "%c%s%c", FILE_RUN, file->path, '\0');
    if (file->is_read)
        fprintf(listing, "%c%s%c", FILE_READ, file->path, '\0');
    if (file->is_written)
        fprintf(listing, "%c%s%c", FILE_WRITTEN, file->path, '\0');
}

static void leave_to_pool(void *access) {
    (void)access;
}

const char *accesses_finish(Accesses *accesses, size_t *length) {
    char *bytes;
    listing = open_memstream(&bytes, length);
    if (!listing)
        exit(EXIT_FAILURE);
    listed_first = accesses->busiest;
    if (listed_first)
        fprintf(listing, "%c%s%c", FILE_RUN, listed_first->path, '\0');
    twalk(accesses->tree, list_access);
    if (accesses->refused)
        fprintf(listing, "%c%s%c", FILE_REFUSED, accesses->refused, '\0');
    fclose(listing);
    tdestroy(accesses->tree, leave_to_pool);
    accesses->tree = NULL;
    char *kept = memcpy(pool_alloc(accesses->pool, *length + 1, 1), bytes, *length);
    free(bytes);
    return kept;
}
