/* Workloads on objects, the collector and calls. */
#ifndef BENCH_OBJECT_WORK_H
#define BENCH_OBJECT_WORK_H

#include "measure.h"

enum { TREE_DEPTH = 8, TREE_NODES = 87381 };

static uint64_t make_object(zval *out, int i) {
    object_init_ex(out, node_ce);
    ZVAL_LONG(&Z_OBJ_P(out)->properties_table[WEIGHT], i);
    return Z_REFCOUNT_P(out);
}

static uint64_t object_create(int ops) { return recycle(ops, make_object); }

/* One op makes and drops two objects that point at each other. */
static uint64_t gc_small_cycles(int ops) {
    uint64_t collected = 0;
    start();
    for (int i = 1; i <= ops; i++) {
        zval a, b;
        object_init_ex(&a, node_ce);
        object_init_ex(&b, node_ce);
        ZVAL_COPY(&Z_OBJ(a)->properties_table[PARENT], &b);
        ZVAL_COPY(&Z_OBJ(b)->properties_table[PARENT], &a);
        zval_ptr_dtor(&a);
        zval_ptr_dtor(&b);
        if (i % 4000 == 0) { /* before the root buffer fills and collects by itself */
            note_held();
            collected += gc_collect_cycles();
        }
    }
    stop();
    return collected;
}

/* Each node holds its parent and an array of four children, or of none. */
static void grow_tree(zval *node, int depth) {
    object_init_ex(node, node_ce);
    zval *children = &Z_OBJ_P(node)->properties_table[CHILDREN];
    array_init(children);
    for (int i = 0; depth > 0 && i < 4; i++) {
        zval child;
        grow_tree(&child, depth - 1);
        ZVAL_COPY(&Z_OBJ(child)->properties_table[PARENT], node);
        add_next_index_zval(children, &child);
    }
}

/* One op is one live object in one collection that frees nothing. */
static uint64_t gc_live_graph(int ops) {
    uint64_t collected = 0;
    zval roots[SCALE];
    for (int tree = 0; tree < SCALE; tree++) {
        grow_tree(&roots[tree], TREE_DEPTH);
    }
    note_held();
    start();
    for (int i = 0; i < ops / (SCALE * TREE_NODES); i++) {
        for (int tree = 0; tree < SCALE; tree++) {
            gc_check_possible_root(Z_COUNTED(roots[tree]));
        }
        collected += gc_collect_cycles();
    }
    stop();
    for (int tree = 0; tree < SCALE; tree++) {
        zval_ptr_dtor(&roots[tree]);
    }
    return collected * TREE_NODES + gc_collect_cycles();
}

static PHP_FUNCTION(add2) {
    zend_long a, b;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_LONG(a)
        Z_PARAM_LONG(b)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_LONG(a + b);
}

static uint64_t call_function(int ops) {
    zend_fcall_info call;
    zend_fcall_info_cache cache;
    zval name, args[2], sum;
    ZVAL_STRING(&name, "add2");
    zend_fcall_info_init(&name, 0, &call, &cache, NULL, NULL);
    call.retval = &sum;
    call.params = args;
    call.param_count = 2;
    ZVAL_LONG(&sum, 0);
    start();
    for (int i = 0; i < ops; i++) {
        ZVAL_LONG(&args[0], Z_LVAL(sum));
        ZVAL_LONG(&args[1], i);
        zend_call_function(&call, &cache);
    }
    stop();
    zval_ptr_dtor(&name);
    return Z_LVAL(sum);
}

ZEND_BEGIN_ARG_INFO_EX(add2_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, a)
    ZEND_ARG_INFO(0, b)
ZEND_END_ARG_INFO()

#endif
