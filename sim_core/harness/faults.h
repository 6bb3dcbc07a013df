/* Deliberate bugs. Each is one more system in the list, and acts from tick FAULT_TICK on. */
#ifndef ECO_FAULTS_H
#define ECO_FAULTS_H

#include "harness/schedule.h"

enum { FAULT_COUNT = 6, FAULT_TICK = 3 };

typedef struct {
    System system;
    const System *after;     /* its place in the list */
    const System *caught_by; /* NULL for the fault that breaks the run itself */
} Fault;

extern const Fault faults[FAULT_COUNT];

EcoStatus fault_find(const char *name, const Fault **fault, EcoError *error);

/* Does nothing if fault is NULL. Call it last, so that the fault comes before any check. */
void fault_inject(const Fault *fault, Schedule *schedule);

#endif
