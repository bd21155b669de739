/* Each Z_PARAM_ macro on each kind of argument, passed by value and by reference. */
#include "statements.h"

#include <math.h>

static zend_class_entry *text_ce;
static int resource_type;

/* What the macros store. */
static zval *value;
static zend_long integer;
static double real;
static bool truth;
static zend_string *string;
static char *bytes;
static size_t length;
static HashTable *table;
static zend_object *object;
static zend_fcall_info call;
static zend_fcall_info_cache cache;

#define NOTE_VALUE (value ? note_value(value, 0) : (void)0)
#define NOTE_TABLE NOTE("%d ", table ? (int)GC_REFCOUNT(table) : -1)
#define NOTE_STRING NOTE("'%s' ", string ? ZSTR_VAL(string) : "none")

#define PARAMETERS(X)                                                                              \
    X(any, Z_PARAM_ZVAL(value), NOTE_VALUE)                                                        \
    X(integer, Z_PARAM_LONG(integer), NOTE(ZEND_LONG_FMT " ", integer))                            \
    X(real, Z_PARAM_DOUBLE(real), NOTE("%.17g ", real))                                            \
    X(truth, Z_PARAM_BOOL(truth), NOTE("%d ", truth))                                              \
    X(number, Z_PARAM_NUMBER(value), NOTE_VALUE)                                                   \
    X(string, Z_PARAM_STR(string), NOTE_STRING)                                                    \
    X(string_or_null, Z_PARAM_STR_OR_NULL(string), NOTE_STRING)                                    \
    X(bytes, Z_PARAM_STRING(bytes, length), NOTE("%s %zu ", bytes, length))                        \
    X(array, Z_PARAM_ARRAY(value), NOTE_VALUE)                                                     \
    X(own_array, Z_PARAM_ARRAY_EX(value, true, true), NOTE_VALUE)                                  \
    X(container, Z_PARAM_ARRAY_OR_OBJECT_EX(value, false, true), NOTE_VALUE)                       \
    X(table, Z_PARAM_ARRAY_HT(table), NOTE_TABLE)                                                  \
    X(table_or_null, Z_PARAM_ARRAY_HT_OR_NULL(table), NOTE_TABLE)                                  \
    X(object, Z_PARAM_OBJECT(value), NOTE_VALUE)                                                   \
    X(bare_object, Z_PARAM_OBJ(object), NOTE("%u ", GC_REFCOUNT(object)))                          \
    X(instance, Z_PARAM_OBJECT_OF_CLASS(value, text_ce), NOTE_VALUE)                               \
    X(resource, Z_PARAM_RESOURCE(value), NOTE_VALUE)                                               \
    X(callback, Z_PARAM_FUNC(call, cache), note_value(&call.function_name, 0))                     \
    X(callback_or_null, Z_PARAM_FUNC_OR_NULL(call, cache), NOTE("%d ", ZEND_FCI_INITIALIZED(call)))

/* The argument is shown afterwards too, because some macros convert it where it lies. */
#define DEFINE_FUNCTION(name, parameter, show)                                                     \
    static PHP_FUNCTION(name) {                                                                    \
        ZEND_PARSE_PARAMETERS_START(1, 1)                                                          \
            parameter                                                                              \
        ZEND_PARSE_PARAMETERS_END();                                                               \
        show;                                                                                      \
        note_value(ZEND_CALL_ARG(execute_data, 1), 0);                                             \
    }
#define LIST_FUNCTION(name, parameter, show) ZEND_FENTRY(take_##name, ZEND_FN(name), one_value, 0)

PARAMETERS(DEFINE_FUNCTION)

static PHP_METHOD(Text, __toString) { RETURN_STRING("12"); }

ZEND_BEGIN_ARG_INFO_EX(one_value, 0, 0, 1)
    ZEND_ARG_INFO(ZEND_SEND_PREFER_REF, value)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PARAMETERS(LIST_FUNCTION) PHP_FE_END};
static const zend_function_entry methods[] = {
    PHP_ME(Text, __toString, no_parameters, ZEND_ACC_PUBLIC) PHP_FE_END};

static void setup(void) {
    zend_class_entry ce;
    start_transcript();
    INIT_CLASS_ENTRY(ce, "Text", methods);
    text_ce = zend_register_internal_class(&ce);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    resource_type = zend_register_list_destructors_ex(NULL, NULL, "thing", 0);
    smart_str_free(&transcript); /* PHP wants a return type on __toString. */
}

static void add_scalars(zval *list) {
    static const double reals[] = {-0.0, 2, 2.5, 0x1p63, -0x1p63, 1e30, INFINITY, NAN};
    static const char *const strings[] = {"",
                                          "0",
                                          "12",
                                          " 12 ",
                                          "1.5",
                                          "1e2",
                                          "12x",
                                          "1.5x",
                                          "1e999",
                                          "take_any",
                                          "9223372036854775808"};
    add_next_index_null(list);
    add_next_index_bool(list, false);
    add_next_index_bool(list, true);
    add_next_index_long(list, 0);
    add_next_index_long(list, ZEND_LONG_MAX);
    for (size_t i = 0; i < COUNT(reals); i++) {
        add_next_index_double(list, reals[i]);
    }
    for (size_t i = 0; i < COUNT(strings); i++) {
        add_next_index_string(list, strings[i]);
    }
}

static void add_containers(zval *list) {
    zval each;
    ZVAL_EMPTY_ARRAY(&each);
    add_next_index_zval(list, &each);
    array_init(&each);
    add_next_index_zval(list, &each);
    object_init(&each);
    add_next_index_zval(list, &each);
    object_init_ex(&each, text_ce);
    add_next_index_zval(list, &each);
    ZVAL_RES(&each, zend_register_resource(NULL, resource_type));
    add_next_index_zval(list, &each);
    ZVAL_RES(&each, zend_register_resource(NULL, resource_type));
    zend_list_close(Z_RES(each));
    add_next_index_zval(list, &each);
}

static void offer(zval *name, uint32_t count, zval *arguments) {
    zval result;
    NOTE("%Z ", name);
    call_user_function(NULL, NULL, name, &result, count, arguments);
    end_line();
}

static void run(void) {
    zval list, name, reference, *argument;
    array_init(&list);
    add_scalars(&list);
    add_containers(&list);
    for (const zend_function_entry *entry = functions; entry->fname; entry++) {
        ZVAL_STRING(&name, entry->fname);
        offer(&name, 0, NULL);
        offer(&name, 2, Z_ARRVAL(list)->arPacked);
        ZEND_HASH_FOREACH_VAL(Z_ARRVAL(list), argument) {
            offer(&name, 1, argument);
            ZVAL_COPY(&reference, argument);
            ZVAL_MAKE_REF(&reference);
            offer(&name, 1, &reference);
            zval_ptr_dtor(&reference);
        }
        ZEND_HASH_FOREACH_END();
        print_digest(entry->fname);
        zval_ptr_dtor(&name);
    }
    zval_ptr_dtor(&list);
}
