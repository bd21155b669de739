/* Functions, closures, classes and their members. */
#include "php/syntax/parser.h"

static bool at_type(const Parser *parser) {
    return parser_at_name(parser) || parser_at(parser, "?") || parser_at(parser, "array") ||
           parser_at(parser, "callable") || parser_at(parser, "(");
}

static bool at_intersection(const Parser *parser) {
    Lexer ahead = parser->lexer;
    TokenKind next = parser_at(parser, "&") ? lexer_next(&ahead).kind : TOKEN_END;
    return next == TOKEN_NAME || next == TOKEN_QUALIFIED_NAME;
}

/* The compiler works out what the name admits. */
static Type parse_type(Parser *parser) {
    Type type = {.has_question = parser_accept(parser, "?")};
    if (!parser_at(parser, "(")) {
        if ((!at_type(parser) && !parser_at(parser, "static")) || parser_at(parser, "?")) {
            parser_fail_quietly(parser, "a type");
        }
        type.is_qualified = parser->token.kind == TOKEN_QUALIFIED_NAME;
        type.name = parser_take_name(parser);
    }
    if (!type.name || parser_at(parser, "|") || at_intersection(parser)) {
        parser_refuse(parser, "union and intersection types are");
    }
    return type;
}

static Type parse_optional_type(Parser *parser) {
    return at_type(parser) ? parse_type(parser) : (Type){0};
}

static Modifier modifier_at(const Parser *parser) {
    static const char *const words[] = {"public", "protected", "private", "static", "final"};
    for (size_t bit = 0; bit < COUNT_OF(words); bit++) {
        if (parser_at(parser, words[bit])) {
            return 1 << bit;
        }
    }
    return 0;
}

static uint32_t parse_modifiers(Parser *parser) {
    uint32_t modifiers = 0;
    for (Modifier next = modifier_at(parser); next; next = modifier_at(parser)) {
        bool is_visibility = next & MODIFIER_VISIBILITY;
        if (is_visibility && lexer_peek(&parser->lexer, 0) == '(' &&
            lexer_peek(&parser->lexer, strlen("(set")) == ')') {
            parser_refuse(parser, "asymmetric visibility, such as private(set), is");
        }
        if (modifiers & (is_visibility ? MODIFIER_VISIBILITY : next)) {
            script_reject(parser->script, RUN_FATAL_ERROR, parser->token.range.line,
                          "Multiple %s modifiers are not allowed",
                          is_visibility ? "access type" : parser->token.spelling);
        }
        modifiers |= next;
        parser_advance(parser);
    }
    return modifiers;
}

static void forbid_static(Parser *parser, uint32_t modifiers, const char *target) {
    if (modifiers & MODIFIER_STATIC) {
        script_reject(parser->script, RUN_FATAL_ERROR, parser->token.range.line,
                      "Cannot use the static modifier on a %s", target);
    }
}

static zend_string *parse_variable_name(Parser *parser) {
    if (parser->token.kind != TOKEN_VARIABLE) {
        parser_fail(parser, "variable");
    }
    return parser_take_name(parser);
}

/* The "= value" of a parameter or property, if there is one. */
static Node *parse_default(Parser *parser) {
    Node *value = parser_accept(parser, "=") ? parse_expression(parser) : NULL;
    if (parser_at(parser, "{")) {
        parser_refuse(parser, "property hooks are");
    }
    return value;
}

static Parameter *parse_parameter(Parser *parser) {
    Parameter *parameter = script_allocate(parser->script, sizeof *parameter);
    parameter->modifiers = parse_modifiers(parser);
    forbid_static(parser, parameter->modifiers, "parameter");
    parameter->line = parser->token.range.line;
    parameter->type = parse_optional_type(parser);
    parameter->is_by_reference = parser_accept(parser, "&");
    parameter->is_variadic = parser_accept(parser, "...");
    parameter->name = parse_variable_name(parser);
    parameter->default_value = parse_default(parser);
    return parameter;
}

static void parse_parameters(Parser *parser, Routine *routine) {
    parser_expect(parser, "(");
    for (Parameter **link = &routine->parameters; !parser_at(parser, ")"); link = &(*link)->next) {
        *link = parse_parameter(parser);
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    parser_expect(parser, ")");
}

static Node *parse_captures(Parser *parser) {
    NodeList captures = {0};
    parser_expect(parser, "(");
    do {
        Node *capture = parser_node(parser, NODE_VARIABLE);
        if (parser_accept(parser, "&")) {
            capture->flags = IS_BY_REFERENCE;
        } else if (parser->token.kind != TOKEN_VARIABLE) {
            parser_fail(parser, captures.first ? "\")\"" : "variable or \"&\" or token \"&\"");
        }
        capture->name = parse_variable_name(parser);
        list_append(&captures, capture);
    } while (parser_accept(parser, ",") && !parser_at(parser, ")"));
    parser_expect(parser, ")");
    return captures.first;
}

static Node *parse_routine_body(Parser *parser, RoutineKind kind) {
    if (kind == ROUTINE_ARROW) {
        parser_expect(parser, "=>");
        return parser_finish(parser,
                             parser_node_around(parser, NODE_RETURN, parse_expression(parser)));
    }
    if (kind == ROUTINE_METHOD && !parser_at(parser, "{")) {
        if (!parser_accept(parser, ";")) {
            parser_fail(parser, "\";\" or \"{\"");
        }
        return NULL;
    }
    return parse_block(parser);
}

/* Starts at `function` or `fn`. */
static Node *parse_routine(Parser *parser, RoutineKind kind, uint32_t modifiers) {
    bool is_named = kind == ROUTINE_FUNCTION || kind == ROUTINE_METHOD;
    Node *node = parser_node(parser, is_named ? NODE_FUNCTION : NODE_CLOSURE);
    Routine *routine = node->routine = script_allocate(parser->script, sizeof *routine);
    *routine = (Routine){.kind = kind, .script = parser->script, .modifiers = modifiers};
    parser->function_depth++;
    parser_advance(parser);
    routine->returns_reference = parser_accept(parser, "&");
    routine->name = is_named ? parse_identifier(parser) : NULL;
    parse_parameters(parser, routine);
    if (kind == ROUTINE_CLOSURE && parser_accept(parser, "use")) {
        routine->captures = parse_captures(parser);
    }
    if (parser_accept(parser, ":")) {
        routine->return_type = parse_type(parser);
    }
    routine->signature = parser_finish(parser, node)->range;
    routine->body = parse_routine_body(parser, kind);
    routine->end = parser->previous;
    parser->function_depth--;
    return parser_finish(parser, node);
}

Node *parse_function(Parser *parser) { return parse_routine(parser, ROUTINE_FUNCTION, 0); }

Node *parse_closure(Parser *parser) {
    uint32_t modifiers = parser_accept(parser, "static") ? MODIFIER_STATIC : 0;
    return parse_routine(parser, parser_at(parser, "fn") ? ROUTINE_ARROW : ROUTINE_CLOSURE,
                         modifiers);
}

static Node *parse_property(Parser *parser) {
    Node *node = parser_node(parser, NODE_DECLARED_PROPERTY);
    node->name = parse_variable_name(parser);
    node->source = parse_default(parser);
    return node;
}

/* Properties or constants that share their modifiers and type. */
static void parse_member_group(Parser *parser, NodeList *members, uint32_t modifiers) {
    bool is_constant = parser_accept(parser, "const");
    Member shared = {.modifiers = modifiers};
    if (is_constant) {
        forbid_static(parser, modifiers, "class constant");
    }
    if (is_constant && parser_next_is(parser, ";")) {
        parser_advance(parser);
        parser_fail_quietly(parser, "\"=\"");
    }
    if (!is_constant || !parser_next_is(parser, "=")) {
        shared.type = parser_at(parser, "static") && is_constant ? parse_type(parser)
                                                                 : parse_optional_type(parser);
    }
    do {
        Node *member = is_constant ? parse_definition(parser, NODE_CONST) : parse_property(parser);
        member->declared = script_allocate(parser->script, sizeof shared);
        *member->declared = shared;
        list_append(members, member);
    } while (parser_accept(parser, ","));
    parser_end_list(parser);
}

static void parse_member(Parser *parser, NodeList *members) {
    if (parser_at(parser, "use")) {
        parser_refuse(parser, "traits are");
    }
    bool says_var = parser_accept(parser, "var");
    uint32_t written = says_var ? MODIFIER_PUBLIC : parse_modifiers(parser);
    uint32_t modifiers = written & MODIFIER_VISIBILITY ? written : written | MODIFIER_PUBLIC;
    if (!says_var && parser_at(parser, "function")) {
        list_append(members, parse_routine(parser, ROUTINE_METHOD, modifiers));
    } else if (written || parser_at(parser, "const")) {
        parse_member_group(parser, members, modifiers);
    } else {
        parser_fail(parser, "\"function\"");
    }
}

static bool parse_class_attribute(Parser *parser) {
    if (!parser_at(parser, "#[")) {
        return false;
    }
    Parser at_attribute = *parser;
    parser_advance(parser);
    zend_string *name = parser_at_name(parser) ? parser_take_name(parser) : ZSTR_EMPTY_ALLOC();
    if (!zend_string_equals_literal_ci(name, "AllowDynamicProperties") ||
        (parser_accept(parser, "(") && !parser_accept(parser, ")")) ||
        !parser_accept(parser, "]") ||
        (!parser_at(parser, "class") && !parser_at(parser, "final"))) {
        parser_fail(&at_attribute, "a class");
    }
    return true;
}

/* Up to and including the word `class`. */
static Node *parse_class_head(Parser *parser) {
    uint32_t modifiers = parse_class_attribute(parser) ? MODIFIER_DYNAMIC : 0;
    modifiers |= parser_at(parser, "final") ? parse_modifiers(parser) : 0;
    Node *node = parser_node(parser, NODE_CLASS);
    node->class_ = script_allocate(parser->script, sizeof(Class));
    *node->class_ = (Class){.script = parser->script, .modifiers = modifiers, .line = node->line};
    if (!parser_accept(parser, "class")) {
        parser_fail(parser, modifiers & MODIFIER_FINAL
                                ? "\"abstract\" or \"final\" or \"readonly\" or \"class\""
                                : "\"class\"");
    }
    return node;
}

static Node *parse_class_body(Parser *parser, Node *node) {
    NodeList members = {0};
    node->base = parser_accept(parser, "extends") ? parse_name(parser) : NULL;
    parser_finish(parser, node);
    parser->function_depth++;
    parser_expect(parser, "{");
    while (!parser_accept(parser, "}")) {
        parse_member(parser, &members);
    }
    parser->function_depth--;
    node->items = members.first;
    return node;
}

Node *parse_class(Parser *parser) {
    Node *node = parse_class_head(parser);
    if (parser->token.kind != TOKEN_NAME) {
        parser_fail(parser, "identifier");
    }
    node->name = parser_take_name(parser);
    return parse_class_body(parser, node);
}

Node *parse_anonymous_class(Parser *parser, Node *creation) {
    Node *node = parse_class_head(parser);
    if (node->class_->modifiers & MODIFIER_FINAL) {
        script_reject(parser->script, RUN_FATAL_ERROR, node->line,
                      "Cannot use the final modifier on an anonymous class");
    }
    if (parser_at(parser, "(")) {
        parse_arguments(parser, creation);
    }
    return parse_class_body(parser, node);
}
