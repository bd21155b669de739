/*
 * Stepping through a trace in the terminal. Its pages are numbered:
 *
 *   0 the opening    1 + 2i the prediction before step i    2 + 2i step i    last, the closing
 *
 * and those with nothing to show are passed over.
 */
#include "trace/terminal.h"
#include "trace/text_view.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const mzv_trace *trace;
    size_t page;
    size_t scroll; /* Lines hidden above the screen. */
    unsigned toggled;
} browser;

static size_t closing_page(const mzv_trace *trace) { return 1 + 2 * trace->step_count; }

static bool page_exists(const mzv_trace *trace, size_t page) {
    if (page == 0) {
        return trace->question || (trace->step_count == 0 && !has_closing(trace));
    }
    if (page == closing_page(trace)) {
        return has_closing(trace);
    }
    return page % 2 == 0 || trace->steps[page / 2].prediction;
}

/* Goes to the first page that exists from `page` on, in `direction`. Stays if there is none. */
static void turn_to(browser *reader, ptrdiff_t page, int direction) {
    for (; page >= 0 && page <= (ptrdiff_t)closing_page(reader->trace); page += direction) {
        if (page_exists(reader->trace, (size_t)page)) {
            reader->page = (size_t)page;
            reader->scroll = 0;
            return;
        }
    }
}

/* The current page, to be freed. */
static char *render(const browser *reader) {
    char *text = NULL;
    size_t length = 0;
    text_page page = {.out = mzv_trace_require(open_memstream(&text, &length)),
                      .in_colour = mzv_wants_colour(stdout),
                      .one_at_a_time = true,
                      .toggled = reader->toggled};
    if (reader->page == 0) {
        mzv_text_opening(&page, reader->trace);
    } else if (reader->page == closing_page(reader->trace)) {
        mzv_text_closing(&page, reader->trace);
    } else if (reader->page % 2 == 1) {
        mzv_text_prediction(&page, reader->trace, reader->page / 2);
    } else {
        mzv_text_step(&page, reader->trace, reader->page / 2 - 1);
    }
    fclose(page.out);
    mzv_arena_free(&page.scratch);
    return mzv_trace_require(text);
}

static size_t count_lines(const char *text) {
    size_t lines = 0;
    for (; *text; text++) {
        lines += *text == '\n';
    }
    return lines;
}

static bool is_at_end(browser reader) {
    size_t page = reader.page;
    turn_to(&reader, (ptrdiff_t)page + 1, 1);
    return reader.page == page;
}

static void draw_keys(const browser *reader, size_t row, size_t lines_below) {
    text_page page = {.out = stdout, .in_colour = mzv_wants_colour(stdout)};
    printf("\033[%zuH", row);
    if (lines_below) {
        mzv_text_put(&page, INK_CHANGED,
                     mzv_arena_format(&page.scratch, "↓ %zu more  ", lines_below));
    }
    mzv_text_put(&page, INK_STRONG, is_at_end(*reader) ? "The end  " : "n next  ");
    mzv_text_put(&page, INK_FAINT, "b back  g/G first/last  a arrays  z zvals  q quit");
    mzv_arena_free(&page.scratch);
}

static void draw(browser *reader) {
    char *text = render(reader);
    size_t room = mzv_terminal_rows() - 1;
    size_t lines = count_lines(text);
    size_t hidden = lines > room ? lines - room : 0;
    reader->scroll = reader->scroll < hidden ? reader->scroll : hidden;

    fputs("\033[H\033[J", stdout);
    const char *line = text;
    for (size_t i = 0; i < lines && i < reader->scroll + room; i++) {
        size_t length = strcspn(line, "\n") + 1;
        if (i >= reader->scroll) {
            fwrite(line, 1, length, stdout);
        }
        line += length;
    }
    draw_keys(reader, room + 1, hidden - reader->scroll);
    fflush(stdout);
    free(text);
}

static void scroll_up(browser *reader, size_t lines) {
    reader->scroll -= lines < reader->scroll ? lines : reader->scroll;
}

/* Returns false to quit. */
static bool obey(browser *reader, int key) {
    switch (key) {
    case 'n':
    case ' ':
    case '\n':
    case KEY_RIGHT:
        turn_to(reader, (ptrdiff_t)reader->page + 1, 1);
        break;
    case 'b':
    case 'p':
    case KEY_LEFT:
        turn_to(reader, (ptrdiff_t)reader->page - 1, -1);
        break;
    case 'g':
    case KEY_HOME:
        turn_to(reader, 0, 1);
        break;
    case 'G':
    case KEY_END:
        turn_to(reader, (ptrdiff_t)closing_page(reader->trace), -1);
        break;
    case 'j':
    case KEY_DOWN:
        reader->scroll++;
        break;
    case 'k':
    case KEY_UP:
        scroll_up(reader, 1);
        break;
    case KEY_PAGE_DOWN:
        reader->scroll += mzv_terminal_rows() - 1;
        break;
    case KEY_PAGE_UP:
        scroll_up(reader, mzv_terminal_rows() - 1);
        break;
    case 'a':
        reader->toggled ^= MZV_DETAIL_BUCKETS;
        break;
    case 'z':
        reader->toggled ^= MZV_DETAIL_ZVALS;
        break;
    default:
        break;
    }
    return key != 'q' && key != KEY_CLOSED;
}

zend_result mzv_trace_browse(const mzv_trace *trace) {
    if (!isatty(STDIN_FILENO) || !mzv_obeys_escapes(stdout)) {
        return mzv_trace_write(trace, MZV_VIEW_TEXT, stdout);
    }
    browser reader = {.trace = trace};
    turn_to(&reader, 0, 1);
    mzv_terminal_open();
    do {
        draw(&reader);
    } while (obey(&reader, mzv_terminal_key()));
    mzv_terminal_close();
    return ferror(stdout) ? FAILURE : SUCCESS;
}
