include(CMakePackageConfigHelpers)

set(entail_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/entail)

install(TARGETS entail EXPORT entailTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/ TYPE INCLUDE)
install(FILES encoders/include/entail/encoders/attributes.hpp
  encoders/include/entail/encoders/statement.hpp
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/entail/encoders)
install(EXPORT entailTargets NAMESPACE entail:: DESTINATION ${entail_package_dir})

configure_file(cmake/entailConfig.cmake.in entailConfig.cmake @ONLY)
write_basic_package_version_file(entailConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES
    cmake/EntailCompilerCheck.cmake
    cmake/EntailFindLibrary.cmake
    cmake/FindCaDiCaL.cmake
    cmake/FindLibCSV.cmake
    cmake/FindMinizip.cmake
    cmake/FindSerd.cmake
    cmake/FindZstd.cmake
    ${PROJECT_BINARY_DIR}/entailConfig.cmake
    ${PROJECT_BINARY_DIR}/entailConfigVersion.cmake
  DESTINATION ${entail_package_dir})
