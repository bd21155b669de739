/*
 * Stepping through a trace in the terminal. Its pages are numbered:
 *
 *   0 the opening    1 + 2i the prediction before step i    2 + 2i step i    last, the closing
 *
 * and those with nothing to show are passed over.
 */
#include "trace/screen.h"
#include "trace/terminal.h"

#include <unistd.h>

typedef struct {
    const mzv_trace *trace;
    size_t page;
    size_t rows;                /* Of the screen, less the one that lists the keys. */
    size_t scroll, lines_below; /* Hidden above the screen, and below it. */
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

static trace_texts lay_out(const browser *reader, screen room) {
    if (reader->page == 0) {
        return mzv_screen_page(room, reader->trace, mzv_text_opening);
    }
    if (reader->page == closing_page(reader->trace)) {
        return mzv_screen_page(room, reader->trace, mzv_text_closing);
    }
    return mzv_screen_moment(room, (text_moment){.trace = reader->trace,
                                                 .index = (reader->page - 1) / 2,
                                                 .is_asking = reader->page % 2 == 1});
}

static bool is_at_end(browser reader) {
    size_t page = reader.page;
    turn_to(&reader, (ptrdiff_t)page + 1, 1);
    return reader.page == page;
}

static void draw_keys(const browser *reader) {
    text_page page = mzv_text_page(stdout);
    printf("\033[%zuH", reader->rows + 1);
    if (reader->lines_below) {
        mzv_text_put(&page, INK_CHANGED,
                     mzv_arena_format(&page.scratch, "space ↓ %zu more  ", reader->lines_below));
    }
    mzv_text_put(&page, INK_STRONG, is_at_end(*reader) ? "The end  " : "n next  ");
    mzv_text_put(&page, INK_FAINT, "b back  g/G first/last  a buckets  z zvals  q quit");
    mzv_arena_free(&page.scratch);
}

static void draw(browser *reader) {
    trace_arena arena = {0};
    terminal_size size = mzv_terminal_size();
    reader->rows = size.rows - 1;
    trace_texts lines =
        lay_out(reader, (screen){&arena, reader->rows, size.columns, reader->toggled});
    size_t hidden = lines.count > reader->rows ? lines.count - reader->rows : 0;
    reader->scroll = reader->scroll < hidden ? reader->scroll : hidden;
    reader->lines_below = hidden - reader->scroll;

    fputs("\033[H\033[J", stdout);
    for (size_t i = reader->scroll; i < lines.count - reader->lines_below; i++) {
        puts(lines.items[i]);
    }
    draw_keys(reader);
    fflush(stdout);
    mzv_arena_free(&arena);
}

static void scroll_up(browser *reader, size_t lines) {
    reader->scroll -= lines < reader->scroll ? lines : reader->scroll;
}

/* Returns false to quit. */
static bool obey(browser *reader, int key) {
    if (key == ' ' || key == '\n') { /* These read on, and miss nothing. */
        key = reader->lines_below ? KEY_PAGE_DOWN : 'n';
    }
    switch (key) {
    case 'n':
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
        reader->scroll += reader->rows;
        break;
    case KEY_PAGE_UP:
        scroll_up(reader, reader->rows);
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
