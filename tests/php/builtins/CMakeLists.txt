# Each script prints its .out, which is recorded from PHP 8.5.
file(GLOB scripts CONFIGURE_DEPENDS *.php)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  minizval_output_test(builtins/${name} php "${CMAKE_CURRENT_SOURCE_DIR}/${name}.out"
    "${CMAKE_CURRENT_SOURCE_DIR}/run" "${script}" $<TARGET_FILE:minizval_command> run -)
endforeach()
