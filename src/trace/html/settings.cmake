# Builds the viewer into the debug library, again whenever one of its files changes.
file(GLOB viewer_files CONFIGURE_DEPENDS
     "${CMAKE_CURRENT_LIST_DIR}/styles/*.css" "${CMAKE_CURRENT_LIST_DIR}/scripts/*.js")
set(embedded_page "${PROJECT_BINARY_DIR}/embedded_page.c")
add_custom_command(
  OUTPUT "${embedded_page}"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${embedded_page}" -P "${CMAKE_CURRENT_LIST_DIR}/embed.cmake"
  DEPENDS "${CMAKE_CURRENT_LIST_DIR}/embed.cmake" "${CMAKE_CURRENT_LIST_DIR}/page.html"
          ${viewer_files}
  COMMENT "Embedding the HTML viewer"
  VERBATIM)
target_sources(minizval_debug PRIVATE "${embedded_page}")
