#include "debug/report.h"

#include "debug/observer.h"
#include "debug/preview.h"
#include "debug/scratch.h"

#include <minizval/bailout.h>

enum { LINE_WIDTH = 88, SOURCE_LIMIT = 100 };

static MZV_THREAD_LOCAL mzv_fault_handler fault_handler;

static const char *const titles[] = {[MZV_FAULT_LEAK] = "leak",
                                     [MZV_FAULT_USE_AFTER_RELEASE] = "use after release",
                                     [MZV_FAULT_DOUBLE_RELEASE] = "double release",
                                     [MZV_FAULT_SHARED_WRITE] = "write to a shared value",
                                     [MZV_FAULT_WRONG_TYPE] = "wrong type",
                                     [MZV_FAULT_OTHER_ENGINE] = "value of another engine",
                                     [MZV_FAULT_BAD_FREE] = "bad free",
                                     [MZV_FAULT_WRONG_COUNT] = "wrong count",
                                     [MZV_FAULT_BROKEN_TABLE] = "broken table"};

mzv_fault_handler mzv_set_fault_handler(mzv_fault_handler handler) {
    mzv_fault_handler replaced = fault_handler;
    fault_handler = handler;
    return replaced;
}

FILE *mzv_begin_report(mzv_report *report, mzv_fault_kind kind, const void *subject) {
    mzv_pause_checks();
    *report = (mzv_report){.fault = {kind, subject, NULL}};
    report->out = mzv_required(open_memstream(&report->text, &report->length));
    fprintf(report->out, "minizval: %s: ", titles[kind]);
    return report->out;
}

void mzv_write_source(FILE *out, const mzv_place *place, int indent) {
    char line[3 * SOURCE_LIMIT];
    if (mzv_read_source(place, line, sizeof line)) {
        const char *source = line + strspn(line, " \t");
        fprintf(out, "%*s| ", indent, "");
        mzv_write_printable(out, source, strlen(source), SOURCE_LIMIT);
        fputc('\n', out);
    }
}

void mzv_write_here(FILE *out) {
    mzv_place place = mzv_place_here();
    fprintf(out, "\n  at %s", place.text);
    if (place.function) {
        fprintf(out, ", in %s()", place.function);
    }
    if (place.callers[0]) {
        fprintf(out, ", called from %s", place.callers);
    }
    fputc('\n', out);
    mzv_write_source(out, &place, 4);
}

static void write_remedy(FILE *out, const char *remedy) {
    int column = fprintf(out, "  Remedy:");
    for (const char *word = remedy; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column + 1 + length > LINE_WIDTH) {
            column = fprintf(out, "\n ") - 1;
        }
        column += fprintf(out, " %.*s", length, word);
        word += length;
    }
    fputc('\n', out);
}

static void print_report(const mzv_fault *fault) {
    fflush(stdout); /* What the program printed comes first, and is not lost to abort(). */
    fprintf(stderr, "%s\n", fault->report);
    if (fault->kind != MZV_FAULT_LEAK) {
        fflush(stderr);
        abort();
    }
}

static void discard(void *report) {
    free(((mzv_report *)report)->text);
    mzv_resume_checks();
}

size_t mzv_end_report(mzv_report *report, const char *remedy) {
    write_remedy(report->out, remedy);
    fclose(report->out);
    report->fault.report = mzv_required(report->text);
    size_t lines = 0;
    for (const char *byte = report->text; *byte; byte++) {
        lines += *byte == '\n';
    }
    mzv_cleanup cleanup;
    mzv_cleanup_push(&cleanup, discard, report);
    if (fault_handler.report) {
        fault_handler.report(fault_handler.context, &report->fault);
    } else {
        print_report(&report->fault);
    }
    mzv_cleanup_pop(&cleanup);
    discard(report);
    return lines;
}
