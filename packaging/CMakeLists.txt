# What `cmake --install` puts where, and the Debian package that CPack makes of the same files.
include(GNUInstallDirs)

set(ADJUTANT_MAINTAINER "Adjutant packagers <adjutant@packagers.invalid>"
    CACHE STRING "Who answers for the Debian package. The default is no real address")

# Fills in a template of this folder, and compresses it as Debian asks.
function(configure_compressed template name)
  configure_file(${template} ${name} @ONLY)
  execute_process(COMMAND gzip --best --no-name --force ${CMAKE_CURRENT_BINARY_DIR}/${name}
                  COMMAND_ERROR_IS_FATAL ANY)
endfunction()

configure_compressed(adjutant.1.in adjutant.1)
configure_compressed(debian/changelog.in changelog)

# The program holds the web app's packages and some libraries that are all headers, so their
# licences go with it.
file(GLOB header_licences /usr/share/doc/libcli11-dev/copyright
                          /usr/share/doc/nlohmann-json3-dev/copyright
                          /usr/share/doc/libtomlplusplus-dev/copyright
                          /usr/share/doc/tao-pegtl-dev/copyright)
set(copyright ${CMAKE_CURRENT_BINARY_DIR}/copyright)
add_custom_command(OUTPUT ${copyright}
                   COMMAND ${CMAKE_COMMAND} -E cat ${CMAKE_CURRENT_SOURCE_DIR}/debian/copyright
                           ${PROJECT_BINARY_DIR}/web/dist/licences.txt ${header_licences}
                           > ${copyright}
                   DEPENDS debian/copyright adjutant_web
                   COMMENT "Gathering the licences")
add_custom_target(adjutant_copyright DEPENDS ${copyright})
add_dependencies(adjutant adjutant_copyright)

install(TARGETS adjutant)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/adjutant.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES adjutant.service DESTINATION lib/systemd/system)
install(FILES adjutant.sysusers DESTINATION lib/sysusers.d RENAME adjutant.conf)

# Laid out as in the source, so that the manual's links and examples work there too.
install(FILES ../README.md ../LICENSE ${copyright} ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz TYPE DOC)
install(DIRECTORY ../docs ../examples ../schemas TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT ${ADJUTANT_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game journal for miniatures wargame clubs")
set(CPACK_PACKAGE_DESCRIPTION_FILE ${CMAKE_CURRENT_SOURCE_DIR}/debian/description)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
foreach(script postinst prerm postrm)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/${script})
endforeach()
include(CPack)
