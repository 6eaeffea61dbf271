# Copies the libraries that libbitgrid needs, other than the C library's own, into the wheel.
#
# The copies get names of their own. A process holds only one library of a name, so otherwise
# whichever of bitgrid and, say, PyTorch was imported first would force its OpenMP on the other.
find_program(patchelf patchelf REQUIRED)
function(patch file)
  execute_process(COMMAND ${patchelf} ${ARGN} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(folder $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bitgrid/lib)
file(GET_RUNTIME_DEPENDENCIES MODULES ${folder}/libbitgrid.so RESOLVED_DEPENDENCIES_VAR needed
     PRE_EXCLUDE_REGEXES "^lib(c|m|dl|pthread|rt)\\." "^ld[-6]")

set(renamings)
foreach(path IN LISTS needed)
  cmake_path(GET path FILENAME name)
  file(COPY_FILE ${path} ${folder}/bitgrid-${name})
  patch(${folder}/bitgrid-${name} --set-soname bitgrid-${name})
  list(APPEND renamings --replace-needed ${name} bitgrid-${name})
endforeach()

file(GLOB bundled ${folder}/*)
foreach(path IN LISTS bundled)
  patch(${path} ${renamings})
  patch(${path} --force-rpath --set-rpath $ORIGIN)
endforeach()
