# The Python package. python/bitgrid in the build folder can be imported as it is; the wheel is the
# component "python", with the sources that pyproject.toml adds.
set(package ${PROJECT_BINARY_DIR}/python/bitgrid)

# The whole library and the glue, as one file that ctypes loads.
add_library(bitgrid_python MODULE glue/callbacks.c glue/collector.c glue/files.c glue/owner.c
            $<TARGET_OBJECTS:bitgrid_objects> ${kernel_objects})
target_link_libraries(bitgrid_python PRIVATE bitgrid_settings ZLIB::ZLIB PkgConfig::nettle m)
target_link_options(bitgrid_python PRIVATE $<TARGET_PROPERTY:bitgrid_shared,LINK_OPTIONS>)
set_target_properties(bitgrid_python PROPERTIES
  OUTPUT_NAME bitgrid
  LIBRARY_OUTPUT_DIRECTORY ${package}/lib
  INSTALL_RPATH_USE_LINK_PATH ON)

file(GLOB entries CONFIGURE_DEPENDS bitgrid/*.py bitgrid/_c bitgrid/_core bitgrid/mines)
file(MAKE_DIRECTORY ${package})
foreach(path IN LISTS entries)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS bitgrid_python LIBRARY DESTINATION bitgrid/lib COMPONENT python)
  install(SCRIPT bundle_libraries.cmake COMPONENT python)
endif()
