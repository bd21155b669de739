/* The machine's variables, where its choices come from, and where its observations go. */
#ifndef MACHINE_STATE_H
#define MACHINE_STATE_H

enum { VARIABLES = 12, MAX_STEP_KINDS = 64 };

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

static _Thread_local struct {
    zval variables[VARIABLES];
    uint32_t iterator;
    bool has_iterator;

    uint64_t random;
    const uint8_t *script, *script_end; /* If set, choices are read from these bytes. */
    uint8_t weights[MAX_STEP_KINDS];
    uint32_t total_weight;

    uint64_t checksum;
    bool verbose;

    /* Callbacks do even what would corrupt PHP's memory, and partials join in. */
    bool unruly;
    int callback_budget; /* How many more callbacks may act during this step. */
    int fragile;         /* Above zero inside a function that PHP cannot have disturbed. */

    zend_class_entry *node_ce, *pair_ce, *box_ce;
    zend_object_handlers box_handlers;
    int resource_type;
    zend_long resources_made;
} machine;

/* C leaves the order of a call's arguments open, so never make two choices in one expression. */
static uint32_t below(uint32_t limit) {
    if (machine.script) {
        uint32_t choice = 0;
        for (uint32_t left = limit - 1; left && machine.script < machine.script_end; left >>= 8) {
            choice = choice << 8 | *machine.script++;
        }
        return choice % limit;
    }
    machine.random = machine.random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(machine.random >> 33) % limit;
}

static bool one_in(uint32_t count) { return below(count) == count - 1; }

static void observe(const char *what, uint64_t number) {
    machine.checksum = (machine.checksum ^ number ^ machine.checksum >> 29) * 1099511628211U + 1;
    if (machine.verbose) {
        php_printf("%s " ZEND_LONG_FMT "\n", what, (zend_long)number);
    }
}

static zval *any_variable(void) { return &machine.variables[below(VARIABLES)]; }

static zval *dereferenced(zval *value) {
    ZVAL_DEREF(value);
    return value;
}

/* The value of some variable of this type, borrowed; or NULL. */
static zval *any_of_type(uint8_t type) {
    uint32_t first = below(VARIABLES);
    for (uint32_t i = 0; i < VARIABLES; i++) {
        zval *value = dereferenced(&machine.variables[(first + i) % VARIABLES]);
        if (Z_TYPE_P(value) == type) {
            return value;
        }
    }
    return NULL;
}

/* Moves `value` into `slot`. The release comes last, since a destructor may free the slot. */
static void replace(zval *slot, zval *value) {
    zval old;
    ZVAL_COPY_VALUE(&old, slot);
    ZVAL_COPY_VALUE(slot, value);
    zval_ptr_dtor(&old);
}

static void assign_to_any_variable(zval *value) { replace(dereferenced(any_variable()), value); }

/* Whether a callback may do more than be observed. The budget keeps a step finite. */
static bool may_act(void) {
    return (machine.unruly || machine.fragile == 0) && machine.callback_budget-- > 0;
}

/* PHP runs some destructors while their table still points at the dying value. */
static void begin_fragile(void) {
    machine.fragile++;
    gc_enable(machine.unruly);
}

static void end_fragile(void) { gc_enable(--machine.fragile == 0 || machine.unruly); }

static void take_any_step(void);

#endif
