/*
 * Cuts a source into tokens, one at a time. A token is a stretch of the source; the parser works
 * out its value. A Lexer is a plain position, so copying one looks ahead.
 *
 * A double-quoted string with variables in it is not one token. The lexer stops after its opening
 * quote, and the parser reads on with lexer_string_part().
 */
#ifndef MINIZVAL_PHP_SYNTAX_LEXER_H
#define MINIZVAL_PHP_SYNTAX_LEXER_H

#include "php/interpreter.h"

typedef enum {
    TOKEN_END,
    TOKEN_SYMBOL,  /* punctuation, an operator or a cast */
    TOKEN_KEYWORD, /* can be a name after -> and :: */
    TOKEN_NAME,
    TOKEN_QUALIFIED_NAME, /* has a backslash */
    TOKEN_VARIABLE,
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_SINGLE_QUOTED,
    TOKEN_DOUBLE_QUOTED,
    TOKEN_STRING_PART, /* text between variables, or a string that never ends */
    TOKEN_TEXT,        /* outside <?php ?> */
    TOKEN_OPEN_COMMENT,
    TOKEN_BAD_CHARACTER
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *spelling; /* of a symbol or keyword, in lower case; otherwise "" */
    SourceRange range;
} Token;

typedef struct {
    const char *text;
    uint32_t length;
    uint32_t source;
    uint32_t position;
    uint32_t line;
    bool is_in_code;
} Lexer;

/** Borrows the text of `source`, which must be within INTERPRETER_MAX_SOURCE_SIZE. */
Lexer lexer_start(const InterpreterSource *source, uint32_t number);

Token lexer_next(Lexer *lexer);

/** Inside double quotes: the text up to the next variable or the closing quote. May be empty. */
Token lexer_string_part(Lexer *lexer);

/** Makes a token of the next `length` bytes. */
Token lexer_take(Lexer *lexer, TokenKind kind, uint32_t length);

/** The byte that is `ahead` bytes on, or 0 past the end. */
char lexer_peek(const Lexer *lexer, uint32_t ahead);

/** How many bytes from `ahead` on can be part of a name. */
uint32_t lexer_word_length(const Lexer *lexer, uint32_t ahead);

bool is_name_start(char byte);

/** The value of `byte` as a digit; 16 or more if it is none. */
int digit_value(char byte);

#endif
