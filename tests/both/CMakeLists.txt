# Each case prints what it prints on PHP 8.5, where its .out was recorded.
file(GLOB cases CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS cases)
  get_filename_component(name "${source}" NAME_WE)
  set(expected "${CMAKE_CURRENT_SOURCE_DIR}/${name}.out")
  minizval_test_program(both_${name} minizval::minizval "${source}")
  minizval_test_program(both_${name}_debug minizval::debug "${source}")
  minizval_output_test(both.${name} case "${expected}" $<TARGET_FILE:both_${name}>)
  minizval_output_test(both.${name}.debug case "${expected}" $<TARGET_FILE:both_${name}_debug>)
  # operand_kinds takes too long under valgrind; the debug library and the sanitizers watch it.
  if(MINIZVAL_MEMCHECK AND NOT name STREQUAL "operand_kinds")
    minizval_output_test(both.${name}.valgrind valgrind "${expected}"
                         ${MINIZVAL_MEMCHECK} $<TARGET_FILE:both_${name}>)
  endif()
endforeach()
