# The libraries, their headers, and the files by which pkg-config and CMake find them. Those files
# locate the rest from their own place, so an installed tree can be moved.
include(CMakePackageConfigHelpers)

# Sets `result` to the linker flags for the library files that follow it.
function(bitgrid_link_flags result)
  set(flags)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path STEM name)
    if(folder AND NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND flags -L${folder})
    endif()
    string(REGEX REPLACE "^lib" "" name ${name})
    list(APPEND flags -l${name})
  endforeach()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Flags, not packages to find again: the objects need the very OpenMP runtime that they were
# compiled for, and a user of the shared library needs none of these.
bitgrid_link_flags(static_needs
  ${OpenMP_C_LIBRARIES} ${ZLIB_LIBRARIES} ${nettle_LINK_LIBRARIES} ${CMAKE_DL_LIBS} m)
target_link_libraries(bitgrid_static INTERFACE "$<INSTALL_INTERFACE:${static_needs}>")

install(TARGETS bitgrid_shared bitgrid_static EXPORT bitgrid
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/bitgrid TYPE INCLUDE FILES_MATCHING PATTERN *.h)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bitgrid)
install(EXPORT bitgrid NAMESPACE bitgrid:: FILE bitgridConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(bitgridConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/bitgridConfigVersion.cmake DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_prefix)
cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
list(JOIN static_needs " " pc_static_needs)
configure_file(bitgrid.pc.in bitgrid.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/bitgrid.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
