/* Statements. The range of a compound statement is its head, which is what a step shows. */
#include "php/syntax/parser.h"

#include <strings.h>

static Node *parse_statement(Parser *parser);

/* Starts the node of a statement at its keyword, and moves past that. */
static Node *begin(Parser *parser, NodeKind kind) {
    Node *node = parser_node(parser, kind);
    parser_advance(parser);
    return node;
}

static Node *parse_separated(Parser *parser, Node *(*parse_one)(Parser *parser)) {
    NodeList list = {0};
    do {
        list_append(&list, parse_one(parser));
    } while (parser_accept(parser, ","));
    return list.first;
}

static void refuse_alternative_syntax(Parser *parser) {
    if (parser_at(parser, ":")) {
        parser_refuse(parser, "the alternative syntax with endif, endforeach and the like is");
    }
}

static Node *parse_body(Parser *parser) {
    refuse_alternative_syntax(parser);
    return parse_statement(parser);
}

static bool at_function_declaration(const Parser *parser) {
    if (!parser_at(parser, "function")) {
        return false;
    }
    Lexer ahead = parser->lexer;
    Token next = lexer_next(&ahead);
    return (strcmp(next.spelling, "&") == 0 ? lexer_next(&ahead) : next).kind == TOKEN_NAME;
}

static Node *parse_inner_statement(Parser *parser) {
    if (at_function_declaration(parser)) {
        return parse_function(parser);
    }
    if (parser_at(parser, "class") || parser_at(parser, "final") || parser_at(parser, "#[")) {
        return parse_class(parser);
    }
    return parse_statement(parser);
}

Node *parse_block(Parser *parser) {
    Node *node = parser_node(parser, NODE_BLOCK);
    NodeList statements = {0};
    script_nest(parser->script, &parser->depth, node->line);
    parser_expect(parser, "{");
    while (!parser_accept(parser, "}")) {
        list_append(&statements, parse_inner_statement(parser));
    }
    parser->depth--;
    node->items = statements.first;
    return parser_finish(parser, node);
}

static Node *parse_echo(Parser *parser) {
    Node *node = begin(parser, NODE_ECHO);
    node->items = parse_separated(parser, parse_expression);
    parser_end_list(parser);
    return parser_finish(parser, node);
}

static Node *parse_if(Parser *parser) {
    Node *node = parser_node(parser, NODE_IF);
    NodeList branches = {0};
    bool has_condition = true;
    while (has_condition &&
           (!branches.first || parser_at(parser, "elseif") || parser_at(parser, "else"))) {
        has_condition = !parser_at(parser, "else");
        Node *branch = begin(parser, NODE_BRANCH);
        has_condition = has_condition || parser_accept(parser, "if");
        branch->condition = has_condition ? parse_parenthesized(parser) : NULL;
        parser_finish(parser, branch)->body = parse_body(parser);
        list_append(&branches, branch);
    }
    node->items = branches.first;
    return node;
}

static Node *parse_loop_condition(Parser *parser) {
    Node *sequence = parser_node(parser, NODE_SEQUENCE);
    parser_expect(parser, "while");
    sequence->items = parse_parenthesized(parser);
    return parser_finish(parser, sequence);
}

static Node *parse_while(Parser *parser) {
    Node *node = parser_node(parser, NODE_LOOP);
    node->condition = parse_loop_condition(parser);
    node->body = parse_body(parser);
    return node;
}

static Node *parse_do(Parser *parser) {
    Node *node = begin(parser, NODE_LOOP);
    node->flags = IS_POSTFIX;
    node->body = parse_statement(parser);
    node->condition = parse_loop_condition(parser);
    parser_expect(parser, ";");
    return node;
}

static Node *parse_discardable(Parser *parser) {
    if (!parser_at(parser, "(void)")) {
        return parse_expression(parser);
    }
    Node *node = begin(parser, NODE_UNARY);
    node->operation = OP_TO_VOID;
    node->operand = parse_expression(parser);
    return node;
}

static Node *parse_sequence(Parser *parser, const char *closing, uint32_t flags) {
    if (parser_accept(parser, closing)) {
        return NULL;
    }
    Node *sequence = parser_node(parser, NODE_SEQUENCE);
    sequence->flags = flags;
    parser_allow(parser, *closing == ';' ? "\";\"" : "\")\"");
    sequence->items = parse_separated(parser, parse_discardable);
    const Node *last = sequence->items;
    while (last->next) {
        last = last->next;
    }
    if (!(flags & IS_UNUSED) && last->kind == NODE_UNARY && last->operation == OP_TO_VOID) {
        parser_fail(parser, "\",\"");
    }
    parser_finish(parser, sequence);
    parser_expect(parser, closing);
    return sequence;
}

/* for (a; b; c) d   is   { a; loop(b, c) d } */
static Node *parse_for(Parser *parser) {
    Node *block = begin(parser, NODE_BLOCK);
    Node *loop = parser_node(parser, NODE_LOOP);
    NodeList statements = {0};
    parser_expect(parser, "(");
    Node *start = parse_sequence(parser, ";", IS_UNUSED);
    if (start) {
        list_append(&statements, start);
    }
    loop->condition = parse_sequence(parser, ";", 0);
    loop->steps = parse_sequence(parser, ")", IS_UNUSED);
    parser_finish(parser, loop)->body = parse_body(parser);
    list_append(&statements, loop);
    block->items = statements.first;
    return block;
}

static Node *parse_foreach_target(Parser *parser) {
    if (parser_at(parser, "[") || parser_at(parser, "list")) {
        return parse_array(parser);
    }
    bool is_by_reference = parser_accept(parser, "&");
    Node *target = parse_variable(parser);
    target->flags |= is_by_reference ? IS_BY_REFERENCE : 0;
    return target;
}

static Node *parse_foreach(Parser *parser) {
    Node *node = begin(parser, NODE_FOREACH);
    parser_expect(parser, "(");
    node->operand = parse_expression(parser);
    parser_expect_quietly(parser, "as");
    node->element = parse_foreach_target(parser);
    if (parser_accept(parser, "=>")) {
        node->key = node->element;
        node->element = parse_foreach_target(parser);
    }
    parser_expect(parser, ")");
    parser_finish(parser, node)->body = parse_body(parser);
    return node;
}

static Node *parse_case(Parser *parser) {
    static const char *const next_case = "\"case\" or \"default\" or \"}\"";
    Node *branch = parser_node(parser, NODE_BRANCH);
    if (parser_accept(parser, "case")) {
        branch->condition = parse_expression(parser);
    } else if (!parser_accept(parser, "default")) {
        parser_fail(parser, next_case);
    }
    if (parser_accept(parser, ";")) {
        branch->flags = IS_LONG_SYNTAX;
    } else {
        parser_expect_quietly(parser, ":");
    }
    branch->body = parser_node(parser, NODE_BLOCK);
    NodeList statements = {0};
    while (!parser_at(parser, "case") && !parser_at(parser, "default") && !parser_at(parser, "}")) {
        parser_allow(parser, next_case);
        list_append(&statements, parse_inner_statement(parser));
    }
    branch->body->items = statements.first;
    return branch;
}

static Node *parse_switch(Parser *parser) {
    Node *node = begin(parser, NODE_SWITCH);
    node->operand = parse_parenthesized(parser);
    parser_finish(parser, node);
    refuse_alternative_syntax(parser);
    if (!parser_accept(parser, "{")) {
        parser_fail(parser, "\":\" or \"{\"");
    }
    parser_accept(parser, ";");
    NodeList branches = {0};
    while (!parser_accept(parser, "}")) {
        list_append(&branches, parse_case(parser));
    }
    node->items = branches.first;
    return node;
}

static Node *parse_jump(Parser *parser) {
    Node *node = begin(parser, parser_at(parser, "return")  ? NODE_RETURN
                               : parser_at(parser, "break") ? NODE_BREAK
                                                            : NODE_CONTINUE);
    parser_allow(parser, "\";\"");
    node->operand = parser_at(parser, ";") ? NULL : parse_expression(parser);
    parser_expect(parser, ";");
    return parser_finish(parser, node);
}

static Node *parse_catch(Parser *parser) {
    Node *node = begin(parser, NODE_CATCH);
    NodeList classes = {0};
    parser_expect(parser, "(");
    do {
        list_append(&classes, parse_name(parser));
    } while (parser_accept(parser, "|"));
    node->items = classes.first;
    node->target = parser->token.kind == TOKEN_VARIABLE ? parse_simple_variable(parser) : NULL;
    parser_expect(parser, ")");
    parser_finish(parser, node)->body = parse_block(parser);
    return node;
}

static Node *parse_try(Parser *parser) {
    Node *node = begin(parser, NODE_TRY);
    NodeList catches = {0};
    node->body = parse_block(parser);
    while (parser_at(parser, "catch")) {
        list_append(&catches, parse_catch(parser));
    }
    node->items = catches.first;
    node->otherwise = parser_accept(parser, "finally") ? parse_block(parser) : NULL;
    return node;
}

static Node *parse_global(Parser *parser) {
    Node *node = begin(parser, NODE_GLOBAL);
    node->items = parse_separated(parser, parse_simple_variable);
    parser_end_list(parser);
    return parser_finish(parser, node);
}

static Node *parse_static_variable(Parser *parser) {
    if (parser->token.kind != TOKEN_VARIABLE) {
        parser_fail(parser, "variable");
    }
    Node *node = parser_node_around(parser, NODE_STATIC, parse_simple_variable(parser));
    node->source = parser_accept(parser, "=") ? parse_expression(parser) : NULL;
    return parser_finish(parser, node);
}

/* A keyword and several declarations, each of which is a statement of its own. */
static Node *parse_declarations(Parser *parser, Node *(*parse_one)(Parser *parser)) {
    Node *block = begin(parser, NODE_BLOCK);
    block->items = parse_separated(parser, parse_one);
    block->items->range.start = block->range.start;
    parser_end_list(parser);
    return block;
}

static Node *parse_unset(Parser *parser) {
    Node *node = begin(parser, NODE_UNSET);
    NodeList variables = {0};
    parser_expect(parser, "(");
    do {
        list_append(&variables, parse_variable(parser));
    } while (parser_accept(parser, ",") && !parser_at(parser, ")"));
    node->items = variables.first;
    parser_expect(parser, ")");
    parser_expect(parser, ";");
    return parser_finish(parser, node);
}

Node *parse_definition(Parser *parser, NodeKind kind) {
    Node *node = parser_node(parser, kind);
    node->name = parse_identifier(parser);
    parser_expect(parser, "=");
    node->source = parse_expression(parser);
    return parser_finish(parser, node);
}

static Node *parse_constant(Parser *parser) {
    if (parser->token.kind != TOKEN_NAME) {
        parser_fail(parser, "identifier");
    }
    return parse_definition(parser, NODE_CONST);
}

static Node *parse_declare(Parser *parser) {
    parser_advance(parser);
    parser_expect(parser, "(");
    Node *node = parse_definition(parser, NODE_DECLARE);
    if (!zend_string_equals_literal_ci(node->name, "strict_types") || parser_at(parser, ",")) {
        parser_refuse(parser, "declare with anything but strict_types is");
    }
    parser_expect(parser, ")");
    node->otherwise = parser_accept(parser, ";") ? NULL : parse_body(parser);
    return node;
}

static Node *parse_empty_statement(Parser *parser) { return begin(parser, NODE_BLOCK); }

/* Some statements outside the subset start like an expression. */
static void refuse_by_second_token(Parser *parser) {
    Lexer ahead = parser->lexer;
    Token next = lexer_next(&ahead);
    if (strcmp(next.spelling, ":") == 0) {
        parser_refuse(parser, "goto labels are");
    }
    if (next.kind == TOKEN_NAME && parser_token_length(parser) == strlen("enum") &&
        strncasecmp(parser_token_text(parser), "enum", strlen("enum")) == 0) {
        parser_refuse(parser, "enums are");
    }
}

static Node *parse_simple_statement(Parser *parser) {
    Node *node = parser_node(parser, NODE_EXPRESSION);
    if (parser->token.kind == TOKEN_TEXT) {
        node->kind = NODE_ECHO;
        node->items = parse_string(parser);
        return node;
    }
    if (parser->token.kind == TOKEN_NAME) {
        refuse_by_second_token(parser);
    }
    node->operand = parse_discardable(parser);
    parser_expect_quietly(parser, ";");
    return parser_finish(parser, node);
}

static Node *parse_static_or_expression(Parser *parser) {
    Lexer ahead = parser->lexer;
    return lexer_next(&ahead).kind == TOKEN_VARIABLE
               ? parse_declarations(parser, parse_static_variable)
               : parse_simple_statement(parser);
}

static Node *parse_statement(Parser *parser) {
    static const struct {
        const char *start;
        Node *(*parse)(Parser *parser);
    } statements[] = {
        {"{", parse_block},         {";", parse_empty_statement},
        {"echo", parse_echo},       {"if", parse_if},
        {"while", parse_while},     {"do", parse_do},
        {"for", parse_for},         {"foreach", parse_foreach},
        {"switch", parse_switch},   {"break", parse_jump},
        {"continue", parse_jump},   {"return", parse_jump},
        {"try", parse_try},         {"global", parse_global},
        {"unset", parse_unset},     {"static", parse_static_or_expression},
        {"declare", parse_declare},
    };
    Node *(*parse)(Parser * parser) = parse_simple_statement;
    for (size_t i = 0; *parser->token.spelling && i < COUNT_OF(statements); i++) {
        parse = parser_at(parser, statements[i].start) ? statements[i].parse : parse;
    }
    if (parse == parse_block) { /* It counts its own level. */
        return parse_block(parser);
    }
    script_nest(parser->script, &parser->depth, parser->token.range.line);
    Node *node = parse(parser);
    parser->depth--;
    return node;
}

Node *parse_top_statement(Parser *parser) {
    if (parser_at(parser, "use")) {
        parser_refuse(parser, "namespaces and their use statements are");
    }
    parser_allow(parser, "end of file");
    return parser_at(parser, "const") ? parse_declarations(parser, parse_constant)
                                      : parse_inner_statement(parser);
}
