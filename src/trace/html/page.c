/* The HTML view: one page that carries a trace and the viewer that draws it. */
#include "trace/html/page.h"

#include "trace/views.h"

static void write_as_text(FILE *out, const char *text) {
    for (; *text; text++) {
        if (*text == '<' || *text == '&') {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

/* The JSON has no `<` in it, so it can go into a <script> as it is. */
void mzv_write_html(FILE *out, const mzv_trace *trace, size_t first, size_t count) {
    fputs((const char *)mzv_page_before_title, out);
    write_as_text(out, trace->title);
    fputs((const char *)mzv_page_before_trace, out);
    mzv_write_json(out, trace, first, count);
    fputs((const char *)mzv_page_after_trace, out);
}
