/* Workloads that resemble programs. */
#ifndef BENCH_PROGRAM_WORK_H
#define BENCH_PROGRAM_WORK_H

#include "object_work.h"

/* `$counts[$word]++`, where a few words are common and many are rare. */
static uint64_t count_words(int ops) {
    uint64_t sum = 0;
    zval counts, *count;
    start();
    array_init(&counts);
    for (int i = 0; i < ops; i++) {
        const char *text = keys[scatter(i) % (1 + scatter(~i) % (1 + scatter(i + ops) % KEYS))];
        zend_string *word = zend_string_init(text, strlen(text), false);
        count = zend_hash_lookup(Z_ARRVAL(counts), word);
        increment_function(count);
        zend_string_release(word);
    }
    ZEND_HASH_FOREACH_VAL(Z_ARRVAL(counts), count) { sum = sum * 31 + Z_LVAL_P(count); }
    ZEND_HASH_FOREACH_END();
    sum += finish(&counts);
    stop();
    return sum;
}

/* `['id' => $id, 'name' => ..., 'children' => [...]]`, for records `id` to `id + count - 1`. */
static void build_records(zval *record, int id, int count) {
    zval children, child;
    array_init(record);
    add_assoc_long(record, "id", id);
    add_assoc_string(record, "name", keys[id % KEYS]);
    array_init(&children);
    for (int done = 1, share = (count + 2) / 4; done < count; done += share) {
        build_records(&child, id + done, share < count - done ? share : count - done);
        add_next_index_zval(&children, &child);
    }
    add_assoc_zval(record, "children", &children);
}

static uint64_t walk_records(const zval *record) {
    const HashTable *fields = Z_ARRVAL_P(record);
    uint64_t sum = Z_LVAL_P(zend_hash_str_find(fields, ZEND_STRL("id")));
    sum += Z_STRLEN_P(zend_hash_str_find(fields, ZEND_STRL("name")));
    zval *children = zend_hash_str_find(fields, ZEND_STRL("children")), *child;
    ZEND_HASH_FOREACH_VAL(Z_ARRVAL_P(children), child) { sum = sum * 31 + walk_records(child); }
    ZEND_HASH_FOREACH_END();
    return sum;
}

/* One op builds, visits and frees one record of a tree. */
static uint64_t record_tree(int ops) {
    uint64_t sum = 0;
    start();
    for (int round = 0; round < ops / WINDOW; round++) {
        zval root;
        build_records(&root, round, WINDOW);
        sum += walk_records(&root);
        sum += finish(&root);
    }
    stop();
    return sum;
}

/* One op is `$jobs[] = $job`, and `unset($jobs[$head++])` once SLOTS jobs wait. */
static uint64_t queue(int ops) {
    uint64_t sum = 0;
    zval jobs;
    array_init(&jobs);
    start();
    for (int i = 0; i < ops; i++) {
        add_next_index_string(&jobs, keys[i % KEYS]);
        if (i >= SLOTS) {
            sum += Z_STRLEN_P(zend_hash_index_find(Z_ARRVAL(jobs), i - SLOTS));
            zend_hash_index_del(Z_ARRVAL(jobs), i - SLOTS);
        }
    }
    stop();
    return sum + finish(&jobs);
}

/* Each engine's own way to bind add2's first argument to 7. */
static void bind_seven(zval *callable) {
#ifdef CASE_ON_PHP
    zend_eval_string("(fn($a) => fn($b) => add2($a, $b))(7)", callable, "benchmark");
#else
    zval name, seven;
    ZVAL_STRING(&name, "add2");
    ZVAL_LONG(&seven, 7);
    mzv_cufp(callable, &name, 1, &seven, NULL);
    zval_ptr_dtor(&name);
#endif
}

static uint64_t partial_call(int ops) {
    zend_fcall_info call;
    zend_fcall_info_cache cache;
    zval callable, argument, sum;
    bind_seven(&callable);
    note_held();
    zend_fcall_info_init(&callable, 0, &call, &cache, NULL, NULL);
    call.retval = &sum;
    call.params = &argument;
    call.param_count = 1;
    ZVAL_LONG(&sum, 0);
    start();
    for (int i = 0; i < ops; i++) {
        ZVAL_LONG(&argument, Z_LVAL(sum));
        zend_call_function(&call, &cache);
    }
    stop();
    zval_ptr_dtor(&callable);
    return Z_LVAL(sum);
}

#endif
