# Only built here, so that it keeps compiling. Speed is no test: see docs/speed.md.
minizval_test_program(bench minizval::minizval bench.c)
