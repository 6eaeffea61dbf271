# The programs, their manual page and their completion.
install(TARGETS bitgrid)
if(TARGET bitgrid-mpi)
  install(TARGETS bitgrid-mpi COMPONENT mpi)
endif()

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "No manual page or completion: a cross build needs CMAKE_CROSSCOMPILING_EMULATOR")
  return()
endif()

add_executable(bitgrid_describe describe.c choices.c completion.c manual.c)
target_link_libraries(bitgrid_describe PRIVATE bitgrid_program)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/bitgrid.1)
set(completion ${CMAKE_CURRENT_BINARY_DIR}/completion.bash)

function(bitgrid_describe kind template output)
  add_custom_command(
    OUTPUT ${output}
    COMMAND bitgrid_describe ${kind} < ${template} > ${output}
    DEPENDS bitgrid_describe ${template}
    VERBATIM)
endfunction()

configure_file(manual.1.in manual.1 @ONLY)
bitgrid_describe(manual ${CMAKE_CURRENT_BINARY_DIR}/manual.1 ${manual})
bitgrid_describe(completion ${CMAKE_CURRENT_SOURCE_DIR}/completion.bash ${completion})
add_custom_target(bitgrid_descriptions ALL DEPENDS ${manual} ${completion})

# man and bash both look for a file with the program's name.
function(bitgrid_install_descriptions program component)
  install(FILES ${manual} RENAME ${program}.1 COMPONENT ${component}
          DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${completion} RENAME ${program} COMPONENT ${component}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()

bitgrid_install_descriptions(bitgrid main)
if(TARGET bitgrid-mpi)
  bitgrid_install_descriptions(bitgrid-mpi mpi)
endif()
