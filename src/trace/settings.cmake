# wcwidth() is an X/Open function.
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/printable.c" PROPERTIES
                            COMPILE_DEFINITIONS _XOPEN_SOURCE=700)

if(MINIZVAL_INSTALL)
  install(FILES "${CMAKE_CURRENT_LIST_DIR}/gdb/minizval_gdb.py"
          DESTINATION "${CMAKE_INSTALL_DATADIR}/minizval")
endif()
