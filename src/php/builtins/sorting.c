/*
 * The sort functions. Comparing can run the script's own code, so a sort has two stages. First it
 * finds the order, while a count of its own keeps the table from changing. Then it rearranges the
 * table, and nothing else runs.
 */
#include "php/builtins/builtins.h"
#include "php/builtins/quicksort.h"

/* What sets the sort functions apart. */
enum { KEEP_KEYS = 0, RENUMBER = 1, DESCENDING = 2, BY_KEY = 4 };

typedef struct {
    unsigned manner;
    zend_long flags;
    Callback *callback; /* Compares in place of the flags, if it is not NULL. */
    bool has_deprecated_bool;
    zval *subjects; /* The keys or values, in their old order; borrowed from the table. */
} Sort;

static int sign(zend_long number) { return (number > 0) - (number < 0); }

/* Two integer keys are compared exactly. Values are floats, even if that loses digits. */
static int compare_as_numbers(zval *left, zval *right, bool are_keys) {
    if (are_keys && Z_TYPE_P(left) == IS_LONG && Z_TYPE_P(right) == IS_LONG) {
        return zend_compare(left, right);
    }
    double first = zval_get_double(left);
    double second = zval_get_double(right);
    return first == second ? 0 : first < second ? -1 : 1;
}

/* `string` is taken. */
static zend_string *fold_case(zend_string *string, zend_long flags) {
    if (flags != (SORT_STRING | SORT_FLAG_CASE)) {
        return string;
    }
    zend_string *folded = zend_string_tolower(string);
    zend_string_release(string);
    return folded;
}

/* The locale is always "C", where a string ends at its first NUL. */
static int compare_as_strings(const zval *left, const zval *right, zend_long flags) {
    zend_string *first = fold_case(zval_get_string(left), flags);
    zend_string *second = fold_case(string_after(first, right), flags);
    int order = (flags & ~SORT_FLAG_CASE) == SORT_LOCALE_STRING
                    ? strcmp(ZSTR_VAL(first), ZSTR_VAL(second))
                    : zend_binary_strcmp(ZSTR_VAL(first), ZSTR_LEN(first), ZSTR_VAL(second),
                                         ZSTR_LEN(second));
    zend_string_release(first);
    zend_string_release(second);
    return order;
}

static int compare_by_flags(const Sort *sort, zval *left, zval *right) {
    switch (sort->flags & ~SORT_FLAG_CASE) {
    case SORT_NUMERIC:
        return compare_as_numbers(left, right, sort->manner & BY_KEY);
    case SORT_STRING:
    case SORT_LOCALE_STRING:
        return compare_as_strings(left, right, sort->flags);
    default:
        return zend_compare(left, right);
    }
}

/* @return The sign of the answer as an integer; `*type` is the answer's own type. */
static int ask_callback(Callback *callback, const zval *left, const zval *right, uint8_t *type) {
    zval pair[] = {*left, *right};
    zval answer;
    bool has_answer = callback_call(callback, pair, 2, &answer);
    int order = has_answer ? sign(zval_get_long(&answer)) : 0;
    *type = Z_TYPE(answer);
    zval_ptr_dtor(&answer);
    return order;
}

static int compare_by_callback(Sort *sort, const zval *left, const zval *right) {
    uint8_t type;
    int order = ask_callback(sort->callback, left, right, &type);
    if ((type == IS_FALSE || type == IS_TRUE) && !sort->has_deprecated_bool) {
        sort->has_deprecated_bool = true;
        zend_error(E_DEPRECATED,
                   "%s(): Returning bool from comparison function is deprecated, return an integer "
                   "less than, equal to, or greater than zero",
                   running_function_name());
    }
    /* From `$a > $b`, false can mean less or equal. The opposite question tells which. */
    return type == IS_FALSE ? -ask_callback(sort->callback, right, left, &type) : order;
}

/* Equal elements keep their old order. */
static bool subject_follows(void *context, uint32_t left, uint32_t right) {
    Sort *sort = context;
    zval *subjects = sort->subjects;
    int order = sort->callback ? compare_by_callback(sort, &subjects[left], &subjects[right])
                               : compare_by_flags(sort, &subjects[left], &subjects[right]);
    if (order == 0) {
        return left > right;
    }
    return sort->manner & DESCENDING ? order < 0 : order > 0;
}

/* @return For each element, in the old order, its place in the new one. Owned. */
static uint32_t *find_places(Sort *sort, HashTable *table) {
    uint32_t count = zend_hash_num_elements(table);
    uint32_t *items = safe_emalloc(count, sizeof *items, 0);
    sort->subjects = safe_emalloc(count, sizeof(zval), 0);
    uint32_t item = 0;
    Element element;
    FOREACH_ELEMENT(table, element) {
        ZVAL_COPY_VALUE(&sort->subjects[item], element.value);
        if (sort->manner & BY_KEY) {
            element_key(&element, &sort->subjects[item]);
        }
        items[item] = item;
        item++;
    }
    ZEND_HASH_FOREACH_END();
    quicksort(items, count, &(Order){subject_follows, sort});
    efree(sort->subjects);

    uint32_t *places = safe_emalloc(count, sizeof *places, 0);
    for (uint32_t place = 0; place < count; place++) {
        places[items[place]] = place;
    }
    efree(items);
    return places;
}

/* zend_hash_sort() passes its comparison function no context. */
static MZV_THREAD_LOCAL const uint32_t *new_places;

static int compare_places(Bucket *left, Bucket *right) {
    return new_places[Z_EXTRA(left->val)] > new_places[Z_EXTRA(right->val)] ? 1 : -1;
}

static void rearrange(HashTable *table, const uint32_t *places, unsigned manner) {
    new_places = places;
    zend_hash_sort(table, compare_places, manner & RENUMBER);
    if (!(manner & (RENUMBER | BY_KEY)) && HT_IS_PACKED(table)) {
        zend_hash_packed_to_hash(table); /* PHP does so even for one element. */
    }
    if (!(manner & BY_KEY)) { /* PHP holds a count while it compares values, but not keys. */
        gc_check_possible_root((zend_refcounted *)table);
    }
}

static bool holds_array(const zval *variable, const HashTable *table) {
    return Z_TYPE_P(variable) == IS_ARRAY && Z_ARR_P(variable) == table;
}

/* Sorts the array in `held`, which is taken, and makes it the value of `variable`. */
static void sort_into(zval *variable, zval *held, Sort *sort) {
    runtime_hold(held, "array being sorted");
    uint32_t *places = find_places(sort, Z_ARRVAL_P(held));
    runtime_let_go();
    zval old = {0};
    if (holds_array(variable, Z_ARR_P(held))) {
        Z_DELREF_P(held);
    } else if (sort->callback) {
        ZVAL_COPY_VALUE(&old, variable);
        ZVAL_COPY_VALUE(variable, held);
    } else { /* A __toString() has written to the variable, and that write stays. */
        efree(places);
        zval_ptr_dtor(held);
        return;
    }
    SEPARATE_ARRAY(variable);
    rearrange(Z_ARRVAL_P(variable), places, sort->manner);
    efree(places);
    zval_ptr_dtor(&old);
}

static void sort_by_flags(INTERNAL_FUNCTION_PARAMETERS, unsigned manner) {
    zval *array;
    Sort sort = {.manner = manner};
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ARRAY_EX(array, false, true)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(sort.flags)
    ZEND_PARSE_PARAMETERS_END();

    if ((sort.flags & ~SORT_FLAG_CASE) == SORT_NATURAL) {
        runtime_refuse("SORT_NATURAL is");
        RETURN_THROWS();
    }
    zval held;
    ZVAL_COPY(&held, array);
    sort_into(array, &held, &sort);
    RETURN_TRUE;
}

/* A copy is sorted, so the callback finds the variable as it was. */
static void sort_by_callback(INTERNAL_FUNCTION_PARAMETERS, unsigned manner) {
    zval *array;
    Callback callback;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        PARAM_ARRAY_UNSEPARATED(array);
        Z_PARAM_FUNC(callback.info, callback.cache)
    ZEND_PARSE_PARAMETERS_END();

    if (zend_hash_num_elements(Z_ARRVAL_P(array)) > 0) {
        zval copy;
        ZVAL_DUP(&copy, array);
        sort_into(array, &copy, &(Sort){.manner = manner, .callback = &callback});
    }
    RETURN_TRUE;
}

static PHP_FUNCTION(sort) { sort_by_flags(execute_data, return_value, RENUMBER); }
static PHP_FUNCTION(rsort) { sort_by_flags(execute_data, return_value, RENUMBER | DESCENDING); }
static PHP_FUNCTION(asort) { sort_by_flags(execute_data, return_value, KEEP_KEYS); }
static PHP_FUNCTION(arsort) { sort_by_flags(execute_data, return_value, KEEP_KEYS | DESCENDING); }
static PHP_FUNCTION(ksort) { sort_by_flags(execute_data, return_value, KEEP_KEYS | BY_KEY); }
static PHP_FUNCTION(usort) { sort_by_callback(execute_data, return_value, RENUMBER); }
static PHP_FUNCTION(uasort) { sort_by_callback(execute_data, return_value, KEEP_KEYS); }

ZEND_BEGIN_ARG_INFO_EX(flags_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, array)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, flags, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(callback_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, array)
    ZEND_ARG_INFO(0, callback)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry sort_functions[] = {
    PHP_FE(sort, flags_arginfo)
    PHP_FE(rsort, flags_arginfo)
    PHP_FE(asort, flags_arginfo)
    PHP_FE(arsort, flags_arginfo)
    PHP_FE(ksort, flags_arginfo)
    PHP_FE(usort, callback_arginfo)
    PHP_FE(uasort, callback_arginfo)
    PHP_FE_END
};
// clang-format on
