/* What the engine needs to know about conversions, operators and dumps. */
#ifndef MZV_OPS_OPS_H
#define MZV_OPS_OPS_H

/** Hands the lower layers what they cannot do alone: %Z, %S, `compare` and `empty()`. */
void mzv_ops_startup(void);

#endif
