/**
 * @file
 * All of libminizval. The headers are listed in an order in which to read them: each builds only
 * on those above it. The debug library adds debug.h and recorder.h.
 */
#ifndef MINIZVAL_MINIZVAL_H
#define MINIZVAL_MINIZVAL_H

// clang-format off
/* The ground */
#include <minizval/basics.h>
#include <minizval/bailout.h>
#include <minizval/memory.h>
#include <minizval/output.h>
#include <minizval/number_text.h>
#include <minizval/format.h>
#include <minizval/diagnostics.h>
#include <minizval/events.h>

/* Values */
#include <minizval/zval.h>
#include <minizval/refcount.h>
#include <minizval/root_buffer.h>
#include <minizval/reference.h>
#include <minizval/string.h>
#include <minizval/smart_str.h>

/* Arrays */
#include <minizval/hashtable.h>
#include <minizval/storage.h>
#include <minizval/pointer_table.h>
#include <minizval/symtable.h>
#include <minizval/array.h>
#include <minizval/array_builders.h>
#include <minizval/foreach.h>
#include <minizval/position.h>
#include <minizval/iterators.h>
#include <minizval/bulk.h>
#include <minizval/sort.h>
#include <minizval/interning.h>

/* The cycle collector */
#include <minizval/collector.h>

/* Functions, objects and resources */
#include <minizval/function.h>
#include <minizval/frame.h>
#include <minizval/class.h>
#include <minizval/object.h>
#include <minizval/standard_handlers.h>
#include <minizval/properties.h>
#include <minizval/resource.h>

/* Operators and dumps */
#include <minizval/numeric_string.h>
#include <minizval/conversion.h>
#include <minizval/comparison.h>
#include <minizval/arithmetic.h>
#include <minizval/dump.h>

/* Calls */
#include <minizval/exception.h>
#include <minizval/callable.h>
#include <minizval/coercion.h>
#include <minizval/parameters.h>
#include <minizval/closure.h>
#include <minizval/weak_reference.h>
#include <minizval/partial.h>

/* Starting and stopping */
#include <minizval/engine.h>
// clang-format on

#endif
