# Installs the headers, both libraries, a CMake package and pkg-config files. Every path in them
# is relative, so the prefix can be moved.
include(CMakePackageConfigHelpers)

install(DIRECTORY include/minizval TYPE INCLUDE)
install(TARGETS minizval minizval_debug EXPORT minizval)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/minizval")
install(EXPORT minizval NAMESPACE minizval:: FILE minizvalConfig.cmake
        DESTINATION "${package_folder}")
# A program written against one release works with every later one.
write_basic_package_version_file(minizvalConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/minizvalConfigVersion.cmake" DESTINATION "${package_folder}")

function(minizval_install_pkg_config name description compile_flags link_flags)
  set(folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
  file(RELATIVE_PATH to_headers "${folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  list(JOIN compile_flags " " compile_flags)
  list(JOIN link_flags " " link_flags)
  if(BUILD_SHARED_LIBS)
    # The program then finds the library in any prefix, with no setting for the loader.
    set(link_flags "-Wl,-rpath,\${libdir}")
  endif()
  configure_file(src/cmake/minizval.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

minizval_install_pkg_config(minizval "${PROJECT_DESCRIPTION}" "${MINIZVAL_ORDINARY_FLAGS}" -lm)
minizval_install_pkg_config(minizval-debug "libminizval with ownership checks and pictures"
                            "-DMZV_DEBUG;${MINIZVAL_DEBUG_FLAGS}" "${MINIZVAL_DEBUG_LINK_FLAGS}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build(-[^/]*)?/" "/node_modules/"
                                "/__pycache__/" "/\\\\.[a-z_]*cache/")
  include(CPack)
endif()
