# CPack runs this on the staged files. Debian wants compressed manual pages, and a copyright file in
# every package.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share)
  configure_file(${CPACK_RESOURCE_FILE_LICENSE}
                 ${share}/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME}/copyright
                 COPYONLY NO_SOURCE_PERMISSIONS)
  file(GLOB pages ${share}/man/man1/*.1)
  foreach(page IN LISTS pages)
    execute_process(COMMAND gzip -9n ${page} COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
endforeach()
