/* What a profiler found in one run: the count of each function, in the unit of the sweep's metric. No count
 * is in two functions, so they add up to the whole. */
#ifndef SIMSWEEP_MODEL_PROFILE_H
#define SIMSWEEP_MODEL_PROFILE_H

#include "base/text.h"

/* Whose code it is. A stack is charged to the innermost of its frames that rank highest here. */
typedef enum {
    OWNER_UNKNOWN,
    OWNER_RUNTIME, /* a standard library, an interpreter's insides, a JIT compiler or a collector */
    OWNER_PACKAGE, /* an installed program or library */
    OWNER_USER
} Owner;

typedef struct {
    const char *name;   /* qualified, as Wolf.step; or its offset, as 0x615440, if the program is stripped */
    const char *object; /* the file name of its program or library; NULL if unknown */
    const char *source; /* the file that defines it; NULL if unknown */
    Owner owner;
} FunctionName;

/* A line of the function's source, with the routines that are called from there and charged to it. */
typedef struct {
    const char *file;
    size_t
        line; /* without a file, the offset of a few instructions, which stand in for a line; 0 if unknown */
    double count;
} LineCount;

#define PATH_SEPARATOR "\n"

/* One way in which a function is reached. */
typedef struct {
    const char *callers; /* their names, the outermost first, each followed by PATH_SEPARATOR */
    const char *routine; /* someone else's, which the function called and is charged for; or NULL */
    double count;
} PathCount;

typedef struct {
    FunctionName id;
    double count;
    LineCount *lines; /* those that are known, and not negligible */
    size_t line_count;
    PathCount *paths; /* likewise */
    size_t path_count;
} FunctionCount;

typedef struct {
    FunctionCount *functions;
    size_t function_count;
} Profile;

/* Texts that are equal only for the same function, and for the same line or path of it. */
const char *function_key(Pool *pool, FunctionName id);
const char *function_line_key(Pool *pool, size_t function, const LineCount *line);
const char *function_path_key(Pool *pool, size_t function, const PathCount *path);

bool function_is_unnamed(FunctionName id);

double profile_total(const Profile *profile);
void profile_scale(Profile *profile, double factor);
Profile profile_copy(Pool *pool, const Profile *profile);

#endif
