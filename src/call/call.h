/*
 * What the engine needs from this layer.
 */
#ifndef MZV_CALL_CALL_H
#define MZV_CALL_CALL_H

/* Registers the layer's classes and functions. Classes must have started. */
void mzv_calls_startup(void);

/* Forgets them. Every value must have been released, and the classes not yet freed. */
void mzv_calls_shutdown(void);

#endif
