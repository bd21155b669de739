/*
 * What the lessons share. A lesson is an ordinary C program on the debug library:
 *
 *     ZVAL_COPY(&b, &a);                            the C that PHP would run
 *     assert(Z_REFCOUNT(a) == 2);                   a claim, checked against the heap
 *     mzv_record_step("$b = $a;", "Why it is so");  the PHP it stands for; takes the picture
 *
 * The helpers below stand for bits of PHP that are not the point of any lesson.
 */
#ifndef LESSON_H
#define LESSON_H

#undef NDEBUG /* The assertions are part of the text, in every kind of build. */
#include <assert.h>
#include <inttypes.h>
#include <minizval/recorder.h>

/* Each lesson defines these two. support/main.c records it and shows the steps. */
extern const char lesson_title[];
void lesson(void);

/* `42` */
zval integer(zend_long number);

/* `'text'`. It is interned, like every string in PHP source, so it needs no release. */
zval literal(const char *text);

/* `range($first, $last)`. The caller owns the array. */
zval range(zend_long first, zend_long last);

/* `str_repeat($text, $times)`. The caller owns the string. */
zval repeat(const char *text, size_t times);

/* `&$array[$index]`: the element's zval, borrowed. It must exist. */
zval *element(const zval *array, zend_ulong index);

/* `&$object->name`: the property's zval, borrowed. It must exist. */
zval *property(const zval *object, const char *name);

/* `unset($a, $b)`: zval_ptr_dtor() on each variable, which then leaves the picture. */
#define unset(...) unset_each((zval *[]){__VA_ARGS__, NULL})
void unset_each(zval **variables);

/* `echo implode(' ', $array), "\n";`. The array is borrowed. */
void echo_elements(const zval *array);

/* `echo $callable(1, 2), "\n";` with one or more integers. Returns the result, an integer too. */
#define echo_call(callable, ...)                                                                   \
    echo_call_with(callable, (zend_long[]){__VA_ARGS__},                                           \
                   sizeof((zend_long[]){__VA_ARGS__}) / sizeof(zend_long))
zend_long echo_call_with(zval *callable, const zend_long *numbers, uint32_t count);

/* `catch (Error $e) { echo $e->getMessage(), "\n"; }`. An exception must be pending. */
void catch_and_echo(void);

/* `class Name { public $first, $second; ...methods }`, where `properties` is "first second". */
zend_class_entry *declare_class(const char *name, const char *properties,
                                const zend_function_entry *methods);

/* `function add3($a, $b, $c) { return $a + $b + $c; }` */
void declare_add3(void);

/* Stores in `closure` an owned `function () { ... }`. `this_object` is shared, or NULL. */
void make_closure(zval *closure, zif_handler body, zval *this_object);

/* Inside such a body: the variable that its closure captured as `name`, borrowed. */
zval *captured(const zend_execute_data *frame, const char *name);

/*
 * For mzv_record_step_at(), to show a function that has no mark in it: the line of the closing
 * brace of the definition of `function` in the file `path`. 0 if there is none.
 */
uint32_t end_of(const char *path, const char *function);

#endif
