#include "measure/progress.h"

#include "base/text.h"
#include "host/clock.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const double terminal_interval_s = 0.1;
static const double pipe_interval_s = 5;

static enum { UNDECIDED, SILENT, PLAIN, REDRAWN } style;
static int64_t shown_ns;

bool progress_is_due(double step_s) {
    if (style == UNDECIDED) {
        style = isatty(STDERR_FILENO) && !text_equal(getenv("TERM"), "dumb") ? REDRAWN : PLAIN;
        shown_ns = clock_now_ns();
    }
    const double since_s = seconds_from_ns(clock_now_ns() - shown_ns);
    if (style == PLAIN)
        return since_s >= pipe_interval_s;
    return style == REDRAWN && !(since_s + step_s < terminal_interval_s);
}

void progress_show(double seconds_left, const char *format, ...) {
    char step[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(step, sizeof step, format, arguments);
    va_end(arguments);

    char left[48] = "";
    if (seconds_left < 100)
        snprintf(left, sizeof left, "about %.0f s left: ", ceil(seconds_left));
    else if (isfinite(seconds_left))
        snprintf(left, sizeof left, "about %.0f min left: ", seconds_left / 60);

    /* Wrapping is turned off while the line is drawn, or a long one could not be redrawn. */
    fprintf(stderr, style == REDRAWN ? "\r\033[K\033[?7l%s%s\033[?7h" : "%s%s\n", left, step);
    shown_ns = clock_now_ns();
}

void progress_clear(void) {
    if (style == REDRAWN)
        fputs("\r\033[K", stderr);
}

void progress_silence(void) {
    style = SILENT;
}
