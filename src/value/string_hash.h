/* The constants of PHP's string hash, DJBX33A: from 5381, "times 33, then add the byte". */
#ifndef MZV_VALUE_STRING_HASH_H
#define MZV_VALUE_STRING_HASH_H

#include "value/bytes.h"

#include <minizval/string.h>

#define MZV_HASH_START ((zend_ulong)5381)
#define MZV_HASH_STEP(hash, byte) ((hash)*33 + (zend_ulong)(signed char)(byte))

/* Set in every hash, so that zero can mean "not computed yet". */
#define MZV_HASH_MARK ((zend_ulong)1 << 63)

#endif
