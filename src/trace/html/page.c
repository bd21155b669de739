#include "trace/html/page.h"

static void write_as_text(FILE *out, const char *text) {
    for (; *text; text++) {
        if (*text == '<' || *text == '&') {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

void mzv_write_page(FILE *out, const char *title, const char *json, size_t length) {
    fputs((const char *)mzv_page_before_title, out);
    write_as_text(out, title);
    fputs((const char *)mzv_page_before_trace, out);
    fwrite(json, 1, length, out);
    fputs((const char *)mzv_page_after_trace, out);
}
