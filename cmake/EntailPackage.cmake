# The Debian packages, one for each install component, so that only entail-mpi depends on MPI.

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

# The programs contain CaDiCaL, whose licence must accompany them.
find_file(CaDiCaL_LICENSE_FILE NAMES copyright LICENSE NO_DEFAULT_PATH
  PATHS ${CaDiCaL_INCLUDE_DIR}/../share/doc/libcadical-dev ${CaDiCaL_INCLUDE_DIR}/..)
if(CaDiCaL_LICENSE_FILE)
  file(READ LICENSE entail_license)
  file(READ ${CaDiCaL_LICENSE_FILE} cadical_license)
  file(WRITE ${PROJECT_BINARY_DIR}/copyright
    "${entail_license}\nThe programs contain CaDiCaL, under this licence:\n\n${cadical_license}")
  install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)
  if(TARGET entail_mpi)
    install(FILES ${PROJECT_BINARY_DIR}/copyright
      DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/entail-mpi COMPONENT entail-mpi)
  endif()
else()
  message(STATUS "No packages can be built: set CaDiCaL_LICENSE_FILE to CaDiCaL's licence")
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The entail project")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_ENTAIL_PACKAGE_NAME entail)
set(CPACK_DEBIAN_ENTAIL_DESCRIPTION
  "Finds the rules that hold in data, removes those that follow from what is known,
and validates knowledge bases. This package has the command and the C++ library.")
# Diagrams need Graphviz, and programs that link the library need the development packages.
set(CPACK_DEBIAN_ENTAIL_PACKAGE_RECOMMENDS "graphviz, libboost-dev, libcadical-dev, libcsv-dev, \
libfmt-dev, libicu-dev, libminizip-dev, libpugixml-dev, libserd-dev, libspdlog-dev, libzstd-dev, \
zlib1g-dev")

set(CPACK_DEBIAN_ENTAIL-MPI_PACKAGE_NAME entail-mpi)
set(CPACK_DEBIAN_ENTAIL-MPI_DESCRIPTION "Spreads 'entail base' over a cluster.")
set(CPACK_DEBIAN_ENTAIL-MPI_PACKAGE_DEPENDS "entail (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_ENTAIL-MPI_PACKAGE_RECOMMENDS mpi-default-bin)

include(CPack)
