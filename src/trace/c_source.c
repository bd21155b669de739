/*
 * This goes by layout and does not parse C: a function starts at a line that is not indented, and
 * a call to the recorder starts a line. Each file is read and sorted into kinds of line once.
 */
#include "trace/c_source.h"

#include "trace/printable.h"

#include <stdlib.h>

enum { MOST_C_LINES = 24 };

typedef enum { LINE_CODE, LINE_SKIPPED, LINE_MARK, LINE_OUTSIDE } line_kind;

struct c_file {
    const char *path;
    trace_texts lines;
    line_kind *kinds;
};

void mzv_add_lines(trace_arena *arena, trace_texts *lines, const char *bytes, size_t length) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skipped = sizeof byte_order_mark - 1;
    if (length < skipped || memcmp(bytes, byte_order_mark, skipped) != 0) {
        skipped = 0;
    }
    char *line = mzv_printable_lines(arena, bytes + skipped, length - skipped);
    while (*line) {
        add_text(arena, lines, line);
        line += strcspn(line, "\n");
        if (*line) {
            *line++ = '\0';
        }
    }
}

static size_t indent_of(const char *line) { return strspn(line, " "); }

static bool is_blank(const char *line) { return line[indent_of(line)] == '\0'; }

static bool starts_with(const char *line, const char *word) {
    return strncmp(line + indent_of(line), word, strlen(word)) == 0;
}

static line_kind kind_of(const char *line) {
    static const char *const skipped[] = {"mzv_record_", "mzv_name_variable", "mzv_forget_variable",
                                          "assert(", "ZEND_ASSERT("};
    if (starts_with(line, "mzv_record_step") || strstr(line, "mzv_record_start(")) {
        return LINE_MARK;
    }
    for (size_t i = 0; i < sizeof skipped / sizeof *skipped; i++) {
        if (starts_with(line, skipped[i])) {
            return LINE_SKIPPED;
        }
    }
    return *line && *line != ' ' && *line != '#' ? LINE_OUTSIDE : LINE_CODE;
}

/* How many more parentheses a line opens than it closes, outside quotes. */
static int open_parentheses(const char *line) {
    int open = 0;
    char quote = '\0';
    for (; *line; line++) {
        if (quote && *line == '\\' && line[1]) {
            line++;
        } else if (*line == quote) {
            quote = '\0';
        } else if (!quote && (*line == '"' || *line == '\'')) {
            quote = *line;
        } else if (!quote) {
            open += (*line == '(') - (*line == ')');
        }
    }
    return open;
}

/* A mark's first line is LINE_MARK, and the rest of it LINE_SKIPPED. */
static void sort_lines(trace_arena *arena, struct c_file *file) {
    file->kinds = mzv_arena_allocate(arena, file->lines.count, sizeof *file->kinds);
    int open = 0;
    for (size_t i = 0; i < file->lines.count; i++) {
        const char *line = file->lines.items[i];
        file->kinds[i] = open > 0 ? LINE_SKIPPED : kind_of(line);
        open = file->kinds[i] == LINE_CODE ? 0 : (open > 0 ? open : 0) + open_parentheses(line);
    }
}

static void read_lines(trace_arena *arena, struct c_file *file) {
    FILE *in = fopen(file->path, "r");
    if (!in) {
        return;
    }
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', in);
    if (length > 0) {
        mzv_add_lines(arena, &file->lines, text, (size_t)length);
    }
    free(text);
    fclose(in);
}

static const struct c_file *open_source(c_sources *sources, trace_arena *arena, const char *path) {
    for (size_t i = 0; i < sources->count; i++) {
        if (strcmp(sources->files[i].path, path) == 0) {
            return &sources->files[i];
        }
    }
    struct c_file *file = ARENA_APPEND(arena, sources->files, sources->count);
    file->path = mzv_arena_copy(arena, path, strlen(path));
    read_lines(arena, file);
    sort_lines(arena, file);
    return file;
}

static bool is_shown(const struct c_file *file, size_t index) {
    return file->kinds[index] == LINE_CODE && !is_blank(file->lines.items[index]);
}

/* Lines `first` up to `end`, without the indentation that they share. */
static const char *join_lines(trace_arena *arena, const struct c_file *file, size_t first,
                              size_t end) {
    size_t indent = SIZE_MAX;
    for (size_t i = first; i < end; i++) {
        if (is_shown(file, i) && indent_of(file->lines.items[i]) < indent) {
            indent = indent_of(file->lines.items[i]);
        }
    }
    const char *text = file->lines.items[first] + indent;
    for (size_t i = first + 1; i < end; i++) {
        if (is_shown(file, i)) {
            text = mzv_arena_format(arena, "%s\n%s", text, file->lines.items[i] + indent);
        }
    }
    return text;
}

/* The brace that closes the block around the mark before is not this step's. */
static bool can_begin(const struct c_file *file, size_t index) {
    const char *line = file->lines.items[index];
    return is_shown(file, index) && strcmp(line + indent_of(line), "}") != 0;
}

void mzv_find_c(c_sources *sources, trace_arena *arena, const char *path, uint32_t line,
                trace_code *code) {
    const struct c_file *file = open_source(sources, arena, path);
    if (line == 0 || line > file->lines.count) {
        return;
    }
    size_t end = line - 1;
    while (end > 0 && file->kinds[end] == LINE_SKIPPED) {
        end--; /* Of a call on several lines, clang gives the last. */
    }
    size_t first = end;
    size_t shown = 0;
    for (; first > 0 && file->kinds[first - 1] < LINE_MARK && shown < MOST_C_LINES; first--) {
        shown += is_shown(file, first - 1);
    }
    while (first < end && !can_begin(file, first)) {
        first++;
    }
    if (first < end) {
        const char *slash = strrchr(path, '/');
        const char *name = slash ? slash + 1 : path;
        code->c.file = mzv_printable_name(arena, name, strlen(name));
        code->c.line = (uint32_t)first + 1;
        code->c.text = join_lines(arena, file, first, end);
    }
}
