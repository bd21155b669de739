/* The main() of every lesson: records it, checks that it left nothing behind, and shows it. */
#include "lesson.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, OPTION_STEP = 's' };

typedef struct {
    const char *path; /* NULL for the terminal, "-" for standard output. */
    mzv_view view;
    size_t step; /* From 1; 0 for all. */
} request;

static const struct option options[] = {
    {"text", required_argument, NULL, MZV_VIEW_TEXT},
    {"html", required_argument, NULL, MZV_VIEW_HTML},
    {"dot", required_argument, NULL, MZV_VIEW_DOT},
    {"json", required_argument, NULL, MZV_VIEW_JSON},
    {"step", required_argument, NULL, OPTION_STEP},
    {NULL, 0, NULL, 0},
};

static bool refuse(const char *reason) {
    fprintf(stderr, "lesson: %s\n", reason);
    return false;
}

static bool take_option(int option, request *wanted) {
    if (option == '?') {
        return false; /* getopt_long() has said why. */
    }
    if (option == OPTION_STEP) {
        char *end;
        long step = strtol(optarg, &end, 10);
        wanted->step = (size_t)step;
        return (*end == '\0' && step > 0) || refuse("--step takes a number from 1");
    }
    if (wanted->path) {
        return refuse("give only one of --text, --html, --dot and --json");
    }
    if (strncmp(optarg, "--", 2) == 0) {
        return refuse("a view needs a FILE, or - for standard output");
    }
    wanted->path = optarg;
    wanted->view = (mzv_view)option;
    return true;
}

static bool parse_request(int argc, char **argv, request *wanted) {
    static char program_name[] = "lesson";
    argv[0] = program_name; /* getopt_long() starts its messages with it. */
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (!take_option(option, wanted)) {
            return false;
        }
    }
    if (wanted->step && !wanted->path) {
        wanted->path = "-";
    }
    return optind == argc || refuse("the options are --text, --html, --dot, --json and --step");
}

static zend_result write_view(const mzv_trace *trace, const request *wanted) {
    FILE *out = strcmp(wanted->path, "-") == 0 ? stdout : fopen(wanted->path, "w");
    if (!out) {
        return FAILURE;
    }
    zend_result result = wanted->step
                             ? mzv_trace_write_step(trace, wanted->step - 1, wanted->view, out)
                             : mzv_trace_write(trace, wanted->view, out);
    return out != stdout && fclose(out) != 0 ? FAILURE : result;
}

static int show(const mzv_trace *trace, const request *wanted) {
    if (wanted->step > mzv_trace_step_count(trace)) {
        fprintf(stderr, "lesson: there are only %zu steps\n", mzv_trace_step_count(trace));
        return EXIT_USAGE;
    }
    if ((wanted->path ? write_view(trace, wanted) : mzv_trace_browse(trace)) == FAILURE) {
        fprintf(stderr, "lesson: cannot write %s: %s\n", wanted->path ? wanted->path : "the steps",
                strerror(errno));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    request wanted = {.view = MZV_VIEW_TEXT};
    if (!parse_request(argc, argv, &wanted)) {
        return EXIT_USAGE;
    }
    if (mzv_startup() == FAILURE) {
        refuse("the engine did not start");
        return EXIT_FAILURE;
    }

    mzv_trace *trace = mzv_record_start(lesson_title);
    lesson();
    mzv_record_stop(NULL);
    size_t leaked = mzv_shutdown(); /* It reports each leak itself. */

    int status = show(trace, &wanted);
    mzv_trace_free(trace);
    return leaked ? EXIT_FAILURE : status;
}
