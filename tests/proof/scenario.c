#include "scenario.h"

enum { FULL = 8, LARGE = 5000 };

zval subject, other, result;

static zend_class_entry *node_ce;
static int resource_type;

/* Allocates as it runs, and returns its arguments. */
static PHP_FUNCTION(gather) {
    zend_string *text;
    zval *rest;
    uint32_t count;
    HashTable *named;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_STR(text)
        Z_PARAM_VARIADIC_WITH_NAMED(rest, count, named)
    ZEND_PARSE_PARAMETERS_END();
    (void)rest;
    RETURN_STR(zend_strpprintf(0, "%S and %u, %u", text, count, named ? named->nNumOfElements : 0));
}

static PHP_METHOD(Node, __destruct) {
    (void)execute_data;
    RETURN_STRING("unwanted");
}

static PHP_METHOD(Node, __toString) {
    (void)execute_data;
    RETURN_STRING("a node");
}

ZEND_BEGIN_ARG_INFO_EX(gather_parameters, 0, 0, 1)
    ZEND_ARG_INFO(0, text)
    ZEND_ARG_VARIADIC_INFO(0, rest)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry functions[] = {PHP_FE(gather, gather_parameters) PHP_FE_END};
static const zend_function_entry methods[] = {
    PHP_ME(Node, __destruct, no_parameters, ZEND_ACC_PUBLIC)
    PHP_ME(Node, __toString, no_parameters, ZEND_ACC_PUBLIC)
    ZEND_FENTRY(gather, ZEND_FN(gather), gather_parameters, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
// clang-format on

static zend_class_entry *register_class(const char *name, zend_class_entry *parent) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, name, methods);
    zend_class_entry *ce = zend_register_internal_class_ex(&description, parent);
    zend_declare_property_null(ce, ZEND_STRL("next"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(ce, ZEND_STRL("secret"), ZEND_ACC_PRIVATE);
    return ce;
}

void register_scenario(void) {
    node_ce = register_class("Node", zend_standard_class_def);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    resource_type = zend_register_list_destructors_ex(NULL, NULL, "nothing", 0);
}

/* Subjects */

static void fill(zval *array, const char *key_format) {
    array_init(array);
    for (int i = 0; i < FULL; i++) {
        zend_string *key = zend_strpprintf(0, key_format, i);
        add_assoc_str(array, ZSTR_VAL(key), zend_strpprintf(0, "value %d", FULL - i));
        zend_string_release(key);
    }
}

static void nothing(void) {}
static void text(void) { ZVAL_STRING(&subject, "Az9Az9z"); }
static void empty_array(void) { ZVAL_EMPTY_ARRAY(&subject); }
static void full_list(void) { fill(&subject, "%d"); }
static void full_hash(void) { fill(&subject, "key %d"); }

static void shared_text(void) {
    text();
    ZVAL_COPY(&other, &subject);
}

static void shared_hash(void) {
    full_hash();
    ZVAL_COPY(&other, &subject);
}

static void list_and_hash(void) {
    full_list();
    fill(&other, "key %d");
}

/* The first object of an engine makes room for handles too, and is lost if that fails. */
static void list_and_object(void) {
    full_list();
    object_init(&other);
}

static void text_and_object(void) {
    text();
    object_init(&other);
}

static void node(void) {
    fill(&other, "key %d");
    object_init_ex(&subject, node_ce);
    add_property_zval(&subject, "next", &other);
}

static void node_with_table(void) {
    node();
    add_property_zval(&subject, "7", &other);
}

static void object_sharing_its_table(void) {
    shared_hash();
    convert_to_object(&subject);
}

static void wrap(zval *value, int levels) {
    for (; levels > 0; levels--) {
        zval inner = *value, link;
        array_init(value);
        object_init_ex(&link, node_ce);
        add_next_index_zval(value, &inner);
        add_next_index_zval(value, &link);
    }
}

static void twins(void) {
    full_hash();
    wrap(&subject, 3);
    fill(&other, "key %d");
    wrap(&other, 3);
}

static void deep(void) { wrap(&other, 80); }

static void dead_cycles(void) {
    for (int i = 0; i < 4; i++) {
        zval first, rest = {0};
        object_init_ex(&first, i % 2 ? node_ce : zend_standard_class_def);
        ZVAL_COPY(&rest, &first);
        wrap(&rest, 2);
        add_property_zval(&first, "next", &rest);
        zval_ptr_dtor(&rest);
        zval_ptr_dtor(&first);
    }
}

static void method(void) {
    node();
    wrap(&subject, 1);
    add_index_string(&subject, 1, "gather");
}

static void closure(void) {
    zval self;
    object_init_ex(&self, node_ce);
    zend_function *gather = zend_hash_str_find_ptr(&node_ce->function_table, ZEND_STRL("gather"));
    zend_create_closure(&subject, gather, node_ce, node_ce, &self);
    zval_ptr_dtor(&self);
    fill(&other, "key %d");
    mzv_closure_capture(Z_OBJ(subject), zend_array_dup(Z_ARR(other)));
}

static void partial(void) {
    zval name;
    ZVAL_STRING(&name, "gather");
    fill(&other, "key %d");
    mzv_cufp(&subject, &name, 1, &name, Z_ARR(other));
    zval_ptr_dtor(&name);
}

/* Memory and strings */

static void resize_blocks(void) {
    char *block = estrdup("kept");
    for (size_t size = 16; size < 1 << 20; size *= 8) {
        block = erealloc(block, size);
    }
    ZVAL_STRING(&result, block);
    efree(block);
    efree(ecalloc(LARGE, 8));
    pefree(pemalloc(LARGE, true), true);
}

static void build_text(void) {
    smart_str builder = {0};
    for (int i = 0; i < 4; i++) {
        smart_str_append_printf(&builder, "%*d %.2f %Z", LARGE / 4, i, i / 3.0, &subject);
    }
    ZVAL_STR(&result, smart_str_extract(&builder));
}

static void intern(void) {
    for (int i = 0; i < 20; i++) {
        ZVAL_INTERNED_STR(&result, zend_new_interned_string(zend_strpprintf(0, "name %d", i)));
    }
}

static void format(void) { ZVAL_STR(&result, zend_strpprintf(0, "%*d", LARGE, 1)); }
static void append_number(void) {
    concat_function(&subject, &subject, &(zval){{.lval = LARGE}, {IS_LONG}, {0}});
}
static void separate_text(void) { SEPARATE_STRING(&subject); }
static void lower(void) { ZVAL_STR(&result, zend_string_tolower(Z_STR(subject))); }
static void double_text(void) { concat_function(&subject, &subject, &subject); }
static void concatenate(void) { concat_function(&result, &subject, &other); }
static void increment(void) { increment_function(&subject); }
static void invert(void) { bitwise_not_function(&subject, &subject); }
static void bind(void) { ZVAL_MAKE_REF(&subject); }

/* Arrays */

static void append(void) {
    SEPARATE_ARRAY(&subject);
    add_next_index_long(&subject, 1);
}

static int by_text(Bucket *left, Bucket *right) { return zend_compare(&left->val, &right->val); }

static int grow_and_remove(zval *element) {
    efree(estrdup(Z_STRVAL_P(element)));
    return ZEND_HASH_APPLY_REMOVE;
}

static void collide(void) {
    for (zend_long i = 1; i <= 40; i++) {
        add_index_long(&subject, i << 32, i);
    }
}

static void iterate_and_separate(void) {
    uint32_t iterator = zend_hash_iterator_add(Z_ARR(subject), 3);
    for (int i = 0; i < 20; i++) {
        zend_hash_iterator_add(Z_ARR(subject), 0);
    }
    SEPARATE_ARRAY(&subject);
    ZVAL_LONG(&result, zend_hash_iterator_pos_ex(iterator, &subject));
}

static void add_name(void) { add_assoc_string(&subject, "name", "value"); }
static void add_text(void) { add_next_index_string(&subject, "value"); }
static void add_far_index(void) { add_index_string(&subject, 1000, "value"); }
static void sort(void) { zend_hash_sort(Z_ARR(subject), by_text, false); }
static void renumber(void) { zend_hash_sort(Z_ARR(subject), by_text, true); }
static void apply(void) { zend_hash_apply(Z_ARR(subject), grow_and_remove); }
static void merge(void) { php_array_merge(Z_ARR(subject), Z_ARR(other)); }
static void sum(void) { add_function(&result, &subject, &other); }
static void unite(void) { add_function(&subject, &subject, &other); }

/* Objects, conversions, comparisons, dumps and the collector */

static void declare(void) { object_init_ex(&result, register_class("Child", node_ce)); }
static void add_property(void) { add_property_string(&subject, "name", "value"); }
static void unset_property(void) { zend_unset_property(NULL, Z_OBJ(subject), ZEND_STRL("key 1")); }
static void clone(void) { ZVAL_OBJ(&result, Z_OBJ_HT(subject)->clone_obj(Z_OBJ(subject))); }
static void weaken(void) { mzv_weak_reference_create(&result, Z_OBJ(subject)); }
static void to_array(void) { convert_to_array(&subject); }
static void to_object(void) { convert_to_object(&subject); }
static void to_string(void) { convert_to_string(&subject); }
static void compare(void) { ZVAL_LONG(&result, zend_compare(&subject, &other)); }
static void identify(void) { ZVAL_BOOL(&result, zend_is_identical(&subject, &other)); }
static void print(void) { ZVAL_STR(&result, zend_print_zval_r_to_str(&subject, 0)); }
static void collect(void) { gc_collect_cycles(); }
static void release(void) { convert_to_null(&other); }

static void dump(void) {
    php_var_dump(&subject, 1);
    php_debug_zval_dump(&subject, 1);
}

static void open_resource(void) {
    zend_resource *resource = zend_register_resource(NULL, resource_type);
    zend_fetch_resource(resource, "stream", resource_type + 1);
    zend_clear_exception();
    zend_list_delete(resource);
}

/* Calls and exceptions */

static void call(void) {
    zval numbers[MZV_ARGUMENTS_ON_STACK + 1];
    for (int i = 0; i <= MZV_ARGUMENTS_ON_STACK; i++) {
        ZVAL_LONG(&numbers[i], 100 + i);
    }
    call_user_function_named(NULL, NULL, &subject, &result, MZV_ARGUMENTS_ON_STACK + 1, numbers,
                             Z_ARR(other));
}

static void bind_partial(void) { mzv_cufp(&result, &subject, 1, &other, Z_ARR(other)); }

static void throw_twice(void) {
    zval exception;
    call_user_function(NULL, NULL, &subject, &exception, 0, NULL);
    zend_throw_error(NULL, "%*s", LARGE, "second");
    ZVAL_OBJ_COPY(&exception, EG(exception));
    zend_clear_exception();
    ZVAL_STR(&result, zval_get_string(&exception));
    zval_ptr_dtor(&exception);
}

#define SCENE(prepare, perform, after_failure)                                                     \
    { #perform " on " #prepare, prepare, perform, after_failure }

const scene scenes[] = {
    SCENE(nothing, resize_blocks, UNCHANGED),
    SCENE(text, build_text, UNCHANGED),
    SCENE(nothing, format, NO_TRACE),
    SCENE(shared_text, append_number, NO_TRACE),
    SCENE(nothing, intern, UNCHANGED),
    SCENE(shared_text, separate_text, NO_TRACE),
    SCENE(text, lower, NO_TRACE),
    SCENE(text, double_text, NO_TRACE),
    SCENE(shared_text, double_text, NO_TRACE),
    SCENE(node, concatenate, UNCHANGED),
    SCENE(shared_text, increment, NO_TRACE),
    SCENE(text, invert, NO_TRACE),
    SCENE(text, bind, NO_TRACE),

    SCENE(empty_array, append, NO_TRACE),
    SCENE(full_list, append, NO_TRACE),
    SCENE(shared_hash, append, NO_TRACE),
    SCENE(full_list, add_text, NO_TRACE),
    SCENE(full_list, add_name, NO_TRACE),
    SCENE(full_hash, add_name, NO_TRACE),
    SCENE(full_list, add_far_index, NO_TRACE),
    SCENE(full_hash, collide, PARTLY_DONE),
    SCENE(shared_hash, iterate_and_separate, NO_TRACE),
    SCENE(full_list, sort, NO_TRACE),
    SCENE(full_hash, renumber, NO_TRACE),
    SCENE(full_hash, apply, PARTLY_DONE),
    SCENE(list_and_hash, merge, PARTLY_DONE),
    SCENE(list_and_hash, sum, NO_TRACE),
    SCENE(list_and_hash, unite, PARTLY_DONE),

    SCENE(nothing, declare, UNCHANGED),
    SCENE(node, add_property, NO_TRACE),
    SCENE(object_sharing_its_table, add_property, NO_TRACE),
    SCENE(object_sharing_its_table, unset_property, NO_TRACE),
    SCENE(node_with_table, clone, NO_TRACE),
    SCENE(node, weaken, UNCHANGED),
    SCENE(node, to_array, PARTLY_DONE),
    SCENE(node_with_table, to_array, PARTLY_DONE),
    SCENE(list_and_object, to_object, NO_TRACE),
    SCENE(text_and_object, to_object, NO_TRACE),
    SCENE(text, to_array, NO_TRACE),
    SCENE(node, to_string, PARTLY_DONE),
    SCENE(twins, compare, NO_TRACE),
    SCENE(twins, identify, NO_TRACE),
    SCENE(twins, print, UNCHANGED),
    SCENE(twins, dump, NO_TRACE),
    SCENE(dead_cycles, collect, UNCHANGED),
    SCENE(deep, release, PARTLY_DONE),
    SCENE(nothing, open_resource, UNCHANGED),

    SCENE(method, call, UNCHANGED),
    SCENE(closure, call, UNCHANGED),
    SCENE(closure, clone, UNCHANGED),
    SCENE(closure, dump, UNCHANGED),
    SCENE(partial, call, UNCHANGED),
    SCENE(partial, bind_partial, UNCHANGED),
    SCENE(partial, dump, UNCHANGED),
    SCENE(text, throw_twice, UNCHANGED),
    {0},
};
