#include "cli/stale.h"

#include "base/own_files.h"
#include "report/text/prose.h"
#include "report/text/writer.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_REPORT = 1 << 26 };

static bool holds(Pool *pool, const char *path, const char *sign) {
    struct stat status;
    char *text;
    size_t length;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           files_read(pool, path, LARGEST_REPORT, &text, &length, &(Error){0}) && strstr(text, sign);
}

static void put_junit(FILE *out, const char *reason) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
          "<testsuites name=\"simsweep\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
          "  <testsuite name=\"simsweep\" tests=\"1\" failures=\"0\" errors=\"1\" skipped=\"0\">\n"
          "    <testcase classname=\"simsweep\" name=\"gate\">\n"
          "      <error message=\"the gate did not finish\">",
          out);
    prose_put_xml(out, reason);
    fputs("</error>\n    </testcase>\n  </testsuite>\n</testsuites>\n", out);
}

static void put_reason(Writer *writer, const void *reason) {
    writer->headline(writer, (Phrase){"The gate did not finish.", TONE_BAD});
    writer->verbatim(writer, reason);
}

static void put_markdown(FILE *out, const char *reason) {
    writer_write(writer_for_markdown, out, NULL, put_reason, reason);
    fputs(OWN_FILE_MARK, out);
}

/* On a full disk, no report is still better than the old one. */
static void replace(const char *path, void (*put)(FILE *out, const char *reason), const char *reason) {
    OutputFile file;
    Error unused;
    const bool is_open = files_create(&file, path, &unused);
    if (is_open)
        put(file.stream, reason);
    if (!(is_open && files_commit(&file, &unused)) && truncate(path, 0) != 0)
        unlink(path);
}

void stale_replace(Pool *pool, const Options *options, const char *reason, bool also_missing) {
    if (!option_applies(OPTION_JUNIT, options->command))
        return;
    const char *junit = options->values[OPTION_JUNIT];
    const char *markdown = options->values[OPTION_MARKDOWN];
    if (junit && (holds(pool, junit, "<testsuite") || (also_missing && lstat(junit, &(struct stat){0}) != 0)))
        replace(junit, put_junit, reason);
    if (markdown && holds(pool, markdown, OWN_FILE_MARK))
        replace(markdown, put_markdown, reason);
}
