/*
 * A machine that takes random steps over a dozen variables and folds all that it can observe into
 * a checksum. It uses only names that both engines have, so one seed gives one checksum on both.
 * It is all headers because on-php builds a single file. Include the engine first.
 *
 * Each episode switches off about half the kinds of step. With all of them on, deletions keep
 * every table small and collections keep the root buffer empty.
 */
#ifndef MACHINE_H
#define MACHINE_H

#include "array_steps.h"
#include "variable_steps.h"

enum { CALLBACKS_PER_STEP = 6 };

#define STEP(name, weight)                                                                         \
    { #name, step_##name, weight }

static const struct {
    const char *name;
    void (*take)(void);
    uint8_t weight;
} steps[] = {
    STEP(new_array, 6),
    STEP(new_object, 6),
    STEP(assign, 6),
    STEP(bind, 3),
    STEP(unset, 3),
    STEP(append_text, 2),
    STEP(bury, 1),
    STEP(compare, 2),
    STEP(print, 1),
    STEP(unite, 1),
    STEP(append, 24),
    STEP(set_index, 12),
    STEP(set_name, 8),
    STEP(bind_element, 6),
    STEP(read_element, 4),
    STEP(bind_to_element, 2),
    STEP(add_or_update, 8),
    STEP(fill, 3),
    STEP(delete, 24),
    STEP(look_up, 4),
    STEP(clean, 1),
    STEP(apply, 2),
    STEP(sort, 2),
    STEP(merge, 2),
    STEP(duplicate, 2),
    STEP(move_pointer, 6),
    STEP(iterate, 8),
    STEP(write_property, 12),
    STEP(move_into_object, 12),
    STEP(read_property, 4),
    STEP(unset_property, 4),
    STEP(build_property_table, 2),
    STEP(clone, 3),
    STEP(cast, 2),
    STEP(make_closure, 2),
    STEP(call, 4),
    STEP(weak_reference, 2),
    STEP(make_partial, 2),
    STEP(resource, 1),
    STEP(collect, 3),
    STEP(litter, 1),
};

_Static_assert(COUNT_OF(steps) <= MAX_STEP_KINDS, "each kind of step needs a weight");

static void take_any_step(void) {
    uint32_t kind = 0;
    for (uint32_t ticket = below(machine.total_weight); ticket >= machine.weights[kind]; kind++) {
        ticket -= machine.weights[kind];
    }
    observe(steps[kind].name, kind);
    steps[kind].take();
}

static inline void machine_seed(uint64_t seed) {
    machine.random = seed * 0x9e3779b97f4a7c15U;
    machine.checksum = 0;
    machine.resources_made = 0;
}

static void machine_begin_episode(void) {
    machine.total_weight = 0;
    for (uint32_t kind = 0; kind < COUNT_OF(steps); kind++) {
        bool is_on = kind < 2 || machine.script || one_in(2); /* The first two make the values. */
        machine.weights[kind] = is_on ? steps[kind].weight : 0;
        machine.total_weight += machine.weights[kind];
    }
    for (int i = 0; i < VARIABLES; i++) {
        ZVAL_NULL(&machine.variables[i]);
    }
}

static void machine_step(void) {
    machine.callback_budget = CALLBACKS_PER_STEP;
    take_any_step();
    catch_exceptions();
    observe_collector();
    observe_variables(one_in(32) ? 2 : 0);
}

/* Lets go of everything. Destructors only report from here on, so this ends. */
static void machine_end_episode(void) {
    machine.callback_budget = 0;
    observe_variables(3);
    end_iterator();
    for (int i = 0; i < VARIABLES; i++) {
        zval null;
        ZVAL_NULL(&null);
        replace(&machine.variables[i], &null);
    }
    step_collect();
    step_collect();
    observe_collector();
}

static inline void machine_run_episode(uint32_t length) {
    machine_begin_episode();
    for (uint32_t done = 0; done < length; done++) {
        machine_step();
    }
    machine_end_episode();
}

#endif
