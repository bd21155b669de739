/* Each string function on a string with one owner, a shared one and an interned one. */
#include "statements.h"

static void setup(void) { start_transcript(); }

static zend_string *others[32];
static size_t other_count;

static zend_string *lone(void) {
    zend_string *string = zend_string_init(ZEND_STRL("Some Text"), false);
    ZSTR_HASH(string);
    return string;
}

static zend_string *shared(void) { return others[other_count++] = zend_string_copy(lone()); }

static zend_string *interned(void) {
    return zend_string_init_interned(ZEND_STRL("Some Interned Text"), false);
}

/* Writes the bytes from `start` on, which the function left to its caller. */
static zend_string *filled(size_t start, zend_string *string) {
    memset(ZSTR_VAL(string) + start, '.', ZSTR_LEN(string) - start);
    ZSTR_VAL(string)[ZSTR_LEN(string)] = '\0';
    return string;
}

static void transform(const char *kind, zend_string *(*make)(void)) {
    php_printf("-- %s\n", kind);
    OWNED_STRING(make());
    OWNED_STRING(zend_string_separate(make(), false));
    OWNED_STRING(filled(9, zend_string_realloc(make(), 20, false)));
    OWNED_STRING(filled(2, zend_string_realloc(make(), 2, false)));
    OWNED_STRING(filled(9, zend_string_extend(make(), 24, false)));
    OWNED_STRING(filled(4, zend_string_truncate(make(), 4, false)));
    OWNED_STRING(filled(0, zend_string_truncate(make(), 0, false)));

    zend_string *string = make();
    OWNED_STRING(zend_string_copy(string));
    OWNED_STRING(zend_string_dup(string, false));
    OWNED_STRING(zend_string_dup(string, true));
    OWNED_STRING(zend_string_tolower(string));
    NUMBER(zend_string_addref(string));
    zend_string_release_ex(string, false);
    OWNED_STRING(string);
    while (other_count > 0) {
        NOTE("%u ", GC_REFCOUNT(others[--other_count]));
        zend_string_free(others[other_count]);
    }
    print_line();
}

static void create(void) {
    php_printf("-- making\n");
    OWNED_STRING(zend_string_init("", 0, false));
    OWNED_STRING(zend_string_init("ab", 1, true));
    OWNED_STRING(filled(0, zend_string_alloc(3, false)));
    OWNED_STRING(filled(0, zend_string_safe_alloc(3, 2, 1, true)));
    OWNED_STRING(filled(0, zend_string_extend(zend_string_alloc(3, true), 5, true)));
    OWNED_STRING(zend_string_concat2("", 0, "", 0));
    OWNED_STRING(zend_string_concat2("ab", 1, "cd", 2));
    OWNED_STRING(zend_string_concat3("a", 1, "", 0, "c\0d", 3));
    OWNED_STRING(zend_string_tolower(ZSTR_CHAR('A')));
    OWNED_STRING(zend_string_tolower(ZSTR_CHAR('a')));
    OWNED_STRING(zend_strpprintf(0, "%s", "ab"));
    OWNED_STRING(zend_strpprintf(0, "%c", 'a'));
    OWNED_STRING(zend_strpprintf(3, "%d", 123456));
    OWNED_STRING(zend_long_to_str(9));
    OWNED_STRING(zend_long_to_str(-1));
    OWNED_STRING(zend_double_to_str(1.0));
    OWNED_STRING(zend_double_to_str(0.1 + 0.2));
}

static void intern(void) {
    php_printf("-- interning\n");
    zend_string *kept = lone();
    zend_string *first = zend_new_interned_string(zend_string_copy(kept));
    OWNED_STRING(first);
    NUMBER(GC_REFCOUNT(first));
    NUMBER(GC_FLAGS(first));
    NUMBER(GC_REFCOUNT(ZSTR_CHAR('a')));
    NUMBER(GC_FLAGS(ZSTR_CHAR('a')) & (IS_STR_PERSISTENT | IS_STR_PERMANENT));
    OWNED_STRING(kept);
    NUMBER(zend_new_interned_string(lone()) == first);
    NUMBER(zend_new_interned_string(first) == first);
    NUMBER(zend_string_init_interned(ZEND_STRL("Some Text"), false) == first);
    NUMBER(zend_string_init_interned("q", 1, false) == ZSTR_CHAR('q'));
    NUMBER(zend_new_interned_string(zend_string_init("", 0, false)) == zend_empty_string);
    zend_string *own = zend_string_init(ZEND_STRL("interned where it is"), false);
    NUMBER(zend_new_interned_string(own) == own);
}

static void compare_and_hash(void) {
    php_printf("-- comparing and hashing\n");
    char lowered[16];
    zend_string *upper = zend_string_init(ZEND_STRL("A\0\xc4Z@["), false);
    zend_string *lower = zend_string_tolower(upper);
    NUMBER(zend_string_equals(upper, lower));
    NUMBER(zend_string_equals_ci(upper, lower));
    NUMBER(zend_string_equals_ci(upper, ZSTR_CHAR('a')));
    NUMBER(zend_string_equals_literal(lower, "a\0\xc4z@["));
    NUMBER(zend_string_equals_literal(lower, "a"));
    NUMBER(zend_string_equals_literal_ci(upper, "a\0\xe4z@["));
    NUMBER(zend_string_equals_literal_ci(upper, "a\0\xc4z`{"));
    NUMBER(zend_string_equals_cstr(upper, ZSTR_VAL(upper), 6));
    NUMBER(zend_binary_strcmp("a\xff", 2, "a\x01", 2) > 0);
    NUMBER(zend_binary_strcmp("a", 1, "abc", 3));
    NUMBER(zendi_smart_strcmp(ZSTR_CHAR('9'), ZSTR_CHAR('a')));
    TEXT(zend_str_tolower_copy(lowered, "MiXeD", 4));
    zend_string_hash_val(upper);
    zend_string_forget_hash_val(upper);
    NUMBER(ZSTR_H(upper));
    NUMBER(ZSTR_H(ZSTR_CHAR('a')));
    NUMBER(ZSTR_H(ZSTR_EMPTY_ALLOC()));
    for (size_t length = 0; length <= 20; length++) {
        NOTE("%lx ", zend_hash_func("The quick brown fox jumps", length));
    }
    print_line();
    zend_string_release(upper);
    zend_string_release(lower);
}

static void build(void) {
    php_printf("-- building\n");
    smart_str builder = {0};
    smart_str_0(&builder);
    OWNED_STRING(smart_str_extract(&builder));
    smart_str_appends(&builder, "");
    NUMBER(builder.s != NULL);
    OWNED_STRING(smart_str_extract(&builder));
    smart_str_appendc(&builder, 'a');
    OWNED_STRING(smart_str_extract(&builder));
    smart_str_appendl(&builder, "abc", 2);
    smart_str_append(&builder, ZSTR_CHAR(' '));
    smart_str_append_long(&builder, ZEND_LONG_MIN);
    smart_str_append_long(&builder, 0);
    smart_str_append_unsigned(&builder, ZEND_ULONG_MAX);
    smart_str_append_printf(&builder, " %05.1f", 2.25);
    smart_str_0(&builder);
    TEXT(ZSTR_VAL(builder.s));
    smart_str_free(&builder);
    NUMBER(builder.s == NULL && builder.a == 0);
}

static void read_numbers(void) {
    php_printf("-- numeric strings\n");
    static const char *const texts[] = {"12", " 1.5 ", "12abc", "1e3x", "abc", "", "0x1A", "-"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        zend_long integer = -1;
        double real = -1;
        int strict = is_numeric_string(texts[i], strlen(texts[i]), NULL, NULL, false);
        int loose = is_numeric_string(texts[i], strlen(texts[i]), &integer, &real, true);
        NOTE("'%s': %d %d " ZEND_LONG_FMT " %g", texts[i], strict, loose, integer, real);
        print_line();
    }
    NUMBER(zend_dval_to_lval(-1.9));
    NUMBER(zend_dval_to_lval(1e19));
    NUMBER(zend_dval_to_lval_safe(1.5));
}

static void run(void) {
    transform("one owner", lone);
    transform("shared", shared);
    transform("interned", interned);
    create();
    intern();
    compare_and_hash();
    build();
    read_numbers();
    NUMBER(php_printf("%s\n", "four"));
    NUMBER(PHPWRITE("four\n", 5));
}
