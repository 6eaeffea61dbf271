# There are two components, so that only those who want bitgrid-mpi need MPI: main and mpi.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

include(library.cmake)
if(BITGRID_PROGRAM)
  include(programs.cmake)
endif()

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

# A build has room for only one project's CPack settings.
if(PROJECT_IS_TOP_LEVEL)
  include(packages.cmake)
endif()
