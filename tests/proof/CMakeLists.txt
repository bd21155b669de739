function(add_proof name)
  add_test(NAME proof.${name} COMMAND ${ARGN})
  set_tests_properties(proof.${name} PROPERTIES LABELS proof)
endfunction()

minizval_test_program(sequences minizval::minizval sequences.c)
minizval_test_program(sequences_debug minizval::debug sequences.c)

# Each seed_N.out was recorded from PHP 8.5.
file(GLOB recordings CONFIGURE_DEPENDS seed_*.out)
foreach(expected IN LISTS recordings)
  string(REGEX REPLACE ".*/seed_([0-9]+)\\.out" "\\1" seed "${expected}")
  minizval_output_test(proof.seed_${seed} proof "${expected}"
                       env SEED=${seed} $<TARGET_FILE:sequences>)
endforeach()

# These have no twin in PHP. They fail by a leak, or by what a sanitizer or the debug library finds.
add_proof(unruly env UNRULY=1 $<TARGET_FILE:sequences>)
add_proof(unruly.stress env UNRULY=1 STRESS=1 EPISODES=5 $<TARGET_FILE:sequences>)
add_proof(unruly.debug env UNRULY=1 EPISODES=3 $<TARGET_FILE:sequences_debug>)
if(MINIZVAL_MEMCHECK)
  add_proof(unruly.valgrind env UNRULY=1 EPISODES=2 ${MINIZVAL_MEMCHECK} $<TARGET_FILE:sequences>)
  set_tests_properties(proof.unruly.valgrind PROPERTIES LABELS valgrind)
endif()

minizval_test_program(failing_sequences minizval::minizval failing_sequences.c)
minizval_test_program(failing_sequences_debug minizval::debug failing_sequences.c)
add_proof(failing_sequences failing_sequences)
add_proof(failing_sequences.debug failing_sequences_debug 4)

if(TARGET minizval_php)
  minizval_test_program(failing_scripts minizval_php failing_scripts.c)
  add_proof(failing_scripts failing_scripts "${CMAKE_CURRENT_SOURCE_DIR}/scenario.php")
endif()

# --wrap sees only what is linked statically.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS)
  find_package(Threads REQUIRED)
  add_library(system_memory OBJECT system_memory.c)
  minizval_warnings(system_memory)
  foreach(function malloc calloc realloc free mmap munmap)
    target_link_options(system_memory INTERFACE LINKER:--wrap=${function})
  endforeach()

  minizval_test_program(failing_allocations minizval::minizval failing_allocations.c scenario.c)
  target_link_libraries(failing_allocations PRIVATE system_memory)
  add_proof(failing_allocations failing_allocations)

  minizval_test_program(engines minizval::minizval engines.c)
  target_link_libraries(engines PRIVATE system_memory Threads::Threads)
  add_proof(restarts engines restarts)
  add_proof(threads engines threads)
  minizval_test_program(engines_debug minizval::debug engines.c)
  target_link_libraries(engines_debug PRIVATE Threads::Threads)
  add_proof(threads.debug engines_debug threads)
endif()
