#include "profile/formats.h"

#include "profile/graph.h"
#include "profile/symbols.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POSITIONS = 3 };

/* Where no line is known, this much code stands in for one. */
enum { BYTES_FOR_A_LINE = 16 };

/* Each kind of name is spelt out once, as "(7) name", and is "(7)" from then on. */
typedef enum { KIND_OBJECT, KIND_FILE, KIND_FUNCTION, KIND_COUNT } NameKind;

typedef enum {
    OBJECT,
    SOURCE,
    FUNCTION,
    CALLED_OBJECT,
    CALLED_SOURCE,
    CALLED_FUNCTION,
    UNUSED,
    ROLE_COUNT
} NameRole;

static const struct {
    const char *prefix;
    NameKind kind;
    NameRole role;
} name_lines[] = {{"fn=", KIND_FUNCTION, FUNCTION},   {"cfn=", KIND_FUNCTION, CALLED_FUNCTION},
                  {"ob=", KIND_OBJECT, OBJECT},       {"cob=", KIND_OBJECT, CALLED_OBJECT},
                  {"fl=", KIND_FILE, SOURCE},         {"fi=", KIND_FILE, SOURCE},
                  {"fe=", KIND_FILE, SOURCE},         {"cfi=", KIND_FILE, CALLED_SOURCE},
                  {"cfl=", KIND_FILE, CALLED_SOURCE}, {"jfi=", KIND_FILE, UNUSED},
                  {"jfn=", KIND_FUNCTION, UNUSED}};

typedef struct {
    Graph graph;
    Names spellings;
    Index numbered[KIND_COUNT];
    const char *names[ROLE_COUNT];
    size_t function;
    size_t callee;       /* NOT_FOUND unless the next cost is a call's */
    LineCount own_place; /* the last one that was in the function's own source */
    size_t position_count;
    size_t line_position; /* which of them is the line, and which the address; NOT_FOUND if none is */
    size_t address_position;
    double positions[MOST_POSITIONS];
    double sum; /* of the functions' own costs, since the last totals */
    bool has_events;
    bool awaits_totals;
} CallgrindReader;

static bool expand_name(CallgrindReader *reader, NameKind kind, const char *text, const char **name,
                        Error *error) {
    const size_t digits = *text == '(' ? strspn(text + 1, "0123456789") : 0;
    const bool is_numbered = digits > 0 && text[1 + digits] == ')';
    const char *spelling = is_numbered ? text + digits + 2 + strspn(text + digits + 2, " ") : text;
    if (is_numbered && !*spelling) {
        const size_t position = index_find(&reader->numbered[kind], text, digits + 1);
        if (position >= reader->spellings.count)
            return fail_input(error, "found %.40s, which no earlier line names", text);
        *name = reader->spellings.items[position];
        return true;
    }
    /* A file that is not known is "", since NULL means that a call names none. */
    const char *file = kind == KIND_FILE ? symbols_file(reader->graph.pool, spelling) : NULL;
    *name = kind != KIND_FILE ? spelling : file ? file : "";
    if (is_numbered) {
        index_add(&reader->numbered[kind], text, digits + 1, reader->spellings.count);
        *POOL_APPEND(reader->graph.pool, reader->spellings.items, reader->spellings.count) = *name;
    }
    return true;
}

static bool find_function(CallgrindReader *reader, const char *symbol, const char *object, const char *source,
                          size_t *function, Error *error) {
    if (!symbol || !*symbol)
        return fail_input(error, "found no name for the function");
    FunctionName id = symbols_name(reader->graph.pool, symbol, object);
    /* Python's profilers give "~" as the file of what is built in. */
    id.source = text_equal(source, "") || text_equal(source, "~") ? NULL : source;
    id.owner = id.owner ? id.owner : symbols_owner(NULL, NULL, source);
    *function = graph_function(&reader->graph, id);
    return tally_check_size(reader->graph.function_count, error);
}

static bool read_number(const char **at, double *number, Error *error) {
    char *end;
    *number = strtod(*at, &end);
    if (!isdigit((unsigned char)**at) || *number > LARGEST_COUNT || (*end && *end != ' ' && *end != '\t'))
        return fail_input(error, "found '%.40s', expected a number up to %g", *at, LARGEST_COUNT);
    *at = end + strspn(end, " \t");
    return true;
}

/* A position is absolute, or +3, -3 or * from the last. */
static bool read_position(const char **at, double *position, Error *error) {
    const char sign = **at;
    double number;
    *at += sign == '+' || sign == '-' || sign == '*';
    if (sign == '*')
        *at += strspn(*at, " \t");
    else if (!read_number(at, &number, error))
        return false;
    else
        *position = sign == '+' ? *position + number : sign == '-' ? *position - number : number;
    return true;
}

static size_t position_at(const CallgrindReader *reader, size_t index) {
    const double position = index == NOT_FOUND ? 0 : reader->positions[index];
    return position > 0 && position < INT32_MAX ? (size_t)position : 0;
}

/* callgrind files a function under its first instruction, which may be inlined from a library's header. */
static void find_own_source(FunctionName *id, const char *file) {
    if (id->owner != OWNER_USER && id->source && strstr(id->source, "/include/") && file && *file &&
        symbols_owner(id->name, id->object, file) == OWNER_USER)
        *id = (FunctionName){id->name, id->object, file, OWNER_USER};
}

static bool read_cost(CallgrindReader *reader, const char *at, Error *error) {
    if (!reader->has_events || reader->function == NOT_FOUND)
        return fail_input(error, "found a cost before any %s line", reader->has_events ? "fn=" : "events:");
    for (size_t i = 0; i < reader->position_count; i++)
        if (!read_position(&at, &reader->positions[i], error))
            return false;
    LineCount place = {reader->names[SOURCE], position_at(reader, reader->line_position), 0};
    find_own_source(&reader->graph.functions[reader->function], place.file);
    if (!place.file || !*place.file || place.line == 0)
        place = (LineCount){.line = position_at(reader, reader->address_position) / BYTES_FOR_A_LINE *
                                    BYTES_FOR_A_LINE};
    else if (text_equal(place.file, reader->graph.functions[reader->function].source))
        reader->own_place = place;
    /* What was inlined from a library's header goes to the user's line before it. */
    else if (reader->own_place.file && symbols_owner(NULL, NULL, place.file) != OWNER_USER)
        place = reader->own_place;
    if (*at && !read_number(&at, &place.count, error))
        return false;
    graph_add(&reader->graph, (GraphCost){reader->function, reader->callee, place});
    reader->sum += reader->callee == NOT_FOUND ? place.count : 0;
    reader->callee = NOT_FOUND;
    return true;
}

static bool read_call(CallgrindReader *reader, Error *error) {
    const char *object = reader->names[reader->names[CALLED_OBJECT] ? CALLED_OBJECT : OBJECT];
    const char *source = reader->names[reader->names[CALLED_SOURCE] ? CALLED_SOURCE : SOURCE];
    reader->names[CALLED_OBJECT] = reader->names[CALLED_SOURCE] = NULL;
    return find_function(reader, reader->names[CALLED_FUNCTION], object, source, &reader->callee, error);
}

static bool begin_function(CallgrindReader *reader, Error *error) {
    reader->own_place = (LineCount){0};
    return find_function(reader, reader->names[FUNCTION], reader->names[OBJECT], reader->names[SOURCE],
                         &reader->function, error);
}

static bool read_positions(CallgrindReader *reader, char *words, Error *error) {
    reader->position_count = 0;
    reader->line_position = reader->address_position = NOT_FOUND;
    for (const char *word; (word = strtok_r(NULL, " \t", &words)); reader->position_count++) {
        reader->line_position = text_equal(word, "line") ? reader->position_count : reader->line_position;
        reader->address_position =
            text_equal(word, "instr") ? reader->position_count : reader->address_position;
    }
    return (reader->position_count > 0 && reader->position_count <= MOST_POSITIONS) ||
           fail_input(error, "expected from 1 to %d positions, such as 'line'", MOST_POSITIONS);
}

static bool read_totals(CallgrindReader *reader, const char *at, Error *error) {
    double total;
    if (!read_number(&at, &total, error))
        return false;
    if (fabs(total - reader->sum) > 1e-9 * total)
        return fail_input(error,
                          "the costs add up to %.0f, not to this total of %.0f; the profile is damaged",
                          reader->sum, total);
    reader->sum = 0;
    reader->awaits_totals = false;
    return true;
}

static bool read_header(CallgrindReader *reader, char *line, Error *error) {
    const size_t length = text_identifier_length(line);
    if (length == 0 || line[length] != ':')
        return fail_input(error, "found '%.80s', which is no line of callgrind's format", line);
    char *value = line + length + 1 + strspn(line + length + 1, " \t");
    reader->has_events |= text_after(line, "events:") != NULL;
    reader->awaits_totals |= text_after(line, "creator:") && text_after(value, "callgrind");
    if (text_after(line, "positions:"))
        return read_positions(reader, value, error);
    return !text_after(line, "totals:") || read_totals(reader, value, error);
}

static bool read_line(CallgrindReader *reader, char *line, Error *error) {
    if (!*line || *line == '#')
        return true;
    if (strchr("0123456789+-*", *line))
        return read_cost(reader, line, error);
    if (reader->callee != NOT_FOUND)
        return fail_input(error, "found '%.80s', expected the cost of the call above", line);
    for (size_t i = 0; i < COUNT_OF(name_lines); i++) {
        const char *text = text_after(line, name_lines[i].prefix);
        if (text)
            return expand_name(reader, name_lines[i].kind, text, &reader->names[name_lines[i].role], error) &&
                   (name_lines[i].role != FUNCTION || begin_function(reader, error));
    }
    if (text_after(line, "calls="))
        return read_call(reader, error);
    return text_after(line, "jump=") || text_after(line, "jcnd=") || read_header(reader, line, error);
}

bool callgrind_read(const char *file, char *text, Tally *tally, Error *error) {
    CallgrindReader reader = {.graph.pool = tally->pool,
                              .function = NOT_FOUND,
                              .callee = NOT_FOUND,
                              .position_count = 1,
                              .address_position = NOT_FOUND};
    size_t number = 0;
    bool ok = true;
    for (char *line; ok && (line = strsep(&text, "\n")); number++) {
        line[strcspn(line, "\r")] = '\0';
        ok = read_line(&reader, line, error);
    }
    if (ok && (reader.awaits_totals || !reader.has_events || reader.callee != NOT_FOUND))
        ok = fail_input(error, "the profile breaks off here; was its process killed, or is the disk full?");
    if (ok)
        graph_charge(&reader.graph, tally);
    else
        error_locate(error, file, number);
    graph_close(&reader.graph);
    for (NameKind kind = 0; kind < KIND_COUNT; kind++)
        index_free(&reader.numbered[kind]);
    return ok;
}

bool callgrind_recognises(const char *text) {
    return text_after(text, "# callgrind format") || text_after(text, "events:") || strstr(text, "\nevents:");
}
