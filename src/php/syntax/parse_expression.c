/* Operators, by precedence climbing. */
#include "php/syntax/parser.h"

/* From loose to tight. */
typedef enum {
    LEVEL_ANY,
    LEVEL_WORD_OR,
    LEVEL_WORD_XOR,
    LEVEL_WORD_AND,
    LEVEL_ASSIGNMENT,
    LEVEL_CONDITIONAL,
    LEVEL_COALESCE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_BITWISE_OR,
    LEVEL_BITWISE_XOR,
    LEVEL_BITWISE_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_CONCAT,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_NOT,
    LEVEL_INSTANCEOF,
    LEVEL_PREFIX,
    LEVEL_POWER,
    LEVEL_CLONE
} Level;

typedef struct {
    const char *spelling;
    Level level;
    NodeKind kind;
    Operation operation;
} Operator;

static const Operator infix_operators[] = {
    {"or", LEVEL_WORD_OR, NODE_OR, 0},
    {"xor", LEVEL_WORD_XOR, NODE_BINARY, OP_XOR},
    {"and", LEVEL_WORD_AND, NODE_AND, 0},
    {"?", LEVEL_CONDITIONAL, NODE_CONDITIONAL, 0},
    {"??", LEVEL_COALESCE, NODE_COALESCE, 0},
    {"||", LEVEL_OR, NODE_OR, 0},
    {"&&", LEVEL_AND, NODE_AND, 0},
    {"|", LEVEL_BITWISE_OR, NODE_BINARY, OP_BITWISE_OR},
    {"^", LEVEL_BITWISE_XOR, NODE_BINARY, OP_BITWISE_XOR},
    {"&", LEVEL_BITWISE_AND, NODE_BINARY, OP_BITWISE_AND},
    {"==", LEVEL_EQUALITY, NODE_BINARY, OP_EQUAL},
    {"!=", LEVEL_EQUALITY, NODE_BINARY, OP_NOT_EQUAL},
    {"<>", LEVEL_EQUALITY, NODE_BINARY, OP_NOT_EQUAL},
    {"===", LEVEL_EQUALITY, NODE_BINARY, OP_IDENTICAL},
    {"!==", LEVEL_EQUALITY, NODE_BINARY, OP_NOT_IDENTICAL},
    {"<=>", LEVEL_EQUALITY, NODE_BINARY, OP_SPACESHIP},
    {"<", LEVEL_ORDER, NODE_BINARY, OP_LESS},
    {"<=", LEVEL_ORDER, NODE_BINARY, OP_LESS_OR_EQUAL},
    {">", LEVEL_ORDER, NODE_BINARY, OP_GREATER},
    {">=", LEVEL_ORDER, NODE_BINARY, OP_GREATER_OR_EQUAL},
    {".", LEVEL_CONCAT, NODE_BINARY, OP_CONCAT},
    {"<<", LEVEL_SHIFT, NODE_BINARY, OP_SHIFT_LEFT},
    {">>", LEVEL_SHIFT, NODE_BINARY, OP_SHIFT_RIGHT},
    {"+", LEVEL_SUM, NODE_BINARY, OP_ADD},
    {"-", LEVEL_SUM, NODE_BINARY, OP_SUBTRACT},
    {"*", LEVEL_PRODUCT, NODE_BINARY, OP_MULTIPLY},
    {"/", LEVEL_PRODUCT, NODE_BINARY, OP_DIVIDE},
    {"%", LEVEL_PRODUCT, NODE_BINARY, OP_MODULO},
    {"instanceof", LEVEL_INSTANCEOF, NODE_INSTANCEOF, 0},
    {"**", LEVEL_POWER, NODE_BINARY, OP_POWER},
    {0},
};

static const Operator assignment_operators[] = {
    {"=", LEVEL_ASSIGNMENT, NODE_ASSIGN, 0},
    {"?\?=", LEVEL_ASSIGNMENT, NODE_COALESCE_ASSIGN, 0},
    {"+=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_ADD},
    {"-=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_SUBTRACT},
    {"*=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_MULTIPLY},
    {"/=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_DIVIDE},
    {"**=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_POWER},
    {"%=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_MODULO},
    {"<<=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_SHIFT_LEFT},
    {">>=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_SHIFT_RIGHT},
    {"&=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_BITWISE_AND},
    {"|=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_BITWISE_OR},
    {"^=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_BITWISE_XOR},
    {".=", LEVEL_ASSIGNMENT, NODE_COMPOUND_ASSIGN, OP_CONCAT},
    {0},
};

static const Operator step_operators[] = {
    {"++", LEVEL_PREFIX, NODE_STEP, OP_ADD},
    {"--", LEVEL_PREFIX, NODE_STEP, OP_SUBTRACT},
    {0},
};

static const Operator prefix_operators[] = {
    {"throw", LEVEL_ANY, NODE_THROW, 0},
    {"print", LEVEL_ASSIGNMENT, NODE_PRINT, 0},
    {"!", LEVEL_NOT, NODE_UNARY, OP_NOT},
    {"~", LEVEL_PREFIX, NODE_UNARY, OP_BITWISE_NOT},
    {"-", LEVEL_PREFIX, NODE_BINARY, OP_SUBTRACT},
    {"+", LEVEL_PREFIX, NODE_BINARY, OP_ADD},
    {"(int)", LEVEL_PREFIX, NODE_UNARY, OP_TO_INT},
    {"(float)", LEVEL_PREFIX, NODE_UNARY, OP_TO_FLOAT},
    {"(string)", LEVEL_PREFIX, NODE_UNARY, OP_TO_STRING},
    {"(bool)", LEVEL_PREFIX, NODE_UNARY, OP_TO_BOOL},
    {"(array)", LEVEL_PREFIX, NODE_UNARY, OP_TO_ARRAY},
    {"(object)", LEVEL_PREFIX, NODE_UNARY, OP_TO_OBJECT},
    {"(unset)", LEVEL_PREFIX, NODE_UNARY, OP_TO_UNSET},
    {0},
};

static Node *parse_above(Parser *parser, Level level);

static const Operator *find_operator(const Parser *parser, const Operator *table) {
    char first = parser->token.spelling[0];
    for (; first && table->spelling; table++) {
        if (table->spelling[0] == first && parser_at(parser, table->spelling)) {
            return table;
        }
    }
    return NULL;
}

static void modernize_cast(Parser *parser) {
    static const char *const old_and_new[][2] = {{"(integer)", "(int)"},
                                                 {"(double)", "(float)"},
                                                 {"(boolean)", "(bool)"},
                                                 {"(binary)", "(string)"}};
    Script *script = parser->script;
    uint32_t line = parser->token.range.line;
    if (parser_at(parser, "(real)")) {
        script_reject(script, RUN_SYNTAX_ERROR, line,
                      "The (real) cast has been removed, use (float) instead");
    }
    for (size_t i = 0; i < COUNT_OF(old_and_new); i++) {
        if (parser_at(parser, old_and_new[i][0])) {
            parser->token.spelling = old_and_new[i][1];
            script_warn(script, E_DEPRECATED, line,
                        script_format(
                            script, "Non-canonical cast %s is deprecated, use the %s cast instead",
                            old_and_new[i][0], old_and_new[i][1]));
        }
    }
}

static Node *parse_prefixed(Parser *parser, const Operator *prefix) {
    Node *node = parser_node(parser, prefix->kind);
    node->operation = prefix->operation;
    parser_advance(parser);
    node->operand =
        prefix->kind == NODE_STEP ? parse_variable(parser) : parse_above(parser, prefix->level);
    node->line = node->operand->line;
    if (prefix->kind == NODE_BINARY) { /* -$a is $a * -1, as its error messages show. */
        node->right = script_new_node(parser->script, NODE_LITERAL, parser->previous);
        ZVAL_LONG(&node->right->value, prefix->operation == OP_SUBTRACT ? -1 : 1);
        node->operation = OP_MULTIPLY;
    }
    return parser_finish(parser, node);
}

/* Makes a node of the operator at the token, with `left` as its first child. */
static Node *take_operator(Parser *parser, const Operator *operator_, Node *left) {
    Node *node = parser_node_around(parser, operator_->kind, left);
    node->operation = operator_->operation;
    parser_advance(parser);
    return node;
}

static Node *parse_assignment(Parser *parser, const Operator *assignment, Node *target) {
    Node *node = take_operator(parser, assignment, target);
    if (node->kind == NODE_ASSIGN && target->kind != NODE_ARRAY && parser_accept(parser, "&")) {
        node->kind = NODE_BIND;
        node->source = parse_variable(parser);
    } else {
        node->source = parse_above(parser, LEVEL_ASSIGNMENT);
    }
    return parser_finish(parser, node);
}

/* An assignment binds to the variable before it whatever came earlier: !$a = 1 is !($a = 1). */
static Node *parse_unary(Parser *parser) {
    uint32_t item_start = parser->item_start;
    modernize_cast(parser);
    const Operator *found = find_operator(parser, prefix_operators);
    found = found ? found : find_operator(parser, step_operators);
    if (found) {
        return parse_prefixed(parser, found);
    }
    Node *operand = parse_operand(parser);
    if (operand->kind == NODE_ARRAY && !node_has(operand, IS_PARENTHESIZED | IS_LONG_SYNTAX)) {
        if (parser_at(parser, "=")) {
            return parse_assignment(parser, &assignment_operators[0], operand);
        }
        if (node_has(operand, IS_LIST_SYNTAX) && operand->range.start != item_start) {
            parser_fail(parser, "\"=\"");
        }
    }
    if (!is_variable_syntax(operand)) {
        return operand;
    }
    found = find_operator(parser, step_operators);
    if (found) {
        Node *node = take_operator(parser, found, operand);
        node->flags |= IS_POSTFIX;
        return parser_finish(parser, node);
    }
    found = find_operator(parser, assignment_operators);
    return found ? parse_assignment(parser, found, operand) : operand;
}

static Node *parse_infix(Parser *parser, const Operator *infix, Node *left) {
    Node *node = take_operator(parser, infix, left);
    if (node->kind == NODE_CONDITIONAL) {
        node->body = parser_at(parser, ":") ? NULL : parse_expression(parser);
        parser_expect_quietly(parser, ":");
        node->otherwise = parse_above(parser, infix->level);
    } else if (node->kind == NODE_INSTANCEOF) {
        node->right = parse_class_reference(parser);
    } else {
        bool groups_right = infix->level == LEVEL_COALESCE || infix->level == LEVEL_POWER;
        node->right = parse_above(parser, infix->level - groups_right);
    }
    const Operator *next = find_operator(parser, infix_operators);
    if (next && next->level == infix->level &&
        (infix->level == LEVEL_EQUALITY || infix->level == LEVEL_ORDER)) {
        parser_fail_quietly(parser, "parentheses, because comparisons do not chain");
    }
    return parser_finish(parser, node);
}

/* An expression whose infix operators all bind tighter than `level`. */
static Node *parse_above(Parser *parser, Level level) {
    uint32_t depth = parser->depth;
    script_nest(parser->script, &parser->depth, parser->token.range.line);
    Node *node = parse_unary(parser);
    for (const Operator *infix = find_operator(parser, infix_operators);
         infix && infix->level > level; infix = find_operator(parser, infix_operators)) {
        node = parse_infix(parser, infix, node);
        script_nest(parser->script, &parser->depth, parser->token.range.line);
    }
    parser->depth = depth;
    return node;
}

Node *parse_expression(Parser *parser) { return parse_above(parser, LEVEL_ANY); }

Node *parse_clone_operand(Parser *parser) { return parse_above(parser, LEVEL_CLONE); }

Node *parse_parenthesized(Parser *parser) {
    parser_expect(parser, "(");
    Node *node = parse_expression(parser);
    parser_expect_quietly(parser, ")");
    return node;
}
