/*
 * The syntax tree. The parser builds it, the compiler checks it and gives each expression a slot,
 * and the evaluator walks it.
 *
 *   $a[0] = f($b);        ASSIGN
 *                    target /  \ source
 *                     ELEMENT    CALL --items--> ARGUMENT --next--> ...
 *                 base /  \ offset                  | operand
 *               VARIABLE   LITERAL               VARIABLE
 */
#ifndef MINIZVAL_PHP_SYNTAX_TREE_H
#define MINIZVAL_PHP_SYNTAX_TREE_H

#include "php/interpreter.h"
#include "php/syntax/names.h"

typedef struct Node Node;
typedef struct Routine Routine;

/** After each kind, the fields that it uses. A field in brackets may be NULL. */
typedef enum {
    NODE_LITERAL,         /* value */
    NODE_VARIABLE,        /* name */
    NODE_THIS,            /* $this */
    NODE_GLOBALS,         /* $GLOBALS as a whole */
    NODE_NAMED_VARIABLE,  /* operand: $$a, and $GLOBALS[a] with IS_GLOBAL */
    NODE_ELEMENT,         /* base [offset] */
    NODE_PROPERTY,        /* base member */
    NODE_STATIC_PROPERTY, /* base member */
    NODE_NAME,            /* name: of a class or a function */
    NODE_CONSTANT,        /* name */
    NODE_MAGIC_CONSTANT,  /* name */
    NODE_CLASS_CONSTANT,  /* base member */
    NODE_CLASS_NAME,      /* base: C::class */
    NODE_ARRAY,           /* items: also the target of a destructuring */
    NODE_ITEM,            /* [operand] [key] */
    NODE_INTERPOLATION,   /* items */
    NODE_COPY,            /* operand: reads a variable early */
    NODE_ASSIGN,          /* target source */
    NODE_BIND,            /* target source: =& */
    NODE_COMPOUND_ASSIGN, /* target source operation */
    NODE_COALESCE_ASSIGN, /* target source */
    NODE_STEP,            /* target operation: ++ and -- */
    NODE_BINARY,          /* left right operation */
    NODE_AND,             /* left right */
    NODE_OR,              /* left right */
    NODE_COALESCE,        /* left right */
    NODE_UNARY,           /* operand operation: ! ~ and the casts */
    NODE_CONDITIONAL,     /* condition [body] otherwise */
    NODE_INSTANCEOF,      /* left right */
    NODE_CLONE,           /* operand */
    NODE_ISSET,           /* operand */
    NODE_EMPTY,           /* operand */
    NODE_PRINT,           /* operand */
    NODE_THROW,           /* operand */
    NODE_MATCH,           /* operand items */
    NODE_CALL,            /* base items */
    NODE_METHOD_CALL,     /* base member items */
    NODE_STATIC_CALL,     /* base member items */
    NODE_NEW,             /* base items */
    NODE_ARGUMENT,        /* operand [name] */
    NODE_CLOSURE,         /* routine */
    NODE_CLASS,           /* class_ [name] [base] items: a declaration, or the base of a NODE_NEW */

    NODE_BLOCK,            /* items */
    NODE_EXPRESSION,       /* operand */
    NODE_ECHO,             /* items */
    NODE_IF,               /* items */
    NODE_BRANCH,           /* [condition] body: of an if or a switch */
    NODE_ARM,              /* [items] body: of a match */
    NODE_LOOP,             /* [condition] body [steps]: while, do and for */
    NODE_SEQUENCE,         /* items: the expressions in one part of a loop's head */
    NODE_FOREACH,          /* operand body [key] element */
    NODE_SWITCH,           /* operand items */
    NODE_BREAK,            /* [operand] */
    NODE_CONTINUE,         /* [operand] */
    NODE_RETURN,           /* [operand] */
    NODE_TRY,              /* body items [otherwise]: the catches, and finally */
    NODE_CATCH,            /* [target] body items */
    NODE_GLOBAL,           /* items */
    NODE_STATIC,           /* target [source] */
    NODE_UNSET,            /* items */
    NODE_CONST,            /* name source: also in a class */
    NODE_DECLARE,          /* name source */
    NODE_FUNCTION,         /* routine: also a method */
    NODE_DECLARED_PROPERTY /* name [source] */
} NodeKind;

/** In groups, which code tests as ranges: arithmetic, on integers, `.`, tests, unary, casts. */
typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_MODULO,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BITWISE_AND,
    OP_BITWISE_OR,
    OP_BITWISE_XOR,
    OP_CONCAT,
    OP_XOR,
    OP_IDENTICAL,
    OP_NOT_IDENTICAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_SPACESHIP,
    OP_NOT,
    OP_BITWISE_NOT,
    OP_TO_BOOL,
    OP_TO_INT,
    OP_TO_FLOAT,
    OP_TO_STRING,
    OP_TO_ARRAY,
    OP_TO_OBJECT,
    OP_TO_VOID,
    OP_TO_UNSET
} Operation;

typedef enum {
    IS_PARENTHESIZED = 1 << 0,
    IS_BY_REFERENCE = 1 << 1,
    IS_SPREAD = 1 << 2,
    IS_POSTFIX = 1 << 3,     /* $a++, and a loop that tests after its body */
    IS_GLOBAL = 1 << 4,      /* $GLOBALS[a] */
    IS_LIST_SYNTAX = 1 << 5, /* list(...) */
    IS_LONG_SYNTAX = 1 << 6, /* array(...), "${a}", and "case 1;" */
    IS_FIRST_CLASS = 1 << 7, /* f(...) */
    IS_UNUSED = 1 << 8,      /* nothing reads the result */
    IS_INTERNED = 1 << 9,    /* a literal that ends up as an interned string */
    IS_FOLDED = 1 << 10,     /* constant folding has been here */
    IS_INLINED = 1 << 11,    /* a call that PHP compiles to an instruction */
    IS_DECLARED = 1 << 12,   /* a class or function that exists before the script runs */
    IS_TOP_LEVEL = 1 << 13,  /* a statement outside every function, condition and loop */
    IS_QUALIFIED = 1 << 14,  /* a name with a leading backslash */
    IS_SELF = 1 << 15,
    IS_PARENT = 1 << 16,
    IS_STATIC = 1 << 17,
    IS_FRAMELESS = 1 << 18,   /* a call that reads its variables as late as an inlined one */
    IS_IN_CONSTANT = 1 << 19, /* part of a constant expression, whose errors differ */
    IS_FORWARDING = 1 << 20,  /* call_user_func(), which PHP compiles to a call of the callback */
    IS_READ_TWICE = 1 << 21,  /* a step of the target of ??=, which keeps its operands */
    IS_LEADING = 1 << 22,     /* a statement that only `declare` and `;` come before */
    IS_RELATIVE = IS_SELF | IS_PARENT | IS_STATIC
} NodeFlag;

typedef enum {
    MODIFIER_PUBLIC = 1 << 0,
    MODIFIER_PROTECTED = 1 << 1,
    MODIFIER_PRIVATE = 1 << 2,
    MODIFIER_STATIC = 1 << 3,
    MODIFIER_FINAL = 1 << 4,
    MODIFIER_DYNAMIC = 1 << 5, /* #[AllowDynamicProperties] */
    MODIFIER_VISIBILITY = MODIFIER_PUBLIC | MODIFIER_PROTECTED | MODIFIER_PRIVATE
} Modifier;

/** The values that a declared type admits: a bit for each zval type, and these. */
typedef enum {
    TYPE_NULL = 1 << IS_NULL,
    TYPE_FALSE = 1 << IS_FALSE,
    TYPE_TRUE = 1 << IS_TRUE,
    TYPE_BOOL = TYPE_FALSE | TYPE_TRUE,
    TYPE_INT = 1 << IS_LONG,
    TYPE_FLOAT = 1 << IS_DOUBLE,
    TYPE_STRING = 1 << IS_STRING,
    TYPE_ARRAY = 1 << IS_ARRAY,
    TYPE_OBJECT = 1 << IS_OBJECT,
    TYPE_MIXED = (1 << IS_REFERENCE) - TYPE_NULL,
    TYPE_CLASS = 1 << 16,
    TYPE_CALLABLE = 1 << 17,
    TYPE_TRAVERSABLE = 1 << 18,
    TYPE_STATIC = 1 << 19,
    TYPE_VOID = 1 << 20,
    TYPE_NEVER = 1 << 21
} TypeBit;

typedef struct {
    uint32_t admits;   /* TypeBits; 0 where no type is declared */
    bool has_question; /* written as ?T */
    bool is_qualified; /* written as \T */
    zend_string *name; /* T */
} Type;

/** A class that the script declares. Its entry points back here through `mzv_data`. */
typedef struct {
    Script *script;
    zend_string *name;
    uint32_t modifiers;
    uint32_t line;
    Names constants; /* each to its Node, as are the next two */
    Names properties;
    Names methods;           /* in lower case */
    zend_class_entry *entry; /* NULL until it is declared */
    bool is_initialized;     /* its constants and defaults are computed */
} Class;

/** A property or class constant. A property's info points here through `mzv_data`. */
typedef struct {
    Node *node;
    Class *owner;
    uint32_t modifiers;
    Type type;
    Routine *initializer; /* computes the first value when that is not a literal */
    bool is_computing;
    zval value; /* of a constant or static property; undefined until it is first needed */
} Member;

struct Node {
    NodeKind kind;
    Operation operation;
    uint32_t flags;
    uint32_t slot; /* where in the frame the result goes, or the variable is */
    uint32_t line; /* the line that PHP blames for this node's own work */
    SourceRange range;
    union {
        Node *children[4];
        struct {
            union {
                Node *operand, *left, *base, *target, *condition;
            };
            union {
                Node *right, *offset, *member, *source, *body;
            };
            union {
                Node *key, *otherwise, *steps;
            };
            union {
                Node *items, *element;
            };
        };
    };
    Node *next; /* the next of its parent's items */
    union {
        zval value;
        struct {
            zend_string *name; /* interned */
            union {
                Routine *routine;
                Member *declared;
                Class *class_;
                struct StaticVariable *storage;
                void *resolved; /* what the name was found to mean */
            };
        };
    };
};

typedef struct Parameter {
    zend_string *name;
    Type type;
    Node *default_value;
    uint32_t modifiers; /* not 0 if it is promoted to a property */
    uint32_t line;
    bool is_by_reference;
    bool is_variadic;
    struct Parameter *next;
} Parameter;

typedef enum {
    ROUTINE_MAIN,
    ROUTINE_FUNCTION,
    ROUTINE_METHOD,
    ROUTINE_CLOSURE,
    ROUTINE_ARROW,
    ROUTINE_INITIALIZER
} RoutineKind;

/** Code that runs in a frame of its own. Its parameters are its first variables. */
struct Routine {
    RoutineKind kind;
    Script *script;
    zend_string *name;
    SourceRange signature;
    SourceRange end;
    uint32_t modifiers;
    bool returns_reference;
    Parameter *parameters;
    Type return_type;
    Node *captures; /* variables of this routine; each one's operand is the outer variable */
    Node *body;

    /* The compiler fills in the rest. */
    zend_function function; /* what the engine calls; its `reserved[0]` points back here */
    Names variables;
    Names statics; /* each to its StaticVariable; a closure's captures come first, to NULL */
    uint32_t temporary_count;
    Routine *next; /* in the script's list of routines with static variables */
};

/** A `static $name`. A closure keeps the value in its own table instead. */
typedef struct StaticVariable {
    Node *declaration;
    zval value; /* a reference once the declaration has run */
} StaticVariable;

/** Why an expression that names a place is evaluated. */
typedef enum {
    ACCESS_READ = BP_VAR_R,
    ACCESS_WRITE = BP_VAR_W,
    ACCESS_UPDATE = BP_VAR_RW,
    ACCESS_TEST = BP_VAR_IS,
    ACCESS_ARGUMENT, /* to read or to write: only the call will tell */
    ACCESS_UNSET = BP_VAR_UNSET
} Access;

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline bool routine_is_closure(const Routine *routine) {
    return routine->kind == ROUTINE_CLOSURE || routine->kind == ROUTINE_ARROW;
}

static inline bool node_has(const Node *node, uint32_t flags) { return (node->flags & flags) != 0; }

/** Whether `node` names somewhere that a value is kept. */
static inline bool node_is_place(const Node *node) {
    return node->kind >= NODE_VARIABLE && node->kind <= NODE_STATIC_PROPERTY;
}

/** Whether `&` can refer to `node`. `$GLOBALS` as a whole is only a copy. */
static inline bool node_is_referable(const Node *node) {
    return node_is_place(node) && node->kind != NODE_GLOBALS;
}

static inline bool node_is_call(const Node *node) {
    return node->kind >= NODE_CALL && node->kind <= NODE_STATIC_CALL;
}

/** Whether PHP leaves room for a reference in the result of `node`. */
static inline bool node_may_give_reference(const Node *node) {
    return node_is_call(node) ? !node_has(node, IS_INLINED | IS_FRAMELESS | IS_FIRST_CLASS)
                              : node->kind == NODE_NEW || node->kind == NODE_BIND;
}

static inline bool node_is_string(const Node *node) {
    return node->kind == NODE_LITERAL && Z_TYPE(node->value) == IS_STRING;
}

/** Whether `node` is a `[k]` or a `->p`. */
static inline bool node_has_base(const Node *node) {
    return node->kind == NODE_ELEMENT || node->kind == NODE_PROPERTY;
}

/** Whether `node` is a place that is found by a name, which may be computed. */
static inline bool node_has_name(const Node *node) {
    return node->kind == NODE_NAMED_VARIABLE || node->kind == NODE_PROPERTY ||
           node->kind == NODE_STATIC_PROPERTY;
}

/** Where a chain of [] and -> starts. */
static inline const Node *node_root(const Node *node) {
    while (node_has_base(node)) {
        node = node->base;
    }
    return node;
}

/** Whether a write to `node` would reach a variable, and not just a value in passing. */
static inline bool node_is_writable(const Node *node) {
    node = node_root(node);
    return node_is_place(node) || node_is_call(node);
}

static inline uint32_t node_count(const Node *first) {
    uint32_t count = 0;
    for (; first; first = first->next) {
        count++;
    }
    return count;
}

#endif
