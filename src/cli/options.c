#include "cli/options.h"

#include "cli/report.h"

#include <minizval/recorder.h>

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>

static const char *const command_names[] = {
    [COMMAND_RUN] = "run", [COMMAND_STEP] = "step", [COMMAND_HTML] = "html",
    [COMMAND_DOT] = "dot", [COMMAND_JSON] = "json",
};

enum {
    OPTION_MAX_STEPS = UCHAR_MAX + 1,
    OPTION_STEP,
    OPTION_BUCKETS,
    OPTION_ZVALS,
    OPTION_VERSION
};

static const struct option long_options[] = {
    {"output", required_argument, NULL, 'o'},
    {"max-steps", required_argument, NULL, OPTION_MAX_STEPS},
    {"step", required_argument, NULL, OPTION_STEP},
    {"buckets", no_argument, NULL, OPTION_BUCKETS},
    {"zvals", no_argument, NULL, OPTION_ZVALS},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {NULL, 0, NULL, 0},
};

void print_help(void) {
    printf("Usage: minizval COMMAND [OPTION]... FILE\n"
           "       minizval COMMAND [OPTION]... -r CODE\n"
           "       minizval [--buckets] [--zvals]\n"
           "\n"
           "Runs a subset of PHP 8.5 on libminizval, and shows what it does to memory.\n"
           "A FILE of - is standard input. With no command, a prompt draws the heap as\n"
           "you type.\n"
           "\n"
           "Commands:\n"
           "  run                print what `php -n FILE` prints\n"
           "  step               step through the script in the terminal\n"
           "  html               write the steps as a web page\n"
           "  dot                write the steps as Graphviz graphs\n"
           "  json               write the steps as JSON\n"
           "\n"
           "Options:\n"
           "  -r CODE            run CODE, which has no <?php, in place of a FILE\n"
           "  -o, --output FILE  write the steps to FILE, not to standard output\n"
           "      --step N       write only step N\n"
           "      --max-steps N  stop the script after N steps (default %d)\n"
           "      --buckets      draw each array's slots, chains and spare room\n"
           "      --zvals        draw each variable's type tag, flags and bits\n"
           "  -h, --help         print this help\n"
           "      --version      print the version\n"
           "\n"
           "Example:\n"
           "  minizval step -r '$a = [1, 2]; $b = &$a; $c = $a; $b[] = 3;'\n",
           DEFAULT_MAX_STEPS);
}

static bool parse_step_number(const char *option, const char *text, size_t *number) {
    char *end;
    long long value = strtoll(text, &end, 10);
    if (*end != '\0' || value < 1 || value > LARGEST_MAX_STEPS) {
        report("%s takes a number from 1 to %d, not '%s'", option, LARGEST_MAX_STEPS, text);
        return false;
    }
    *number = (size_t)value;
    return true;
}

static bool take_option(int option, Options *options) {
    switch (option) {
    case 'r':
        if (options->code) {
            report("-r can be given only once");
            return false;
        }
        options->code = optarg;
        return true;
    case 'o':
        options->output = strcmp(optarg, "-") == 0 ? NULL : optarg;
        return true;
    case OPTION_MAX_STEPS:
        return parse_step_number("--max-steps", optarg, &options->max_steps);
    case OPTION_STEP:
        return parse_step_number("--step", optarg, &options->only_step);
    case OPTION_BUCKETS:
        options->detail |= MZV_DETAIL_BUCKETS;
        return true;
    case OPTION_ZVALS:
        options->detail |= MZV_DETAIL_ZVALS;
        return true;
    case 'h':
        options->command = COMMAND_HELP;
        return true;
    case OPTION_VERSION:
        options->command = COMMAND_VERSION;
        return true;
    default:
        return false; /* getopt_long() has said why. */
    }
}

static Command find_command(const char *word) {
    for (Command command = COMMAND_RUN; command <= COMMAND_JSON; command++) {
        if (strcmp(word, command_names[command]) == 0) {
            return command;
        }
    }
    return COMMAND_PROMPT;
}

/* `words` is what is left after the options: [COMMAND] [FILE], then NULL. */
static bool take_words(char **words, Options *options) {
    if (*words && strcmp(*words, "-") != 0) {
        options->command = find_command(*words);
        if (options->command == COMMAND_PROMPT) {
            report("'%s' is not a command; to run a script, use: minizval run FILE", *words);
            return false;
        }
        words++;
    } else if (*words || options->code) {
        options->command = COMMAND_RUN;
    }
    if (*words && !options->code) {
        options->file = *words++;
    }
    if (*words) {
        report("'%s' is one argument too many; give one FILE or -r CODE", *words);
        return false;
    }
    return true;
}

/* An option that would do nothing is refused: whoever gives -o expects a file. */
static bool options_fit_command(const Options *options) {
    bool is_prompt = options->command == COMMAND_PROMPT;
    bool is_run = options->command == COMMAND_RUN;
    if (!is_prompt && !options->file && !options->code) {
        report("%s needs a FILE, - for standard input, or -r CODE",
               command_names[options->command]);
        return false;
    }
    if ((is_prompt || is_run) && (options->output || options->only_step || options->max_steps)) {
        report("-o, --step and --max-steps go with step, html, dot and json");
        return false;
    }
    if (is_run && options->detail) {
        report("run draws nothing, so it takes neither --buckets nor --zvals");
        return false;
    }
    return true;
}

bool parse_options(int argc, char **argv, Options *options) {
    static char program_name[] = "minizval";
    argv[0] = program_name; /* getopt_long() starts its messages with it. */
    *options = (Options){.command = COMMAND_PROMPT};
    for (int option; (option = getopt_long(argc, argv, "r:o:h", long_options, NULL)) != -1;) {
        if (!take_option(option, options)) {
            return false;
        }
    }
    if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION) {
        return true;
    }
    if (!take_words(argv + optind, options) || !options_fit_command(options)) {
        return false;
    }
    if (!options->max_steps) {
        options->max_steps = DEFAULT_MAX_STEPS;
    }
    return true;
}
