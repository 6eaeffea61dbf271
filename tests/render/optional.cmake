# Tests ask which features were built. openpty is in libutil before glibc 2.34.
target_link_libraries(test_support PUBLIC bitgrid_features util)
if(TARGET PkgConfig::libpng)
  target_link_libraries(test_support PUBLIC PkgConfig::libpng)
endif()
