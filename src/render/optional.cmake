# The parts of the program that need a library which a cluster may lack. Each source file is
# compiled either way: without its library, it says that the feature was left out.
option(BITGRID_PNG "Save PNG pictures, if libpng is found" ON)
option(BITGRID_GIF "Save GIF animations, if cgif is found" ON)
option(BITGRID_VIEW "Build bitgrid view, if ncursesw is found" ON)

# Defines BITGRID_HAS_<feature> as 0 or 1 for whatever links to it.
add_library(bitgrid_features INTERFACE)
target_link_libraries(bitgrid_program PUBLIC bitgrid_features)

function(bitgrid_add_feature feature module)
  if(BITGRID_${feature})
    pkg_check_modules(${module} IMPORTED_TARGET GLOBAL ${module})
  endif()
  if(BITGRID_${feature} AND ${module}_FOUND)
    target_compile_definitions(bitgrid_features INTERFACE BITGRID_HAS_${feature}=1)
    target_link_libraries(bitgrid_program PRIVATE PkgConfig::${module})
  else()
    target_compile_definitions(bitgrid_features INTERFACE BITGRID_HAS_${feature}=0)
    message(STATUS "Leaving out BITGRID_${feature}, which needs ${module}")
  endif()
endfunction()

bitgrid_add_feature(PNG libpng)
bitgrid_add_feature(GIF cgif)
bitgrid_add_feature(VIEW ncursesw)
