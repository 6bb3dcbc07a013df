/* What the driver and the supervisor say to each other.
 *
 * The supervisor is a small program that starts and times each target. Being small, it does not inflate a
 * target's peak memory; being apart, it outlives a killed driver for long enough to end the target. Its
 * stdin is a socket to the driver, and targets inherit its stdout and stderr. */
#ifndef SIMSWEEP_HOST_LAUNCH_H
#define SIMSWEEP_HOST_LAUNCH_H

#include "host/watch.h"

#include <errno.h>
#include <sys/socket.h>

/* Memory that a plug-in's host shares with the driver is open at this descriptor. */
enum { SHARED_MEMORY_DESCRIPTOR = 3 };

/* string_bytes follow it: the folder, the arguments and the environment, each ended by a NUL. */
typedef struct {
    size_t string_bytes;
    size_t argument_count;
    size_t environment_count;
    int64_t timeout_ns;
    int64_t cut_after_ns;        /* of time that was not lost to other work */
    uint64_t memory_limit_bytes; /* 0 for none */
    bool is_watched;             /* look at its tasks while it runs, not only at the end */
    bool is_memory_claimed;      /* look in any case, and spend more on finding its peak */
    bool is_pinned;
    CpuMask cpus;
} LaunchRequest;

typedef enum {
    LAUNCH_ENDED,       /* by itself: see wait_status */
    LAUNCH_NOT_STARTED, /* see start_errno */
    LAUNCH_TIMED_OUT,
    LAUNCH_CUT,
    LAUNCH_OUTLIVED /* it ended, but left a descendant running */
} LaunchEnd;

typedef struct {
    LaunchEnd end;
    int wait_status;
    int start_errno;
    int64_t ended_ns; /* on the monotonic clock */
    int64_t wall_ns;
    int64_t cpu_ns;
    int64_t lost_ns;       /* or LOST_UNKNOWN */
    int64_t max_rss_bytes; /* of all its processes at once */
    int64_t disk_read_bytes;
    bool has_remote_tasks; /* so the CPU time, memory and reads are only a launcher's */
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
