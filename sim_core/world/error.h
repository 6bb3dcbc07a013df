/* How the ecosystem reports trouble: a status, and a message in the caller's buffer. */
#ifndef ECO_ERROR_H
#define ECO_ERROR_H

typedef enum {
    ECO_OK,
    ECO_VIOLATED, /* a check ran, and its property does not hold */
    ECO_INVALID,  /* bad usage or input */
    ECO_BROKEN,   /* the run failed before anything could be asserted */
    ECO_OUT_OF_MEMORY
} EcoStatus;

typedef struct {
    char message[512];
} EcoError;

/* Fills error and returns status. */
__attribute__((format(printf, 3, 4))) EcoStatus eco_fail(EcoError *error, EcoStatus status,
                                                         const char *format, ...);

/* Puts "CONTEXT: " before the message that error holds, and returns status. */
__attribute__((format(printf, 3, 4))) EcoStatus eco_explain(EcoError *error, EcoStatus status,
                                                            const char *format, ...);

#endif
