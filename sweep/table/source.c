#include "table/source.h"

#include "base/text.h"
#include "base/units.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CAPACITY = 3 * LONGEST_RECORD };

static bool check_size(const Source *source, double bytes, Error *error) {
    return bytes <= LARGEST_RESULT_FILE || fail_at(error, source->path, 0, "larger than the limit of %s",
                                                   units_bytes(LARGEST_RESULT_FILE).text);
}

bool source_refill(Source *source, Error *error) {
    size_t length = (size_t)(source->end - source->at);
    memmove(source->buffer, source->at, length);
    ssize_t got = 0;
    while (length <= LONGEST_RECORD && !source->is_drained) {
        got = TEMP_FAILURE_RETRY(read(source->descriptor, source->buffer + length, CAPACITY - length));
        source->is_drained = got <= 0;
        length += got > 0 ? (size_t)got : 0;
        source->total += got > 0 ? (size_t)got : 0;
    }
    source->at = source->buffer;
    source->end = source->buffer + length;
    *source->end = '\0';
    if (got < 0)
        return fail_at(error, source->path, 0, "cannot read it: %s", strerror(errno));
    return check_size(source, (double)source->total, error);
}

static bool check_signature(const Source *source, Error *error) {
    static const struct {
        const char *signature;
        const char *message;
    } others[] = {{"\xFF\xFE", "this is UTF-16 text; save it as UTF-8"},
                  {"\xFE\xFF", "this is UTF-16 text; save it as UTF-8"},
                  {"\x1F\x8B", "this is a compressed file; unpack it first"},
                  {"PK\x03\x04", "this is a workbook or a zip archive; save the table as CSV"},
                  {"\xD0\xCF\x11\xE0", "this is a workbook; save the table as CSV"}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_after(source->at, others[i].signature))
            return fail_at(error, source->path, 0, "%s", others[i].message);
    return true;
}

bool source_read(const char *path, SourceTaker *take, void *context, Error *error) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_at(error, path, 0, "cannot read it: %s", strerror(errno));
    Pool pool = {0};
    char *buffer = pool_alloc(&pool, CAPACITY + 1, 1);
    Source source = {
        path, .at = buffer, .end = buffer, .line = 1, .descriptor = descriptor, .buffer = buffer};
    struct stat status;
    const double size = fstat(descriptor, &status) == 0 ? (double)status.st_size : 0;
    bool is_read =
        check_size(&source, size, error) && source_refill(&source, error) && check_signature(&source, error);
    while (text_after(source.at, "\xEF\xBB\xBF"))
        source.at += 3;
    is_read = is_read && take(context, &source, error);
    close(descriptor);
    pool_free(&pool);
    return is_read;
}
