/* A second thread, which keeps the supervisor's appointments while it sleeps.
 *
 * So only a task wakes the supervisor, and all the time that it then queues is surely lost to that task. Had
 * a timer woken it, nothing would say how much of its queueing came after the task had need of it. The two
 * threads never work at once. */
#ifndef SIMSWEEP_HOST_SUPERVISOR_DEPUTY_H
#define SIMSWEEP_HOST_SUPERVISOR_DEPUTY_H

#include <stdbool.h>
#include <stdint.h>

/* Gives when it is next due, on the monotonic clock. It may be called early. */
typedef int64_t Duty(void *context);

/* The deputy inherits the caller's blocked signals. */
bool deputy_start(void);

/* The caller must leave alone all that the duty touches, until it relieves the deputy. */
void deputy_take_over(Duty *duty, void *context, int64_t due_ns);

/* Waits for a duty that is under way. */
void deputy_relieve(void);

#endif
