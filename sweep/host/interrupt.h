/* Ctrl-C, SIGTERM and SIGHUP ask for an orderly stop. A second one ends the driver at once. */
#ifndef SIMSWEEP_HOST_INTERRUPT_H
#define SIMSWEEP_HOST_INTERRUPT_H

#include <stdbool.h>

void interrupt_catch(bool with_hang_up);

/* The signal that has arrived, or 0. */
int interrupt_signal(void);

/* How often the driver has been stopped and continued, as by Ctrl-Z and fg. */
int interrupt_pause_count(void);

/* Readable once a signal has arrived; -1 before interrupt_catch. */
int interrupt_descriptor(void);

/* Returns early on an interrupt. */
void interrupt_sleep(double seconds);

/* Dies of the signal, if there was one, so that a calling script stops too. */
void interrupt_pass_on(void);

#endif
