# What is installed beside the tools and the library, and the packages that CPack makes of it all.
include(CMakePackageConfigHelpers)

foreach(section IN ITEMS 1 5 7)
    install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section} FILES_MATCHING PATTERN "*.${section}")
endforeach()
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)
install(DIRECTORY hdl DESTINATION ${CMAKE_INSTALL_DATADIR}/lanewise USE_SOURCE_PERMISSIONS)

# ---- Completions ----

get_property(tools GLOBAL PROPERTY lanewise_tools)
foreach(tool IN LISTS tools)
    install(FILES completions/lanewise.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
            RENAME ${tool})
    install(FILES completions/lanewise.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d
            RENAME ${tool}.fish)
endforeach()
list(JOIN tools " " tools)
configure_file(completions/lanewise.zsh _lanewise @ONLY)
# Debian's zsh looks in the first folder below /usr, and every zsh in the second below /usr/local.
foreach(folder IN ITEMS vendor-completions site-functions)
    install(FILES ${PROJECT_BINARY_DIR}/_lanewise DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()

# ---- For programs that link the library. Both forms may be moved with their prefix. ----

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lanewise)
install(EXPORT lanewise NAMESPACE lanewise:: FILE lanewise-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(lanewise-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/lanewise-config.cmake ${PROJECT_BINARY_DIR}/lanewise-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/lanewise.pc.in lanewise.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lanewise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- CPack ----

install(FILES cmake/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lanewise authors" CACHE STRING "Who maintains the package")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "age, libfmt-dev, libgmp-dev, libsodium-dev, pkg-config")
if(LANEWISE_PARI)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS pari-seadata)
endif()
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Small tools that encrypt files with post-quantum keys, make and audit elliptic\n"
    "curves, cofactor sieve output, and solve logarithms and quadratic systems.\n"
    "It includes their static library. None of it has had an outside review.")
string(JOIN "" CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})

# The archive takes only these from the top of the checkout, so that no stray key or build goes along.
set(shipped .ci .clang-format .clang-tidy .gitattributes .gitignore CMakeLists.txt CMakePresets.json CONTRIBUTING.md
            LICENSE README.md asm circuits cmake cmd completions cuda docs examples hdl lib man ruff.toml scripts test)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME lanewise-${PROJECT_VERSION})
configure_file(cmake/source-archive.cmake.in source-archive.cmake @ONLY)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/source-archive.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
