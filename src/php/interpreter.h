/*
 * Runs PHP source on libminizval, and shows an onlooker who holds each value.
 *
 *   interpreter_with_stack(body, ...)       everything below happens inside `body`
 *     mzv_startup()
 *     interpreter_start(&hooks)
 *     interpreter_run(&source)              once for a file, many times for a prompt
 *     interpreter_finish()                  shutdown functions and destructors; the exit status
 *     interpreter_stop()                    releases every value
 *     mzv_shutdown()
 *
 * What PHP prints, its warnings and fatal errors included, goes to the library's output callback.
 * What PHP would not say, such as a feature outside the subset, goes to the `problem` hook alone.
 */
#ifndef MINIZVAL_PHP_INTERPRETER_H
#define MINIZVAL_PHP_INTERPRETER_H

#include <minizval/minizval.h>

/** Calls that may be in progress at once. */
#define INTERPRETER_MAX_CALL_DEPTH 20000
/** Levels of statements and expressions inside each other. */
#define INTERPRETER_MAX_NESTING 5000
/** Bytes of C stack for the calls in progress, with their variables and temporaries. */
#define INTERPRETER_STACK_SIZE ((size_t)256 << 20)
/** Bytes in one source. */
#define INTERPRETER_MAX_SOURCE_SIZE ((size_t)32 << 20)
/** Bytes that a script's values may take: PHP's default `memory_limit`. */
#define INTERPRETER_MEMORY_LIMIT ((size_t)128 << 20)

/** A text to run. The interpreter copies what it needs. */
typedef struct {
    const char *name; /**< `__FILE__`, and the file that messages name. */
    const char *text;
    size_t length;
    bool is_code;    /**< Starts inside PHP code, without `<?php`. */
    bool is_snippet; /**< Typed at a prompt: variables and destructors outlive an error. */
} InterpreterSource;

/** A stretch of a source. */
typedef struct {
    uint32_t source;   /**< 0 for the first source that was run, 1 for the next, and so on. */
    uint32_t line;     /**< The first line, from 1. */
    uint32_t end_line; /**< The last line. */
    uint32_t start;    /**< The offset of the first byte. */
    uint32_t end;      /**< The offset past the last byte. */
} SourceRange;

/** How a run ended. */
typedef enum {
    RUN_COMPLETED,
    RUN_EXITED,     /**< By `exit` or `die`. */
    RUN_INCOMPLETE, /**< A snippet stops in mid-statement. Nothing was printed or run. */
    RUN_SYNTAX_ERROR,
    RUN_FATAL_ERROR,
    RUN_UNCAUGHT,
    RUN_UNSUPPORTED,  /**< The script is outside the subset. */
    RUN_PAST_LIMIT,   /**< Too deep or too long. */
    RUN_OUT_OF_MEMORY /**< Even at a prompt, only finishing and stopping are left. */
} RunEnd;

/** Why a script stopped early. Borrowed for the length of the hook. */
typedef struct {
    RunEnd kind;
    const char *file;
    uint32_t line;
    const char *message; /**< "generators are not supported"; "Uncaught Error: ...". */
    /** What the output does not tell the user, for stderr; NULL if the output says it all. */
    const char *advice;
} InterpreterProblem;

/** What an onlooker is told. Any hook may be NULL. A hook may look at values, not change them. */
typedef struct {
    void *context;
    /**
     * A simple statement has run, or the head of a compound one: the condition of an `if` or a
     * loop, the subject of a `switch`, one fetch of a `foreach`, a `catch`. It is also called for a
     * statement that an exception leaves.
     */
    void (*after_statement)(void *context, const SourceRange *range);
    /** The same stretch is about to run. */
    void (*before_statement)(void *context, const SourceRange *range);
    /** A function of the script has its parameters. `range` is its signature. */
    void (*after_enter)(void *context, const char *function, const SourceRange *range);
    /** That function's variables are released. `range` is its last byte. */
    void (*after_leave)(void *context, const char *function, const SourceRange *range);
    /** The script cannot go on. For an error at run time, its frames can still be visited. */
    void (*problem)(void *context, const InterpreterProblem *problem);
} InterpreterHooks;

/** Calls `body` on a thread whose stack fits the limits above. @return Its result, or -1. */
int interpreter_with_stack(int (*body)(void *context), void *context);

/** Registers the built-ins and takes over the diagnostics. `hooks` is copied, and may be NULL. */
void interpreter_start(const InterpreterHooks *hooks);

/** Compiles and runs `source`. Variables, functions and classes stay for the next one. */
RunEnd interpreter_run(const InterpreterSource *source);

/** Ends the script as PHP does: shutdown functions, then destructors. @return The exit status. */
int interpreter_finish(void);

/** Releases every value without running any more of the script. */
void interpreter_stop(void);

/** From a hook: stops the script before its next statement, running nothing more of it. */
void interpreter_interrupt(void);

/** Who holds a value. All but variables are out of the script's sight. */
typedef enum {
    HOLDER_VARIABLE,  /**< "$a", and "$this". */
    HOLDER_ARGUMENT,  /**< Of a built-in, of a call being prepared, or past the parameters. */
    HOLDER_TEMPORARY, /**< "foreach on line 3", "temporary on line 7", "running closure". */
    HOLDER_LITERAL,   /**< "literal on line 2": a constant that the compiled script keeps. */
    HOLDER_STATIC,    /**< "f()::$count", "C::$instances". */
    HOLDER_CONSTANT,  /**< "LIMIT", "C::LIMIT". */
    HOLDER_DEFAULT,   /**< "default of C::$items". */
    HOLDER_ENGINE     /**< "shutdown function", "exception in flight". */
} HolderKind;

/** Receives the holders. The names are borrowed for the length of each call. */
typedef struct {
    void *context;
    /**
     * The holders that follow belong to this frame: first "{main}", then each call in progress,
     * outermost first ("f", "C::m", "{closure}"). Last comes NULL, for those of no frame.
     */
    void (*frame)(void *context, const char *function, uint32_t line);
    /**
     * `value` is never undefined or indirect, and owns one count if it is refcounted. Hidden
     * holders are reported only if it is. The pointer is valid for the length of the call.
     */
    void (*holder)(void *context, HolderKind kind, const char *name, const zval *value);
} HolderVisitor;

/** Reports every count that is held from outside the heap. Call it from a hook or between runs. */
void interpreter_visit_holders(const HolderVisitor *visitor);

#endif
