#include "measure/progress.h"

#include "analyse/estimate.h"
#include "base/text.h"
#include "base/units.h"
#include "host/clock.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double terminal_interval_s = 0.1;
static const double pipe_interval_s = 5;

enum { MOST_ROWS = 12 };

static enum { UNDECIDED, SILENT, PLAIN, REDRAWN } style;
static int64_t shown_ns;
static size_t rows_on_terminal;

bool progress_is_due(double step_s) {
    if (style == UNDECIDED) {
        style = isatty(STDERR_FILENO) && !text_equal(getenv("TERM"), "dumb") ? REDRAWN : PLAIN;
        shown_ns = clock_now_ns();
    }
    const double since_s = seconds_from_ns(clock_now_ns() - shown_ns);
    if (style == PLAIN)
        return since_s + fmax(0, step_s) >= pipe_interval_s;
    return style == REDRAWN && !(since_s + step_s < terminal_interval_s);
}

/* The largest points that have a minimum, largest first. */
static size_t choose_rows(const Sweep *sweep, const Point **rows, size_t most) {
    for (size_t count = 0; count < most; count++) {
        rows[count] = NULL;
        FOR_EACH (const Point, point, sweep->points, sweep->point_count)
            if (point->total.count > 0 && (count == 0 || point->n < rows[count - 1]->n) &&
                (!rows[count] || point->n > rows[count]->n))
                rows[count] = point;
        if (!rows[count])
            return count;
    }
    return most;
}

void progress_table(const Sweep *sweep, bool is_growing) {
    progress_clear();
    /* What scrolls off a terminal cannot be redrawn. */
    struct winsize window = {0};
    const bool is_short =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_row < MOST_ROWS + 2;
    const Point *rows[MOST_ROWS];
    const size_t count = is_short || sweep->kind == SWEEP_GRID || metrics[sweep->metric].is_profiled
                             ? 0
                             : choose_rows(sweep, rows, MOST_ROWS);
    if (count == 0 || (style == PLAIN && !is_growing))
        return;
    const char *start = style == REDRAWN ? "\033[?7l" : "";
    fprintf(stderr, "%s%9s %10s %10s %8s\n", start, sweep->axis.name ? sweep->axis.name : "n", "min", "mean",
            "samples");
    Label (*const label)(double) = metrics[sweep->metric].label;
    for (size_t i = count; i-- > 0;) {
        const Cost cost = point_cost(rows[i], THE_WHOLE);
        fprintf(stderr, "%9s %10s %10s %8zu\n", units_count(rows[i]->n).text, label(cost.value).text,
                label(cost.mean).text, cost.count);
    }
    rows_on_terminal = count + 1;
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
    if (style == REDRAWN && rows_on_terminal > 0)
        fprintf(stderr, "\033[%zuA", rows_on_terminal);
    if (style == REDRAWN)
        fputs("\r\033[J", stderr);
    rows_on_terminal = 0;
}

void progress_silence(void) {
    style = SILENT;
}
