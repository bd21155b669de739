# The interpreter against outputs that were recorded from PHP 8.5. To record one:
#   tests/php/run-cases tests/php/language/NAME.cases php -n >tests/php/language/NAME.out
if(NOT TARGET minizval_command)
  return()
endif()

file(GLOB samples CONFIGURE_DEPENDS samples/*.php)
foreach(sample IN LISTS samples)
  get_filename_component(name "${sample}" NAME_WE)
  minizval_output_test(samples/${name} php "${CMAKE_CURRENT_SOURCE_DIR}/samples/${name}.out"
    $<TARGET_FILE:minizval_command> run "${sample}")
endforeach()

# The cases in refused/ stop where PHP would go on, so their outputs are minizval's own.
foreach(folder language refused)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cases)
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME_WE)
    minizval_output_test(${folder}/${name} php "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${name}.out"
      "${CMAKE_CURRENT_SOURCE_DIR}/run-cases" "${file}" $<TARGET_FILE:minizval_command> run -)
  endforeach()
endforeach()

add_test(NAME refused/deep_source
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/deep-source" $<TARGET_FILE:minizval_command>)
set_tests_properties(refused/deep_source PROPERTIES LABELS php)
