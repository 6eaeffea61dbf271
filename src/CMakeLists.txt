add_compile_options(-Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    $<$<BOOL:${BITGRID_WERROR}>:-Werror>)

add_subdirectory(kernel)

file(GLOB library_sources CONFIGURE_DEPENDS
     base/*.c io/*.c rule/*.c circuit/*.c kernel/*.c grid/*.c tree/*.c engine/*.c engine/*/*.c
     formats/*.c formats/*/*.c job/*.c world/*.c stack/*.c sweep/*.c measure/*.c
     census/*/*.c mines/*/*.c)
include(world/bundled.cmake)
add_library(bitgrid_objects OBJECT ${library_sources} ${bundled_source})
target_include_directories(bitgrid_objects SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(bitgrid_objects PRIVATE bitgrid_settings ZLIB::ZLIB PkgConfig::nettle)

function(bitgrid_add_library name kind public_name)
  add_library(${name} ${kind} $<TARGET_OBJECTS:bitgrid_objects> ${kernel_objects})
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${name} PRIVATE
    "$<BUILD_INTERFACE:OpenMP::OpenMP_C;ZLIB::ZLIB;PkgConfig::nettle;m>")
  add_library(bitgrid::${public_name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES
    EXPORT_NAME ${public_name}
    OUTPUT_NAME bitgrid
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

bitgrid_add_library(bitgrid_shared SHARED bitgrid)
bitgrid_add_library(bitgrid_static STATIC static)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/install/exports.map)
include(CheckLinkerFlag)
check_linker_flag(C "LINKER:--version-script=${exports}" BITGRID_LINKER_HAS_VERSION_SCRIPT)
if(BITGRID_LINKER_HAS_VERSION_SCRIPT)
  target_link_options(bitgrid_shared PRIVATE "LINKER:--version-script=${exports}")
endif()
set_target_properties(bitgrid_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})

if(BITGRID_PROGRAM)
  pkg_check_modules(program_libraries REQUIRED IMPORTED_TARGET GLOBAL jansson)
  file(GLOB program_sources CONFIGURE_DEPENDS render/*/*.c spec/*.c cli/*.c cli/*/*.c)
  list(FILTER program_sources EXCLUDE REGEX "/cli/main\\.c$")
  # Most rows of the tables of options have no flags, and leave that field out.
  file(GLOB command_sources CONFIGURE_DEPENDS cli/*.c cli/*/*.c)
  set_source_files_properties(${command_sources} PROPERTIES
    COMPILE_OPTIONS -Wno-missing-field-initializers)
  # All of the program but its main function.
  include(cli/bench/commit.cmake)
  add_library(bitgrid_program STATIC ${program_sources} ${commit_source})
  add_dependencies(bitgrid_program bitgrid_commit)
  target_link_libraries(bitgrid_program PUBLIC bitgrid_settings bitgrid_static
                        PkgConfig::program_libraries m)
  add_executable(bitgrid cli/main.c)
  target_link_libraries(bitgrid PRIVATE bitgrid_program)
  set_target_properties(bitgrid PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  include(render/optional.cmake)
  if(BITGRID_MPI)
    add_subdirectory(mpi)
  endif()
endif()

if(BITGRID_PYTHON)
  add_subdirectory(python)
endif()

if(BITGRID_INSTALL)
  add_subdirectory(install)
endif()
