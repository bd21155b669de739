/*
 * This goes by layout and does not parse C: a function starts at a line that is not indented, and
 * a call to the recorder ends its line. Each file is read, and its lines sorted, once.
 */
#include "trace/c_source.h"

#include "trace/printable.h"

#include <stdlib.h>

enum { MOST_C_LINES = 24 };

typedef struct {
    const char *code; /* What a step shows of it, or NULL. */
    bool is_boundary; /* It marks a step, or lies outside every function. */
    size_t start;     /* The line that it carries on from, inside parentheses; or itself. */
} c_line;

struct c_file {
    const char *path;
    c_line *lines;
    size_t count;
};

void mzv_add_lines(trace_arena *arena, trace_texts *lines, const char *bytes, size_t length) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skipped = sizeof byte_order_mark - 1;
    if (length < skipped || memcmp(bytes, byte_order_mark, skipped) != 0) {
        skipped = 0;
    }
    mzv_split_lines(arena, lines, mzv_printable_lines(arena, bytes + skipped, length - skipped));
}

static size_t indent_of(const char *line) { return strspn(line, " "); }

static bool starts_with(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0;
}

static bool only_records_or_asserts(const char *statement) {
    const char *call = strstr(statement, "mzv_record_");
    if (call && call < statement + strcspn(statement, ";")) {
        return true;
    }
    return starts_with(statement, "mzv_name_variable") ||
           starts_with(statement, "mzv_forget_variable") || starts_with(statement, "assert(") ||
           starts_with(statement, "ZEND_ASSERT(");
}

/* A line up to the first statement that only records or asserts. NULL if that leaves nothing. */
static const char *code_of(trace_arena *arena, const char *line) {
    const char *end = line;
    while (end[indent_of(end)] && !only_records_or_asserts(end + indent_of(end))) {
        end += strcspn(end, ";");
        end += *end == ';';
    }
    return end > line ? mzv_arena_copy(arena, line, (size_t)(end - line)) : NULL;
}

/* How many more parentheses a line opens than it closes, outside quotes and before a comment. */
static int open_parentheses(const char *line) {
    int open = 0;
    char quote = '\0';
    for (; *line && (quote || !(starts_with(line, "//") || starts_with(line, "/*"))); line++) {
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

static c_line sort_line(trace_arena *arena, const char *text, size_t index) {
    bool is_outside = *text && *text != ' ' && *text != '#';
    bool is_mark = strstr(text, "mzv_record_step") || strstr(text, "mzv_record_start(");
    return (c_line){.code = is_outside ? NULL : code_of(arena, text),
                    .is_boundary = is_outside || is_mark,
                    .start = index};
}

static void sort_lines(trace_arena *arena, struct c_file *file, trace_texts texts) {
    file->lines = mzv_arena_allocate(arena, texts.count, sizeof *file->lines);
    file->count = texts.count;
    int open = 0;
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.items[i];
        c_line *line = &file->lines[i];
        *line = sort_line(arena, text, i);
        if (open > 0) {
            line->start = line[-1].start;
            bool is_shown = line[-1].code && !file->lines[line->start].is_boundary;
            line->code = is_shown ? line->code : NULL;
        }
        /* A stray parenthesis in a comment does harm only until the next statement ends. */
        bool ends_statement = *text && strchr(";{}", text[strlen(text) - 1]);
        open = ends_statement ? 0 : (open > 0 ? open : 0) + open_parentheses(text);
    }
}

static trace_texts read_lines(trace_arena *arena, const char *path) {
    trace_texts lines = {0};
    FILE *in = fopen(path, "r");
    if (!in) {
        return lines;
    }
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', in);
    if (length > 0) {
        mzv_add_lines(arena, &lines, text, (size_t)length);
    }
    free(text);
    fclose(in);
    return lines;
}

static struct c_file *open_source(c_sources *sources, trace_arena *arena, const char *path) {
    for (size_t i = 0; i < sources->count; i++) {
        if (strcmp(sources->files[i].path, path) == 0) {
            return &sources->files[i];
        }
    }
    struct c_file *file = ARENA_APPEND(arena, sources->files, sources->count);
    file->path = mzv_arena_copy(arena, path, strlen(path));
    sort_lines(arena, file, read_lines(arena, path));
    return file;
}

/* A mark that a macro hides is found only when it runs. */
static void learn_mark(struct c_file *file, size_t start) {
    if (!file->lines[start].is_boundary) {
        file->lines[start].is_boundary = true;
        for (size_t i = start; i < file->count && file->lines[i].start == start; i++) {
            file->lines[i].code = NULL;
        }
    }
}

/* The code of the lines `first` to `last`, without the indentation that it shares. */
static const char *join_lines(trace_arena *arena, const c_line *first, const c_line *last) {
    size_t indent = SIZE_MAX;
    for (const c_line *line = first; line <= last; line++) {
        if (line->code && indent_of(line->code) < indent) {
            indent = indent_of(line->code);
        }
    }
    const char *text = first->code + indent;
    for (const c_line *line = first + 1; line <= last; line++) {
        if (line->code) {
            text = mzv_arena_format(arena, "%s\n%s", text, line->code + indent);
        }
    }
    return text;
}

/* The brace that closes the block around the mark before is not this step's. */
static bool can_begin(const c_line *line) {
    return line->code && strcmp(line->code + indent_of(line->code), "}") != 0;
}

void mzv_find_c(c_sources *sources, trace_arena *arena, const char *path, uint32_t line,
                trace_code *code) {
    struct c_file *file = open_source(sources, arena, path);
    if (line == 0 || line > file->count) {
        return;
    }
    size_t mark =
        file->lines[line - 1].start; /* Of a call on several lines, clang gives the last. */
    learn_mark(file, mark);

    const c_line *last = &file->lines[mark];
    const c_line *first = last;
    for (size_t shown = 0; first > file->lines && !first[-1].is_boundary && shown < MOST_C_LINES;) {
        shown += (--first)->code != NULL;
    }
    while (first <= last && !can_begin(first)) {
        first++;
    }
    if (first <= last) {
        const char *slash = strrchr(path, '/');
        const char *name = slash ? slash + 1 : path;
        code->c.file = mzv_printable_name(arena, name, strlen(name));
        code->c.line = (uint32_t)(first - file->lines) + 1;
        code->c.text = join_lines(arena, first, last);
    }
}
