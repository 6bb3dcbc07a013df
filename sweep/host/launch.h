/* What the driver and the supervisor say to each other.
 *
 * The supervisor is a small program that starts, traces and times each target. Being small, it does not
 * inflate a target's peak memory; being apart, it outlives a killed driver for long enough to end the target.
 * Its stdin is a socket to the driver, and targets inherit its stdout and stderr. */
#ifndef SIMSWEEP_HOST_LAUNCH_H
#define SIMSWEEP_HOST_LAUNCH_H

#include "host/watch.h"

#include <errno.h>
#include <sys/socket.h>

/* Memory that a plug-in's host shares with the driver is open at this descriptor. */
enum { SHARED_MEMORY_DESCRIPTOR = 3 };

/* The lists of strings that follow a request, in this order, each string ended by a NUL. */
typedef enum {
    LIST_FOLDER,
    LIST_ARGUMENTS,
    LIST_ENVIRONMENT,
    LIST_VALUES,  /* of the placeholders: a program that is started with one is the simulator */
    LIST_GUARDED, /* files and folders that it may not write */
    LIST_COUNT
} LaunchList;

enum { STATUS_LIMIT = 256 };

/* Each includes those before it. */
typedef enum { TRACE_NOTHING, TRACE_PROCESSES, TRACE_FILES } Tracing;

typedef struct {
    size_t string_bytes;
    size_t counts[LIST_COUNT];
    int64_t timeout_ns;
    int64_t cut_after_ns;        /* of time that was not lost to other work */
    uint64_t memory_limit_bytes; /* 0 for none */
    int64_t most_resident_bytes; /* 0 for none; it is ended sooner if the machine is nearly full */
    Tracing tracing;
    bool is_status_ok[STATUS_LIMIT]; /* exit statuses besides 0 that are no failure */
    bool is_looked_at;               /* look at its tasks often while it runs */
    bool is_memory_claimed;          /* look in any case, and spend more on finding its peak */
    bool is_pinned;
    CpuMask cpus;
} LaunchRequest;

typedef enum {
    LAUNCH_ENDED,       /* by itself: see wait_status */
    LAUNCH_NOT_STARTED, /* see start_errno */
    LAUNCH_TIMED_OUT,
    LAUNCH_CUT,
    LAUNCH_TOO_LARGE,   /* it passed most_resident_bytes */
    LAUNCH_CROWDING,    /* it was about to fill the machine */
    LAUNCH_OUTLIVED,    /* it ended, but left a descendant running */
    LAUNCH_UNTRACEABLE, /* it was ended, or never started, since it cannot work under a tracer */
    LAUNCH_REFUSED      /* it was ended before it could write a guarded file */
} LaunchEnd;

/* A shell reports a child's death by a signal as this plus its number. */
enum { SHELL_SIGNAL_BASE = 128 };

/* One process that ended badly. */
typedef struct {
    int wait_status; /* 0 if there is none */
    bool is_root;
    char command[256];
} Ending;

/* The first letter of each path that follows a result. */
enum { FILE_READ = 'r', FILE_WRITTEN = 'w', FILE_REFUSED = 'x', FILE_RUN = 'p' };

/* file_bytes follow it: the paths in order, each ended by a NUL. */
typedef struct {
    LaunchEnd end;
    int wait_status;
    int start_errno;
    Ending culprit;    /* whose end makes the run no sample, whatever wait_status is */
    Ending cause;      /* from which a shell took wait_status */
    char obstacle[96]; /* why some or all of it could not be watched, or empty */
    int64_t ended_ns;  /* on the monotonic clock */
    int64_t wall_ns;
    int64_t cpu_ns;
    Loss loss;
    int64_t max_rss_bytes; /* of all its processes at once */
    int64_t disk_read_bytes;
    bool has_remote_tasks; /* so the CPU time, memory and reads are only a launcher's */
    size_t file_bytes;
} LaunchResult;

/* Each is false once the other side has gone. */
static inline bool launch_send(int socket, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t sent = send(socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static inline bool launch_receive(int socket, void *bytes, size_t length) {
    return recv(socket, bytes, length, MSG_WAITALL) == (ssize_t)length;
}

#endif
