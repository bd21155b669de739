if(NOT TARGET minizval_php)
  return()
endif()

# The minizval command. The target has another name, because `minizval` is the library's.
add_executable(minizval_command
  line_reader.c main.c options.c prompt.c report.c scene.c script.c session.c steps.c)
minizval_warnings(minizval_command)
target_include_directories(minizval_command PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(minizval_command PRIVATE minizval_php minizval::debug)
set_target_properties(minizval_command PROPERTIES
  OUTPUT_NAME minizval
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_path(LIBEDIT_INCLUDE_DIR histedit.h)
find_library(LIBEDIT_LIBRARY edit)
if(LIBEDIT_INCLUDE_DIR AND LIBEDIT_LIBRARY)
  target_sources(minizval_command PRIVATE line_editor.c)
  target_include_directories(minizval_command SYSTEM PRIVATE "${LIBEDIT_INCLUDE_DIR}")
  target_link_libraries(minizval_command PRIVATE "${LIBEDIT_LIBRARY}")
else()
  target_sources(minizval_command PRIVATE plain_terminal.c)
endif()

configure_file(minizval.1.in minizval.1 @ONLY)

if(MINIZVAL_INSTALL)
  if(BUILD_SHARED_LIBS)
    # The command finds the library beside it, wherever the prefix is moved.
    file(RELATIVE_PATH to_library "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(minizval_command PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
  endif()
  install(TARGETS minizval_command)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/minizval.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
