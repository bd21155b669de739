#include "trace/text_page.h"

#include "trace/printable.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HANG = 4, DEEPEST_HANG = 16 };

bool mzv_obeys_escapes(FILE *out) {
    const char *kind = getenv("TERM");
    return isatty(fileno(out)) && !(kind && strcmp(kind, "dumb") == 0);
}

text_page mzv_text_page(FILE *out) {
    const char *refusal = getenv("NO_COLOR");
    return (text_page){.out = out,
                       .columns = TEXT_COLUMNS,
                       .in_colour = mzv_obeys_escapes(out) && !(refusal && *refusal)};
}

void mzv_text_repeat(text_page *page, const char *ink, const char *text, size_t times) {
    bool is_inked = page->in_colour && ink;
    if (is_inked) {
        fprintf(page->out, "\033[%sm", ink);
    }
    for (size_t i = 0; i < times; i++) {
        fputs(text, page->out);
    }
    if (is_inked) {
        fputs("\033[0m", page->out);
    }
}

void mzv_text_put(text_page *page, const char *ink, const char *text) {
    mzv_text_repeat(page, ink, text, 1);
}

void mzv_text_heading(text_page *page, const char *text) {
    text = mzv_text_clip(&page->scratch, text, page->columns - strlen("--  --"));
    mzv_text_put(page, INK_FAINT, "━━ ");
    mzv_text_put(page, INK_STRONG, text);
    fputc(' ', page->out);
    mzv_text_repeat(page, INK_FAINT, "━", page->columns - strlen("--  ") - mzv_text_width(text));
    fputc('\n', page->out);
}

static size_t hang_under(const char *line) {
    size_t hang = strspn(line, " ") + HANG;
    return hang < DEEPEST_HANG ? hang : DEEPEST_HANG;
}

static void put_lines(text_page *page, const char *label, const char *ink, const char *text,
                      bool hangs) {
    if (!text) {
        return;
    }
    size_t margin = mzv_text_width(label);
    size_t indent = margin;
    const char *line = text;
    mzv_text_put(page, INK_FAINT, label);
    for (;;) {
        size_t length = mzv_text_wrapping(text, page->columns - indent);
        mzv_text_put(page, ink, mzv_arena_copy(&page->scratch, text, length));
        fputc('\n', page->out);
        text += length;
        if (*text == '\n') {
            line = ++text;
            indent = margin;
        } else {
            text += strspn(text, " ");
            indent = margin + (hangs ? hang_under(line) : 0);
        }
        if (!*text) {
            return;
        }
        mzv_text_repeat(page, INK_PLAIN, " ", *text == '\n' ? 0 : indent);
    }
}

void mzv_text_paragraph(text_page *page, const char *label, const char *ink, const char *text) {
    put_lines(page, label, ink, text, false);
}

void mzv_text_listing(text_page *page, const char *label, const char *ink, const char *text) {
    put_lines(page, label, ink, text, true);
}
