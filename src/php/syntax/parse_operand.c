/* What operators work on: variables, arrays, calls, `new`, and their suffixes. */
#include "php/syntax/parser.h"

static const char *const member_names = "identifier or variable or \"{\" or \"$\"";

static bool at_variable(const Parser *parser) {
    return parser->token.kind == TOKEN_VARIABLE || parser_at(parser, "$");
}

static bool at_identifier(const Parser *parser) {
    return parser->token.kind == TOKEN_NAME || parser->token.kind == TOKEN_KEYWORD;
}

bool is_variable_syntax(const Node *node) {
    return (node_is_place(node) || node_is_call(node)) &&
           !node_has(node, IS_PARENTHESIZED | IS_LONG_SYNTAX);
}

static Node *parse_braced(Parser *parser) {
    parser_advance(parser);
    Node *node = parse_expression(parser);
    parser_expect_quietly(parser, "}");
    return node;
}

Node *parse_simple_variable(Parser *parser) {
    Node *node = parser_node(parser, NODE_VARIABLE);
    if (parser->token.kind == TOKEN_VARIABLE) {
        node->name = parser_take_name(parser);
        return node;
    }
    if (!parser_accept(parser, "$")) {
        parser_fail(parser, "variable or \"$\"");
    }
    if (!at_variable(parser) && !parser_at(parser, "{")) {
        parser_fail(parser, "variable or \"{\" or \"$\"");
    }
    script_nest(parser->script, &parser->depth, node->line);
    node->kind = NODE_NAMED_VARIABLE;
    node->operand = parser_at(parser, "{") ? parse_braced(parser) : parse_simple_variable(parser);
    parser->depth--;
    return parser_finish(parser, node);
}

Node *parse_name(Parser *parser) {
    if (!parser_at_name(parser) && !parser_at(parser, "static")) {
        parser_fail_quietly(parser, "a class name");
    }
    Node *node = parser_node(parser, NODE_NAME);
    node->flags = parser->token.kind == TOKEN_QUALIFIED_NAME ? IS_QUALIFIED : 0;
    node->name = parser_take_name(parser);
    return node;
}

static void parse_item_value(Parser *parser, Node *item) {
    parser->item_start = parser->token.range.start;
    if (parser_accept(parser, "&")) {
        item->flags |= IS_BY_REFERENCE;
        item->operand = parse_variable(parser);
    } else {
        item->operand = parse_expression(parser);
    }
}

static Node *parse_item(Parser *parser) {
    Node *item = parser_node(parser, NODE_ITEM);
    if (parser_accept(parser, "...")) {
        item->flags |= IS_SPREAD;
        item->operand = parse_expression(parser);
    } else if (!parser_at(parser, ",")) {
        parse_item_value(parser, item);
        if (!node_has(item, IS_BY_REFERENCE) && parser_accept(parser, "=>")) {
            item->key = item->operand;
            parse_item_value(parser, item);
        }
    }
    return item;
}

Node *parse_array(Parser *parser) {
    Node *node = parser_node(parser, NODE_ARRAY);
    const char *closing = parser_at(parser, "[") ? "]" : ")";
    if (!parser_accept(parser, "[")) {
        node->flags = parser_at(parser, "list") ? IS_LIST_SYNTAX : IS_LONG_SYNTAX;
        parser_advance(parser);
        parser_expect(parser, "(");
    }
    NodeList items = {0};
    while (!parser_at(parser, closing)) {
        parser_allow(parser, *closing == ']' ? "\"]\"" : "\")\"");
        list_append(&items, parse_item(parser));
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    node->items = items.first;
    node->line = (items.first ? items.first->range : parser->token.range).line;
    parser_expect(parser, closing);
    return parser_finish(parser, node);
}

static Node *parse_argument(Parser *parser) {
    Node *argument = parser_node(parser, NODE_ARGUMENT);
    if (parser_accept(parser, "...")) {
        argument->flags |= IS_SPREAD;
    } else if (at_identifier(parser) && parser_next_is(parser, ":")) {
        argument->name = parser_take_name(parser);
        parser_advance(parser);
    }
    argument->operand = parse_expression(parser);
    return argument;
}

void parse_arguments(Parser *parser, Node *call) {
    parser_expect(parser, "(");
    NodeList arguments = {0};
    if (parser_at(parser, "...") && parser_next_is(parser, ")")) {
        call->flags |= IS_FIRST_CLASS;
        parser_advance(parser);
    }
    while (!parser_at(parser, ")")) {
        parser_allow(parser, arguments.first ? "\")\"" : NULL);
        list_append(&arguments, parse_argument(parser));
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    call->items = arguments.first;
    parser_expect(parser, ")");
}

static Node *parse_element(Parser *parser, Node *base) {
    Node *node = parser_node_around(parser, NODE_ELEMENT, base);
    parser_advance(parser);
    parser_allow(parser, "\"]\"");
    node->offset = parser_at(parser, "]") ? NULL : parse_expression(parser);
    parser_expect(parser, "]");
    return node;
}

static Node *parse_object_member(Parser *parser, Node *base, bool may_call) {
    Node *node = parser_node_around(parser, NODE_PROPERTY, base);
    parser_advance(parser);
    if (at_identifier(parser)) {
        node->member = parser_name_literal(parser, parser_take_name(parser));
    } else if (parser_at(parser, "{")) {
        node->member = parse_braced(parser);
    } else if (at_variable(parser)) {
        node->member = parse_simple_variable(parser);
    } else {
        parser_fail(parser, member_names);
    }
    if (may_call && parser_at(parser, "(")) {
        node->kind = NODE_METHOD_CALL;
        parse_arguments(parser, node);
    }
    return node;
}

static Node *parse_class_member(Parser *parser, Node *base, bool may_call) {
    Node *node = parser_node_around(parser, NODE_CLASS_CONSTANT, base);
    parser_advance(parser);
    bool says_class = parser_at(parser, "class");
    if (at_variable(parser) || !may_call) {
        node->kind = NODE_STATIC_PROPERTY;
        node->member = parse_simple_variable(parser);
    } else if (at_identifier(parser)) {
        node->member = parser_name_literal(parser, parser_take_name(parser));
    } else if (parser_at(parser, "{")) {
        node->member = parse_braced(parser);
    } else {
        parser_fail_quietly(parser, member_names);
    }
    if (may_call && parser_at(parser, "(")) {
        node->kind = NODE_STATIC_CALL;
        parse_arguments(parser, node);
    } else if (node->kind == NODE_STATIC_PROPERTY) { /* C::$p names p, and does not read $p. */
        Node *variable = node->member;
        node->member = variable->kind == NODE_VARIABLE ? parser_name_literal(parser, variable->name)
                                                       : variable->operand;
    } else if (says_class) {
        node->kind = NODE_CLASS_NAME;
        node->member = NULL;
    }
    return node;
}

static Node *parse_suffixes(Parser *parser, Node *node, bool may_call) {
    for (uint32_t depth = parser->depth;; script_nest(parser->script, &depth, node->line)) {
        if (parser_at(parser, "[")) {
            node = parse_element(parser, node);
        } else if (parser_at(parser, "->")) {
            node = parse_object_member(parser, node, may_call);
        } else if (parser_at(parser, "::")) {
            node = parse_class_member(parser, node, may_call);
        } else if (may_call && parser_at(parser, "(")) {
            node = parser_node_around(parser, NODE_CALL, node);
            node->line = node->base->kind == NODE_NAME ? node->line : parser->token.range.line;
            parse_arguments(parser, node);
        } else {
            return node;
        }
        parser_finish(parser, node);
    }
}

Node *parse_class_reference(Parser *parser) {
    if (parser_at(parser, "(")) {
        return parse_parenthesized(parser);
    }
    if (at_variable(parser)) {
        return parse_suffixes(parser, parse_simple_variable(parser), false);
    }
    Node *name = parse_name(parser);
    return parser_at(parser, "::") ? parse_suffixes(parser, name, false) : name;
}

static Node *parse_new(Parser *parser) {
    Node *node = parser_node(parser, NODE_NEW);
    parser_advance(parser);
    if (!parser_at_name(parser) && !at_variable(parser) && !parser_at(parser, "static") &&
        !parser_at(parser, "(")) {
        node->base = parse_anonymous_class(parser, node);
    } else {
        node->base = parse_class_reference(parser);
        node->line = node->base->line;
        if (!parser_at(parser, "(")) {
            return parser_finish(parser, node);
        }
        parse_arguments(parser, node);
    }
    return parse_suffixes(parser, parser_finish(parser, node), true);
}

static Node *parse_arm(Parser *parser) {
    Node *arm = parser_node(parser, NODE_ARM);
    NodeList conditions = {0};
    if (parser_accept(parser, "default")) {
        parser_accept(parser, ",");
    } else {
        do {
            list_append(&conditions, parse_expression(parser));
        } while (parser_accept(parser, ",") && !parser_at(parser, "=>"));
    }
    arm->items = conditions.first;
    parser_expect(parser, "=>");
    arm->body = parse_expression(parser);
    return arm;
}

static Node *parse_match(Parser *parser) {
    Node *node = parser_node(parser, NODE_MATCH);
    parser_advance(parser);
    node->operand = parse_parenthesized(parser);
    parser_expect(parser, "{");
    NodeList arms = {0};
    while (!parser_at(parser, "}")) {
        list_append(&arms, parse_arm(parser));
        if (!parser_accept(parser, ",")) {
            break;
        }
    }
    node->items = arms.first;
    parser_expect(parser, "}");
    return parser_finish(parser, node);
}

/* isset($a, $b) is isset($a) && isset($b). */
static Node *parse_isset(Parser *parser) {
    Node *all = NULL;
    uint32_t depth = parser->depth;
    parser_advance(parser);
    parser_expect(parser, "(");
    do {
        Node *one = parser_node_around(parser, NODE_ISSET, parse_expression(parser));
        if (all) {
            script_nest(parser->script, &depth, one->line);
            all = parser_node_around(parser, NODE_AND, all);
            all->right = one;
        } else {
            all = one;
        }
    } while (parser_accept(parser, ",") && !parser_at(parser, ")"));
    parser_expect(parser, ")");
    return all;
}

static Node *parse_empty(Parser *parser) {
    parser_advance(parser);
    return parser_node_around(parser, NODE_EMPTY, parse_parenthesized(parser));
}

/* A keyword that is a call of a built-in function: exit, die, and some forms of clone. */
static Node *parse_keyword_call(Parser *parser, const char *function) {
    Node *name = parser_node(parser, NODE_NAME);
    name->name = intern_text(function);
    Node *call = parser_node_around(parser, NODE_CALL, name);
    call->flags = IS_LONG_SYNTAX;
    parser_advance(parser);
    if (parser_at(parser, "(")) {
        parse_arguments(parser, call);
    }
    return parser_finish(parser, call);
}

static Node *parse_exit(Parser *parser) { return parse_keyword_call(parser, "exit"); }

static Node *parse_clone(Parser *parser) {
    Node *node = parser_node(parser, NODE_CLONE);
    if (!parser_next_is(parser, "(")) {
        parser_advance(parser);
        node->operand = parse_clone_operand(parser);
        return parser_finish(parser, node);
    }
    Node *call = parse_keyword_call(parser, "clone");
    Node *argument = call->items;
    if (!argument || argument->next || argument->name || node_has(argument, IS_SPREAD)) {
        script_refuse(parser->script, node->line, "clone with properties or as a function is");
    }
    argument->operand->flags |= IS_PARENTHESIZED;
    node->operand = parse_suffixes(parser, argument->operand, true);
    return parser_finish(parser, node);
}

static Node *parse_magic_constant(Parser *parser) {
    Node *node = parser_node(parser, NODE_MAGIC_CONSTANT);
    const char *spelling = parser->token.spelling;
    node->name = intern_text(spelling);
    parser_advance(parser);
    return parse_suffixes(parser, node, true);
}

static Node *parse_static(Parser *parser) {
    if (parser_next_is(parser, "function") || parser_next_is(parser, "fn")) {
        return parse_closure(parser);
    }
    Node *name = parse_name(parser);
    if (!parser_at(parser, "::")) {
        parser_fail(parser, "\"::\"");
    }
    return parse_suffixes(parser, name, true);
}

static Node *parse_array_operand(Parser *parser) {
    return parse_suffixes(parser, parse_array(parser), true);
}

static Node *parse_keyword_operand(Parser *parser) {
    static const struct {
        const char *keyword;
        Node *(*parse)(Parser *parser);
    } operands[] = {
        {"new", parse_new},
        {"array", parse_array_operand},
        {"list", parse_array},
        {"function", parse_closure},
        {"fn", parse_closure},
        {"static", parse_static},
        {"match", parse_match},
        {"isset", parse_isset},
        {"empty", parse_empty},
        {"clone", parse_clone},
        {"exit", parse_exit},
        {"die", parse_exit},
        {"__line__", parse_magic_constant},
        {"__file__", parse_magic_constant},
        {"__dir__", parse_magic_constant},
        {"__function__", parse_magic_constant},
        {"__class__", parse_magic_constant},
        {"__method__", parse_magic_constant},
    };
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (parser_at(parser, operands[i].keyword)) {
            return operands[i].parse(parser);
        }
    }
    parser_fail_operand(parser);
}

static Node *parse_group(Parser *parser) {
    uint32_t start = parser->token.range.start;
    Node *node = parse_parenthesized(parser);
    node->flags |= IS_PARENTHESIZED;
    node->range.start = start;
    return parser_finish(parser, node);
}

Node *parse_operand(Parser *parser) {
    Node *node = NULL;
    TokenKind kind = parser->token.kind;
    if (kind == TOKEN_INTEGER || kind == TOKEN_FLOAT) {
        return parse_number(parser);
    }
    if (at_variable(parser)) {
        node = parse_simple_variable(parser);
    } else if (kind == TOKEN_SINGLE_QUOTED || kind == TOKEN_DOUBLE_QUOTED) {
        node = parse_string(parser);
    } else if (parser_at_name(parser)) {
        node = parse_name(parser);
        node->kind = parser_at(parser, "(") || parser_at(parser, "::") ? NODE_NAME : NODE_CONSTANT;
    } else if (parser_at(parser, "\"")) {
        node = parse_interpolation(parser);
    } else if (parser_at(parser, "[")) {
        node = parse_array(parser);
    } else if (parser_at(parser, "(")) {
        node = parse_group(parser);
    } else {
        return parse_keyword_operand(parser);
    }
    return parse_suffixes(parser, node, true);
}

Node *parse_variable(Parser *parser) {
    if (parser->token.kind == TOKEN_INTEGER || parser->token.kind == TOKEN_FLOAT) {
        parser_fail_quietly(parser, "a variable");
    }
    script_nest(parser->script, &parser->depth, parser->token.range.line);
    Node *node = parse_operand(parser);
    parser->depth--;
    if (!is_variable_syntax(node)) {
        parser_fail(parser, node->kind == NODE_NEW && !node->items ? "\"(\""
                                                                   : "\"->\" or \"?->\" or \"[\"");
    }
    return node;
}
