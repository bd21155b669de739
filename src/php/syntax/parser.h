/*
 * A recursive-descent parser. Every parse_ function starts at its first token, stops after its
 * last, and rejects the script instead of returning an error.
 */
#ifndef MINIZVAL_PHP_SYNTAX_PARSER_H
#define MINIZVAL_PHP_SYNTAX_PARSER_H

#include "php/syntax/lexer.h"
#include "php/syntax/script.h"

/** A bracket that has not been closed yet. */
typedef struct Bracket {
    char symbol;
    uint32_t line;
    struct Bracket *outer;
    struct Bracket *inner; /* kept for the next bracket at that depth */
} Bracket;

typedef struct {
    Script *script;
    Lexer lexer;
    Token token;
    SourceRange previous; /* of the token before */
    Bracket *bracket;
    uint32_t depth;
    uint32_t function_depth;
    uint32_t optional_start; /* where an expression or statement may be left out... */
    const char *instead;     /* ...and what PHP expects there if none starts */
    uint32_t item_start;     /* of the last array item: there a list() needs no "=" */
} Parser;

/** Builds a list of items. */
typedef struct {
    Node *first;
    Node *last;
} NodeList;

/** Parses `source` into `script->main`. */
void parse_script(Script *script, const InterpreterSource *source);

/* parser.c: tokens and errors */

/** Whether the token is this symbol or keyword. */
bool parser_at(const Parser *parser, const char *spelling);
/** Whether the token after it is. */
bool parser_next_is(const Parser *parser, const char *spelling);
void parser_advance(Parser *parser);
void parser_open_bracket(Parser *parser, char symbol);
bool parser_accept(Parser *parser, const char *spelling);
/** Requires a token that PHP names when it is missing. */
void parser_expect(Parser *parser, const char *spelling);
/** Requires a token after an expression, where PHP does not say what it expected. */
void parser_expect_quietly(Parser *parser, const char *spelling);
/** Requires the ";" after items that commas separate. */
void parser_end_list(Parser *parser);
/** A syntax error that says what was expected in PHP's words. */
_Noreturn void parser_fail(Parser *parser, const char *expected);
/** A syntax error where PHP is silent about that, so that it goes into the advice. */
_Noreturn void parser_fail_quietly(Parser *parser, const char *expected);
/** A syntax error where an operand should start. */
_Noreturn void parser_fail_operand(Parser *parser);
_Noreturn void parser_refuse(Parser *parser, const char *subject);

/** Notes that what starts at the token may be left out in favour of `instead`. */
void parser_allow(Parser *parser, const char *instead);

const char *parser_token_text(const Parser *parser);
size_t parser_token_length(const Parser *parser);
/** The token's text without a leading `$` or backslash, interned. Moves on. */
zend_string *parser_take_name(Parser *parser);
/** A name, or a keyword that is used as one. */
zend_string *parse_identifier(Parser *parser);
bool parser_at_name(const Parser *parser);

/** A node that starts at the token. */
Node *parser_node(Parser *parser, NodeKind kind);
/** A node that starts with `first`, which becomes its first child. */
Node *parser_node_around(Parser *parser, NodeKind kind, Node *first);
/** Ends the range of `node` at the previous token. */
Node *parser_finish(Parser *parser, Node *node);
void list_append(NodeList *list, Node *node);

/* parse_literal.c */
Node *parser_literal(Parser *parser, zval *value);
Node *parser_name_literal(Parser *parser, zend_string *name);
Node *parse_number(Parser *parser);
Node *parse_string(Parser *parser);
Node *parse_interpolation(Parser *parser);

/* parse_expression.c */
Node *parse_expression(Parser *parser);
Node *parse_parenthesized(Parser *parser);
/** Whatever binds tighter than `clone`. */
Node *parse_clone_operand(Parser *parser);

/* parse_operand.c */
/** An operand with its [], ->, :: and () suffixes. */
Node *parse_operand(Parser *parser);
/** Something that can be assigned to or referred to. */
Node *parse_variable(Parser *parser);
Node *parse_simple_variable(Parser *parser);
Node *parse_name(Parser *parser);
Node *parse_class_reference(Parser *parser);
Node *parse_array(Parser *parser);
void parse_arguments(Parser *parser, Node *call);
bool is_variable_syntax(const Node *node);

/* parse_statement.c */
Node *parse_top_statement(Parser *parser);
Node *parse_block(Parser *parser);
/** `NAME = value`, of a `const` or `declare`. */
Node *parse_definition(Parser *parser, NodeKind kind);

/* parse_declaration.c */
Node *parse_function(Parser *parser);
Node *parse_closure(Parser *parser);
Node *parse_class(Parser *parser);
/** After `new`. Gives `creation` its arguments. */
Node *parse_anonymous_class(Parser *parser, Node *creation);

#endif
