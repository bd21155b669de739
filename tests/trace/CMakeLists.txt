# `scenes` records small programs. The Python tests read its views as a user's tools would.
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
find_program(DOT dot)
find_program(GDB gdb)

minizval_test_program(trace_scenes minizval::debug scenes.c tangle.c)
minizval_test_program(trace_debuggee minizval::minizval debuggee.c)
target_compile_options(trace_debuggee PRIVATE -g -O0)

minizval_test_program(trace_recorder minizval::debug recorder.c)
add_test(NAME trace.recorder COMMAND trace_recorder)
set_tests_properties(trace.recorder PROPERTIES LABELS unit)
if(MINIZVAL_MEMCHECK)
  add_test(NAME trace.recorder.valgrind COMMAND ${MINIZVAL_MEMCHECK} $<TARGET_FILE:trace_recorder>)
  set_tests_properties(trace.recorder.valgrind PROPERTIES LABELS valgrind)
endif()

function(trace_test name program)
  if(Python3_FOUND)
    add_test(NAME trace.${name}
             COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py")
    set_tests_properties(trace.${name} PROPERTIES ENVIRONMENT "PROGRAM=$<TARGET_FILE:${program}>")
  endif()
endfunction()

trace_test(model trace_scenes)
trace_test(narration trace_scenes)
trace_test(terminal trace_scenes)
if(DOT)
  trace_test(dot trace_scenes)
endif()
if(GDB)
  trace_test(gdb trace_debuggee)
endif()
