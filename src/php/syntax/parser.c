/* Moving through the tokens, and saying what is wrong with one in PHP's words. */
#include "php/syntax/parser.h"

enum { LONGEST_QUOTATION = 30 };

/* Tokens that belong to features outside the subset. */
static const struct {
    const char *spelling;
    const char *subject;
} left_out[] = {
    {"yield", "generators are"},
    {"interface", "interfaces are"},
    {"implements", "interfaces are"},
    {"trait", "traits are"},
    {"__trait__", "traits are"},
    {"abstract", "abstract classes and methods are"},
    {"readonly", "readonly classes and properties are"},
    {"namespace", "namespaces are"},
    {"__namespace__", "namespaces are"},
    {"__property__", "property hooks are"},
    {"goto", "goto is"},
    {"eval", "eval is"},
    {"include", "include is"},
    {"include_once", "include_once is"},
    {"require", "require is"},
    {"require_once", "require_once is"},
    {"__halt_compiler", "__halt_compiler is"},
    {"<<<", "heredoc and nowdoc strings are"},
    {"@", "the @ operator is"},
    {"?->", "the nullsafe operator ?-> is"},
    {"|>", "the pipe operator |> is"},
    {"`", "shell commands in backticks are"},
    {"#[", "attributes other than #[AllowDynamicProperties] on a class are"},
};

static bool is_spelled(const Token *token, const char *spelling) {
    return token->spelling[0] == spelling[0] && strcmp(token->spelling, spelling) == 0;
}

bool parser_at(const Parser *parser, const char *spelling) {
    return is_spelled(&parser->token, spelling);
}

bool parser_next_is(const Parser *parser, const char *spelling) {
    Lexer ahead = parser->lexer;
    Token next = lexer_next(&ahead);
    return is_spelled(&next, spelling);
}

bool parser_at_name(const Parser *parser) {
    return parser->token.kind == TOKEN_NAME || parser->token.kind == TOKEN_QUALIFIED_NAME;
}

const char *parser_token_text(const Parser *parser) {
    return parser->lexer.text + parser->token.range.start;
}

size_t parser_token_length(const Parser *parser) {
    return parser->token.range.end - parser->token.range.start;
}

/* At a prompt, an error at the very end only means that there is more to come. */
static RunEnd error_kind(const Parser *parser) {
    TokenKind kind = parser->token.kind;
    bool is_cut_off =
        (kind == TOKEN_END || kind == TOKEN_OPEN_COMMENT || kind == TOKEN_STRING_PART) &&
        parser->lexer.position == parser->lexer.length;
    return is_cut_off && parser->script->is_snippet ? RUN_INCOMPLETE : RUN_SYNTAX_ERROR;
}

void parser_open_bracket(Parser *parser, char symbol) {
    Bracket *outer = parser->bracket;
    if (!outer->inner) {
        outer->inner = script_allocate(parser->script, sizeof(Bracket));
        outer->inner->outer = outer;
    }
    parser->bracket = outer->inner;
    parser->bracket->symbol = symbol;
    parser->bracket->line = parser->lexer.line;
}

static _Noreturn void reject_unclosed(Parser *parser, const char *ending) {
    Script *script = parser->script;
    const Bracket *bracket = parser->bracket;
    uint32_t line = parser->token.range.line;
    const char *where =
        bracket->line == line ? "" : script_format(script, " on line %u", bracket->line);
    script_reject(script, error_kind(parser), line, "Unclosed '%c'%s%s", bracket->symbol, where,
                  ending);
}

static void close_bracket(Parser *parser, char opening, char closing) {
    if (!parser->bracket->outer) {
        script_reject(parser->script, RUN_SYNTAX_ERROR, parser->token.range.line, "Unmatched '%c'",
                      closing);
    }
    if (parser->bracket->symbol != opening) {
        reject_unclosed(parser, script_format(parser->script, " does not match '%c'", closing));
    }
    parser->bracket = parser->bracket->outer;
}

static void match_brackets(Parser *parser) {
    static const char opening[] = "([{";
    static const char closing[] = ")]}";
    const char *spelling = parser_at(parser, "#[") ? "[" : parser->token.spelling;
    for (size_t i = 0; opening[i] && spelling[0] && !spelling[1]; i++) {
        if (spelling[0] == opening[i]) {
            parser_open_bracket(parser, opening[i]);
        } else if (spelling[0] == closing[i]) {
            close_bracket(parser, opening[i], closing[i]);
        }
    }
}

void parser_advance(Parser *parser) {
    parser->previous = parser->token.range;
    parser->token = lexer_next(&parser->lexer);
    uint32_t line = parser->token.range.line;
    if (parser->token.kind == TOKEN_OPEN_COMMENT) {
        script_reject(parser->script, error_kind(parser), line,
                      "Unterminated comment starting line %u", line);
    }
    if (parser->token.kind == TOKEN_END && parser->bracket->outer) {
        reject_unclosed(parser, "");
    }
    match_brackets(parser);
}

bool parser_accept(Parser *parser, const char *spelling) {
    if (!parser_at(parser, spelling)) {
        return false;
    }
    parser_advance(parser);
    return true;
}

/* The token's first line, without its quotes and cut short. */
static const char *quote_token(Parser *parser, const char *noun) {
    const char *text = parser_token_text(parser);
    size_t length = parser_token_length(parser);
    const char *line_end = memchr(text, '\n', length);
    bool is_quoted =
        parser->token.kind == TOKEN_SINGLE_QUOTED || parser->token.kind == TOKEN_DOUBLE_QUOTED;
    length = line_end ? (size_t)(line_end - text) : length - is_quoted;
    length -= is_quoted;
    bool is_long = length > LONGEST_QUOTATION + strlen("...");
    return script_format(parser->script, "%s \"%.*s%s\"", noun,
                         is_long ? LONGEST_QUOTATION : (int)length, text + is_quoted,
                         is_long ? "..." : "");
}

static const char *describe_token(Parser *parser) {
    static const char *const nouns[] = {
        [TOKEN_NAME] = "identifier",
        [TOKEN_QUALIFIED_NAME] = "qualified name",
        [TOKEN_VARIABLE] = "variable",
        [TOKEN_INTEGER] = "integer",
        [TOKEN_FLOAT] = "floating-point number",
        [TOKEN_SINGLE_QUOTED] = "single-quoted string",
        [TOKEN_DOUBLE_QUOTED] = "double-quoted string",
        [TOKEN_STRING_PART] = "string content",
        [TOKEN_TEXT] = "T_INLINE_HTML",
    };
    switch (parser->token.kind) {
    case TOKEN_END:
        return "end of file";
    case TOKEN_BAD_CHARACTER:
        return script_format(parser->script, "character 0x%02X",
                             (unsigned char)*parser_token_text(parser));
    case TOKEN_SYMBOL:
    case TOKEN_KEYWORD:
        return parser_at(parser, "\"")
                   ? "double-quote mark"
                   : script_format(parser->script, "token \"%s\"", parser->token.spelling);
    default:
        return quote_token(parser, parser_at_name(parser) && *parser_token_text(parser) == '\\'
                                       ? "fully qualified name"
                                       : nouns[parser->token.kind]);
    }
}

void parser_refuse(Parser *parser, const char *subject) {
    script_refuse(parser->script, parser->token.range.line, subject);
}

static _Noreturn void reject_token(Parser *parser, const char *ending) {
    for (size_t i = 0; i < COUNT_OF(left_out); i++) {
        if (parser_at(parser, left_out[i].spelling)) {
            parser->script->problem.advice = NULL;
            parser_refuse(parser, left_out[i].subject);
        }
    }
    const Token *token = &parser->token;
    uint32_t line = token->kind == TOKEN_STRING_PART ? token->range.line : token->range.end_line;
    script_reject(parser->script, error_kind(parser), line, "syntax error, unexpected %s%s",
                  describe_token(parser), ending);
}

void parser_fail(Parser *parser, const char *expected) {
    reject_token(parser, script_format(parser->script, ", expecting %s", expected));
}

void parser_fail_quietly(Parser *parser, const char *expected) {
    parser->script->problem.advice = script_format(parser->script, "expected %s", expected);
    reject_token(parser, "");
}

void parser_allow(Parser *parser, const char *instead) {
    parser->optional_start = parser->token.range.start;
    parser->instead = instead;
}

void parser_fail_operand(Parser *parser) {
    if (parser->instead && parser->optional_start == parser->token.range.start) {
        parser_fail(parser, parser->instead);
    }
    parser_fail_quietly(parser, "an expression");
}

void parser_expect(Parser *parser, const char *spelling) {
    if (!parser_accept(parser, spelling)) {
        parser_fail(parser, script_format(parser->script, "\"%s\"", spelling));
    }
}

void parser_expect_quietly(Parser *parser, const char *spelling) {
    if (!parser_accept(parser, spelling)) {
        parser_fail_quietly(parser, script_format(parser->script, "\"%s\"", spelling));
    }
}

void parser_end_list(Parser *parser) {
    if (!parser_accept(parser, ";")) {
        parser_fail(parser, "\",\" or \";\"");
    }
}

zend_string *parser_take_name(Parser *parser) {
    const char *text = parser_token_text(parser);
    size_t prefix = *text == '$' || *text == '\\';
    size_t length = parser_token_length(parser) - prefix;
    if (memchr(text + prefix, '\\', length)) {
        parser_refuse(parser, "namespaces are");
    }
    zend_string *name = zend_string_init_interned(text + prefix, length, false);
    parser_advance(parser);
    return name;
}

zend_string *parse_identifier(Parser *parser) {
    if (parser->token.kind != TOKEN_NAME && parser->token.kind != TOKEN_KEYWORD) {
        parser_fail_quietly(parser, "a name");
    }
    return parser_take_name(parser);
}

Node *parser_node(Parser *parser, NodeKind kind) {
    return script_new_node(parser->script, kind, parser->token.range);
}

Node *parser_node_around(Parser *parser, NodeKind kind, Node *first) {
    Node *node = script_new_node(parser->script, kind, first->range);
    node->line = first->line;
    node->operand = first;
    return node;
}

Node *parser_finish(Parser *parser, Node *node) {
    if (parser->previous.end >= node->range.start) {
        node->range.end = parser->previous.end;
        node->range.end_line = parser->previous.end_line;
    }
    return node;
}

void list_append(NodeList *list, Node *node) {
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
}

void parse_script(Script *script, const InterpreterSource *source) {
    if (source->length > INTERPRETER_MAX_SOURCE_SIZE) {
        script_reject(script, RUN_PAST_LIMIT, 1, "the source is longer than the limit of %zu bytes",
                      INTERPRETER_MAX_SOURCE_SIZE);
    }
    Parser parser = {.script = script,
                     .lexer = lexer_start(source, script->number),
                     .bracket = script_allocate(script, sizeof(Bracket))};
    parser_advance(&parser);
    Node *body = parser_node(&parser, NODE_BLOCK);
    NodeList statements = {0};
    while (parser.token.kind != TOKEN_END) {
        list_append(&statements, parse_top_statement(&parser));
    }
    body->items = statements.first;
    script->main = script_allocate(script, sizeof(Routine));
    script->main->script = script;
    script->main->body = parser_finish(&parser, body);
    script->main->end = parser.token.range;
    script->is_parsed = true;
}
