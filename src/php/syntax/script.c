#include "php/syntax/script.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALLOCATION_SIZE = 32 * 1024 };

typedef struct Allocation {
    struct Allocation *next;
    size_t used;
    size_t size;
    _Alignas(void *) char bytes[];
} Allocation;

void *allocate_zeroed(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) {
        perror("minizval");
        exit(EXIT_FAILURE);
    }
    return memory;
}

zend_string *intern_text(const char *text) {
    return zend_string_init_interned(text, strlen(text), false);
}

Script *script_new(const InterpreterSource *source, uint32_t number) {
    zend_string *file = intern_text(source->name);
    Script *script = allocate_zeroed(sizeof *script);
    script->file = file;
    script->number = number;
    script->is_snippet = source->is_snippet;
    script->literals_end = &script->literals;
    script->problem.file = ZSTR_VAL(file);
    return script;
}

void script_destroy(Script *script) {
    script_release_literals(script, false);
    while (script->allocations) {
        Allocation *allocation = script->allocations;
        script->allocations = allocation->next;
        free(allocation);
    }
    free(script);
}

void *script_allocate(Script *script, size_t size) {
    size = (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    Allocation *last = script->allocations;
    if (!last || last->size - last->used < size) {
        size_t capacity = size > ALLOCATION_SIZE ? size : ALLOCATION_SIZE;
        last = allocate_zeroed(sizeof *last + capacity);
        last->size = capacity;
        last->next = script->allocations;
        script->allocations = last;
    }
    last->used += size;
    return last->bytes + last->used - size;
}

__attribute__((format(printf, 2, 0))) static const char *
format_list(Script *script, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = script_allocate(script, size);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

const char *script_format(Script *script, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(script, format, arguments);
    va_end(arguments);
    return text;
}

Node *script_new_node(Script *script, NodeKind kind, SourceRange range) {
    Node *node = script_allocate(script, sizeof *node);
    node->kind = kind;
    node->range = range;
    node->line = range.line;
    return node;
}

void script_make_literal(Script *script, Node *node, zval *value, bool is_top_level) {
    node->kind = NODE_LITERAL;
    memset(node->children, 0, sizeof node->children);
    ZVAL_COPY_VALUE(&node->value, value);
    if (Z_REFCOUNTED_P(value)) {
        Literal *literal = script_allocate(script, sizeof *literal);
        literal->node = node;
        literal->is_top_level = is_top_level;
        *script->literals_end = literal;
        script->literals_end = &literal->next;
    }
}

void script_release_literals(Script *script, bool only_top_level) {
    for (Literal *literal = script->literals; literal; literal = literal->next) {
        if (literal->is_top_level || !only_top_level) {
            zval value = literal->node->value;
            ZVAL_NULL(&literal->node->value);
            zval_ptr_dtor_nogc(&value);
        }
    }
}

void script_reject(Script *script, RunEnd kind, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    script->problem.message = format_list(script, format, arguments);
    va_end(arguments);
    script->problem.kind = kind;
    script->problem.line = line;
    longjmp(script->on_rejection, 1);
}

void script_refuse(Script *script, uint32_t line, const char *subject) {
    script_reject(script, RUN_UNSUPPORTED, line, "%s not supported", subject);
}

void script_nest(Script *script, uint32_t *depth, uint32_t line) {
    if (++*depth > INTERPRETER_MAX_NESTING) {
        script_reject(script, RUN_PAST_LIMIT, line,
                      "the code is nested deeper than the limit of %d levels",
                      INTERPRETER_MAX_NESTING);
    }
}

void script_warn(Script *script, int level, uint32_t line, const char *message) {
    script->problem.line = line;
    zend_error(level, "%s", message);
}
