/* The limits on CPU time and memory that a container or a service manager puts on this process, through its
 * cgroups. */
#ifndef SIMSWEEP_HOST_QUOTA_H
#define SIMSWEEP_HOST_QUOTA_H

#include <stdint.h>

/* So much CPU time in each period. A zeroed one is no limit. */
typedef struct {
    int64_t cpu_ns;
    int64_t period_ns;
} Quota;

/* The tightest at any level that can be seen, in either version of cgroups. */
Quota quota_read(void);

/* The periods that this much CPU time uses up, which no idle machine would shorten. */
int64_t quota_shortest_ns(Quota quota, int64_t cpu_ns);

typedef struct {
    double all_bytes;
    double free_bytes; /* which counts the page cache, since that gives way */
} Room;

/* The least that the machine or any cgroup has. Each is infinite if nothing says. */
Room quota_room(void);

#endif
